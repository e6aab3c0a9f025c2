//! Where a view's bytes go.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use anyhow::Context;
use boardperf_capture::cannot_write;
pub use boardperf_capture::holds_capture;
use boardperf_wire::Problem;

use super::Progress;

pub type Output<'a> = BufWriter<Box<dyn Write + 'a>>;

const BUFFER_BYTES: usize = 128 << 10;

pub fn stdout(write: impl FnOnce(&mut Output) -> io::Result<()>) -> anyhow::Result<()> {
    fill(io::stdout().lock(), write).context("cannot write to standard output")
}

/// `-` is standard output. A file is replaced only by a whole new one, and a capture never is.
pub fn write_to(
    path: &Path,
    write: impl FnOnce(&mut Output) -> io::Result<()>,
) -> anyhow::Result<()> {
    if path == "-" {
        return stdout(write);
    }
    if holds_capture(path) {
        let refusal = Problem::new(format!("{} is a capture, and would be lost", path.display()));
        return Err(refusal.help("-i names the capture to read, and -o the file to write").into());
    }
    let written = Progress::during("writing", || match fs::symlink_metadata(path) {
        Ok(existing) if !existing.is_file() => {
            File::create(path).and_then(|file| fill(file, write))
        }
        _ => replace(path, write),
    });
    written.map_err(|error| match error.kind() {
        io::ErrorKind::BrokenPipe => error.into(),
        _ => cannot_write(path, &error).into(),
    })
}

fn replace(path: &Path, write: impl FnOnce(&mut Output) -> io::Result<()>) -> io::Result<()> {
    let folder = path.parent().filter(|folder| !folder.is_empty()).unwrap_or(Path::new("."));
    let mut new = tempfile::Builder::new().make_in(folder, |name| File::create_new(name))?;
    if let Ok(existing) = fs::metadata(path) {
        new.as_file().set_permissions(existing.permissions())?;
    }
    fill(new.as_file_mut(), write)?;
    new.persist(path)?;
    Ok(())
}

fn fill(sink: impl Write, write: impl FnOnce(&mut Output) -> io::Result<()>) -> io::Result<()> {
    let mut out: Output = BufWriter::with_capacity(BUFFER_BYTES, Box::new(sink));
    write(&mut out)?;
    out.flush()
}
