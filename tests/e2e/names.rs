//! Names as users get them: `report` with each kind of search, `explain`, `annotate`, `archive`.

use std::fs;
use std::path::Path;

use anyhow::Result;
use boardperf_profile::capture::Reader;
use boardperf_testbed::process::CommandExt;
use boardperf_testbed::{Compiler, Fixture, Workload, Workstation, need};
use boardperf_wire::Frame;

const HOT_LINE: &str = "// the hot line";

/// Records a stripped `names.c` on the board. Gives the unstripped program and its path there.
fn record_stripped(
    fixture: &Fixture,
    compiler: Compiler,
    flags: &[&str],
) -> Result<(Workload, String)> {
    let program = Workload::build("names.c", compiler, flags)?;
    let on_board = fixture.install(&program.stripped()?)?;
    fixture.remote("record -F 999 -e cpu-clock --").args([&on_board, "60"]).succeed();
    Ok((program, on_board))
}

fn put(file: &Path, at: &Path) {
    fs::create_dir_all(at.parent().unwrap()).unwrap();
    fs::copy(file, at).unwrap();
}

#[test]
fn explain_leads_from_no_names_to_names() {
    let fixture = need!(Fixture::shared());
    let (program, on_board) = need!(record_stripped(&fixture, Compiler::Arm64, &[]));
    let explained = fixture.local("explain").succeed().stdout;
    let first_module = explained.split("\n\n").nth(1).unwrap();
    for words in [&*on_board, "build ID", "the file is stripped", "fix: ", "--debug-dir"] {
        assert!(first_module.contains(words), "no {words:?} in {explained}");
    }

    let in_sysroot = fixture.workstation.path(&format!("sdk{on_board}"));
    put(&need!(Workload::build("names.c", Compiler::Arm64, &["-O1"])).path, &in_sysroot);
    let report = fixture.local("report --stdio --sysroot sdk").succeed().stdout;
    assert!(report.contains("another build") && !report.contains("private_loop"), "{report}");
    let explained = fixture.local("explain --sysroot sdk").succeed().stdout;
    assert!(explained.contains(&format!("sdk{on_board}: another build")), "{explained}");
    assert!(explained.contains("sdk/usr/lib/debug/.build-id/"), "{explained}");

    // As a sourced Yocto SDK says it.
    put(&program.path, &in_sysroot);
    let mut report = fixture.local("report --stdio");
    let report = report.env("SDKTARGETSYSROOT", fixture.workstation.path("sdk")).succeed().stdout;
    assert!(report.contains("private_loop") && report.contains("innermost"), "{report}");
    assert!(!report.contains("another build"), "{report}");
}

#[test]
fn annotate_shows_each_instruction_set_and_yoctos_source() {
    let as_in_yocto = format!("-fdebug-prefix-map={}=/usr/src/debug/app/1.0", sources().display());
    for (compiler, mode, instruction) in [
        (Compiler::Arm64, "-g", "madd    w"),
        (Compiler::Armhf, "-marm", "mla     r"),
        (Compiler::Armhf, "-mthumb", "eor.w   r"),
    ] {
        let fixture = need!(Fixture::shared());
        let (program, on_board) = need!(record_stripped(&fixture, compiler, &[mode, &as_in_yocto]));
        put(&program.path, &fixture.workstation.path(&format!("sdk{on_board}")));
        let annotate = |flags: &str| {
            fixture.local(&format!("annotate private_loop --sysroot sdk {flags}")).succeed().stdout
        };

        let bare = annotate("");
        assert!(bare.contains(instruction) && bare.contains("names.c:12 (in innermost)"), "{bare}");
        assert!(bare.contains("/usr/src/debug/app/1.0/names.c was not found"), "{bare}");
        let instructions = bare.split("Percent").nth(1).unwrap().lines();
        let total: f64 =
            instructions.filter_map(|line| line.get(..7)?.trim().parse::<f64>().ok()).sum();
        assert!((total - 100.0).abs() < 0.2, "{bare}");

        assert!(
            annotate(&format!("--source-map /usr/src/debug/app/1.0={}", sources().display()))
                .contains(HOT_LINE)
        );
        put(
            &sources().join("names.c"),
            &fixture.workstation.path("sdk/usr/src/debug/app/1.0/names.c"),
        );
        assert!(annotate("").contains(HOT_LINE));
    }
}

