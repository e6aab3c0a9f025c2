//! What the symbol tables, the PLT and the unwind table give.

use boardperf_symbols::{Detail, Search, Symbolizer, Unnamed};
use boardperf_testbed::process::CommandExt;
use boardperf_testbed::{Compiler, need};
use boardperf_wire::{Frame, Identity, Module, ModuleKind, Symbol, Symbols};

use crate::program::{Program, name, with_debug_dir};

#[test]
fn aliases_labels_and_ends() {
    for compiler in [Compiler::Arm64, Compiler::Armhf, Compiler::Native] {
        let program = need!(Program::c(compiler, &[]));
        let symbolizer = program.unstripped();
        let at = |symbol, within| program.place(&symbolizer, program.address(symbol) + within);
        assert_eq!(name(&at("__internal_entry", 0)), "entry");
        assert_eq!(at("private_loop", 2).start, program.offset(program.address("private_loop")));
        assert_eq!(name(&at("bare_label", 2)), "bare_label");
        assert_eq!(name(&at("short_function", 0)), "short_function");
        assert_eq!(at("short_function", 6).frames, Err(Unnamed::NoSymbol));
        let all = program.places(&symbolizer, &program.addresses(5000), Detail::Names);
        assert!(all.iter().all(|place| !name(place).starts_with('$')));
    }
}

#[test]
fn each_level_of_detail_gives_no_more_than_it_says() {
    let program = need!(Program::c(Compiler::Arm64, &[]));
    let start = program.address("private_loop");
    let addresses: Vec<_> = (start..start + 64).step_by(4).collect();
    let deepest = |detail| {
        let places = program.places(&program.unstripped(), &addresses, detail);
        let frames =
            places.into_iter().flat_map(|place| place.frames).max_by_key(Vec::len).unwrap();
        frames
            .iter()
            .map(|frame| (frame.name.to_string(), frame.line.is_some()))
            .collect::<Vec<_>>()
    };
    let chain = |with_lines| {
        ["private_loop", "middle", "innermost"].map(|name| (name.to_owned(), with_lines))
    };
    assert_eq!(deepest(Detail::Names), chain(false)[..1]);
    assert_eq!(deepest(Detail::Inlines), chain(false));
    assert_eq!(deepest(Detail::Lines), chain(true));
}

#[test]
fn discarded_functions_claim_no_address() {
    let program = need!(Program::c(Compiler::Arm64, &["-ffunction-sections", "-Wl,--gc-sections"]));
    let frames = program.place(&program.unstripped(), program.address("_start")).frames.unwrap();
    assert_eq!((frames.len(), frames[0].line), (1, None));
}

#[test]
fn cpp_names_are_demangled() {
    let program = need!(Program::cpp(Compiler::Arm64, &[]));
    let places = program.places(&program.unstripped(), &program.addresses(5000), Detail::Inlines);
    let chains: Vec<String> = (places.into_iter().flat_map(|place| place.frames))
        .map(|frames| frames.iter().map(|frame| &*frame.name).collect::<Vec<_>>().join(";"))
        .collect();
    let expected = "codec::Decoder<unsigned int>::step;codec::Decoder<unsigned int>::mix";
    assert!(chains.iter().any(|chain| chain == expected));
    assert_eq!(chains.iter().find(|chain| chain.contains("_Z")), None);
}

#[test]
fn rust_names_are_demangled() {
    let program = need!(Program::new(std::env::current_exe().unwrap(), Compiler::Native));
    let places = program.places(&program.unstripped(), &program.addresses(5000), Detail::Names);
    assert!(places.iter().any(|place| name(place).starts_with("boardperf_symbols::")));
    assert!(
        places
            .iter()
            .all(|place| !name(place).starts_with("_ZN") && !name(place).starts_with("_R"))
    );
}

#[test]
fn plt_stubs_are_named_as_objdump_names_them() {
    for (compiler, flags) in [
        (Compiler::Arm64, &[][..]),
        (Compiler::Arm64, &["-no-pie", "-Wl,-z,force-bti,-z,pac-plt"]),
        (Compiler::Armhf, &[]),
        (Compiler::Native, &[]),
        (Compiler::Native, &["-fcf-protection", "-Wl,-z,ibtplt,-z,now"]),
    ] {
        let program = need!(Program::c(compiler, flags));
        let listing = need!(compiler.gnu_tool("objdump", "binutils"))
            .arg("-d")
            .arg(&program.built)
            .succeed()
            .stdout;
        let labels =
            listing.lines().filter_map(|line| line.strip_suffix("@plt>:")?.split_once(" <"));
        let stripped = with_debug_dir(&program.objcopy(&["--strip-all"], "app"));
        let checked = labels.inspect(|(address, function)| {
            let address = u64::from_str_radix(address, 16).unwrap();
            for place in program.places(&stripped, &[address, address + 4], Detail::Lines) {
                assert_eq!(
                    (name(&place), place.start),
                    (format!("{function}@plt"), program.offset(address))
                );
            }
        });
        assert!(checked.count() >= 3);
    }
}

#[test]
fn stripped_code_is_grouped_by_function() {
    for flags in [&[][..], &["-static"]] {
        let program = need!(Program::c(Compiler::Arm64, flags));
        let stripped = with_debug_dir(&program.objcopy(&["--strip-all"], "app"));
        let address = program.address("private_loop") + 8;
        let (bare, named) =
            (program.place(&stripped, address), program.place(&program.unstripped(), address));
        assert_eq!(
            (bare.start, bare.size, bare.frames),
            (named.start, named.size, Err(Unnamed::Stripped))
        );
    }
}

#[test]
fn generated_code_has_the_names_that_the_capture_states() {
    let module = Module {
        kind: ModuleKind::Anonymous { pid: 7 },
        path: "//anon".into(),
        identity: Identity::Unknown,
    };
    let symbols = vec![Symbol { offset: 0x1000, size: 0x20, name: "py::f:/a@b.py".into() }];
    let mut symbolizer = Symbolizer::new(Search::default());
    symbolizer.learn(&Frame::Symbols(Symbols { module: module.clone(), symbols }));
    let places = symbolizer.resolve(&module, &[0x101f, 0x1020], Detail::Lines);
    assert_eq!(places.iter().map(name).collect::<Vec<_>>(), ["py::f:/a@b.py", "NoPerfMap"]);
}
