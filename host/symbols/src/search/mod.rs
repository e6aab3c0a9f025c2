//! Where a module's files may be, and which of them are the right build.

mod candidates;
mod debuginfod;
mod finder;
mod found;
pub mod root;

use std::path::{Path, PathBuf};

use boardperf_wire::Problem;

pub(crate) use finder::Finder;
pub(crate) use found::Found;

use crate::{Cache, Contents};

#[derive(Debug, Clone, Default)]
pub struct Search {
    /// Folders laid out like the board's root.
    pub sysroots: Vec<PathBuf>,
    /// Folders of any layout, or single files.
    pub debug_dirs: Vec<PathBuf>,
    pub cache: Option<Cache>,
    /// The capture is of this machine, whose own files may then give names.
    pub this_machine: bool,
    /// Use a file for its path alone where the capture has no identity, as in some of perf's.
    pub trust_paths: bool,
    pub debuginfod_urls: Vec<String>,
}

/// One path that was tried for a module.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Attempt {
    pub path: PathBuf,
    pub outcome: Outcome,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Outcome {
    Used(Contents),
    Missing,
    /// The file's own identity.
    OtherBuild(boardperf_wire::Identity),
    Unreadable(String),
    /// A debuginfod server failed to deliver it.
    NotServed(String),
}

impl Search {
    /// The user's folders, with what the environment adds: the sysroot of a sourced Yocto SDK
    /// where none is given, the cache, and `DEBUGINFOD_URLS`.
    pub fn new(mut sysroots: Vec<PathBuf>, debug_dirs: Vec<PathBuf>) -> anyhow::Result<Self> {
        if let Some(path) = sysroots.iter().find(|path| !path.is_dir()) {
            let problem = Problem::new(format!("the sysroot {} is not a folder", path.display()));
            return Err(problem.help("name the folder that holds the board's usr and lib").into());
        }
        if let Some(path) = debug_dirs.iter().find(|path| !path.exists()) {
            let problem = Problem::new(format!("{} does not exist", path.display()));
            return Err(problem
                .help("give --debug-dir a folder of debug files, or one file")
                .into());
        }
        if sysroots.is_empty() {
            let variables = ["SDKTARGETSYSROOT", "OECORE_TARGET_SYSROOT"];
            let of_sdk = variables.iter().filter_map(std::env::var_os).map(PathBuf::from);
            sysroots.extend(of_sdk.filter(|path| path.is_dir()).take(1));
        }
        let urls = std::env::var("DEBUGINFOD_URLS").unwrap_or_default();
        Ok(Self {
            sysroots: sysroots.iter().flat_map(|sysroot| with_companions(sysroot)).collect(),
            debug_dirs,
            cache: Cache::open().ok(),
            debuginfod_urls: urls.split_whitespace().map(String::from).collect(),
            ..Self::default()
        })
    }

    /// Every folder that stands for the board's root, in order of preference.
    pub fn roots(&self) -> impl Iterator<Item = &Path> {
        let own = self.this_machine.then_some(Path::new("/"));
        self.sysroots.iter().map(PathBuf::as_path).chain(own)
    }
}

/// Build systems keep the unstripped files next door: Buildroot in `staging` beside `target`,
/// Yocto in `rootfs-dbg` beside `rootfs`.
fn with_companions(sysroot: &Path) -> Vec<PathBuf> {
    let companions = match sysroot.file_name().and_then(|name| name.to_str()) {
        Some("target") => vec![sysroot.with_file_name("staging")],
        Some("staging") => vec![sysroot.with_file_name("target")],
        Some("rootfs") => vec![sysroot.with_file_name("rootfs-dbg")],
        _ if sysroot.join("staging").is_dir() => {
            vec![sysroot.join("staging"), sysroot.join("target")]
        }
        _ => Vec::new(),
    };
    [sysroot.into()]
        .into_iter()
        .chain(companions.into_iter().filter(|path| path.is_dir()))
        .collect()
}
