//! The files of one module, each checked to be the right build.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use boardperf_wire::Identity;

use super::{Attempt, Outcome};
use crate::elf::{Contents, Elf};

/// The files of one module, and how the search went.
pub struct Found {
    pub(super) identity: Identity,
    pub files: Vec<Arc<Elf>>,
    pub attempts: Vec<Attempt>,
}

impl Found {
    pub(super) fn new(identity: Identity) -> Self {
        Self { identity, files: Vec::new(), attempts: Vec::new() }
    }

    pub fn with(&self, wanted: impl Fn(Contents) -> bool) -> Option<&Arc<Elf>> {
        self.files.iter().find(|file| wanted(file.contents()))
    }

    pub fn contents(&self) -> Contents {
        Contents {
            dwarf: self.with(|has| has.dwarf).is_some(),
            symtab: self.with(|has| has.symtab).is_some(),
            code: self.with(|has| has.code).is_some(),
        }
    }

    pub(super) fn is_complete(&self) -> bool {
        self.contents() == Contents { dwarf: true, symtab: true, code: true }
    }

    pub(super) fn try_all(&mut self, paths: impl IntoIterator<Item = PathBuf>) {
        let mut paths = paths.into_iter();
        while let Some(path) = (!self.is_complete()).then(|| paths.next()).flatten() {
            if self.attempts.iter().any(|attempt| attempt.path == path) {
                continue;
            }
            match self.open(&path) {
                Ok(file) => self.accept(Arc::new(file)),
                Err(outcome) => self.attempts.push(Attempt { path, outcome }),
            }
        }
    }

    /// A file that is probably another module's, so a mismatch is not worth a mention.
    pub(super) fn try_guess(&mut self, path: &Path) {
        let is_new = || self.files.iter().all(|file| file.path() != path);
        if !self.is_complete()
            && is_new()
            && let Ok(file) = self.open(path)
        {
            self.accept(Arc::new(file));
        }
    }

    pub(super) fn open(&self, path: &Path) -> Result<Elf, Outcome> {
        if matches!(path.try_exists(), Ok(false)) {
            return Err(Outcome::Missing);
        }
        let file = Elf::open(path).map_err(|error| Outcome::Unreadable(format!("{error:#}")))?;
        let identity = file.identity();
        // With no identity from the board, the first file found says what the others must be.
        let wanted = match (&self.identity, self.files.first()) {
            (Identity::Unknown, None) => return Ok(file),
            (Identity::Unknown, Some(first)) => &first.identity(),
            (wanted, _) => wanted,
        };
        // A debug file has no code to take a digest of, so only its link's checksum vouches for it.
        let is_linked = || {
            let link = self.files.iter().find_map(|file| file.debug_link());
            link.is_some_and(|(_, checksum)| checksum == crc32fast::hash(file.bytes()))
        };
        let is_same = identity != Identity::Unknown && identity == *wanted;
        if is_same || !matches!(identity, Identity::BuildId(_)) && is_linked() {
            Ok(file)
        } else {
            Err(Outcome::OtherBuild(identity))
        }
    }

    pub(super) fn accept(&mut self, file: Arc<Elf>) {
        let outcome = Outcome::Used(file.contents());
        self.attempts.push(Attempt { path: file.path().into(), outcome });
        self.files.push(file);
    }
}
