//! Where the checkout, its build products and the downloads are.

use std::env;
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

/// The root of the checkout.
pub fn workspace() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("tests/ lies in the workspace")
}

/// Cargo's target folder.
pub fn target() -> PathBuf {
    workspace().join(env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()))
}

/// Downloaded tools and board images. They outlive `cargo clean`, and checkouts share them.
pub fn cache() -> PathBuf {
    let home = || env::home_dir().unwrap_or_else(env::temp_dir).join(".cache");
    env::var_os("XDG_CACHE_HOME").map_or_else(home, PathBuf::from).join("boardperf-dev")
}

/// Finds a program on `PATH`, or in the `sbin` folders that Debian keeps off a user's `PATH`.
pub fn which(program: &str) -> Option<PathBuf> {
    let path = env::var_os("PATH").unwrap_or_default();
    env::split_paths(&path)
        .chain(["/usr/sbin".into(), "/sbin".into()])
        .map(|folder| folder.join(program))
        .find(|candidate| candidate.is_file())
}

/// The folder in the [`cache`] where `cargo xtask agent` installs zig.
pub const ZIG: &str = "zig-0.17.1";

/// Returns the folder `name` under `parent`, which `make` fills unless an earlier call has.
/// Other threads and processes wait for it, and a half-made folder is never handed out.
pub fn cached(
    parent: &Path,
    name: &str,
    make: impl FnOnce(&Path) -> Result<()>,
) -> Result<PathBuf> {
    fs::create_dir_all(parent).with_context(|| format!("cannot create {}", parent.display()))?;
    let lock = File::create(parent.join(format!("{name}.lock")))?;
    lock.lock()?;
    let folder = parent.join(name);
    if !folder.is_dir() {
        let partial = tempfile::tempdir_in(parent)?;
        make(partial.path())?;
        fs::rename(partial.keep(), &folder)?;
    }
    Ok(folder)
}

/// A name for [`cached`] that changes with `recipe`.
pub fn name_for(stem: &str, recipe: impl Hash) -> String {
    let mut hasher = DefaultHasher::new();
    recipe.hash(&mut hasher);
    format!("{stem}-{:08x}", hasher.finish() as u32)
}

/// A new folder that is removed when dropped. It is under `target/`, so that what a killed
/// process leaves behind goes with `cargo clean`.
pub fn scratch(prefix: &str) -> Result<tempfile::TempDir> {
    let parent = target().join("scratch");
    fs::create_dir_all(&parent)?;
    Ok(tempfile::TempDir::with_prefix_in(format!("{prefix}-"), parent)?)
}
