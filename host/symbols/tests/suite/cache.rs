use std::fs;
use std::os::unix::fs::PermissionsExt;

use boardperf_symbols::{Cache, Detail, Search, Symbolizer};
use boardperf_testbed::{Compiler, need};
use boardperf_wire::Identity;

use crate::program::Program;

fn with_cache(program: &Program, sysroots: &[&str]) -> Symbolizer {
    let sysroots = sysroots.iter().map(|name| program.path(name)).collect();
    Symbolizer::new(Search {
        cache: Some(Cache::at(program.path("cache"))),
        sysroots,
        ..Search::default()
    })
}

#[test]
fn only_the_right_build_is_kept_and_the_richer_copy_stays() {
    let program = need!(Program::c(Compiler::Arm64, &[]));
    let (cache, identity) = (Cache::at(program.path("cache")), &program.module.identity);
    let (whole, stripped) = (
        fs::read(&program.built).unwrap(),
        fs::read(program.objcopy(&["--strip-all"], "app")).unwrap(),
    );

    assert!(cache.store(&Identity::BuildId(vec![1; 20]), &whole).is_err());
    assert!(cache.store(identity, &whole[..whole.len() / 2]).is_err());
    assert!(!with_cache(&program, &[]).has_file(&program.module));

    for bytes in [&stripped, &whole, &stripped] {
        cache.store(identity, bytes).unwrap();
    }
    let symbolizer = with_cache(&program, &[]);
    program.assert_fully_named(&symbolizer);
    assert_eq!(symbolizer.own_debug_file(&program.module), None);
    assert_eq!(program.path("cache").metadata().unwrap().permissions().mode() & 0o077, 0);
}

#[test]
fn an_uploaded_program_keeps_its_names_after_a_rebuild() {
    for id in ["-Wl,--build-id", "-Wl,--build-id=none"] {
        let program = need!(Program::c(Compiler::Arm64, &[id]));
        program.split("build/app", "build/app.debug");
        let stored = Cache::at(program.path("cache")).store_local(&program.path("build/app"));
        assert_eq!(stored.unwrap(), program.module.identity);
        fs::remove_dir_all(program.path("build")).unwrap();
        let symbolizer = with_cache(&program, &[]);
        program.assert_fully_named(&symbolizer);
        assert!(symbolizer.own_debug_file(&program.module).is_some());
    }
}

#[test]
fn remembered_answers_are_used_until_the_debug_file_changes() {
    let program = need!(Program::c(Compiler::Arm64, &[]));
    let path = program.objcopy(
        &["--remove-section=.debug_aranges", "--remove-section=.debug_line"],
        "root/usr/bin/app",
    );
    let poor =
        program.places(&with_cache(&program, &["root"]), &program.addresses(2000), Detail::Lines);
    assert!(
        poor.iter().flat_map(|place| &place.frames).flatten().all(|frame| frame.line.is_none())
    );

    program.objcopy(&[], "root/usr/bin/app");
    program.assert_fully_named(&with_cache(&program, &["root"]));

    // With the DWARF blanked and the time put back, only the cache can know the answers.
    use object::{Object, ObjectSection};
    let (mut bytes, time) =
        (fs::read(&path).unwrap(), path.metadata().unwrap().modified().unwrap());
    let section =
        object::File::parse(&*bytes).unwrap().section_by_name(".debug_info").unwrap().file_range();
    let (start, size) = section.unwrap();
    bytes[start as usize..][..size as usize].fill(0);
    fs::write(&path, bytes).unwrap();
    fs::File::open(&path).unwrap().set_modified(time).unwrap();
    program.assert_fully_named(&with_cache(&program, &["root"]));
}
