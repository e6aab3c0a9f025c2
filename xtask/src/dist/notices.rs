//! The licences of the crates in a release, which most of them ask to be passed on.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use boardperf_testbed::process::CommandExt;
use serde_json::Value;

use crate::cargo::cargo;

/// Each crate with its licence's name, then each distinct text with the crates that it comes from.
pub fn of_dependencies() -> Result<String> {
    let tree = "tree --package boardperf --edges normal,no-proc-macro --prefix none --format {p}";
    let tree = cargo().args(tree.split(' ')).read()?;
    let used: BTreeSet<_> = tree.lines().map(|line| line.trim_end_matches(" (*)")).collect();
    let metadata = cargo().args(["metadata", "--format-version=1"]).read()?;
    let metadata: Value = serde_json::from_str(&metadata)?;

    let mut notices = String::from("boardperf and its agents contain these crates.\n\n");
    let mut texts = BTreeMap::<String, Vec<String>>::new();
    for package in metadata["packages"].as_array().context("cargo lists no packages")? {
        let field = |name: &str| package[name].as_str().unwrap_or_default();
        let name = format!("{} v{}", field("name"), field("version"));
        if !used.contains(name.as_str()) {
            continue;
        }
        notices += &format!("{name}: {}\n", field("license"));
        for entry in fs::read_dir(Path::new(field("manifest_path")).with_file_name(""))? {
            let entry = entry?;
            let file = entry.file_name().to_string_lossy().to_uppercase();
            let is_licence =
                ["LICEN", "COPYING", "NOTICE"].iter().any(|start| file.starts_with(start));
            if is_licence && entry.path().is_file() {
                let text = String::from_utf8_lossy(&fs::read(entry.path())?).into_owned();
                texts.entry(text).or_default().push(name.clone());
            }
        }
    }
    notices +=
        "\nBoth contain Rust's standard library (MIT OR Apache-2.0), and the agents musl (MIT).\n";
    for (text, crates) in texts {
        notices += &format!("\n======== {}\n\n{text}", crates.join(", "));
    }
    Ok(notices)
}
