//! `report` on a terminal.

use boardperf_testbed::{Terminal, need};

use super::{HOSTILE_AS_SHOWN, with_recording, with_sketch};

#[test]
fn functions_open_into_callers_and_are_filtered() {
    let workstation = need!(with_sketch());
    let terminal = need!(Terminal::start(&workstation.boardperf("report --no-children")));
    let screen = terminal.wait_for("80.00% 80.00% app app + leaf");
    assert!(
        screen.contains("1000 samples of cpu-clock") && screen.contains(HOSTILE_AS_SHOWN),
        "{screen}"
    );

    terminal.press("Enter");
    terminal.wait_for("- leaf\n60.00% app + heavy\n20.00% app + light");
    terminal.press("Down Right");
    terminal.wait_for("- heavy\n60.00% app main\n20.00% app + light");
    terminal.press("Left Left Left s c Enter");
    terminal.wait_for("80.00% app app - main\n60.00% app + heavy");

    let shows_only = |present: &str, absent: &str| {
        terminal.wait_until(present, |screen| screen.contains(present) && !screen.contains(absent))
    };
    terminal.press("/ READ Enter");
    assert!(shows_only("[/READ]", "leaf").contains("libc.so.6 + read"));
    terminal.press("K");
    shows_only("[user only]", "vfs_read");
    terminal.press("Escape");
    shows_only("leaf", "[/READ]");
    terminal.press("Home t");
    shows_only("[thread app]", "worker");
    terminal.press("t e");
    terminal.wait_for("50 samples of cycles");

    terminal.press("?");
    terminal.wait_for("show the next event");
    terminal.resize(8, 3);
    terminal.press("x End Enter a");
    terminal.resize(110, 30);
    terminal.press("q");
    terminal.wait_for("[exit 0]");
}

#[test]
fn a_function_opens_into_its_instructions_and_source() {
    let (workstation, _program) = need!(with_recording());
    let terminal = need!(Terminal::start(&workstation.boardperf("report --no-children")));
    terminal.wait_for("+ leaf");
    terminal.press("a");
    let screen = terminal.wait_for("1013904223u; split.c:8");
    assert!(screen.contains("in leaf of") && screen.contains("mul"), "{screen}");
    terminal.press("s");
    terminal.wait_for("% 8 while (steps--)");
    terminal.press("Left / heavy Enter a");
    terminal.wait_until("an answer", |screen| {
        screen.contains("no sample fell") || screen.contains("in heavy")
    });
    terminal.press("C-c");
    terminal.wait_for("[exit 0]");
}

#[test]
fn flags_that_shape_text_print_it_on_a_terminal_too() {
    let workstation = need!(with_sketch());
    for flags in ["--stdio", "--sort symbol", "--callers leaf"] {
        let report = workstation.boardperf(&format!("report -e cpu-clock {flags}"));
        let screen = need!(Terminal::start(&report)).wait_for("[exit 0]");
        assert!(screen.contains("80.00%"), "{screen}");
    }
}
