//! What to do about each reason.

use boardperf_symbols::Unnamed;
use boardperf_wire::{Module, ModuleKind, StackEnd};

pub fn for_names(reason: Unnamed, module: &Module) -> &'static str {
    match reason {
        Unnamed::NoFile if module.kind == ModuleKind::Vdso => {
            "record again; the capture should hold the vDSO"
        }
        Unnamed::NoFile => {
            "name the image's root with --sysroot, or the build folder with --debug-dir"
        }
        Unnamed::OtherBuild => {
            "name the files of the build that was on the board, or deploy this one and record again"
        }
        Unnamed::Malformed => "replace the damaged copy, or name a sound one with --debug-dir",
        Unnamed::NoIdentity => "keep the file in place until the program has run, and record again",
        Unnamed::Stripped if module.kind == ModuleKind::Vdso => {
            "name the kernel build's vdso.so.dbg with --debug-dir"
        }
        Unnamed::Stripped => {
            "name its unstripped copy or debug file with --debug-dir or --sysroot, or set DEBUGINFOD_URLS"
        }
        Unnamed::NoSymbol => {
            "keep local symbols when linking, and give assembly functions a .type and a .size"
        }
        Unnamed::KernelHidden => {
            "record as root with kernel.kptr_restrict below 2, or name vmlinux and the .ko files with --debug-dir"
        }
        Unnamed::NoPerfMap => {
            "have the runtime write /tmp/perf-PID.map, as `node --perf-basic-prof` and `python -X perf` do"
        }
        Unnamed::Unmapped => {
            "if the report says that records were lost, profile fewer processes at once"
        }
        Unnamed::NotArchived => {
            "run `boardperf explain` on the capture that the archive was made from"
        }
    }
}

/// The reason, and the cure if there is one.
pub fn for_stacks(end: StackEnd) -> (&'static str, Option<&'static str>) {
    let (reason, fix) = match end {
        StackEnd::Whole | StackEnd::NotRecorded => return ("it is not cut", None),
        StackEnd::NoUserState => {
            return ("the task was starting or exiting, and had no user stack", None);
        }
        StackEnd::Continued => (
            "it has no unwind tables on the board, and none were found here",
            "name its debug file with --sysroot or --debug-dir; there is no need to record again",
        ),
        StackEnd::TooDeep => {
            ("the stack is deeper than what was copied", "record with --call-graph dwarf,65528")
        }
        StackEnd::AbsentPage => (
            "the kernel's copy of the stack stopped at a page that was not in memory",
            "build with -fno-omit-frame-pointer, or shrink or clear the large local buffer",
        ),
        StackEnd::NoTables => (
            "no unwind rule covers the address",
            "name its debug file with --sysroot or --debug-dir, or build it with -funwind-tables",
        ),
        StackEnd::BadTables => (
            "its unwind tables are malformed, or give an impossible caller",
            "rebuild it, and check the .cfi directives of any assembly",
        ),
        StackEnd::FileGone => (
            "its file was gone or replaced before the agent could read it",
            "keep the file in place until the program has run, and record again",
        ),
        StackEnd::Unmapped => (
            "the return address lies in no known mapping",
            "if the report says that records were lost, profile fewer processes at once",
        ),
        StackEnd::FramePointer => (
            "the chain of frame pointers broke",
            "record with --call-graph auto, or build with -fno-omit-frame-pointer",
        ),
        StackEnd::Shed => {
            ("the agent was behind, and kept the sample without its stack", "lower -F")
        }
    };
    (reason, Some(fix))
}
