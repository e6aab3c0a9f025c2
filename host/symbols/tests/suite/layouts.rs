//! The ways in which images and build systems keep debug information apart from programs.

use std::fs;
use std::os::unix::fs::symlink;
use std::process::Command;

use boardperf_symbols::{Detail, Outcome, Search, Symbolizer, Unnamed};
use boardperf_testbed::process::CommandExt;
use boardperf_testbed::{Compiler, need, paths, skip};
use boardperf_wire::Identity;

use crate::program::{Program, name, with_debug_dir};

#[test]
fn debug_links_in_each_usual_place() {
    for debug in ["usr/bin/.debug/app", "usr/bin/other-name.dbg", "usr/lib/debug/usr/bin/app.debug"]
    {
        let program = need!(Program::c(Compiler::Arm64, &[]));
        program.split("image/usr/bin/app", &format!("image/{debug}"));
        program.assert_fully_named(&program.in_sysroots(&["image"]));
    }
}

#[test]
fn a_stripped_yocto_image_with_a_separate_debug_tree() {
    let program = need!(Program::c(Compiler::Armhf, &[]));
    program.split("image/usr/bin/app", "dbg/usr/bin/.debug/app");
    program.assert_fully_named(&program.in_sysroots(&["image", "dbg"]));
    program.assert_fully_named(&program.in_sysroots(&["dbg", "image"]));
    program.assert_fully_named(&with_debug_dir(&program.path("dbg")));
}

#[test]
fn a_debug_file_alone_in_a_build_id_tree() {
    for (compiler, flags) in [
        (Compiler::Arm64, &["-no-pie", "-Wl,-z,separate-code"][..]),
        (Compiler::Native, &[]),
        (Compiler::Zig("aarch64-linux-musl"), &["-ffunction-sections", "-Wl,--gc-sections"]),
    ] {
        let program = need!(Program::c(compiler, flags));
        let id = program.module.identity.hex().unwrap();
        program.objcopy(
            &["--only-keep-debug"],
            &format!("root/usr/lib/debug/.build-id/{}/{}.debug", &id[..2], &id[2..]),
        );
        program.assert_fully_named(&program.in_sysroots(&["root"]));
        program.assert_fully_named(&with_debug_dir(&program.path("root/usr/lib/debug")));
    }
}

#[test]
fn buildroot_has_the_unstripped_copy_in_staging() {
    let program = need!(Program::c(Compiler::Arm64, &[]));
    program.objcopy(&["--strip-all"], "output/target/usr/bin/app");
    program.objcopy(&[], "output/staging/usr/bin/app");
    for given in ["output", "output/target"] {
        let sysroots = Search::new(vec![program.path(given)], Vec::new()).unwrap().sysroots;
        program.assert_fully_named(&Symbolizer::new(Search { sysroots, ..Search::default() }));
    }
}

#[test]
fn a_build_folder_of_any_shape() {
    let program = need!(Program::c(Compiler::Arm64, &[]));
    program.objcopy(&[], "build/deep/down/app.unstripped");
    program.assert_fully_named(&with_debug_dir(&program.path("build")));
}

#[test]
fn compressed_sections() {
    let program = need!(Program::c(Compiler::Arm64, &[]));
    for format in ["zlib", "zlib-gnu", "zstd"] {
        let copy = program.objcopy(&[&format!("--compress-debug-sections={format}")], format);
        program.assert_fully_named(&with_debug_dir(&copy));
    }
}

#[test]
fn dwz_moves_shared_parts_to_a_third_file() {
    let program = need!(Program::cpp(Compiler::Arm64, &[]));
    let files = ["root/usr/bin/app", "twin"].map(|name| program.objcopy(&[], name));
    let mut dwz = Command::new(need!(skip::program("dwz", "dwz")));
    dwz.arg("-m")
        .arg(program.path("shared"))
        .args(["-M", "/usr/lib/debug/.dwz/app.debug"])
        .args(files)
        .succeed();

    let without = program.in_sysroots(&["root"]);
    assert_eq!(name(&program.place(&without, program.address("main"))), "main");
    assert!(
        without.report(&program.module).faults[0]
            .contains("/usr/lib/debug/.dwz/app.debug was not found")
    );

    fs::rename(program.path("shared"), program.path("root/usr/lib/debug/.dwz/app.debug")).unwrap();
    program.assert_fully_named(&program.in_sysroots(&["root"]));
}

