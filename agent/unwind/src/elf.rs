//! The headers of an ELF file, as far as unwinding needs them.

use boardperf_wire::Arch;
use object::read::elf::{FileHeader, NoteIterator, ProgramHeader, SectionHeader};
use object::{LittleEndian as LE, elf, pod};

use crate::file::{ReadAt, read_header};

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum ElfError {
    #[error("it is not a little-endian ELF file")]
    NotElf,
    #[error("it is cut short, or its ELF headers are malformed")]
    Malformed,
}

/// A part of the file that is loaded into memory.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Segment {
    pub file_offset: u64,
    pub file_size: u64,
    pub link_address: u64,
    pub executable: bool,
}

/// Where a table lies.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Extent {
    pub file_offset: u64,
    pub size: u64,
    pub link_address: u64,
}

#[derive(Debug, Default)]
pub(crate) struct Headers {
    pub arch: Option<Arch>,
    pub entry: u64,
    /// The size of the file header, which stripping rewrites.
    pub header_size: u64,
    pub segments: Vec<Segment>,
    pub build_id: Option<Vec<u8>>,
    pub eh_frame_hdr: Option<Extent>,
    pub exidx: Option<Extent>,
}

/// What only section headers lead to.
#[derive(Debug, Default)]
pub(crate) struct Sections {
    pub eh_frame: Option<Extent>,
    pub debug_frame: Option<Extent>,
    /// Go's linker leaves it out of the segment of notes.
    pub build_id_note: Option<Extent>,
}

const MAX_NOTE_BYTES: u64 = 4096;

type Header32 = elf::FileHeader32<LE>;
type Header64 = elf::FileHeader64<LE>;

impl Headers {
    pub fn read(file: &dyn ReadAt) -> Result<Self, ElfError> {
        let mut magic = [0; 6];
        file.read_at(0, &mut magic);
        match &magic {
            b"\x7fELF\x01\x01" => Self::read_as::<Header32>(file).ok_or(ElfError::Malformed),
            b"\x7fELF\x02\x01" => Self::read_as::<Header64>(file).ok_or(ElfError::Malformed),
            _ => Err(ElfError::NotElf),
        }
    }

    fn read_as<Elf: FileHeader<Endian = LE>>(file: &dyn ReadAt) -> Option<Self> {
        let header: Elf = read_table(file, 0, 1)?.pop()?;
        let mut headers = Self {
            arch: match (header.e_machine(LE), header.is_type_64()) {
                (elf::EM_AARCH64, true) => Some(Arch::Aarch64),
                (elf::EM_X86_64, true) => Some(Arch::X86_64),
                (elf::EM_ARM, false) => Some(Arch::Arm),
                _ => None,
            },
            entry: header.e_entry(LE).into(),
            header_size: size_of::<Elf>() as u64,
            ..Self::default()
        };
        let programs: Vec<Elf::ProgramHeader> =
            read_table(file, header.e_phoff(LE).into(), header.e_phnum(LE))?;
        for program in programs {
            let (file_offset, size) = program.file_range(LE);
            let link_address = program.p_vaddr(LE).into();
            let extent = Extent::checked(file_offset, size, link_address);
            match program.p_type(LE) {
                elf::PT_LOAD if extent.is_some() => headers.segments.push(Segment {
                    file_offset,
                    file_size: size,
                    link_address,
                    executable: program.p_flags(LE).0 & elf::PF_X.0 != 0,
                }),
                elf::PT_NOTE if headers.build_id.is_none() => {
                    headers.build_id = build_id::<Elf>(file, &program);
                }
                elf::PT_GNU_EH_FRAME => headers.eh_frame_hdr = extent,
                elf::PT_ARM_EXIDX if headers.arch == Some(Arch::Arm) => headers.exidx = extent,
                _ => {}
            }
        }
        Some(headers)
    }

    pub fn link_address(&self, file_offset: u64) -> Option<u64> {
        self.segments.iter().find_map(|segment| {
            let inside = file_offset.checked_sub(segment.file_offset)?;
            (inside < segment.file_size).then(|| segment.link_address + inside)
        })
    }

