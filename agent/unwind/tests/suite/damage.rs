//! Malformed files and wild stacks end a walk, and nothing worse.

use boardperf_unwind::identify;
use boardperf_wire::{Arch, StackEnd};

use crate::image::{CODE, Image};
use crate::process::{Process, SP, Sample};
use crate::{arm, dwarf};

#[test]
fn no_damage_to_headers_tables_or_code_panics_or_hangs() {
    let mut random = fastrand::Rng::with_seed(5);
    let files = [
        (Arch::Aarch64, dwarf::aarch64().build()),
        (Arch::X86_64, dwarf::x86_64(&[0x0f, 3, 0x76, 0x78, 0x06]).build()),
        (Arch::Arm, arm::thumb_program(0x8001_a8b0).build()),
    ];
    let mut ends = std::collections::BTreeSet::new();
    for (arch, file) in files.iter().cycle().take(1500) {
        let mut file = file.clone();
        if random.bool() {
            random.fill(&mut file[CODE as usize..][..0x800]);
        }
        for _ in 0..random.usize(..6) {
            let at =
                if random.bool() { random.usize(..176) } else { random.usize(0x8000..file.len()) };
            file[at] = *random.choice(&[0, 0x7f, 0x80, 0xff, random.clone().u8(..)]).unwrap();
        }
        file.truncate(if random.u8(..8) == 0 { random.usize(..file.len()) } else { file.len() });
        let _ = identify(&file);
        let mut process = Process::with(*arch, file, random.bool());
        for _ in 0..8 {
            let mut word = || match random.u8(..8) {
                0 => random.u64(..),
                1 | 2 => SP + 4 * random.u64(..64),
                _ => CODE + random.u64(..0x800),
            };
            let registers: Vec<_> = (0..33).map(|register| (register, word())).collect();
            let words: Vec<_> = (0..96).map(|_| word()).collect();
            let registers = &registers[..if words[0] & 1 == 0 { 7 } else { 33 }];
            ends.insert(
                process.unwind(Sample { pc: word(), registers, words: &words, chain: &words }).1,
            );
        }
    }
    assert!(ends.contains(&StackEnd::BadTables) && ends.contains(&StackEnd::Whole), "{ends:?}");
}

#[test]
fn a_malformed_entry_costs_only_its_own_function() {
    let file =
        Image::new(Arch::Aarch64).function(CODE, &[0x3f]).function(CODE + 0x100, &[0x07, 30]);
    let mut process = Process::new(Arch::Aarch64, file.build());
    let mut end = |pc| process.unwind(Sample { pc, ..Sample::default() }).1;
    assert_eq!([end(CODE), end(CODE + 0x100)], [StackEnd::BadTables, StackEnd::Whole]);
}
