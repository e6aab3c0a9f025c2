//! The HTML page in headless Chromium.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use anyhow::Result;
use boardperf_profile::Sketch;
use boardperf_testbed::process::CommandExt;
use boardperf_testbed::{Chromium, Workstation, need, paths, skip};
use boardperf_wire::{Frame, Leaving, Mark, ScheduleBatch, ScheduledThread, Step};

use super::{HOSTILE, HOSTILE_AS_SHOWN, sketch, with_capture, with_recording, with_sketch};

const ROWS: &str = ".rows .row";

/// Exports the workstation's capture, and uses the page. It must not complain or make a request.
fn on_page(
    workstation: &Workstation,
    flags: &str,
    steps: impl FnOnce(&mut Chromium) -> Result<()>,
) -> Result<()> {
    let mut page = Chromium::start()?;
    workstation.boardperf(&format!("export -o page.html {flags}")).read()?;
    page.open(&workstation.path("page.html"), "#loading[hidden]")?;
    steps(&mut page)?;
    assert_eq!(page.complaints, [""; 0]);
    Ok(())
}

/// The name in the tooltip of the flame graph's box at a share of the width and at a depth.
fn box_at(page: &mut Chromium, across: f64, depth: u32) -> Result<String> {
    let point = page.point(".flame canvas", across, f64::from(depth) * 19.0 + 9.0)?;
    page.hover(point)?;
    page.text("#tooltip:not([hidden]) h3")
}

/// Between two shares of the timeline's width.
fn drag_range(page: &mut Chromium, from: f64, to: f64) -> Result<()> {
    let path = [
        page.point("#ruler", from, 40.0)?,
        page.point("#ruler", 0.5, 40.0)?,
        page.point("#ruler", to, 40.0)?,
    ];
    page.drag(&path)
}

#[test]
fn everything_follows_a_range_a_zoom_a_thread_and_a_search() {
    need!(on_page(&need!(with_sketch()), "", |page| {
        range_and_threads(page)?;
        flame_graph(page)?;
        tables(page)
    }));
}

fn range_and_threads(page: &mut Chromium) -> Result<()> {
    assert_eq!(page.text("#count")?, "1,000 samples in 2.00 s · 1.00 s of CPU time");
    let labels = [
        "All masters 1.50 GB/s",
        "npu 1.00 GB/s",
        "CPU 0 40.0%",
        "CPU 1 10.0%",
        "app 100 40.0%",
        "<b>worker 101 10.0%",
    ];
    assert_eq!(page.texts(".label")?, labels);

    // Within the time of `light`, when the NPU rests.
    drag_range(page, 0.31, 0.39)?;
    assert!(page.text("#count")?.contains(" in 160 ms"), "{}", page.text("#count")?);
    assert_eq!(
        page.texts(".label")?[..4],
        ["All masters 1.00 GB/s", "npu 0 B/s", "CPU 0 100.0%", "CPU 1 0.0%"]
    );
    assert_eq!(page.text("#details .entry")?, "100.0% leaf");
    assert_eq!(box_at(page, 0.1, 3)?, "light");
    page.press("z")?;
    assert_eq!(page.text("#selection")?, "Zoomed to 160 ms");
    page.press("0")?;
    drag_range(page, 0.7, 0.9)?;
    assert_eq!(page.texts(".label")?[1], "npu not counted");
    assert_eq!(page.texts("#nothing:not([hidden])")?.len(), 1);

    page.press("Escape t ArrowRight ArrowRight")?;
    assert_eq!(page.text("#count")?, "100 samples in 100 ms · 100 ms of CPU time");
    page.press("Escape")?;
    let worker = page.point(".group:last-child .track:last-child .label", 0.5, 10.0)?;
    page.click(worker)?;
    assert!(page.text("#count")?.starts_with("200 samples"));
    page.press("Escape 2 1")
}

/// Under the root, `<b>worker` takes the first fifth and `app` the rest.
fn flame_graph(page: &mut Chromium) -> Result<()> {
    assert_eq!([box_at(page, 0.5, 3)?, box_at(page, 0.9, 3)?], ["heavy", "light"]);
    assert_eq!(
        [box_at(page, 0.05, 2)?, box_at(page, 0.15, 3)?],
        ["[cut: stack too deep]", HOSTILE_AS_SHOWN]
    );
    let light = page.point(".flame canvas", 0.9, 66.0)?;
    page.click(light)?;
    assert_eq!(box_at(page, 0.1, 3)?, "light");
    assert_eq!(page.texts("#details .entry")?, ["20.0% main", "20.0% leaf"]);
    page.press("Escape ArrowDown ArrowDown ArrowDown")?;
    assert_eq!(page.text("#details h3")?, "heavy");
    page.press("Escape i")?;
    assert_eq!([box_at(page, 0.7, 1)?, box_at(page, 0.7, 2)?], ["leaf", "light"]);

    page.press("/ L I G H | v f s Enter")?;
    assert_eq!(page.text("#matched")?, "30.0% match");
    page.press("Escape")
}

