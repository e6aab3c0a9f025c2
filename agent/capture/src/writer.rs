//! Writes a capture as its blocks arrive, without putting earlier captures at risk.

use std::fs::{self, File, OpenOptions};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use boardperf_wire::Problem;
use boardperf_wire::block::{Block, MAX_BYTES};
use tempfile::NamedTempFile;

use super::{FILE_HEADER_BYTES, file_header, record_header};

/// Nothing on disk changes until [`Writer::start`], so a run that fails early costs nothing.
pub struct Writer {
    path: PathBuf,
    state: State,
    blocks: u64,
    bytes: u64,
}

enum State {
    Waiting { destination: Destination, held: Vec<u8> },
    Writing(File),
}

enum Destination {
    /// A regular file or a free name, with symbolic links resolved.
    File(PathBuf),
    /// A device or a pipe, which is written in place.
    Stream(File),
}

impl Writer {
    /// Checks that a capture can be written at `path`.
    pub fn prepare(path: &Path) -> Result<Self, Problem> {
        let destination = Destination::check(path).map_err(|error| cannot_write(path, &error))?;
        let state = State::Waiting { destination, held: file_header() };
        Ok(Self { path: path.to_owned(), state, blocks: 0, bytes: FILE_HEADER_BYTES as u64 })
    }

    /// Says that recording has really begun: an existing capture becomes `.old`, and the blocks
    /// so far reach the file. Later calls do nothing.
    pub fn start(&mut self) -> Result<(), Problem> {
        if let State::Waiting { destination, held } = &self.state {
            let file = destination.open(held).map_err(|error| cannot_write(&self.path, &error))?;
            self.state = State::Writing(file);
        }
        Ok(())
    }

    /// After [`Writer::start`], the block is with the operating system when this returns.
    pub fn append(&mut self, block: &Block) -> Result<(), Problem> {
        if block.0.len() > MAX_BYTES {
            return Err(Problem::new(format!("a block is over the limit of {MAX_BYTES} bytes")));
        }
        let record = [&record_header(self.blocks, &block.0)[..], &block.0].concat();
        match &mut self.state {
            State::Waiting { held, .. } if held.len() > MAX_BYTES => {
                return Err(Problem::new("the agent keeps sending data but does not start"));
            }
            State::Waiting { held, .. } => held.extend_from_slice(&record),
            State::Writing(file) => file.write_all(&record).map_err(|error| {
                let kept = format!("the first {} bytes were written and can be read", self.bytes);
                cannot_write(&self.path, &error).note(kept)
            })?,
        }
        self.blocks += 1;
        self.bytes += record.len() as u64;
        Ok(())
    }

    /// Returns once the file is on the disk, for a board that is about to be switched off.
    pub fn sync(&self) -> Result<(), Problem> {
        match &self.state {
            State::Writing(file) if file.metadata().is_ok_and(|it| it.is_file()) => {
                file.sync_data().map_err(|error| cannot_write(&self.path, &error))
            }
            _ => Ok(()),
        }
    }

    /// The size of the capture so far.
    pub fn bytes(&self) -> u64 {
        self.bytes
    }
}

impl Destination {
    fn check(path: &Path) -> io::Result<Self> {
        let path = match fs::metadata(path) {
            Ok(existing) if existing.is_file() => fs::canonicalize(path)?,
            Ok(_) => return OpenOptions::new().write(true).open(path).map(Self::Stream),
            Err(error) if error.kind() == ErrorKind::NotFound && names_a_file(path) => {
                std::path::absolute(path)?
            }
            Err(error) => return Err(error),
        };
        tempfile::tempfile_in(folder_of(&path))?.write_all(&file_header())?;
        Ok(Self::File(path))
    }

    fn open(&self, first_bytes: &[u8]) -> io::Result<File> {
        let path = match self {
            Self::File(path) => path,
            Self::Stream(stream) => {
                let mut stream = stream.try_clone()?;
                return stream.write_all(first_bytes).map(|()| stream);
            }
        };
        // A temporary file is private to its owner, as a capture must be.
        let mut new = NamedTempFile::new_in(folder_of(path))?;
        new.as_file_mut().write_all(first_bytes)?;
        if fs::metadata(path).is_ok_and(|existing| existing.len() > 0) {
            let mut old = path.clone().into_os_string();
            old.push(".old");
            fs::rename(path, old)?;
        }
        Ok(new.persist(path)?)
    }
}

fn names_a_file(path: &Path) -> bool {
    path.file_name().is_some() && !path.to_string_lossy().ends_with(std::path::is_separator)
}

fn folder_of(absolute: &Path) -> &Path {
    absolute.parent().unwrap_or(absolute)
}

/// The error for any output file, a capture or not.
pub fn cannot_write(path: &Path, error: &io::Error) -> Problem {
    let (cause, help) = match error.kind() {
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => {
            ("the disk is full".into(), "free some space, or write elsewhere with -o FILE")
        }
        ErrorKind::NotFound => {
            ("its folder does not exist".into(), "create the folder, or choose another with -o")
        }
        ErrorKind::IsADirectory => ("it is a folder".into(), "give -o the name of a file"),
        _ => (error.to_string(), "write elsewhere with -o FILE"),
    };
    Problem::new(format!("cannot write {}: {cause}", path.display())).help(help)
}
