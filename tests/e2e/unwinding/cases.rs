//! Situations in which a stack is easily cut, or wrong.

use std::fs;
use std::path::PathBuf;

use boardperf_testbed::board::Options;
use boardperf_testbed::process::CommandExt;
use boardperf_testbed::{Compiler, Fixture, Folded, Workload, need};

use super::{NO_TABLES, is_cut, user_part, whole_share};

/// The stacks in `function`, of which there must be some.
#[track_caller]
fn stacks_in(fixture: &Fixture, function: &str, names: &str) -> Folded {
    let stacks = user_part(&fixture.workstation.folded(names));
    assert!(stacks.through(&[function]).samples() >= 10, "{stacks}");
    stacks.through(&[function])
}

#[test]
fn frame_pointers_go_on_past_an_untouched_buffer_or_else_the_stack_says_why_not() {
    let fixture = need!(Fixture::shared());
    let build = |flags| Workload::build("untouched_buffer.c", Compiler::Arm64, flags);
    let programs = [need!(build(&["-fno-omit-frame-pointer"])), need!(build(&[]))];
    let [linked, unlinked] = programs.map(|program| {
        fixture.remote("record -F 999 --upload --").arg(&program.path).succeed();
        stacks_in(&fixture, "work", "")
    });
    assert_eq!(linked.share(&["main", "with_buffer", "work"]), 1.0, "{linked}");
    assert_eq!(whole_share(&linked), 1.0, "{linked}");
    let cut = unlinked.filter(|frames| frames[1] == "[cut: stack page not in memory]");
    assert_eq!(cut.samples(), unlinked.samples(), "{unlinked}");
}

#[test]
fn frame_pointers_alone_show_the_caller_of_a_leaf_once() {
    let fixture = need!(Fixture::shared());
    let split = need!(Workload::build("split.c", Compiler::Arm64, &["-fno-omit-frame-pointer"]));
    fixture
        .remote("record -F 999 --call-graph fp --upload --")
        .arg(&split.path)
        .arg("600")
        .succeed();
    let stacks = stacks_in(&fixture, "leaf", "");
    let called = |by| stacks.through(&["main", by, "leaf"]).samples();
    assert_eq!(called("heavy") + called("light"), stacks.samples(), "{stacks}");
    assert_eq!(whole_share(&stacks), 1.0, "{stacks}");
}

fn plugin(name: &str, compiler: Compiler, flags: &[&str]) -> anyhow::Result<Workload> {
    let define = format!("-DPLUGIN={name}");
    Workload::build("plugins.c", compiler, &[&["-shared", "-fPIC", &define], flags].concat())
}

/// Runs `plugins.c` with these libraries, one after the other.
fn record_plugins(
    fixture: &Fixture,
    compiler: Compiler,
    libraries: &[PathBuf],
) -> anyhow::Result<()> {
    let program = Workload::build("plugins.c", compiler, &[])?;
    let mut record = fixture.remote("record -e cpu-clock -F 999 --upload --");
    record.arg(&program.path);
    for (number, library) in libraries.iter().enumerate() {
        let path = fixture.board_path(&format!("lib{number}.so"));
        fixture.board.upload(library, &path)?;
        record.arg(path);
    }
    record.succeed();
    Ok(())
}

#[test]
fn short_threads_in_libraries_at_one_address_with_and_without_tables() {
    let fixture = need!(Fixture::shared());
    let first = need!(plugin("first", Compiler::Arm64, &[]));
    let second = need!(plugin("second", Compiler::Arm64, &NO_TABLES));
    let without_debug_frame = need!(second.objcopy(&["--strip-debug"]));
    need!(record_plugins(&fixture, Compiler::Arm64, &[first.path, without_debug_frame]));

    for names in [String::new(), format!("--debug-dir {}", second.folder().display())] {
        let stacks = stacks_in(&fixture, "work", &names);
        let under = |name| stacks.through(&["brief_thread", "enter", name, "work"]).samples();
        assert!(under("first") >= 10 && under("second") >= 10, "{stacks}");
        assert_eq!(under("first") + under("second"), stacks.samples(), "{stacks}");
        assert_eq!(whole_share(&stacks), 1.0, "{stacks}");
    }
}

#[test]
fn a_library_with_malformed_tables_is_unwound_by_its_code() {
    let fixture = need!(Fixture::shared());
    let sound = need!(plugin("sound", Compiler::Arm64, &[]));
    let damaged = need!(plugin("damaged", Compiler::Arm64, &[]));
    let mut bytes = fs::read(need!(damaged.objcopy(&["--strip-debug"]))).unwrap();
    let common_entry = bytes.windows(4).position(|it| it == b"\x01zR\0").unwrap();
    bytes[common_entry] = 0x77;
    fs::write(fixture.workstation.path("damaged.so"), bytes).unwrap();
    let libraries = [fixture.workstation.path("damaged.so"), sound.path];
    need!(record_plugins(&fixture, Compiler::Arm64, &libraries));

    for name in ["sound", "damaged"] {
        let stacks = stacks_in(&fixture, name, "").through(&["work"]);
        assert_eq!(stacks.share(&["brief_thread", "enter", name, "work"]), 1.0, "{stacks}");
        assert_eq!(whole_share(&stacks), 1.0, "{stacks}");
    }
}

#[test]
fn cpp_on_32_bit_arm_is_whole_with_no_sysroot() {
    let fixture = need!(Fixture::shared());
    let camera = need!(Workload::build("camera.cpp", Compiler::Armhf, &[]));
    let program = need!(fixture.install(&need!(camera.objcopy(&["--strip-debug"]))));
    fixture.remote(&format!("record -F 999 -- {program} 8")).succeed();
    let stacks = stacks_in(&fixture, "camera::denoise", "");
    assert!(stacks.share(&["main"]) >= 0.99, "{stacks}");
    let stacks = user_part(&fixture.workstation.folded("--time 20%-90%"));
    assert!(whole_share(&stacks) >= 0.99, "{}", stacks.filter(is_cut));
}

/// The agent is the Rust program at hand: static, stripped, and built on musl.
fn assert_agent_is_whole(options: Options) {
    let fixture = need!(Fixture::alone(options));
    // Long enough to outweigh the agent's start, whose large frames outgrow the copied stack.
    let busy = "i=0; while [ $i -lt 100000 ]; do i=$((i + 1)); done";
    fixture.remote("record -a -e cpu-clock -F 1999 -- sh -c").arg(busy).succeed();
    let all = user_part(&fixture.workstation.folded(""));
    for program in ["agent", "sh"] {
        let stacks = all.filter(|frames| frames[0].starts_with(program));
        assert!(stacks.samples() >= 20, "no {program} in {all}");
        assert!(whole_share(&stacks) >= 0.99, "of {}: {}", stacks.samples(), stacks.filter(is_cut));
    }
}

#[test]
fn rust_and_busybox_are_whole_on_aarch64() {
    assert_agent_is_whole(Options::IMX8MP);
}

#[test]
fn rust_and_busybox_are_whole_on_a_32_bit_kernel() {
    assert_agent_is_whole(Options::ARMHF);
}
