//! The user's own board files: what they can add, and how their mistakes are shown.

use std::io;
use std::path::Path;

use boardperf_tables::{Catalog, NoKernel, Result, load_board_choice};

use crate::systems::{System, assert_refused};

const CAMERA: &str = "\
description: Acme camera
extends: imx8mp
ddr:
  peak_bytes_per_s: 12_800_000_000
  groups:
    vision: [isi1, npu]
metrics:
  load_stall_share:
    formula: ld_dep_stall / cycles
    scale: 100
  interruptions:
    formula: cs + [page-faults]
tables:
  cortex-a53:
    events:
      secret: {code: 0xf0}
";

fn load(files: &[(&str, &str)]) -> Result<Catalog> {
    let open = |path: &Path| {
        let file = files.iter().find(|(name, _)| Path::new(name) == path);
        file.map(|(_, text)| text.as_bytes()).ok_or(io::ErrorKind::NotFound.into())
    };
    Catalog::offline(&load_board_choice(files[0].0, open)?, None)
}

#[test]
fn a_few_lines_extend_a_soc() {
    let catalog = System::named("imx8mp-evk").with_file(CAMERA).unwrap();
    assert_eq!(catalog.board().unwrap().ddr.peak_bytes_per_s.unwrap().0, 12_800_000_000);
    assert_eq!(catalog.resolve("secret").unwrap()[0].events[0].encodings[0].config[0], 0xf0);
    let plan = catalog.plan("load_stall_share,ipc,interruptions", false).unwrap();
    let sizes: Vec<_> = plan.groups.iter().map(|group| group.events.len()).collect();
    assert_eq!(sizes, [3, 1, 1], "`cycles` is the table's cpu_cycles");
    assert!(plan.sections[1].pmus.is_empty());
}

#[test]
fn a_file_of_the_first_release_means_what_it_did() {
    let text = include_str!("released-0.1.0.yaml");
    let catalog = System::named("imx8mp-evk").with_file(text).unwrap();
    assert_eq!(catalog.board().unwrap().ddr.peak_bytes_per_s.unwrap().0, 6_400_000_000);
    assert_eq!(catalog.resolve("snoops").unwrap()[0].events[0].encodings[0].config[0], 0xf0);
    let plan = catalog.plan("mine", false).unwrap();
    let mut names: Vec<_> = plan.sections[0].metrics.iter().map(|it| it.name.as_str()).collect();
    names.sort_unstable();
    assert_eq!(names, ["load_stall_share", "snoop_pki"]);
}

#[test]
fn each_interval_is_evaluated_afresh_and_a_missing_count_is_not_zero() {
    let catalog = System::default().with_file("metrics: {sum: {formula: faults + cs}}").unwrap();
    let plan = catalog.plan("sum", false).unwrap();
    let formula = plan.sections[0].metrics[0].formula.as_ref().unwrap();
    let sum = |counts: [Option<f64>; 2]| formula.evaluate(1.0, |counter| counts[counter.group]);
    assert_eq!(sum([Some(16720.0), Some(6201.0)]), Some(22921.0));
    assert_eq!(sum([Some(8316.0), Some(2738.0)]), Some(11054.0));
    assert_eq!(sum([Some(8316.0), None]), None);
}

#[test]
fn a_new_core_takes_no_rust() {
    let yaml = "
tables:
  kryo:
    extends: cortex-a76
    match:
      midr: {implementer: 0x51, part: 0x804}
    events:
      magic: {code: 0x1234}
";
    let catalog = System::arm_core(0x51df_804e).with_file(yaml).unwrap();
    assert_eq!(catalog.in_use().tables, ["kryo"]);
    assert_eq!(catalog.resolve("magic,stall_backend").unwrap().len(), 2);
}

#[test]
fn a_file_means_the_same_however_it_was_typed_and_saved() {
    let listing = |text: &str| load(&[("a.yaml", text)]).unwrap().listing(&NoKernel).unwrap();
    let clean = listing(CAMERA);
    for variant in [
        format!("\u{feff}{}", CAMERA.replace('\n', "\r\n")),
        format!("---\n# Ours\n\n{}", CAMERA.trim_end()),
        CAMERA.replace("0xf0", "240").replace("12_800_000_000", "12.8e9"),
        CAMERA.replace("0xf0", "\"0XF0\"").replace("imx8mp", "IMX8MP").replace("npu", "NPU"),
        CAMERA.replace(": ", ":\u{a0}").replace("100", "'100'"),
        CAMERA.replace("cortex-a53", "Cortex-A53").replace("secret", "SECRET"),
    ] {
        assert!(listing(&variant) == clean, "{variant}");
    }
}

#[test]
fn files_extend_files_from_their_own_folder() {
    let child = ("boards/b.yaml", "extends: ./base/a.yaml\nddr: {peak_bytes_per_s: 8e9}");
    let catalog = load(&[child, ("boards/base/a.yaml", CAMERA)]).unwrap();
    assert_eq!(catalog.board().unwrap().ddr.peak_bytes_per_s.unwrap().0, 8_000_000_000);
    assert!(catalog.resolve("secret").is_ok());
    assert_refused(load(&[child]), &["boards/b.yaml:1:", "cannot read boards/base/a.yaml"]);
    let cycle = [("a.yaml", "extends: b.yaml"), ("b.yaml", "\nextends: ./a.yaml")];
    assert_refused(load(&cycle), &["b.yaml:2:", "cycle: a.yaml -> b.yaml -> a.yaml"]);
    let through_parent =
        [("x/a.yaml", "extends: ../y/b.yaml"), ("x/../y/b.yaml", "extends: ../x/a.yaml")];
    assert_refused(load(&through_parent), &["cycle"]);
}

