//! A program that the host sends, kept beside the agent for the length of the session.

use std::ffi::OsStr;
use std::fs::{self, DirBuilder, File, OpenOptions};
use std::io::{self, Write};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{DirBuilderExt, OpenOptionsExt};
use std::path::{Path, PathBuf};

use boardperf_wire::{Chunk, Problem};

const FOLDER_PREFIX: &str = "boardperf-run-";

pub struct Upload {
    in_temporary_folder: bool,
    program: Option<PathBuf>,
    /// Closed after the last chunk, since a file that is open for writing cannot be run.
    writing: Option<File>,
}

impl Upload {
    /// Otherwise it goes in the agent's own folder, which is known to allow programs to run.
    pub fn new(in_temporary_folder: bool) -> Self {
        Self { in_temporary_folder, program: None, writing: None }
    }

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

    fn create(&mut self, name: &Path) -> io::Result<File> {
        let home = home(self.in_temporary_folder)?;
        remove_abandoned(&home);
        let folder = home.join(format!("{FOLDER_PREFIX}{}", std::process::id()));
        // Made here and now, so that nobody else can have planted anything in it.
        let _ = fs::remove_dir_all(&folder);
        DirBuilder::new().mode(0o700).create(&folder)?;
        let path = self
            .program
            .insert(folder.join(name.file_name().ok_or(io::ErrorKind::InvalidFilename)?));
        OpenOptions::new().write(true).create_new(true).mode(0o700).open(path)
    }
}

impl Drop for Upload {
    fn drop(&mut self) {
        if let Some(folder) = self.program().and_then(Path::parent) {
            let _ = fs::remove_dir_all(folder);
        }
    }
}

/// Where uploads go.
pub fn home(in_temporary_folder: bool) -> io::Result<PathBuf> {
    let beside_us = std::env::current_exe()?.with_file_name("");
    // An agent that came with the image lies in /usr/bin, which is no place for uploads.
    let is_deployed = beside_us.to_string_lossy().contains("/.boardperf-");
    Ok(if is_deployed && !in_temporary_folder { beside_us } else { std::env::temp_dir() })
}

/// What agents that were killed could not remove.
pub fn remove_abandoned(home: &Path) {
    for entry in fs::read_dir(home).into_iter().flatten().flatten() {
        let name = entry.file_name();
        let owner = name.to_str().and_then(|name| name.strip_prefix(FOLDER_PREFIX));
        if owner
            .and_then(|pid| pid.parse().ok())
            .is_some_and(|pid| crate::procfs::process_of(pid).is_none())
        {
            let _ = fs::remove_dir_all(entry.path());
        }
    }
}
