//! One ELF file, mapped or in memory.

mod extent;
pub mod layout;
pub mod mapped;
pub mod plt;
pub mod symtab;

use std::borrow::Cow;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use boardperf_wire::Identity;
use object::{Object, ObjectSection, SectionFlags};

pub use extent::FunctionExtents;

/// The most that one compressed section or file may expand to.
const MAX_EXPANDED_BYTES: u64 = 8 << 30;

pub struct Elf {
    path: PathBuf,
    bytes: Box<dyn AsRef<[u8]> + Send + Sync>,
    contents: Contents,
}

/// What a file has to offer. The order ranks a richer file above a poorer one.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Contents {
    pub dwarf: bool,
    pub symtab: bool,
    pub code: bool,
}

impl Elf {
    pub fn open(path: &Path) -> anyhow::Result<Self> {
        let map = mapped::map(path)?;
        if path.extension().is_some_and(|extension| extension == "xz") {
            return Self::from_xz(path.into(), &map);
        }
        Self::new(path.into(), map)
    }

    /// `path` is only what messages call the file.
    pub fn new(
        path: PathBuf,
        bytes: impl AsRef<[u8]> + Send + Sync + 'static,
    ) -> anyhow::Result<Self> {
        let contents = Contents::of(bytes.as_ref())?;
        Ok(Self { path, bytes: Box::new(bytes), contents })
    }

    fn from_xz(path: PathBuf, packed: &[u8]) -> anyhow::Result<Self> {
        let mut bytes = Vec::new();
        let reader = lzma_rust2::XzReader::new_mem_limit(packed, true, 1 << 20);
        reader.take(1 << 30).read_to_end(&mut bytes).context("damaged xz data")?;
        Self::new(path, bytes)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn bytes(&self) -> &[u8] {
        (*self.bytes).as_ref()
    }

    pub fn contents(&self) -> Contents {
        self.contents
    }

    /// Reads the headers again, which costs microseconds and saves a self-referring type.
    pub(crate) fn parse(&self) -> anyhow::Result<object::File<'_>> {
        Ok(object::File::parse(self.bytes())?)
    }

    pub fn identity(&self) -> Identity {
        identity(self.bytes())
    }

    /// The name and the checksum of the separate debug file.
    pub(crate) fn debug_link(&self) -> Option<(String, u32)> {
        let (name, checksum) = self.parse().ok()?.gnu_debuglink().ok()??;
        Some((String::from_utf8_lossy(name).into_owned(), checksum))
    }

    /// MiniDebugInfo: a compressed symbol table of the functions that `.dynsym` leaves out.
    pub(crate) fn mini_debug_info(&self) -> anyhow::Result<Option<Self>> {
        let file = self.parse()?;
        let Some(section) = file.section_by_name(".gnu_debugdata") else { return Ok(None) };
        Self::from_xz(self.path.clone(), section.data()?).context(".gnu_debugdata").map(Some)
    }
}

impl Contents {
    pub(crate) fn of(bytes: &[u8]) -> anyhow::Result<Self> {
        ensure!(bytes.starts_with(b"\x7fELF"), "not an ELF file");
        let file = object::File::parse(bytes).context("truncated or malformed")?;
        let is_stored = |section: &object::Section| section.file_range().is_some_and(|r| r.1 > 0);
        let has = |name| file.section_by_name(name).is_some_and(|section| is_stored(&section));
        Ok(Self {
            dwarf: has(".debug_info") || has(".zdebug_info"),
            symtab: has(".symtab"),
            // `sstrip` leaves the code and no section headers.
            code: file.sections().next().is_none()
                || file.sections().any(|section| is_code(&section) && is_stored(&section)),
        })
    }
}

pub fn identity(bytes: &[u8]) -> Identity {
    let build_id = object::File::parse(bytes).ok().and_then(|file| file.build_id().ok()?);
    // Kernel modules have a build ID and none of the segments that `identify` reads.
    let identified =
        || boardperf_unwind::identify(&bytes).map_or(Identity::Unknown, |it| it.identity);
    build_id.map_or_else(identified, |id| Identity::BuildId(id.to_vec()))
}

pub fn is_code(section: &object::Section) -> bool {
    matches!(section.flags(), SectionFlags::Elf { sh_flags, .. }
        if sh_flags.contains(object::elf::SHF_EXECINSTR))
}

/// A section's bytes, expanded if need be; empty where the file has no such section.
pub fn section_data<'a>(file: &object::File<'a>, name: &str) -> anyhow::Result<Cow<'a, [u8]>> {
    let old_name = || name.replacen(".debug", ".zdebug", 1);
    let section = file.section_by_name(name).or_else(|| file.section_by_name(&old_name()));
    let Some(section) = section else { return Ok(Cow::default()) };
    let read = || {
        let stored = section.compressed_data()?;
        let limit = MAX_EXPANDED_BYTES;
        ensure!(stored.uncompressed_size <= limit, "larger than {} GiB", limit >> 30);
        Ok(stored.decompress()?)
    };
    read().with_context(|| name.to_owned())
}

pub fn endian(file: &object::File) -> gimli::RunTimeEndian {
    if file.is_little_endian() { gimli::RunTimeEndian::Little } else { gimli::RunTimeEndian::Big }
}
