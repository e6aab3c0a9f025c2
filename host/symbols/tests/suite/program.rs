//! A compiled fixture, and a folder to lay its files out in.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use boardperf_symbols::{Detail, Elf, Place, Search, Symbolizer};
use boardperf_testbed::process::CommandExt;
use boardperf_testbed::{Compiler, Workload};
use boardperf_wire::{Module, ModuleKind};
use object::{Object, ObjectSection, ObjectSegment, ObjectSymbol};

pub struct Program {
    /// With all its symbols and debug information.
    pub built: PathBuf,
    pub module: Module,
    pub compiler: Compiler,
    bytes: Vec<u8>,
    /// The addresses and the file offset of each.
    segments: Vec<(std::ops::Range<u64>, u64)>,
    folder: tempfile::TempDir,
}

impl Program {
    pub fn c(compiler: Compiler, flags: &[&str]) -> Result<Self> {
        Self::new(Workload::build("names.c", compiler, flags)?.path, compiler)
    }

    pub fn cpp(compiler: Compiler, flags: &[&str]) -> Result<Self> {
        Self::new(Workload::build("names_in_classes.cpp", compiler, flags)?.path, compiler)
    }

    pub fn new(built: PathBuf, compiler: Compiler) -> Result<Self> {
        let identity = Elf::open(&built)?.identity();
        let module = Module { kind: ModuleKind::File, path: "/usr/bin/app".into(), identity };
        let bytes = fs::read(&built)?;
        let segments = (object::File::parse(&*bytes)?.segments())
            .map(|one| (one.address()..one.address() + one.size(), one.file_range().0))
            .collect();
        Ok(Self { bytes, segments, built, module, compiler, folder: tempfile::tempdir()? })
    }

    /// A path in the scratch folder, whose parent then exists.
    pub fn path(&self, name: &str) -> PathBuf {
        let path = self.folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        path
    }

    pub fn objcopy(&self, flags: &[&str], name: &str) -> PathBuf {
        let mut objcopy = self.compiler.gnu_tool("objcopy", "binutils").unwrap();
        objcopy.args(flags).arg(&self.built).arg(self.path(name)).succeed();
        self.path(name)
    }

    /// Writes a stripped program that links to its debug file, and that file.
    pub fn split(&self, stripped: &str, debug: &str) {
        let link = format!(
            "--add-gnu-debuglink={}",
            self.objcopy(&["--only-keep-debug"], debug).display()
        );
        self.objcopy(&["--strip-all", &link], stripped);
    }

    pub fn in_sysroots(&self, names: &[&str]) -> Symbolizer {
        Symbolizer::new(Search {
            sysroots: names.iter().map(|name| self.path(name)).collect(),
            ..Search::default()
        })
    }

    pub fn unstripped(&self) -> Symbolizer {
        with_debug_dir(&self.built)
    }

    pub fn file(&self) -> object::File<'_> {
        object::File::parse(&*self.bytes).unwrap()
    }

    pub fn address(&self, symbol: &str) -> u64 {
        let file = self.file();
        let address =
            file.symbol_by_name(symbol).unwrap_or_else(|| panic!("no {symbol}")).address();
        if file.architecture() == object::Architecture::Arm { address & !1 } else { address }
    }

    pub fn offset(&self, address: u64) -> u64 {
        let (addresses, offset) =
            self.segments.iter().find(|segment| segment.0.contains(&address)).unwrap();
        address - addresses.start + offset
    }

    /// Up to about `count` addresses, spread evenly over the code.
    pub fn addresses(&self, count: u64) -> Vec<u64> {
        let file = self.file();
        let text = file.section_by_name(".text").unwrap();
        let step = (text.size() / count).max(1).next_multiple_of(4) as usize;
        (text.address()..text.address() + text.size()).step_by(step).collect()
    }

    pub fn places(&self, symbolizer: &Symbolizer, addresses: &[u64], detail: Detail) -> Vec<Place> {
        let offsets: Vec<_> = addresses.iter().map(|&address| self.offset(address)).collect();
        symbolizer.resolve(&self.module, &offsets, detail)
    }

    pub fn place(&self, symbolizer: &Symbolizer, address: u64) -> Place {
        self.places(symbolizer, &[address], Detail::Lines).remove(0)
    }

    /// Checks for every name, inline and line that the unstripped program gives.
    #[track_caller]
    pub fn assert_fully_named(&self, symbolizer: &Symbolizer) {
        let addresses = self.addresses(2000);
        let expected = self.places(&self.unstripped(), &addresses, Detail::Lines);
        let has_inlines =
            |place: &Place| place.frames.as_ref().is_ok_and(|frames| frames.len() > 2);
        assert!(expected.iter().any(has_inlines));
        for (found, expected) in
            self.places(symbolizer, &addresses, Detail::Lines).iter().zip(&expected)
        {
            assert_eq!(found.frames, expected.frames, "{:#?}", symbolizer.report(&self.module));
        }
        assert_eq!(symbolizer.report(&self.module).faults, [""; 0]);
    }
}

pub fn with_debug_dir(path: &Path) -> Symbolizer {
    Symbolizer::new(Search { debug_dirs: vec![path.into()], ..Search::default() })
}

/// The function's name, or why it has none.
pub fn name(place: &Place) -> String {
    place
        .frames
        .as_ref()
        .map_or_else(|reason| format!("{reason:?}"), |frames| frames[0].name.to_string())
}
