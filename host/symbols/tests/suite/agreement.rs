//! Inlines and lines against the `addr2line` of binutils and of elfutils.

use std::path::Path;
use std::process::Command;

use anyhow::Result;
use boardperf_symbols::{Detail, Search, Symbolizer};
use boardperf_testbed::process::CommandExt;
use boardperf_testbed::{Compiler, debian, need, skip};

use crate::program::Program;

#[test]
fn c_from_each_compiler() {
    let collected = ["-ffunction-sections", "-Wl,--gc-sections"];
    for (compiler, flags) in [
        (Compiler::Arm64, &[][..]),
        (Compiler::Arm64, &["-gdwarf-4", "-no-pie"]),
        (Compiler::Armhf, &[]),
        (Compiler::Armhf, &["-marm"]),
        (Compiler::Native, &[]),
        (Compiler::Zig("aarch64-linux-musl"), &collected),
    ] {
        let program = need!(Program::c(compiler, flags));
        need!(compare(&program, &program.unstripped(), &program.built, 2000));
    }
}

#[test]
fn cpp_with_lambdas_and_link_time_optimisation() {
    for flags in [&[][..], &["-flto"]] {
        let program = need!(Program::cpp(Compiler::Arm64, flags));
        need!(compare(&program, &program.unstripped(), &program.built, 2000));
    }
}

#[test]
fn debians_arm64_libc_with_its_debug_package() {
    let sysroot = need!(debian::unpacked(&["libc6:arm64", "libc6-dbg:arm64"]));
    let path = "/lib/aarch64-linux-gnu/libc.so.6";
    let copies = ["", "usr"].map(|top| sysroot.join(top).join(&path[1..]));
    let mut libc = need!(Program::new(
        copies.into_iter().find(|copy| copy.exists()).unwrap(),
        Compiler::Arm64
    ));
    libc.module.path = path.into();
    let symbolizer = Symbolizer::new(Search { sysroots: vec![sysroot], ..Search::default() });
    let files = symbolizer.files(&libc.module);
    let debug_file = files.iter().find(|file| file.contents().dwarf).expect("a debug file");
    need!(compare(&libc, &symbolizer, debug_file.path(), 3000));
    for public in ["malloc", "free", "read", "qsort"] {
        use object::{Object, ObjectSymbol};
        let address = libc
            .file()
            .dynamic_symbols()
            .find(|symbol| symbol.name() == Ok(public))
            .unwrap()
            .address();
        assert_eq!(crate::program::name(&libc.place(&symbolizer, address)), public);
    }
}

/// Innermost first: the name, and `file:line` without the file's folder.
type Frames = Vec<(String, String)>;

fn compare(
    program: &Program,
    symbolizer: &Symbolizer,
    debug_file: &Path,
    count: u64,
) -> Result<()> {
    let addresses = program.addresses(count);
    let reference =
        addr2line(program.compiler.gnu_tool("addr2line", "binutils")?, debug_file, &addresses)?;
    let places = program.places(symbolizer, &addresses, Detail::Lines);
    let mut inlined = 0;
    let mut disputed = Vec::new();
    for ((address, place), theirs) in addresses.iter().zip(places).zip(reference) {
        // Padding between functions has a line and no function.
        let Ok(frames) = place.frames else { continue };
        let context = format!("at {address:#x} of {debug_file:?}: {frames:#?} against {theirs:#?}");
        assert_eq!(frames.len(), theirs.len(), "{context}");
        for (depth, (ours, (name, position))) in frames.iter().zip(theirs.iter().rev()).enumerate()
        {
            let (file, line) = position.rsplit_once(':').unwrap();
            assert_eq!(ours.line, line.parse().ok().filter(|&line| line > 0), "{context}");
            if ours.line.is_some() {
                let ours = ours.file.as_ref().unwrap().rsplit('/').next().unwrap();
                if ours != file {
                    assert_eq!(depth + 1, frames.len(), "{context}");
                    disputed.push((format!("{address:#x}"), format!("{ours}:{line}:")));
                }
            }
            // The function itself goes by its most public alias, and C++ is spelled differently.
            if depth > 0 && !name.starts_with("_Z") && !theirs.last().unwrap().0.starts_with("_Z") {
                assert_eq!(&*ours.name, name, "{context}");
            }
        }
        inlined += usize::from(frames.len() > 1);
    }
    // binutils 2.40 takes the wrong file for a DWARF 5 sequence that never sets one.
    let mut elfutils = Command::new(skip::program("eu-addr2line", "elfutils")?);
    let second = elfutils
        .args(["--basenames", "-e"])
        .arg(debug_file)
        .args(disputed.iter().map(|one| &one.0))
        .read()?;
    assert_eq!(second.lines().count(), disputed.len());
    for ((address, ours), theirs) in disputed.iter().zip(second.lines()) {
        assert!(format!("{theirs}:").starts_with(ours), "at {address}: {ours} against {theirs}");
    }
    assert!(inlined > 5, "only {inlined} addresses of {debug_file:?} have inlines");
    Ok(())
}

fn addr2line(mut command: Command, file: &Path, addresses: &[u64]) -> Result<Vec<Frames>> {
    command.args(["--addresses", "--functions", "--inlines", "--basenames", "-e"]).arg(file);
    let output = command.args(addresses.iter().map(|address| format!("{address:#x}"))).read()?;
    let answers = format!("\n{output}");
    let answers = answers.split("\n0x").skip(1).map(|answer| {
        let lines: Vec<_> = answer.lines().skip(1).collect();
        let frame = |pair: &[&str]| (pair[0].into(), pair[1].split(' ').next().unwrap().into());
        lines.chunks(2).map(frame).collect()
    });
    Ok(answers.collect())
}
