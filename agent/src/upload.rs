//! A program that the host sends, kept beside the agent for the length of the session.

use std::ffi::OsStr;
use std::fs::{self, File, OpenOptions};
use std::io::{self, Write};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};

use boardperf_wire::{Chunk, Problem};

const FOLDER_PREFIX: &str = "run-";

#[derive(Default)]
pub struct Upload {
    program: Option<PathBuf>,
    /// Closed after the last chunk, since a file that is open for writing cannot be run.
    writing: Option<File>,
}

impl Upload {
    pub fn program(&self) -> Option<&Path> {
        self.program.as_deref()
    }

    pub fn store(&mut self, name: &[u8], chunk: Chunk) -> Result<(), Problem> {
        self.append(Path::new(OsStr::from_bytes(name)), chunk).map_err(|error| {
            let place =
                self.program.as_ref().map_or("the board".into(), |path| path.to_string_lossy());
            Problem::new(format!("cannot upload the program to {place}: {error}"))
                .help("free some space there, or choose another folder with --remote-dir")
        })
    }

    fn append(&mut self, name: &Path, chunk: Chunk) -> io::Result<()> {
        let mut file = self.writing.take().map_or_else(|| self.create(name), Ok)?;
        let last = chunk.last;
        file.write_all(&chunk.into_bytes().map_err(io::Error::other)?)?;
        self.writing = (!last).then_some(file);
        Ok(())
    }

    /// The agent's own folder is known to be private, writable and executable.
    fn create(&mut self, name: &Path) -> io::Result<File> {
        let mut home = std::env::current_exe()?;
        home.pop();
        remove_abandoned(&home);
        let folder = home.join(format!("{FOLDER_PREFIX}{}", std::process::id()));
        fs::create_dir_all(&folder)?;
        let path = self
            .program
            .insert(folder.join(name.file_name().ok_or(io::ErrorKind::InvalidFilename)?));
        OpenOptions::new().write(true).create(true).truncate(true).mode(0o700).open(path)
    }
}

impl Drop for Upload {
    fn drop(&mut self) {
        if let Some(folder) = self.program().and_then(Path::parent) {
            let _ = fs::remove_dir_all(folder);
        }
    }
}

/// What agents that were killed could not remove.
fn remove_abandoned(home: &Path) {
    for entry in fs::read_dir(home).into_iter().flatten().flatten() {
        let name = entry.file_name();
        let owner = name.to_str().and_then(|name| name.strip_prefix(FOLDER_PREFIX));
        if owner.is_some_and(|pid| !Path::new("/proc").join(pid).exists()) {
            let _ = fs::remove_dir_all(entry.path());
        }
    }
}
