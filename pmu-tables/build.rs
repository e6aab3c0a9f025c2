//! Embeds the YAML files, each compressed alone so that a run unpacks only those it uses.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let all = env::var_os("CARGO_FEATURE_ALL_TABLES").is_some();
    let x86 = env::var("CARGO_CFG_TARGET_ARCH").is_ok_and(|arch| arch == "x86_64");
    let mut tables = Vec::new();
    let mut boards = Vec::new();
    if all || !x86 {
        tables.extend(["pmu-tables/arm", "pmu-tables/ddr"]);
        boards.extend(["boards", "boards/soc"]);
    }
    if all || x86 {
        tables.push("pmu-tables/x86");
    }
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    fs::write(out.join("tables.rs"), embed(&tables, &out)?)?;
    fs::write(out.join("boards.rs"), embed(&boards, &out)?)
}

/// The source of a slice of `Shipped`.
fn embed(folders: &[&str], out: &Path) -> io::Result<String> {
    let mut source = String::from("&[\n");
    for folder in folders {
        let source_folder = locate(folder);
        println!("cargo::rerun-if-changed={}", source_folder.display());
        let mut names = Vec::new();
        for entry in fs::read_dir(&source_folder)? {
            let file = entry?.file_name();
            names.extend(file.to_string_lossy().strip_suffix(".yaml").map(str::to_owned));
        }
        names.sort();
        for name in names {
            let text = fs::read_to_string(source_folder.join(format!("{name}.yaml")))?;
            let packed = out.join(format!("{name}.{}", folder.replace('/', "-")));
            fs::write(&packed, miniz_oxide::deflate::compress_to_vec(text.as_bytes(), 9))?;
            let rule = match_block(&text);
            let _ = writeln!(
                source,
                "Shipped {{ name: {name:?}, folder: {folder:?}, rule: {rule:?}, \
                 packed: include_bytes!({packed:?}) }},"
            );
        }
    }
    Ok(source + "]")
}

/// A package holds only what is below this crate, so `boards` here is a link for Cargo to follow.
/// Git for Windows makes no links, and there the workspace's own folder serves.
fn locate(folder: &str) -> PathBuf {
    let below = Path::new(folder.trim_start_matches("pmu-tables/"));
    if below.is_dir() { below.to_owned() } else { Path::new("..").join(folder) }
}

/// The value of the top-level `match` key, which recognition reads without unpacking the file.
fn match_block(text: &str) -> String {
    let mut lines = text.lines().skip_while(|line| *line != "match:").skip(1).peekable();
    let mut block = String::new();
    while let Some(line) = lines.next_if(|line| line.starts_with(' ')) {
        block.extend([line, "\n"]);
    }
    block
}
