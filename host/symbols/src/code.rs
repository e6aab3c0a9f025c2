//! A function's machine code.

use boardperf_wire::Arch;
use object::{Architecture, Object, ObjectSection};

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
        let rest = file.sections().filter(is_code).find_map(|section| {
            let start = section.address().wrapping_add(bases[section.index().0]);
            let within = usize::try_from(address.checked_sub(start)?).ok()?;
            section.data().ok()?.get(within..).filter(|rest| !rest.is_empty())
        })?;
        let bytes = rest[..rest.len().min(size.try_into().ok()?)].to_vec();
        let marks = binary.symbols().marks(address..address.saturating_add(bytes.len() as u64));
        Some(Self { arch, address, bytes, marks })
    }
}
