//! One module's files, and the names that they give.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use boardperf_wire::{Identity, Module, ModuleKind};
use foldhash::HashMap;
use object::ObjectSection;
use parking_lot::Mutex;

use crate::demangle::readable;
use crate::elf::layout::{Layout, UNLINKED_BASE};
use crate::elf::plt::{self, Stub, Target};
use crate::elf::symtab::SymbolTable;
use crate::elf::{Elf, FunctionExtents};
use crate::search::{Found, Outcome};
use crate::sources::Sources;
use crate::{ModuleReport, Place, SourceFrame, Unnamed};

pub struct Binary {
    pub found: Found,
    pub module: Module,
    pub sources: Sources,
    layout: OnceLock<Option<Layout>>,
    symbols: OnceLock<SymbolTable>,
    stubs: OnceLock<Vec<Stub>>,
    faults: Mutex<Vec<String>>,
}

impl Binary {
    pub fn new(module: Module, found: Found) -> Self {
        let (sources, layout, symbols, stubs, faults) = Default::default();
        Self { found, module, sources, layout, symbols, stubs, faults }
    }

    pub fn report(&self) -> ModuleReport {
        ModuleReport {
            contents: self.found.contents(),
            attempts: self.found.attempts.clone(),
            faults: self.faults.lock().clone(),
        }
    }

    pub fn note_fault(&self, file: &Elf, error: &anyhow::Error) {
        let fault = format!("{}: {error:#}", file.path().display());
        let mut faults = self.faults.lock();
        if faults.len() < 8 && !faults.contains(&fault) {
            faults.push(fault);
        }
    }

    /// The file's address for each offset, given the functions that the capture states there.
    pub fn addresses(&self, offsets: &[u64], stated: &[Option<Place>]) -> Vec<Option<u64>> {
        let mut starts = HashMap::default();
        let addresses = offsets.iter().zip(stated).map(|(&offset, stated)| match stated {
            Some(Place { start, frames: Ok(frames), .. })
                if self.module.kind == ModuleKind::KernelModule =>
            {
                let in_file =
                    starts.entry(start).or_insert_with(|| self.anchor(*start, &frames[0].name));
                in_file.map(|in_file| in_file.wrapping_add(offset - start))
            }
            _ => self.address(offset),
        });
        addresses.collect()
    }

    /// The loader adds stubs between a kernel module's sections, so where kallsyms names a
    /// function, the name is a surer guide than the offset.
    fn anchor(&self, offset: u64, name: &str) -> Option<u64> {
        match self.symbols().starts_of(name)[..] {
            [only] => Some(only),
            ref several => self.address(offset).filter(|address| several.contains(address)),
        }
    }

    fn address(&self, offset: u64) -> Option<u64> {
        let layout = self.layout.get_or_init(|| {
            let elf = match self.module.kind {
                ModuleKind::Kernel => self.found.with(|has| has.symtab),
                _ => self.found.with(|has| has.code),
            };
            let elf = elf.or(self.found.files.first())?;
            let layout = elf.parse().and_then(|file| match self.module.kind {
                ModuleKind::Kernel => Layout::of_kernel(&file),
                ModuleKind::KernelModule => Ok(Layout::From(UNLINKED_BASE)),
                _ if elf.contents().code => Ok(Layout::of_program(&file)),
                _ => Ok(Layout::of_debug_file(&file)),
            });
            layout.inspect_err(|error| self.note_fault(elf, error)).ok()
        });
        layout.as_ref()?.address(offset)
    }

    pub fn function_offsets(&self, name: &str) -> Vec<u64> {
        use object::{Object, ObjectSegment};
        let Some(Ok(code)) = self.found.with(|has| has.code).map(|elf| elf.parse()) else {
            return Vec::new();
        };
        let offset = |address: u64| {
            code.segments().find_map(|segment| {
                let ((start, size), within) =
                    (segment.file_range(), address.checked_sub(segment.address())?);
                start.checked_add(within).filter(|_| within < size)
            })
        };
        let mut offsets: Vec<_> =
            self.symbols().starts_of(name).into_iter().filter_map(offset).collect();
        offsets.sort_unstable();
        offsets.dedup();
        offsets
    }

