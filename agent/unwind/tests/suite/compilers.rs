//! Real compilers' output.

use std::fs;
use std::path::Path;

use boardperf_testbed::process::CommandExt;
use boardperf_testbed::{Compiler, Workload, need};
use boardperf_unwind::identify;
use boardperf_wire::{Arch, Identity};

use crate::process::{Process, Sample};

#[test]
fn a_file_without_a_build_id_keeps_its_identity_when_stripped() {
    let identity = |path: &Path| identify(&fs::read(path).unwrap()).unwrap().identity;
    let build =
        |level| Workload::build("split.c", Compiler::Arm64, &["-Wl,--build-id=none", level]);
    let (program, other) = (need!(build("-O2")), need!(build("-O1")));
    std::assert_matches!(identity(&program.path), Identity::Content(_));
    assert_eq!(identity(&program.path), identity(&need!(program.stripped())));
    assert_ne!(identity(&program.path), identity(&other.path));
}

#[test]
fn a_build_id_outside_the_segments_of_notes_is_found() {
    const PT_NOTE: u8 = 4;
    let mut file = fs::read(need!(Workload::build("split.c", Compiler::Arm64, &[])).path).unwrap();
    let expected = identify(&file).unwrap().identity;
    let count = usize::from(file[56]);
    for header in file[64..].chunks_mut(56).take(count).filter(|it| it[..4] == [PT_NOTE, 0, 0, 0]) {
        header[0] = 0;
    }
    std::assert_matches!(expected, Identity::BuildId(_));
    assert_eq!(identify(&file).unwrap().identity, expected);
}

/// Unwinds one step from every third instruction, by the compiler's DWARF and again without it. Gives
/// the share of instructions for which the second way agrees, and those for which it is wrong.
fn agreement(arch: Arch, compiler: Compiler, flags: &[&str]) -> anyhow::Result<(f64, Vec<String>)> {
    let program = Workload::build("camera.cpp", compiler, flags)?;
    let bare = program.objcopy(&["--strip-all", "-R", ".eh_frame", "-R", ".eh_frame_hdr"])?;
    let mut described = Process::new(arch, fs::read(&program.path)?);
    let mut followed = Process::with(arch, fs::read(bare)?, true);

    // Each word of the stack, and the link register, leads to an address of its own.
    let words: Vec<u64> = (0..128).map(|index| 8 + 4 * index).collect();
    let registers = &[(if arch == Arch::Arm { 14 } else { 30 }, 4)];
    let mut objdump = compiler.gnu_tool("objdump", "binutils")?;
    let listing =
        objdump.args(["-d", "-j", ".text", "--no-show-raw-insn"]).arg(&program.path).read()?;
    let (mut total, mut agreed, mut wrong) = (0, 0, Vec::new());
    for line in
        listing.lines().filter(|line| !line.contains("\t.") && !line.contains("nop")).step_by(3)
    {
        let address = line.split_once(":\t").map(|(hex, _)| u64::from_str_radix(hex.trim(), 16));
        let Some(Ok(pc)) = address else { continue };
        let sample = Sample { pc, registers, words: &words, chain: &[] };
        let Some(&expected) = described.unwind(sample.clone()).0.get(1) else { continue };
        total += 1;
        match followed.unwind(sample).0.get(1) {
            Some(&found) if found == expected => agreed += 1,
            // In a prologue or an epilogue, the link register and the stack hold the same address.
            Some(&found) if found == 3 || expected == 3 => agreed += 1,
            Some(found) => wrong.push(format!("{line}: {found}, not {expected}")),
            None => {}
        }
    }
    Ok((f64::from(agreed) / f64::from(total), wrong))
}

#[test]
fn following_code_agrees_with_the_compilers_tables() {
    let builds: [(_, _, &[&str]); 3] = [
        (Arch::Aarch64, Compiler::Arm64, &[]),
        (Arch::Arm, Compiler::Armhf, &[]),
        (Arch::Arm, Compiler::Armhf, &["-marm", "-fno-exceptions"]),
    ];
    for (arch, compiler, flags) in builds {
        let (share, wrong) = need!(agreement(arch, compiler, flags));
        assert!(share > 0.8 && wrong.is_empty(), "{arch:?} {flags:?}: {share} {wrong:#?}");
    }
}

#[test]
fn captures_keep_this_digest() {
    let identity = identify(&crate::dwarf::aarch64().build()).unwrap().identity;
    assert_eq!(identity.hex().unwrap(), "f3a56ad1a13dde341be702adbbad725c");
}
