//! Whole stacks from stripped code without frame pointers, and the views of them.

use std::fs;

use boardperf_testbed::process::CommandExt;
use boardperf_testbed::{Compiler, Fixture, Folded, Workload, Workstation, need};

use super::{profilable_workstation, report, sysroot_flag};

fn assert_splits_three_to_one(workstation: &Workstation, program: &Workload) {
    let names = format!("--debug-dir {}", program.folder().display());
    let stacks = workstation.folded(&names);
    let in_leaf = stacks.through(&["leaf"]);
    assert!(in_leaf.samples() >= 400, "{stacks}");
    // Four standard deviations of the share, for this many samples.
    let tolerance = 4.0 * (0.75 * 0.25 / in_leaf.samples() as f64).sqrt();
    let (heavy, light) = (["main", "heavy", "leaf"], ["main", "light", "leaf"]);
    assert!((in_leaf.share(&heavy) - 0.75).abs() < tolerance, "{stacks}");
    assert!((in_leaf.share(&light) - 0.25).abs() < tolerance, "{stacks}");

    let after_start_up = workstation.folded(&format!("{names} --time 10%-95%"));
    assert!(after_start_up.share(&["main"]) >= 0.99, "{after_start_up}");

    // The report weights by period, which a stalled virtual CPU stretches: compare like with like.
    let periods = workstation.folded(&format!("{names} --weight period"));
    let table = report(workstation, &format!("{names} --quiet --sort symbol"));
    for function in ["heavy", "light"] {
        let row = table.lines().find(|row| row.trim_end().ends_with(&format!(" {function}")));
        let children = row.and_then(|row| row.split('%').next()?.trim().parse::<f64>().ok());
        let error = children.map(|children| (children - 100.0 * periods.share(&[function])).abs());
        assert!(error.is_some_and(|error| error < 0.02), "{function}:\n{table}\n{periods}");
    }
    let ratio = periods.share(&heavy) / periods.share(&light);
    assert!((2.0..4.5).contains(&ratio), "{periods}");
}

fn record_stripped_split(transport: &str) {
    let fixture = need!(Fixture::shared());
    let split = need!(Workload::build("split.c", Compiler::Arm64, &[]));
    let on_board = need!(fixture.install(&need!(split.stripped())));
    fixture.remote(&format!("record --transport {transport} -F 999 -- {on_board} 4000")).succeed();
    assert_splits_three_to_one(&fixture.workstation, &split);
    let header = report(&fixture.workstation, "--header-only").to_lowercase();
    assert!(header.contains(transport), "{header}");
}

#[test]
fn a_stripped_program_splits_three_to_one_over_quic() {
    record_stripped_split("quic");
}

#[test]
fn a_stripped_program_splits_three_to_one_over_ssh() {
    record_stripped_split("ssh");
}

#[test]
fn a_stripped_program_splits_three_to_one_on_this_machine() {
    let workstation = need!(profilable_workstation());
    let split = need!(Workload::build("split.c", Compiler::Native, &[]));
    workstation.boardperf("record -F 1999 --").arg(need!(split.stripped())).arg("2500").succeed();
    assert_splits_three_to_one(&workstation, &split);
}

fn stacks_at_depth(fixture: &Fixture, program: &str, frames: usize) -> Folded {
    fixture.remote(&format!("record -F 499 -- {program} {frames}")).succeed();
    let stacks = fixture.workstation.folded("").through(&["bottom"]);
    assert!(stacks.samples() >= 10, "{stacks}");
    stacks
}

#[test]
fn a_stack_of_24_kib_is_whole_and_a_deeper_one_is_marked_as_cut() {
    let fixture = need!(Fixture::shared());
    let program = need!(Workload::build("tall_stack.c", Compiler::Arm64, &[]));
    let program = need!(fixture.install(&program.path));

    // With `main` and the C library's frames above it, this is just under 24 KiB.
    let chain = [&["main"][..], &["descend"; 23], &["bottom"]].concat();
    let stacks = stacks_at_depth(&fixture, &program, 23);
    let is_cut = |frames: &[String]| frames[1].starts_with("[cut");
    assert!(
        stacks.filter(|frames| !is_cut(frames)).through(&chain).samples() == stacks.samples(),
        "{stacks}"
    );

    let stacks = stacks_at_depth(&fixture, &program, 100);
    assert_eq!(stacks.share(&["[cut: stack too deep]", "descend"]), 1.0, "{stacks}");
}

#[test]
fn kernel_frames_are_named_and_joined_to_the_programs() {
    let fixture = need!(Fixture::shared());
    let script =
        "import os\nzero = os.open('/dev/urandom', 0)\nfor _ in range(40): os.read(zero, 1 << 20)";
    let sysroot = sysroot_flag(&fixture);
    fixture.remote(&format!("record {sysroot} -F 499 -- python3 -c")).arg(script).succeed();
    let stacks = fixture.workstation.folded(&sysroot);
    let reading = stacks.filter(|frames| frames.iter().any(|frame| frame.starts_with("vfs_read")));
    assert!(reading.samples() >= 20, "{stacks}");
    assert!(reading.share(&["Py_BytesMain"]) > 0.9, "{reading}");
}

#[test]
fn an_uploaded_cpp_program_has_inlines_lines_callers_and_a_flame_graph() {
    let fixture = need!(Fixture::shared());
    let camera = need!(Workload::build("camera.cpp", Compiler::Arm64, &[]));
    let run = fixture.remote("record -F 999 --upload --").arg(&camera.path).arg("4").succeed();
    assert!(run.stdout.starts_with("4 frames, "), "{run}");

    let workstation = &fixture.workstation;
    let with_inlines = report(workstation, "");
    assert!(
        with_inlines.contains("camera::denoise") && with_inlines.contains("camera::Image::at"),
        "{with_inlines}"
    );
    assert!(!report(workstation, "--no-inline").contains("camera::Image::at"));
    let lines = report(workstation, "--sort srcline");
    assert!(lines.contains("camera.cpp:"), "{lines}");
    let callers = report(workstation, "--callers camera::denoise");
    assert!(callers.contains("camera::develop"), "{callers}");
    let detector = report(workstation, "--comms detector");
    assert!(detector.contains("camera::gradient") && !detector.contains("denoise"), "{detector}");

    fixture.local("export --format svg -o flame.svg").succeed();
    let svg = fs::read_to_string(workstation.path("flame.svg")).unwrap();
    assert!(svg.contains("<svg") && svg.contains("camera::denoise"));
}
