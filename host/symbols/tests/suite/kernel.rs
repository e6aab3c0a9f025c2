//! `vmlinux` and `.ko` files, made from our own source.

use std::process::Command;

use boardperf_symbols::{Detail, Place, Search, Symbolizer};
use boardperf_testbed::process::CommandExt;
use boardperf_testbed::{Compiler, need, skip};
use boardperf_wire::{Arch, Board, Frame, ModuleKind, Symbol, Symbols};

use crate::program::{Program, name};

fn on_board(program: &Program) -> Symbolizer {
    let mut symbolizer =
        Symbolizer::new(Search { sysroots: vec![program.path("root")], ..Search::default() });
    symbolizer.learn(&Frame::Board(Board {
        hostname: String::new(),
        model: String::new(),
        arch: Arch::Aarch64,
        kernel_release: "6.6.0".into(),
        boot_id: String::new(),
        online_cpus: vec![0],
        page_size: 4096,
        memory_bytes: 0,
        pointer_auth_mask: 0,
    }));
    symbolizer
}

#[track_caller]
fn assert_has_the_loop(symbolizer: &Symbolizer, program: &Program, start: u64) {
    let offsets: Vec<_> = (0..40).map(|within| start.wrapping_add(within)).collect();
    let places: Vec<Place> = symbolizer.resolve(&program.module, &offsets, Detail::Lines);
    assert!(
        places.iter().all(|place| name(place) == "private_loop" && place.start == start),
        "{places:#?}"
    );
    let frames = places.into_iter().flat_map(|place| place.frames).max_by_key(Vec::len).unwrap();
    let chain: Vec<_> = frames.iter().map(|frame| (&*frame.name, frame.line)).take(2).collect();
    assert_eq!(chain, [("private_loop", Some(22)), ("middle", Some(16))]);
}

#[test]
fn vmlinux_is_addressed_from_stext() {
    let mut program =
        need!(Program::c(Compiler::Arm64, &["-no-pie", "-Wl,--defsym=_stext=_start"]));
    (program.module.kind, program.module.path) = (ModuleKind::Kernel, "[kernel.kallsyms]".into());
    program.objcopy(&[], "root/boot/vmlinux-6.6.0");
    let start = program.address("private_loop").wrapping_sub(program.address("_stext"));
    assert_has_the_loop(&on_board(&program), &program, start);
}

#[test]
fn a_kernel_module_is_relocated_and_follows_kallsyms() {
    for compiler in [Compiler::Arm64, Compiler::Armhf] {
        let mut program = need!(Program::c(compiler, &["-r", "-nostdlib"]));
        (program.module.kind, program.module.path) =
            (ModuleKind::KernelModule, "[my_driver]".into());
        let file = program.objcopy(&[], "root/lib/modules/6.6.0/kernel/drivers/my-driver.ko");
        Command::new(need!(skip::program("xz", "xz-utils"))).arg(file).succeed();
        let mut symbolizer = on_board(&program);
        assert_has_the_loop(&symbolizer, &program, program.address("private_loop"));

        let calls =
            symbolizer.code(&program.module, program.address("__internal_entry"), 1 << 20).unwrap();
        assert_eq!(calls.address, program.address("__internal_entry"));
        assert!(
            calls.blanks.iter().all(|(position, _)| *position < calls.bytes.len())
                && !calls.blanks.is_empty()
        );

        let symbols = vec![Symbol { offset: 0x9_0000, size: 64, name: "private_loop".into() }];
        symbolizer.learn(&Frame::Symbols(Symbols { module: program.module.clone(), symbols }));
        assert_has_the_loop(&symbolizer, &program, 0x9_0000);
    }
}
