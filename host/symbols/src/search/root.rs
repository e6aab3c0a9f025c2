//! A board's path inside a folder that stands for its root.

use std::ffi::OsString;
use std::fs;
use std::path::{Component, Path, PathBuf};

/// Linux's own limit.
const MAX_LINKS: usize = 40;

/// Follows `path` as if `root` were `/`: neither `..` nor an absolute link leads out of it.
/// The result need not exist. A loop of links gives `None`.
pub fn resolve(root: &Path, path: impl AsRef<Path>) -> Option<PathBuf> {
    let mut pending = steps(path.as_ref());
    let (mut current, mut depth, mut links) = (root.to_owned(), 0, 0);
    while let Some(step) = pending.pop() {
        match step {
            Step::Root => (current, depth) = (root.to_owned(), 0),
            Step::Up if depth == 0 => {}
            Step::Up => depth -= usize::from(current.pop()),
            Step::Into(name) => match fs::read_link(current.join(&name)) {
                Ok(_) if links == MAX_LINKS => return None,
                Ok(target) => {
                    links += 1;
                    pending.extend(steps(&target));
                }
                Err(_) => {
                    current.push(name);
                    depth += 1;
                }
            },
        }
    }
    Some(current)
}

enum Step {
    Root,
    Up,
    Into(OsString),
}

/// Last step first.
fn steps(path: &Path) -> Vec<Step> {
    let steps = path.components().rev().filter_map(|component| match component {
        Component::Prefix(_) | Component::RootDir => Some(Step::Root),
        Component::CurDir => None,
        Component::ParentDir => Some(Step::Up),
        Component::Normal(name) => Some(Step::Into(name.into())),
    });
    steps.collect()
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::fs::symlink;

    use super::*;

    #[test]
    fn no_path_leads_out_of_the_root() {
        let folder = tempfile::tempdir().unwrap();
        let root = folder.path();
        fs::create_dir_all(root.join("usr/lib")).unwrap();
        symlink("/usr/lib", root.join("lib")).unwrap();
        symlink("../../../../etc", root.join("usr/lib/up")).unwrap();
        symlink("loop", root.join("loop")).unwrap();
        assert_eq!(resolve(root, "/lib/libc.so.6"), Some(root.join("usr/lib/libc.so.6")));
        assert_eq!(resolve(root, "/lib/up/hosts"), Some(root.join("etc/hosts")));
        assert_eq!(resolve(root, "/../../lib/../bin"), Some(root.join("usr/bin")));
        assert_eq!(resolve(root, "/loop/x"), None);
    }
}