#[test]
fn each_mistake_is_shown_with_its_line() {
    for (right, wrong, words) in [
        ("extends: imx8mp", "extend: imx8mp", &[":2:", "unknown key `extend`", "`extends`"][..]),
        ("extends: imx8mp", "extends: imx8pm", &[":2:", "unknown board", "`imx8mp`"]),
        ("12_800_000_000", "12.8 GB/s", &[":4:", "not a whole number"]),
        ("npu]", "nup]", &[":6:", "unknown master `nup`", "`npu`"]),
        ("npu]", "npu", &[":7:"]),
        ("ld_dep_stall /", "ld_dep_stal /", &[":9:", "`ld_dep_stal`", "`ld_dep_stall`"]),
        ("/ cycles", "/ (cycles", &[":9:", "expected `)`"]),
        ("/ cycles", "/ load_stall_share", &[":9:", "cycle: load_stall_share -> load_stall_share"]),
        ("/ cycles", "/ cycles / #slots", &[":9:", "put it in quotes"]),
        ("    scale", "\tscale", &[":10:", "a tab"]),
        ("scale: 100", "scale: 0", &[":10:", "other than 0"]),
        ("scale: 100", "scael: 100", &[":10:", "`scale`"]),
        ("scale: 100", "children: ipc2", &[":10:", "unknown metric `ipc2`"]),
        ("  interruptions:", "  LOAD_stall_share:", &[":11:", "twice"]),
        ("[page-faults]", "page-faults", &[":12:", "square brackets"]),
        ("    events:", "    extends: cortex-a35x\n    events:", &[":15:", "`cortex-a35`"]),
        ("0xf0", "0x10000", &[":16:", "too wide for `event`", "0xffff"]),
        ("0xf0", "0xf0, umask: 1", &[":16:", "no term `umask`"]),
        ("0xf0", "0xf0, counters: 40", &[":16:", "below 32"]),
        ("0xf0", "0xf0, leader: cpu_cycle", &[":16:", "`cpu_cycles`"]),
        ("    events:", "    topdown: [{title: x, roots: icp}]\n    events:", &[":15:", "`ipc`"]),
        ("code: 0xf0", "description: x", &[":16:", "needs a `code`"]),
        ("secret:", "a/b:", &[":16:", "cannot be a name"]),
    ] {
        assert!(CAMERA.contains(right));
        let result = load(&[("acme.yaml", &CAMERA.replace(right, wrong))]);
        assert_refused(result, &[&["acme.yaml:"], words].concat());
    }
    let cycle = "tables:\n  a: {extends: b}\n  b: {extends: a}";
    assert_refused(load(&[("t.yaml", cycle)]), &["t.yaml:3:", "cycle: a -> b -> a"]);
    let formulas = "metrics:\n  a: {formula: b}\n  b: {formula: 1 + a}";
    assert_refused(load(&[("f.yaml", formulas)]), &["f.yaml:3:", "cycle: a -> b -> a"]);
}

#[test]
fn input_past_a_limit_is_refused() {
    let metrics = |count, formula: fn(usize) -> String| {
        let lines = (1..count).map(|n| format!("  m{n}: {{formula: {}}}\n", formula(n - 1)));
        format!("metrics:\n  m0: {{formula: cs}}\n{}", lines.collect::<String>())
    };
    let doubling = |n| format!("- &a{n} [*a{0}, *a{0}]\n", n - 1);
    let wide = format!("a: &a {}\nb: [{}]", "x".repeat(100_000), "*a, ".repeat(50));
    for (text, words) in [
        (String::new(), "is empty"),
        ("#".repeat(300_000), "256 KiB"),
        ("[".repeat(200_000), "more than 32 deep"),
        (format!("a: {}", "[ '] ]', ".repeat(2000)), "limit"),
        (format!("- &a0 x\n{}", (1..60).map(doubling).collect::<String>()), "limit"),
        (wide, "aliases expand"),
        (metrics(40, |n| format!("m{n}")), "more than 16 deep"),
        (metrics(14, |n| format!("m{n} + m{n}")), "more than 1024 parts"),
        (metrics(2, |_| format!("{}1", "(".repeat(5000))), "nests more than 32"),
        (metrics(2, |_| format!("{}1", "1 + ".repeat(5000))), "more than 128 parts"),
        (metrics(600, |_| "1".into()), "512 metrics"),
        (
            format!("tables:\n{}", (0..40).map(|n| format!("  t{n}: {{}}\n")).collect::<String>()),
            "32 tables",
        ),
        ("a\0:\0 \0".into(), "UTF-8"),
    ] {
        assert_refused(load(&[("big.yaml", &text)]), &["big.yaml", words]);
    }
}

#[test]
fn the_examples_in_the_manual_load() {
    let blocks = include_str!("../../../docs/boards.md").split("```yaml\n").skip(1);
    let examples: Vec<_> = blocks.map(|block| block.split("```").next().unwrap()).collect();
    assert_eq!(examples.len(), 3);
    for example in examples {
        load(&[("example.yaml", example)]).unwrap().listing(&NoKernel).unwrap();
    }
}
