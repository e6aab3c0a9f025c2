//! A module's files, as the unwinder takes them.

use std::sync::Arc;

use boardperf_unwind::{ReadAt, Sources};
use object::{Object, ObjectSection};

use crate::binary::Binary;
use crate::elf::{Elf, section_data};

impl ReadAt for Elf {
    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> usize {
        self.bytes().read_at(offset, buffer)
    }
}

impl Binary {
    pub fn unwind_tables(&self) -> Option<Sources> {
        // The copy from the board may be one whose tables were removed.
        let programs = self.found.files.iter().filter(|elf| elf.contents().code);
        let table_bytes = |elf: &Elf| Some(elf.parse().ok()?.section_by_name(".eh_frame")?.size());
        let file: Arc<Elf> = programs.max_by_key(|elf| table_bytes(elf))?.clone();
        let debug_frame = self.found.files.iter().find_map(|elf| {
            let bytes = elf.parse().and_then(|file| section_data(&file, ".debug_frame"));
            let bytes = bytes.inspect_err(|error| self.note_fault(elf, error)).ok()?;
            (!bytes.is_empty()).then(|| bytes.into_owned())
        });
        Some(Sources { debug_frame, ..Sources::of(file) })
    }
}
