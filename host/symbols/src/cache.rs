//! The user's private store of files that came from boards, and of results that were slow to get.
//!
//! Every name in it is made of hexadecimal digits, so nothing that a board sends picks a path.
//! Entries appear by renaming, so several runs can share it.

use std::fs::{self, DirBuilder};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::{Context, ensure};
use boardperf_wire::{Identity, Module, ModuleKind, Problem};
use etcetera::BaseStrategy;
use sha2::{Digest, Sha256};

use crate::dwarf::package_paths;
use crate::elf::{self, Contents, Elf};
use crate::search::{Finder, Search};

/// Past this, the entries that were read longest ago are removed.
const MAX_BYTES: u64 = 5 << 30;

const OWN_MARK: &str = "-own";

/// Files are kept apart by where they came from, as only the user's own may point at source.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Provenance {
    Own,
    Fetched,
}

#[derive(Debug, Clone)]
pub struct Cache {
    folder: PathBuf,
    max_bytes: u64,
}

impl Cache {
    /// In [`Self::root`]. Nothing is created yet.
    pub fn open() -> anyhow::Result<Self> {
        Ok(Self::at(Self::root()?))
    }

    /// `$BOARDPERF_CACHE_DIR`, or `boardperf` in the user's cache folder.
    pub fn root() -> anyhow::Result<PathBuf> {
        let named = std::env::var_os("BOARDPERF_CACHE_DIR").filter(|value| !value.is_empty());
        let usual = || Some(etcetera::choose_base_strategy().ok()?.cache_dir().join("boardperf"));
        let folder = named.map(PathBuf::from).or_else(usual);
        Ok(folder.ok_or_else(|| {
            Problem::new("there is no home folder to keep the cache in")
                .help("name a folder in BOARDPERF_CACHE_DIR")
        })?)
    }

    pub fn at(folder: PathBuf) -> Self {
        Self { folder: folder.join("symbols"), max_bytes: MAX_BYTES }
    }

    /// Keeps an ELF file, once it has proved to be the build that it is said to be.
    pub fn store(&self, identity: &Identity, bytes: &[u8]) -> anyhow::Result<()> {
        let contents = Contents::of(bytes)?;
        ensure!(elf::identity(bytes) == *identity, "it is not the build that was sampled");
        self.keep(identity, Provenance::Fetched, contents, bytes)
    }

    /// Keeps a program of this machine with the debug file that lies beside it, so that a
    /// capture keeps its names after a rebuild.
    pub fn store_local(&self, path: &Path) -> anyhow::Result<Identity> {
        let cannot_read = || format!("cannot read {}", path.display());
        let path = fs::canonicalize(path).with_context(cannot_read)?;
        let identity = Elf::open(&path).with_context(cannot_read)?.identity();
        let module = Module { kind: ModuleKind::File, path: path.display().to_string(), identity };
        for file in Finder::new(Search::default()).beside(&module, &path).files {
            self.keep(&module.identity, Provenance::Own, file.contents(), file.bytes())?;
        }
        let package = package_paths(&path).iter().find_map(|path| Elf::open(path).ok());
        if let (Some(package), Some([code, _])) =
            (package, self.paths(&module.identity, Provenance::Own))
        {
            self.write(&code.with_extension("dwp"), package.bytes())?;
        }
        Ok(module.identity)
    }

    pub fn kallsyms(&self, key: &str) -> Option<Vec<u8>> {
        fs::read(self.slot("kallsyms", key.as_bytes())).ok()
    }

    pub fn store_kallsyms(&self, key: &str, text: &[u8]) -> anyhow::Result<()> {
        self.write(&self.slot("kallsyms", key.as_bytes()), text)
    }

    /// Where the file with the code is kept, and where a debug file without it is.
    pub(crate) fn paths(&self, identity: &Identity, from: Provenance) -> Option<[PathBuf; 2]> {
        let name = identity.hex().filter(|hex| (2..=128).contains(&hex.len()))?;
        let mark = if from == Provenance::Own { OWN_MARK } else { "" };
        Some(["elf", "debug"].map(|role| self.folder.join(format!("{name}{mark}.{role}"))))
    }