#[test]
fn a_boards_debug_information_brings_in_no_file_from_outside_the_project() {
    let fixture = need!(Fixture::shared());
    let on_board =
        need!(fixture.install(&need!(Workload::build("names.c", Compiler::Arm64, &[])).path));
    fixture.remote("record -F 999 -e cpu-clock --").args([&on_board, "60"]).succeed();
    let elsewhere = fixture.local("annotate").succeed().stdout;
    assert!(elsewhere.contains("names.c:12") && !elsewhere.contains(HOT_LINE), "{elsewhere}");

    let mut in_project = fixture.local("annotate -i");
    in_project.arg(fixture.workstation.path("boardperf.data")).current_dir(sources());
    assert!(in_project.succeed().stdout.contains(HOT_LINE));
}

#[test]
fn an_archive_shows_the_same_on_a_machine_with_no_files() {
    let fixture = need!(Fixture::shared());
    // With no tables on the board, the capture holds stack bytes and the archive must not.
    let flags = ["-fno-asynchronous-unwind-tables", "-fno-unwind-tables"];
    let (program, _) = need!(record_stripped(&fixture, Compiler::Arm64, &flags));
    let with_files =
        |args: &str| fixture.local(args).arg("--debug-dir").arg(program.folder()).succeed();
    assert!(with_files("archive").stderr.contains("source from 1 file"));

    assert!(stack_bytes(&fixture.workstation.path("boardperf.data")) > 0);
    assert_eq!(stack_bytes(&fixture.workstation.path("boardperf.archive")), 0);

    let colleague = need!(Workstation::new());
    fs::copy(fixture.workstation.path("boardperf.archive"), colleague.path("boardperf.data"))
        .unwrap();
    for view in [
        "report --stdio -g",
        "report --stdio --no-inline",
        "report --stdio --sort srcline",
        "export --format folded -o -",
        "script",
        "annotate private_loop",
    ] {
        assert_eq!(colleague.boardperf(view).succeed().stdout, with_files(view).stdout, "{view}");
    }
    assert!(colleague.folded("").share(&["main", "entry", "private_loop"]) > 0.5);
    assert!(colleague.boardperf("annotate").succeed().stdout.contains(HOT_LINE));

    with_files("archive --no-source -o bare");
    let bare =
        colleague.boardperf("annotate -i").arg(fixture.workstation.path("bare")).succeed().stdout;
    assert!(bare.contains("madd") && !bare.contains(HOT_LINE), "{bare}");
}

#[test]
fn a_function_is_annotated_by_its_name_alone() {
    let here = need!(Workstation::new());
    let program = need!(Workload::build("camera.cpp", Compiler::Native, &[]));
    here.boardperf("record -F 999 -e cpu-clock --").arg(&program.path).arg("5").succeed();
    let shown = here.boardperf("annotate denoise").succeed().stdout;
    assert!(shown.starts_with("# camera::denoise in "), "{shown}");
}

#[test]
fn mistakes_are_refused_with_the_next_step() {
    let here = need!(Workstation::new());
    let program = need!(Workload::build("names.c", Compiler::Native, &[]));
    here.boardperf("record -F 999 -e cpu-clock --").arg(&program.path).arg("100").succeed();
    assert!(here.boardperf("annotate innermost").succeed().stdout.contains("imull"));

    let refused = |args: &str, words: &[&str]| here.boardperf(args).finish().assert_refused(words);
    refused("annotate Private", &["no sample fell", "private_loop"]);
    refused("explain --sysroot nowhere", &["nowhere is not a folder"]);
    refused("archive -o ./boardperf.data", &["is the capture", "-o FILE"]);
    refused("archive -i missing", &["missing does not exist"]);
    assert!(!here.path("boardperf.archive").exists());
}

fn stack_bytes(capture: &Path) -> usize {
    let blocks = Reader::new(fs::File::open(capture).unwrap(), "capture").unwrap();
    let frames = blocks.flat_map(|block| block.unwrap().decode().unwrap());
    let sizes = frames.map(|frame| match frame {
        Frame::Samples(batch) => batch.unpack().unwrap().tails.len(),
        _ => 0,
    });
    sizes.sum()
}

fn sources() -> std::path::PathBuf {
    boardperf_testbed::paths::workspace().join("tests/workloads")
}
