//! Known call chains for each language, architecture, C library, linker and kind of table, always
//! stripped.

use std::path::Path;

use boardperf_testbed::board::Options;
use boardperf_testbed::process::CommandExt;
use boardperf_testbed::{Compiler, Fixture, Folded, Workload, Workstation, need};

use super::{NO_TABLES, is_cut, user_part, whole_share};
use crate::record::profilable_workstation;

/// A name, which the process takes, and how to build it.
type Build = (&'static str, Compiler, &'static [&'static str]);

const MUSL_64: Compiler = Compiler::Zig("aarch64-linux-musl");
const MUSL_32: Compiler = Compiler::Zig("arm-linux-musleabihf");

/// The callers that a function must have, as runs of adjacent frames. Between two runs lie frames
/// of a library.
type Chain = &'static [&'static [&'static str]];

const C_CHAINS: &[Chain] = &[
    &[&["main", "repeat", "calls", "floating", "small", "tiny"]],
    &[&["main", "repeat", "calls", "floating", "small"]],
    &[&["main", "repeat", "calls", "floating"]],
    &[&["main", "repeat", "variable", "realigned"]],
    &[&["main", "repeat", "library"], &["compare"]],
    &[&["main", "repeat", "clocks"]],
    &[&["main", "repeat", "signals"], &["outer_handler"], &["inner_handler"]],
    &[&["main", "repeat", "assembly", "bare"]],
    &[&["worker", "repeat", "in_thread"]],
];

const RUST_CHAINS: &[Chain] = &[
    &[&[
        "rust_chains::main",
        "rust_chains::repeat",
        "rust_chains::dynamic",
        "<rust_chains::Square as rust_chains::Shape>::area",
    ]],
    &[
        &["rust_chains::main", "rust_chains::repeat", "rust_chains::library"],
        &["rust_chains::compare"],
    ],
    &[&[
        "rust_chains::main",
        "rust_chains::repeat",
        "rust_chains::guarded",
        "<rust_chains::Guard as core::ops::drop::Drop>::drop",
    ]],
    &[
        &["<std::sys::thread::unix::Thread>::new::thread_start"],
        &["rust_chains::repeat", "rust_chains::in_thread"],
    ],
];

/// Why the stacks of one build are wrong, if they are.
fn faults(stacks: &Folded, chains: &[Chain]) -> Vec<String> {
    let mut faults = Vec::new();
    if stacks.samples() < 150 || whole_share(stacks) < 0.99 {
        let cut = stacks.filter(is_cut);
        faults.push(format!("of {} samples, these are cut: {cut}", stacks.samples()));
    }
    for runs in chains {
        let innermost = runs.last().and_then(|run| run.last()).expect("no chain is empty");
        let found = stacks.through(&[innermost]);
        let has = |frames: &[String], run: &[&str]| frames.windows(run.len()).any(|it| it == run);
        let wrong = found.filter(|it| !is_cut(it) && !runs.iter().all(|run| has(it, run)));
        // QEMU takes interrupts between blocks, so the shortest functions may get no sample.
        if found.samples() == 0 && *innermost != "tiny" || wrong.samples() > 0 {
            faults
                .push(format!("{} samples in {innermost}, not {runs:?}: {wrong}", found.samples()));
        }
    }
    faults
}

fn check(workstation: &Workstation, builds: &[Build], programs: &[Workload]) {
    let folders = programs.iter().map(|it| format!(" --debug-dir {}", it.folder().display()));
    let stacks = workstation.folded(&format!("--no-inline{}", folders.collect::<String>()));
    let faults = builds.iter().flat_map(|(name, ..)| {
        let faults = faults(&user_part(&stacks.filter(|frames| frames[0] == *name)), C_CHAINS);
        faults.into_iter().map(move |fault| format!("{name}: {fault}"))
    });
    let faults: String = faults.collect();
    assert!(faults.is_empty(), "{faults}");
}

fn build(builds: &[Build]) -> anyhow::Result<Vec<Workload>> {
    builds
        .iter()
        .map(|&(_, compiler, flags)| Workload::build("chains.c", compiler, flags))
        .collect()
}

fn script(builds: &[Build], paths: &[String]) -> String {
    let runs = builds.iter().zip(paths).map(|((_, compiler, _), path)| {
        // On 32-bit Arm a few samples of each start-up are cut. A short run would pass or fail by
        // chance.
        let is_64_bit =
            matches!(compiler, Compiler::Arm64 | Compiler::Native) || *compiler == MUSL_64;
        let length = if is_64_bit { 70 } else { 210 };
        format!("{path} {length}")
    });
    runs.collect::<Vec<_>>().join(" && ")
}

fn on_board(options: Options, builds: &[Build]) {
    let programs = need!(build(builds));
    let fixture = need!(Fixture::on(options));
    let mut paths = Vec::new();
    for ((name, ..), program) in builds.iter().zip(&programs) {
        paths.push(fixture.board_path(name));
        need!(fixture.board.upload(&need!(program.stripped()), &fixture.board_path(name)));
    }
    fixture.remote("record -e cpu-clock -F 999 -- sh -c").arg(script(builds, &paths)).succeed();
    check(&fixture.workstation, builds, &programs);
}

#[test]
fn aarch64_with_glibc() {
    on_board(
        Options::IMX8MP,
        &[
            ("tables", Compiler::Arm64, &[]),
            ("no-tables", Compiler::Arm64, &NO_TABLES),
            ("static", Compiler::Arm64, &["-static"]),
            ("gold-no-pie", Compiler::Arm64, &["-fuse-ld=gold", "-no-pie"]),
            ("unoptimised", Compiler::Arm64, &["-O0", "-fno-omit-frame-pointer", "-gz"]),
        ],
    );
}

#[test]
fn aarch64_with_musl_clang_and_lld() {
    on_board(
        Options::IMX8MP,
        &[
            ("tables", MUSL_64, &[]),
            ("no-tables", MUSL_64, &NO_TABLES),
            ("dynamic", MUSL_64, &["-dynamic"]),
        ],
    );
}

#[test]
fn aarch64_with_signed_return_addresses() {
    const SIGNED: &str = "-mbranch-protection=pac-ret+leaf+bti";
    on_board(
        Options::POINTER_AUTHENTICATION,
        &[
            ("tables", Compiler::Arm64, &[SIGNED]),
            ("no-tables", Compiler::Arm64, &[SIGNED, NO_TABLES[0], NO_TABLES[1]]),
            ("b-key", MUSL_64, &["-mbranch-protection=pac-ret+b-key"]),
        ],
    );
}

const ARM_WITH_GLIBC: &[Build] = &[
    ("thumb-exidx", Compiler::Armhf, &["-funwind-tables"]),
    ("arm-exidx", Compiler::Armhf, &["-funwind-tables", "-marm"]),
    ("thumb-no-tables", Compiler::Armhf, &[]),
    ("arm-static", Compiler::Armhf, &["-marm", "-static"]),
];

#[test]
fn arm_and_thumb_with_glibc_under_a_64_bit_kernel() {
    on_board(Options::IMX8MP, ARM_WITH_GLIBC);
}

#[test]
fn arm_and_thumb_with_musl_under_a_64_bit_kernel() {
    on_board(
        Options::IMX8MP,
        &[
            ("arm-exidx", MUSL_32, &["-funwind-tables"]),
            ("thumb-no-tables", Compiler::Zig("thumb-linux-musleabihf"), &NO_TABLES),
        ],
    );
}

#[test]
fn arm_and_thumb_under_a_32_bit_kernel() {
    on_board(Options::ARMHF, ARM_WITH_GLIBC);
}

#[test]
fn rust_with_and_without_tables_on_the_board() {
    for (linker, tables) in [(Compiler::Arm64, ".eh_frame*"), (Compiler::Armhf, ".ARM.ex*")] {
        let (fixture, program) = (need!(Fixture::shared()), need!(Workload::rust(linker)));
        for flags in [&["--strip-all"][..], &["--strip-all", "-R", tables]] {
            let on_board = need!(fixture.install(&need!(program.objcopy(flags))));
            fixture.remote(&format!("record -e cpu-clock -F 999 -- {on_board} 200")).succeed();
            let names = format!("--no-inline --debug-dir {}", program.folder().display());
            let faults = faults(&user_part(&fixture.workstation.folded(&names)), RUST_CHAINS);
            assert!(faults.is_empty(), "{linker:?} {flags:?}: {}", faults.concat());
        }
    }
}

#[test]
fn this_machine_with_each_linker() {
    let builds: &[Build] = &[
        ("bfd", Compiler::Native, &[]),
        ("no-tables", Compiler::Native, &NO_TABLES),
        ("static", Compiler::Native, &["-static"]),
        ("gold", Compiler::Native, &["-fuse-ld=gold", "-no-pie"]),
        ("mold", Compiler::Native, &["-fuse-ld=mold"]),
    ];
    need!(boardperf_testbed::skip::program("ld.mold", "mold"));
    let (workstation, programs) = (need!(profilable_workstation()), need!(build(builds)));
    let copy = |name: &str, from: &Path| {
        std::fs::copy(from, workstation.path(name)).expect("the folder is writable");
        format!("./{name}")
    };
    let mut paths = Vec::new();
    for ((name, ..), program) in builds.iter().zip(&programs) {
        paths.push(copy(name, &need!(program.stripped())));
    }
    workstation
        .boardperf("record -e cpu-clock -F 4999 -- sh -c")
        .arg(script(builds, &paths))
        .succeed();
    check(&workstation, builds, &programs);
}