    pub fn symbols(&self) -> &SymbolTable {
        self.symbols.get_or_init(|| {
            let (full, code) = (self.found.with(|has| has.symtab), self.found.with(|has| has.code));
            let mut files: Vec<_> = full.into_iter().chain(code).cloned().collect();
            files.dedup_by(|a, b| Arc::ptr_eq(a, b));
            if let (None, Some(code)) = (full, code) {
                match code.mini_debug_info() {
                    Ok(mini) => files.extend(mini.map(Arc::new)),
                    Err(error) => self.note_fault(code, &error),
                }
            }
            SymbolTable::new(files)
        })
    }

    /// The function at each offset, from the symbol tables, the PLT and the unwind table.
    pub fn functions(&self, offsets: &[u64], addresses: &[Option<u64>]) -> Vec<Place> {
        let code = self.found.with(|has| has.code).and_then(|elf| elf.parse().ok());
        let plt: Vec<_> = code
            .iter()
            .flat_map(plt::sections)
            .map(|section| section.address()..section.address().saturating_add(section.size()))
            .collect();
        let extents = std::cell::LazyCell::new(|| code.as_ref().and_then(FunctionExtents::new));
        let unwind_extent = |address| extents.as_ref()?.containing(address);
        let mut names: HashMap<u64, Arc<str>> = HashMap::default();
        let reason = self.reason();

        let mut function = |address: u64| -> Option<(Range<u64>, Option<Arc<str>>)> {
            if plt.iter().any(|section| section.contains(&address)) {
                let (extent, name) = self.stub(code.as_ref()?, address)?;
                return Some((extent, Some(name)));
            }
            let symbol = self.symbols().containing(address).filter(|symbol| {
                let is_passed = |extent: Range<u64>| extent.start > symbol.extent.start;
                symbol.has_size || !unwind_extent(address).is_some_and(is_passed)
            });
            let Some(symbol) = symbol else { return Some((unwind_extent(address)?, None)) };
            let name = names.entry(symbol.extent.start).or_insert_with(|| readable(symbol.name));
            Some((symbol.extent, Some(name.clone())))
        };
        let places = offsets.iter().zip(addresses).map(|(&offset, address)| {
            let place = address.and_then(|address| {
                let (extent, name) = function(address)?;
                Some(Place {
                    start: offset.wrapping_sub(address.wrapping_sub(extent.start)),
                    size: extent.end.saturating_sub(extent.start),
                    frames: name.map(|name| vec![SourceFrame::named(name)]).ok_or(reason),
                })
            });
            place.unwrap_or(Place::unnamed(offset, reason))
        });
        places.collect()
    }

    fn stub(&self, file: &object::File, address: u64) -> Option<(Range<u64>, Arc<str>)> {
        let stubs = self.stubs.get_or_init(|| plt::stubs(file));
        let stub = stubs[..stubs.partition_point(|stub| stub.extent.start <= address)].last()?;
        let target = match &stub.target {
            Target::Named(name) => Some(name.as_slice()),
            Target::ResolvedBy(resolver) => self.symbols().containing(*resolver).map(|f| f.name),
            Target::Binder => None,
        };
        let name = target.map_or("[plt]".into(), |name| format!("{}@plt", readable(name)));
        Some((stub.extent.clone(), name.into()))
    }

    /// Why an offset that gets no name has none.
    fn reason(&self) -> Unnamed {
        let any = |is: fn(&Outcome) -> bool| self.found.attempts.iter().any(|a| is(&a.outcome));
        if self.found.contents().symtab {
            Unnamed::NoSymbol
        } else if self.module.kind.is_kernel() {
            Unnamed::KernelHidden
        } else if any(|outcome| matches!(outcome, Outcome::Used(_))) {
            Unnamed::Stripped
        } else if any(|outcome| matches!(outcome, Outcome::OtherBuild(_))) {
            Unnamed::OtherBuild
        } else if any(|outcome| matches!(outcome, Outcome::Unreadable(_))) {
            Unnamed::Malformed
        } else if self.module.identity == Identity::Unknown && self.found.attempts.is_empty() {
            Unnamed::NoIdentity
        } else {
            Unnamed::NoFile
        }
    }
}