fn tables(page: &mut Chromium) -> Result<()> {
    page.press("2")?;
    assert_eq!(
        page.texts(ROWS)?[2..4],
        ["60.0% 600 ms heavy app", "60.0% 600 ms 60.0% 600 ms leaf app"]
    );
    page.press("/ v f s Enter")?;
    assert_eq!(page.texts(ROWS)?.len(), 4);
    page.press("Escape 3 ArrowDown ArrowRight")?;
    assert_eq!(
        page.texts(ROWS)?[..3],
        ["80.0% 800 ms leaf app", "60.0% 600 ms heavy app", "20.0% 200 ms light app"]
    );
    assert!(page.text(ROWS)?.contains(HOSTILE_AS_SHOWN));
    page.press("f 2")?;
    assert_eq!(page.texts(ROWS)?, ["80.0% 800 ms 80.0% 800 ms leaf app"]);
    page.press("Escape Escape")?;
    page.press("4")?;
    assert!(page.text(".head")?.contains("cpu-clock cycles instructions IPC"));
    assert!(
        page.texts(ROWS)?[0].starts_with("80.0% 80.0% 800 800 ms 400 G 600 G 1.50 "),
        "{}",
        page.text(ROWS)?
    );
    page.press("6")?;
    assert_eq!(page.texts(".tile")?[..3], ["1,000 samples", "0 lost", "90% of stacks whole"]);

    let background = "getComputedStyle(document.body).backgroundColor";
    let before = page.evaluate(background)?;
    page.press("d e")?;
    assert_ne!(page.evaluate(background)?, before);
    assert_eq!(page.text("#count")?, "50 samples in 2.00 s · 400 G cycles");
    assert_eq!(page.texts("img, .label b")?.len(), 0);
    Ok(())
}

#[test]
fn the_hottest_line_is_shown_beside_its_instructions_unless_source_is_left_out() {
    let (workstation, _program) = need!(with_recording());
    need!(on_page(&workstation, "", |page| {
        page.press("5")?;
        let chosen = page.texts(".sides [aria-selected=true]")?;
        assert!(
            chosen[0].ends_with("8 while (steps--) state = state * 1664525u + 1013904223u;"),
            "{chosen:?}"
        );
        assert!(chosen[1].contains('%') && page.text(".related")?.contains("mul"), "{chosen:?}");

        workstation.boardperf("export -o shared.html --no-source").read()?;
        page.open(&workstation.path("shared.html"), "#loading[hidden]")?;
        page.press("5")?;
        let shown = page.text(".sides")?;
        assert!(shown.contains("mul") && !shown.contains("steps--"), "{shown}");
        Ok(())
    }));
}

#[test]
fn a_page_holds_only_the_filtered_samples_and_works_with_none() {
    let empty = need!(with_capture(&Sketch::default().frames()));
    need!(on_page(
        &need!(with_capture(&sketch().frames())),
        "--time +0.5,+0.6995 --title A&B",
        |page| {
            assert_eq!(page.text("h1")?, "A&B");
            assert!(page.text("#count")?.starts_with("200 samples in 200 ms"));

            empty.boardperf("export -o page.html").read()?;
            page.open(&empty.path("page.html"), "#loading[hidden]")?;
            page.press("i 2 3 4 5 6 1 + t ArrowRight z ArrowDown Enter")?;
            assert!(page.text("#count")?.starts_with("0 samples"));
            Ok(())
        }
    ));
}

#[test]
fn a_crowd_of_small_threads_shares_a_track() {
    let mut sketch = Sketch::default();
    sketch.add(900, &["main"]);
    for tid in 200..220 {
        sketch.thread.tid = tid;
        sketch.add(5, &["job"]);
    }
    need!(on_page(&need!(with_capture(&sketch.frames())), "", |page| {
        assert_eq!(page.texts(".label")?[1..], ["app 100 90.1%", "app 20 threads 10.0%"]);
        Ok(())
    }));
}

