//! An ELF file. Its own last bytes serve as the stack and choose where the walks start.
#![no_main]

use std::sync::Arc;

use boardperf_unwind::{
    Chain, Cursor, Frames, Library, Registers, Rule, Sources, Stack, TablesId, Walk, identify,
};
use boardperf_wire::{Arch, StackEnd};

const STACK: u64 = 0x7000_0000;
const WALKS: u64 = 64;

/// The file, mapped over and over.
struct Mapped {
    library: Library,
    tables: TablesId,
    size: u64,
}

impl Frames for Mapped {
    fn push(&mut self, address: u64) -> Option<Rule> {
        let rule = self.library.rule(self.tables, address % self.size);
        Some(self.library[rule])
    }

    fn pop(&mut self) {}
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let file = Arc::new(data.to_vec());
    if identify(&*file).is_err() {
        return;
    }
    let (arch, stack_pointer) = match data[18] {
        40 => (Arch::Arm, 13),
        62 => (Arch::X86_64, 7),
        _ => (Arch::Aarch64, 31),
    };
    let (bytes, size) = (&data[data.len().saturating_sub(512)..], data.len() as u64);
    let choice = u64::from(data[data.len() - 1]);
    let mut library = Library::new(16 << 10);
    let tables = library.add(Sources { is_last_resort: choice & 1 == 1, ..Sources::of(file) });
    let mut mapped = Mapped { library, tables, size };
    for start in 0..WALKS {
        let mut registers = Registers::default();
        (0..32).for_each(|register| registers.set(register, STACK + 8 * u64::from(register)));
        registers.set(stack_pointer, STACK);
        let walk = Walk {
            stack: Stack { arch, start: STACK, bytes, limit: StackEnd::AbsentPage },
            chain: Chain::of_sample(arch, &registers, bytes.as_chunks().0),
            address_mask: (1 << 39) - 1,
            frame_pointers: true,
        };
        walk.run(
            &mut Cursor { address: (start * size / WALKS + choice) & !1, registers },
            &mut mapped,
        );
    }
});