#[test]
fn split_dwarf_in_object_files_and_in_a_package() {
    for version in ["-gdwarf-5", "-gdwarf-4"] {
        let whole = need!(Program::c(Compiler::Native, &[version]));
        let mut gcc = need!(Compiler::Native.gnu_tool("gcc", "gcc"));
        gcc.args(["-O2", "-g", "-gsplit-dwarf", version, "-Wl,--build-id", "-o", "app"]);
        gcc.arg(paths::workspace().join("tests/workloads/names.c"))
            .current_dir(whole.path(""))
            .succeed();
        let split = need!(Program::new(whole.path("app"), Compiler::Native));
        let frames = |program: &Program| {
            let places =
                program.places(&program.unstripped(), &program.addresses(2000), Detail::Lines);
            places.into_iter().map(|place| place.frames).collect::<Vec<_>>()
        };
        let difference = || frames(&split).into_iter().zip(frames(&whole)).find(|(a, b)| a != b);
        assert_eq!(difference(), None);

        // binutils' `dwp` packs only version 4.
        if version == "-gdwarf-4" {
            need!(Compiler::Native.gnu_tool("dwp", "binutils"))
                .args(["-e", "app"])
                .current_dir(whole.path(""))
                .succeed();
            fs::remove_file(whole.path("app-names.dwo")).unwrap();
            assert_eq!(difference(), None);
        } else {
            fs::remove_file(whole.path("app-names.dwo")).unwrap();
            let symbolizer = split.unstripped();
            let frames = split.place(&symbolizer, split.address("private_loop")).frames.unwrap();
            assert!(frames[0].line.is_some());
            assert!(
                symbolizer.report(&split.module).faults[0].contains("app-names.dwo was not found")
            );
        }
    }
}

#[test]
fn mini_debug_info() {
    let program = need!(Program::c(Compiler::Arm64, &[]));
    let symbols = program
        .objcopy(&["--only-keep-debug", "--strip-all", "--keep-symbol=private_loop"], "mini");
    Command::new(need!(skip::program("xz", "xz-utils"))).arg(&symbols).succeed();
    let section = format!(".gnu_debugdata={}.xz", symbols.display());
    program.objcopy(&["--strip-all", "--add-section", &section], "root/usr/bin/app");
    assert_eq!(
        name(&program.place(&program.in_sysroots(&["root"]), program.address("private_loop"))),
        "private_loop"
    );
}

#[test]
fn a_debug_link_to_a_missing_file_leaves_the_symbol_tables() {
    let program = need!(Program::c(Compiler::Arm64, &["-rdynamic"]));
    program.split("root/usr/bin/app", "elsewhere/app.debug");
    let symbolizer = program.in_sysroots(&["root"]);
    assert_eq!(name(&program.place(&symbolizer, program.address("main"))), "main");
    assert_eq!(
        program.place(&symbolizer, program.address("private_loop")).frames,
        Err(Unnamed::Stripped)
    );
    let attempts = symbolizer.report(&program.module).attempts;
    assert!(attempts.iter().any(|attempt| attempt.path.ends_with("root/usr/bin/.debug/app.debug")));
}

#[test]
fn another_build_of_the_same_name_is_not_used() {
    for id in ["-Wl,--build-id", "-Wl,--build-id=none"] {
        let program = need!(Program::c(Compiler::Arm64, &[id]));
        let other = need!(Program::c(Compiler::Arm64, &[id, "-O1"]));
        fs::copy(&other.built, program.path("root/usr/bin/app")).unwrap();
        let symbolizer = program.in_sysroots(&["root"]);
        assert_eq!(
            program.place(&symbolizer, program.address("main")).frames,
            Err(Unnamed::OtherBuild)
        );
        assert_eq!(
            symbolizer.report(&program.module).attempts[0].outcome,
            Outcome::OtherBuild(other.module.identity)
        );
    }
}

#[test]
fn files_with_no_build_id_are_matched_by_content() {
    let program = need!(Program::c(Compiler::Arm64, &["-Wl,--build-id=none"]));
    std::assert_matches!(program.module.identity, Identity::Content(_));
    program.split("root/usr/bin/app", "root/usr/bin/.debug/app");
    program.assert_fully_named(&program.in_sysroots(&["root"]));

    let other = need!(Program::c(Compiler::Arm64, &["-Wl,--build-id=none", "-O1"]));
    fs::copy(
        other.objcopy(&["--only-keep-debug"], "debug"),
        program.path("root/usr/bin/.debug/app"),
    )
    .unwrap();
    assert_eq!(
        program.place(&program.in_sysroots(&["root"]), program.address("main")).frames,
        Err(Unnamed::Stripped)
    );
}

#[test]
fn absolute_links_stay_inside_the_sysroot() {
    let program = need!(Program::c(Compiler::Arm64, &[]));
    program.objcopy(&[], "root/opt/real/program");
    symlink("/opt/real/program", program.path("root/usr/bin/app")).unwrap();
    program.assert_fully_named(&program.in_sysroots(&["root"]));
}

#[test]
fn this_machines_files_never_stand_in_for_a_boards() {
    let mut program = need!(Program::c(Compiler::Native, &[]));
    program.module.path = program.built.display().to_string();
    let name_with = |program: &Program, this_machine| {
        name(&program.place(
            &Symbolizer::new(Search { this_machine, ..Search::default() }),
            program.address("main"),
        ))
    };
    assert_eq!([name_with(&program, false), name_with(&program, true)], ["NoFile", "main"]);
    program.module.identity = Identity::Unknown;
    assert_eq!(name_with(&program, true), "NoIdentity");
}
