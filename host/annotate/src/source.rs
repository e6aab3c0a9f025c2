//! Finds source files.
//!
//! Their text ends up in pages and archives that people share, and the paths come from debug
//! information that may have come from a board. So only files named like source are read, and a
//! path that a board supplied reaches only into folders that the user chose.

use std::fs;
use std::path::{Component, Path, PathBuf};
use std::str::FromStr;

use boardperf_symbols::{Search, in_root};

const MAX_SOURCE_BYTES: u64 = 64 << 20;
const SOURCE_EXTENSIONS: &str = "c h i cc cp cpp cxx c++ hh hpp hxx h++ tcc inc inl ipp tpp def \
    cppm ixx s sx asm rs go zig d m mm swift f f90 f95 adb ads pas vala nim pyx pxd cu cuh y yy l ll";

/// `FROM=TO` replaces the start of a path. A bare `TO` is searched for the path's longest ending.
#[derive(Debug, Clone)]
pub struct SourceMap {
    from: Option<PathBuf>,
    to: PathBuf,
}

impl FromStr for SourceMap {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let split = text.split_once('=').filter(|_| !Path::new(text).is_dir());
        let (from, to) = split.map_or((None, text), |(from, to)| (Some(from), to));
        // A shell does not expand a tilde that follows `=`.
        let in_home = to.strip_prefix("~/").and_then(|rest| Some(std::env::home_dir()?.join(rest)));
        let to = in_home.unwrap_or_else(|| to.into());
        if !to.is_dir() {
            return Err(format!(
                "{} is not a folder; write BUILD_FOLDER=FOLDER_HERE",
                to.display()
            ));
        }
        let from = from
            .map(|from| Path::new(from).components().filter(|c| *c != Component::CurDir).collect());
        Ok(Self { from, to })
    }
}

pub struct SourceFinder {
    maps: Vec<SourceMap>,
    /// Sysroots and debug folders, where Yocto and Debian have `/usr/src/debug`.
    roots: Vec<PathBuf>,
    /// The current folder, unless it holds far more than a project.
    project: Option<PathBuf>,
}

impl SourceFinder {
    pub fn new(maps: Vec<SourceMap>, search: &Search) -> Self {
        let roots = search.sysroots.iter().chain(&search.debug_dirs).cloned().collect();
        let home = std::env::home_dir().and_then(|home| home.canonicalize().ok());
        let project = fs::canonicalize(".").ok().filter(|here| {
            here.parent().is_some() && !home.is_some_and(|home| home.starts_with(here))
        });
        Self { maps, roots, project }
    }

    /// `is_own` says that the debug information is the workstation's and did not come from afar.
    pub fn find(&self, path: &str, is_own: bool) -> Option<PathBuf> {
        let path = Path::new(path);
        let mapped = self.maps.iter().flat_map(|map| {
            let endings = match &map.from {
                Some(from) => path.strip_prefix(from).into_iter().collect(),
                None => endings(path),
            };
            endings.into_iter().filter_map(|ending| in_root(&map.to, ending))
        });
        // A sysroot of `/` would confine nothing.
        let roots = self.roots.iter().filter(|root| is_own || root.parent().is_some());
        let rooted = roots.filter_map(|root| in_root(root, path));
        let direct = path.canonicalize().ok().filter(|path| is_own || self.is_in_project(path));
        mapped.chain(rooted).chain(direct).find(|path| is_source(path))
    }

    fn is_in_project(&self, path: &Path) -> bool {
        let within = self.project.as_ref().and_then(|project| path.strip_prefix(project).ok());
        within.is_some_and(|within| {
            within.iter().all(|name| !name.to_string_lossy().starts_with('.'))
        })
    }
}

/// Longest first.
fn endings(path: &Path) -> Vec<&Path> {
    let shorter = |path: &&Path| path.components().next().is_some();
    let endings = std::iter::successors(Some(path), |path| {
        let mut components = path.components();
        components.next().map(|_| components.as_path())
    });
    endings.take_while(shorter).collect()
}

fn is_source(path: &Path) -> bool {
    let is_named_so = match path.extension() {
        Some(extension) => {
            SOURCE_EXTENSIONS.split(' ').any(|known| extension.eq_ignore_ascii_case(known))
        }
        // The C++ library's headers.
        None => path.iter().any(|name| name == "include"),
    };
    is_named_so
        && path.metadata().is_ok_and(|file| file.is_file() && file.len() <= MAX_SOURCE_BYTES)
}

/// The lines of a file, with tabs expanded.
pub fn read_lines(path: &Path) -> Option<Vec<String>> {
    let bytes = fs::read(path).ok()?;
    let text = String::from_utf8_lossy(&bytes);
    let lines = text.trim_start_matches('\u{feff}').lines().map(|line| {
        let mut pieces = line.trim_end().split('\t');
        let first = pieces.next().unwrap_or_default().to_owned();
        let mut column = first.chars().count();
        pieces.fold(first, |line, piece| {
            let gap = 8 - column % 8;
            column += gap + piece.chars().count();
            line + &" ".repeat(gap) + piece
        })
    });
    Some(lines.collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_boards_paths_reach_only_chosen_folders_and_only_source() {
        let folder = tempfile::tempdir().unwrap();
        let top = folder.path().canonicalize().unwrap();
        for name in ["app/src/main.c", "app/key.pem", "app/.hidden/a.c", "other/secret.c"] {
            fs::create_dir_all(top.join(name).parent().unwrap()).unwrap();
            fs::write(top.join(name), "").unwrap();
        }
        let maps = vec![format!("/build={}", top.join("app").display()).parse().unwrap()];
        let finder = SourceFinder { maps, roots: Vec::new(), project: Some(top.join("app")) };
        let finds =
            |name: &str, is_own| finder.find(top.join(name).to_str().unwrap(), is_own).is_some();

        assert!(finds("app/src/main.c", false) && finds("/build/src/main.c", false));
        assert!(finds("other/secret.c", true));
        for name in [
            "other/secret.c",
            "app/../other/secret.c",
            "/build/../other/secret.c",
            "app/.hidden/a.c",
        ] {
            assert!(!finds(name, false), "{name}");
        }
        assert!(!finds("app/key.pem", true) && !finds("/build/key.pem", true));
    }

    #[test]
    fn lines_read_the_same_however_they_were_saved() {
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, "\u{feff}int\tn;\r\n\t\tn++;\r\n").unwrap();
        assert_eq!(read_lines(file.path()).unwrap(), ["int     n;", "                n++;"]);
    }
}
