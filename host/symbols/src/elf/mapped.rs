//! File mapping: the crate's only `unsafe`.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use memmap2::Mmap;

#[allow(unsafe_code)]
pub fn map(path: &Path) -> io::Result<Mmap> {
    // A board chooses these paths, and opening a FIFO or a device may block or act.
    if !fs::metadata(path)?.is_file() {
        return Err(io::Error::other("not a regular file"));
    }
    let file = File::open(path)?;
    // SAFETY: the mapping is read-only and every reader checks its bounds. It relies on nobody
    // rewriting the file in place meanwhile: linkers, package managers and the cache replace files.
    unsafe { Mmap::map(&file) }
}