    /// From `link_address` to the end of its segment.
    pub fn extent_from(&self, link_address: u64) -> Option<Extent> {
        self.segments.iter().find_map(|segment| {
            let inside = link_address.checked_sub(segment.link_address)?;
            let size = segment.file_size.checked_sub(inside).filter(|&size| size > 0)?;
            Some(Extent { file_offset: segment.file_offset + inside, size, link_address })
        })
    }
}

impl Extent {
    /// Refuses numbers so large that sums of them could overflow.
    fn checked(file_offset: u64, size: u64, link_address: u64) -> Option<Self> {
        let sane = (file_offset | size) >> 48 == 0 && link_address < u64::MAX - size;
        sane.then_some(Self { file_offset, size, link_address })
    }
}

impl Sections {
    pub fn read(file: &dyn ReadAt, arch: Arch) -> Self {
        match arch {
            Arch::Arm => Self::read_as::<Header32>(file),
            Arch::Aarch64 | Arch::X86_64 => Self::read_as::<Header64>(file),
        }
        .unwrap_or_default()
    }

    pub fn build_id(&self, file: &dyn ReadAt) -> Option<Vec<u8>> {
        let Extent { file_offset, size, .. } = self.build_id_note?;
        build_id_in_notes(&read_header(file, file_offset, size.min(MAX_NOTE_BYTES))?)
    }

    fn read_as<Elf: FileHeader<Endian = LE>>(file: &dyn ReadAt) -> Option<Self> {
        let header: Elf = read_table(file, 0, 1)?.pop()?;
        let sections: Vec<Elf::SectionHeader> =
            read_table(file, header.e_shoff(LE).into(), header.e_shnum(LE))?;
        let (offset, size) = sections.get(usize::from(header.e_shstrndx(LE).0))?.file_range(LE)?;
        let names = read_header(file, offset, size)?;
        let find = |name: &[u8]| {
            let section = sections.iter().find(|section| {
                names.get(section.sh_name(LE) as usize..).is_some_and(|rest| rest.starts_with(name))
            })?;
            let (offset, size) = section.file_range(LE)?;
            let is_plain = section.sh_flags(LE).0 & elf::SHF_COMPRESSED.0 == 0;
            Extent::checked(offset, size, section.sh_addr(LE).into()).filter(|_| is_plain)
        };
        Some(Self {
            eh_frame: find(b".eh_frame\0"),
            debug_frame: find(b".debug_frame\0"),
            build_id_note: find(b".note.gnu.build-id\0"),
        })
    }
}

fn read_table<T: pod::Pod>(file: &dyn ReadAt, offset: u64, count: u16) -> Option<Vec<T>> {
    let bytes = read_header(file, offset, u64::from(count) * size_of::<T>() as u64)?;
    Some(pod::slice_from_bytes(&bytes, count.into()).ok()?.0.to_vec())
}

fn build_id<Elf: FileHeader<Endian = LE>>(
    file: &dyn ReadAt,
    program: &Elf::ProgramHeader,
) -> Option<Vec<u8>> {
    let (offset, size) = program.file_range(LE);
    let bytes = read_header(file, offset, size.min(MAX_NOTE_BYTES))?;
    find_build_id::<Elf>(program.p_align(LE), &bytes)
}

/// Searches bare notes, as sysfs shows those of the kernel and its modules.
pub fn build_id_in_notes(notes: &[u8]) -> Option<Vec<u8>> {
    find_build_id::<elf::FileHeader64<LE>>(4, notes)
}

fn find_build_id<Elf: FileHeader<Endian = LE>>(align: Elf::Word, notes: &[u8]) -> Option<Vec<u8>> {
    NoteIterator::<Elf>::new(LE, align, notes)
        .ok()?
        .map_while(Result::ok)
        .find(|note| note.name() == b"GNU" && note.n_type(LE) == elf::NT_GNU_BUILD_ID)
        .map(|note| note.desc().to_vec())
        .filter(|id| !id.is_empty())
}