    pub(crate) fn is_fetched(&self, path: &Path) -> bool {
        let is_own =
            path.file_stem().is_some_and(|stem| stem.to_string_lossy().ends_with(OWN_MARK));
        self.holds(path) && !is_own
    }

    pub(crate) fn holds(&self, path: &Path) -> bool {
        path.starts_with(&self.folder)
    }

    pub(crate) fn slot(&self, kind: &'static str, key: &[u8]) -> PathBuf {
        self.folder.join(format!("{}.{kind}", hex::encode(&Sha256::digest(key)[..16])))
    }

    fn keep(
        &self,
        identity: &Identity,
        from: Provenance,
        contents: Contents,
        bytes: &[u8],
    ) -> anyhow::Result<()> {
        self.vacancy(identity, from, contents)?.map_or(Ok(()), |path| self.write(&path, bytes))
    }

    /// Where to keep a file with these contents, unless one as rich is there already.
    pub(crate) fn vacancy(
        &self,
        identity: &Identity,
        from: Provenance,
        contents: Contents,
    ) -> anyhow::Result<Option<PathBuf>> {
        let [code, debug] = self.paths(identity, from).context("it has no usable identity")?;
        let path = if contents.code { code } else { debug };
        Ok((!Elf::open(&path).is_ok_and(|held| held.contents() >= contents)).then_some(path))
    }

    pub(crate) fn write(&self, path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
        let write = || {
            let mut file = self.draft()?;
            file.write_all(bytes)?;
            self.publish(file, path)
        };
        write().with_context(|| {
            Problem::new(format!("cannot write to the cache in {}", self.folder.display()))
                .help("make room there, or name another folder in BOARDPERF_CACHE_DIR")
        })
    }

    pub(crate) fn draft(&self) -> std::io::Result<tempfile::NamedTempFile> {
        let mut folder = DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut folder, 0o700);
        folder.recursive(true).create(&self.folder)?;
        tempfile::Builder::new().prefix("").suffix(".draft").tempfile_in(&self.folder)
    }

    pub(crate) fn publish(
        &self,
        draft: tempfile::NamedTempFile,
        path: &Path,
    ) -> std::io::Result<()> {
        // Listing the folder costs more than writing a small entry.
        if draft.persist(path)?.metadata()?.len() >= self.max_bytes >> 14 {
            self.trim(SystemTime::now() - Duration::from_secs(3600));
        }
        Ok(())
    }

    /// Entries used since `spare_after` stay, so that a run does not evict its own files.
    fn trim(&self, spare_after: SystemTime) {
        let entries = fs::read_dir(&self.folder).into_iter().flatten().filter_map(|entry| {
            let path = entry.ok()?.path();
            // The user may have pointed the cache at a folder with files of their own.
            let kind = path.extension()?.to_str()?;
            matches!(kind, "elf" | "debug" | "dwp" | "kallsyms" | "places" | "absent" | "draft")
                .then_some(())?;
            let facts = fs::symlink_metadata(&path).ok()?;
            Some((facts.modified().ok().max(facts.accessed().ok())?, facts.len(), path))
        });
        let mut entries: Vec<_> = entries.collect();
        entries.sort_unstable();
        let mut total: u64 = entries.iter().map(|(_, size, _)| size).sum();
        for (used, size, path) in entries {
            if total > self.max_bytes && used < spare_after && fs::remove_file(path).is_ok() {
                total -= size;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_entries_used_longest_ago_make_room() {
        let folder = tempfile::tempdir().unwrap();
        let cache = Cache { max_bytes: 250, ..Cache::at(folder.path().into()) };
        for (age, key) in [(3, "oldest"), (2, "older"), (0, "../../new")] {
            cache.store_kallsyms(key, &[0; 100]).unwrap();
            let then = SystemTime::now() - Duration::from_secs(age * 86_400);
            let times = fs::FileTimes::new().set_accessed(then).set_modified(then);
            let path = cache.slot("kallsyms", key.as_bytes());
            fs::File::options().write(true).open(path).unwrap().set_times(times).unwrap();
        }
        let kept = ["oldest", "older", "../../new"].map(|key| cache.kallsyms(key).is_some());
        assert_eq!(kept, [false, true, true]);
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
