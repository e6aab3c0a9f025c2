//! A function's machine code.

use boardperf_wire::Arch;
use object::{Architecture, Object, ObjectKind, ObjectSection, ObjectSymbol, RelocationTarget};

use crate::Content;
use crate::binary::Binary;
use crate::elf::{is_code, layout};

pub struct Code {
    pub arch: Arch,
    /// The address that the file states for the first byte.
    pub address: u64,
    pub bytes: Vec<u8>,
    /// What lies from each position in `bytes` on, in order. Empty where the file does not say.
    pub marks: Vec<(usize, Content)>,
    /// In a kernel module: the positions that the loader fills in, in order, each with the symbol
    /// that it will refer to. The name is empty where that is only a section.
    pub blanks: Vec<(usize, String)>,
}

impl Code {
    /// At most `size` bytes: fewer where the section ends first.
    pub(crate) fn read(binary: &Binary, address: u64, size: u64) -> Option<Self> {
        let file = binary.found.with(|has| has.code)?.parse().ok()?;
        let arch = match file.architecture() {
            Architecture::Aarch64 => Arch::Aarch64,
            Architecture::Arm => Arch::Arm,
            Architecture::X86_64 => Arch::X86_64,
            _ => return None,
        };
        let bases = layout::section_bases(&file);
        let (section, within, rest) = file.sections().filter(is_code).find_map(|section| {
            let start = section.address().wrapping_add(bases[section.index().0]);
            let within = usize::try_from(address.checked_sub(start)?).ok()?;
            let rest = section.data().ok()?.get(within..).filter(|rest| !rest.is_empty())?;
            Some((section, within, rest))
        })?;
        let bytes = rest[..rest.len().min(size.try_into().ok()?)].to_vec();
        let marks = binary.symbols().marks(address..address.saturating_add(bytes.len() as u64));
        let is_linked = file.kind() != ObjectKind::Relocatable;
        let relocations = (!is_linked).then(|| section.relocations()).into_iter().flatten();
        let blanks = relocations.filter_map(|(at, relocation)| {
            let position = (at as usize).checked_sub(within).filter(|&at| at < bytes.len())?;
            let RelocationTarget::Symbol(index) = relocation.target() else { return None };
            Some((position, file.symbol_by_index(index).ok()?.name().ok()?.to_owned()))
        });
        let mut blanks: Vec<_> = blanks.collect();
        blanks.sort_unstable();
        Some(Self {
            arch,
            address: section.address().wrapping_add(within as u64),
            bytes,
            marks,
            blanks,
        })
    }
}
