//! Malformed files cost their own module's names, and nothing else.

use std::fs;

use boardperf_symbols::{Detail, Search, Symbolizer, Unnamed};
use boardperf_testbed::{Compiler, need};
use boardperf_wire::{Frame, Image};
use object::{Object, ObjectSection};

use crate::program::{Program, name};

#[test]
fn a_truncated_file_is_passed_over_with_the_reason() {
    let program = need!(Program::c(Compiler::Arm64, &[]));
    fs::write(program.path("cut/usr/bin/app"), &fs::read(&program.built).unwrap()[..3000]).unwrap();
    let place = program.place(&program.in_sysroots(&["cut"]), program.address("main"));
    assert_eq!(place.frames, Err(Unnamed::Malformed));
    program.objcopy(&[], "whole/usr/bin/app");
    program.assert_fully_named(&program.in_sysroots(&["cut", "whole"]));
}

#[test]
fn bad_dwarf_leaves_the_symbol_names() {
    let program = need!(Program::c(Compiler::Arm64, &[]));
    let mut bytes = fs::read(&program.built).unwrap();
    let (start, size) =
        program.file().section_by_name(".debug_info").unwrap().file_range().unwrap();
    bytes[start as usize..][12..size as usize].fill(0x7f);
    fs::write(program.path("root/usr/bin/app"), bytes).unwrap();
    let symbolizer = program.in_sysroots(&["root"]);
    assert_eq!(name(&program.place(&symbolizer, program.address("private_loop"))), "private_loop");
    assert!(symbolizer.report(&program.module).faults[0].contains("DWARF unit at 0x0"));
}

#[test]
fn random_damage_always_gives_an_answer_for_every_offset() {
    let rounds = std::env::var("BOARDPERF_FUZZ_ROUNDS").map_or(300, |text| text.parse().unwrap());
    let mut random = fastrand::Rng::with_seed(5);
    for compiler in [Compiler::Arm64, Compiler::Armhf, Compiler::Native] {
        let program = need!(Program::c(compiler, &["-ffunction-sections", "-Wl,--gc-sections"]));
        let whole = fs::read(&program.built).unwrap();
        let sections = program
            .file()
            .sections()
            .filter_map(|section| section.file_range())
            .collect::<Vec<_>>();
        let headers = [(0, 512), (whole.len() as u64 - 1400, 1400)].repeat(8);
        let parts: Vec<_> = sections.into_iter().chain(headers).filter(|part| part.1 > 8).collect();
        let first = program.offset(program.address("main")).saturating_sub(256);
        let offsets: Vec<u64> = (first..first + 1024).step_by(12).chain([0, u64::MAX]).collect();
        for _ in 0..rounds {
            let mut bytes = whole.clone();
            for _ in 0..random.usize(1..12) {
                let (start, size) = *random.choice(&parts).unwrap();
                let at = random.u64(start..start + size - 8) as usize;
                let (length, byte) = (random.choice([1, 1, 4, 8]).unwrap(), random.u8(..));
                bytes[at..at + length].fill(random.choice([0, 0xff, byte]).unwrap());
            }
            let mut symbolizer = Symbolizer::new(Search::default());
            symbolizer
                .learn(&Frame::Image(Image { identity: program.module.identity.clone(), bytes }));
            let places = symbolizer.resolve(&program.module, &offsets, Detail::Lines);
            assert_eq!(places.len(), offsets.len());
            assert!(places.iter().flat_map(|place| &place.frames).all(|frames| !frames.is_empty()));
            assert!(
                symbolizer
                    .code(&program.module, first + 256, 64)
                    .is_none_or(|code| code.bytes.len() <= 64)
            );
        }
    }
}