/// One second with two marks, in which a thread goes through every state and events are lost.
fn waiting() -> Vec<Frame> {
    const MILLISECOND: i64 = 1_000_000;
    let mut sketch = Sketch::default();
    sketch.add(1001, &["main"]);
    let enters = Step::Switch { from: 0, why: Leaving::Preempted, to: 100 };
    let leaves = |why| Step::Switch { from: 100, why, to: 0 };
    let wakes = Step::Wake { thread: 100, waker: None };
    let steps = [
        (1000, enters),
        (200, leaves(Leaving::Sleeps)),
        (200, wakes),
        (100, enters),
        (100, leaves(Leaving::Blocks)),
        (150, wakes),
        (0, enters),
        (50, leaves(Leaving::Sleeps)),
        (100, Step::Lost(9)),
    ];
    let schedule = ScheduleBatch {
        threads: vec![ScheduledThread { thread: sketch.thread.clone(), followed: true }],
        steps: steps.map(|(since, step)| (since * MILLISECOND, 0, step)).into(),
        ..ScheduleBatch::default()
    };
    let marks = [(1_300_000_000, HOSTILE), (1_700_000_000, "frame end")];
    let marks = marks.map(|(time, text)| Mark { time, tid: 100, text: text.into() });
    [sketch.frames(), vec![Frame::Schedule(schedule), Frame::Marks(marks.into())]].concat()
}

#[test]
fn thread_states_are_shown_and_a_mark_selects_up_to_the_next() {
    const STATES: &str = ".key + div canvas";
    let tooltip = |page: &mut Chromium, track: &str, across| {
        let point = page.point(track, across, 10.0)?;
        page.hover(point)?;
        page.texts("#tooltip:not([hidden]) dd")
    };
    need!(on_page(&need!(with_capture(&waiting())), "", |page| {
        for (across, state) in [
            (0.1, "running for 200 ms"),
            (0.3, "sleeping for 200 ms"),
            (0.45, "runnable for 100 ms"),
            (0.7, "blocked for 150 ms"),
            (0.85, "not known"),
        ] {
            assert_eq!(tooltip(page, STATES, across)?[0], state);
        }
        let mark = tooltip(page, ".selecting", 0.4)?;
        assert_eq!(mark, [HOSTILE_AS_SHOWN, "400 ms, up to the next mark"]);
        let mark = page.point(".selecting", 0.4, 10.0)?;
        page.click(mark)?;
        assert!(page.text("#count")?.starts_with("400 samples in 400 ms"));
        assert_eq!(tooltip(page, STATES, 0.5)?[2..], ["100 ms"; 4]);

        // As from `sched`, which samples nothing.
        let mut frames = waiting();
        frames.retain(|frame| matches!(frame, Frame::Schedule(_)));
        let unsampled = with_capture(&frames)?;
        unsampled.boardperf("export -o page.html").read()?;
        page.open(&unsampled.path("page.html"), "#loading[hidden]")?;
        page.press("2 3 4 5 6 1")?;
        assert_eq!(tooltip(page, STATES, 0.3)?[0], "sleeping for 200 ms");
        assert_eq!(page.text("#quality")?, "1 note");
        Ok(())
    }));
}

#[test]
fn report_open_hands_the_page_to_the_browser() {
    let workstation = need!(with_sketch());
    let browser = workstation.path("browser");
    fs::write(&browser, "#!/bin/sh\ncp \"$1\" part && mv part seen\n").unwrap();
    fs::set_permissions(&browser, fs::Permissions::from_mode(0o755)).unwrap();
    workstation.boardperf("report --open").env("BROWSER", browser).succeed();
    let mut wait = Command::new("sh");
    wait.args(["-c", "until cat seen; do sleep 0.02; done"]).current_dir(workstation.path(""));
    let page = wait.succeed().stdout;
    assert!(
        page.contains("default-src 'none'") && !page.contains("onerror") && !page.contains("://")
    );

    let refused = workstation.boardperf("report --open").env("BROWSER", "/absent").finish();
    refused.assert_refused(&["cannot start a browser", "boardperf.data.html"]);
}

#[test]
fn the_script_passes_its_type_check_and_its_linter() {
    let npm = need!(skip::program("npm", "npm"));
    for args in ["ci --no-audit --no-fund", "run check"] {
        let mut npm = Command::new(&npm);
        npm.args(args.split(' ')).current_dir(paths::workspace().join("host/page")).succeed();
    }
}
