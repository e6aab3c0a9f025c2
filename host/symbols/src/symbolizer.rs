//! The way in: what a capture says about its modules, joined with the files found for them.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use boardperf_wire::{Frame, Identity, Listing, Module, ModuleKind, Places, Problem, Symbol};
use foldhash::HashMap;
use parking_lot::{Mutex, MutexGuard};
use rayon::prelude::*;

use crate::binary::Binary;
use crate::demangle::demangled;
use crate::search::Finder;
use crate::{Code, Detail, Elf, ModuleReport, Place, Search, SourceFrame, Unnamed, report, stored};

/// What reports call a file that travels inside the capture.
const IMAGE_PATH: &str = "(in the capture)";

pub struct Symbolizer {
    finder: Finder,
    images: HashMap<Identity, Arc<Elf>>,
    /// The symbols that the capture states, by offset.
    stated: HashMap<Module, BTreeMap<u64, Stated>>,
    archived: HashMap<Module, HashMap<u64, Place>>,
    listings: Vec<Listing>,
    binaries: Mutex<HashMap<Module, Arc<OnceLock<Arc<Binary>>>>>,
}

struct Stated {
    size: u64,
    name: Arc<str>,
}

impl Symbolizer {
    pub fn new(search: Search) -> Self {
        let (images, stated, archived, listings, binaries) = Default::default();
        Self { finder: Finder::new(search), images, stated, archived, listings, binaries }
    }

    pub fn search(&self) -> &Search {
        &self.finder.search
    }

    /// Keeps what bears on names from any frame of a capture.
    pub fn learn(&mut self, frame: &Frame) {
        match frame {
            Frame::Origin(origin) => self.finder.search.this_machine = origin.target.is_none(),
            Frame::Board(board) => self.finder.kernel_release.clone_from(&board.kernel_release),
            Frame::Symbols(stated) => {
                let symbols = self.stated.entry(stated.module.clone()).or_default();
                for Symbol { offset, size, name } in &stated.symbols {
                    let name = demangled(name).as_deref().unwrap_or(name).into();
                    symbols.insert(*offset, Stated { size: *size, name });
                }
            }
            Frame::Image(image) => {
                if let Ok(elf) = Elf::new(IMAGE_PATH.into(), image.bytes.clone()) {
                    self.images.insert(image.identity.clone(), Arc::new(elf));
                    self.binaries().retain(|module, _| module.identity != image.identity);
                }
            }
            Frame::Places(places) => {
                self.archived
                    .entry(places.module.clone())
                    .or_default()
                    .extend(stored::unpack(places));
            }
            Frame::Listing(listing) => self.listings.push(listing.clone()),
            _ => {}
        }
    }

    /// One place for each offset, in their order. Large batches are much cheaper than many small.
    pub fn resolve(&self, module: &Module, offsets: &[u64], detail: Detail) -> Vec<Place> {
        if offsets.is_empty() {
            return Vec::new();
        }
        let Some(archived) = self.archived.get(module) else {
            return self.resolve_afresh(module, offsets, detail);
        };
        let archived =
            offsets.iter().map(|offset| Some(archived.get(offset)?.clone().limited_to(detail)));
        let search = self.search();
        if search.sysroots.is_empty()
            && search.debug_dirs.is_empty()
            && let Some(places) = archived.clone().collect()
        {
            return places;
        }
        let both = archived.zip(self.resolve_afresh(module, offsets, detail));
        both.map(|(archived, fresh)| match archived {
            Some(archived) => archived.or_richer(fresh),
            None => fresh,
        })
        .collect()
    }

    fn resolve_afresh(&self, module: &Module, offsets: &[u64], detail: Detail) -> Vec<Place> {
        let stated: Vec<_> = offsets.iter().map(|&offset| self.stated(module, offset)).collect();
        let reason = match module.kind {
            ModuleKind::Anonymous { .. } => Unnamed::NoPerfMap,
            ModuleKind::Unmapped => Unnamed::Unmapped,
            _ if detail == Detail::Names && !stated.contains(&None) => Unnamed::NoSymbol,
            _ => return self.resolve_in_files(module, offsets, stated, detail),
        };
        let places = stated.into_iter().zip(offsets);
        places.map(|(place, &offset)| place.unwrap_or(Place::unnamed(offset, reason))).collect()
    }

    fn resolve_in_files(
        &self,
        module: &Module,
        offsets: &[u64],
        stated: Vec<Option<Place>>,
        detail: Detail,
    ) -> Vec<Place> {
        let binary = self.binary(module);
        let addresses = binary.addresses(offsets, &stated);
        let (functions, chains) = rayon::join(
            || binary.functions(offsets, &addresses),
            || binary.chains(&addresses, detail, &self.finder),
        );
        let places =
            stated.into_iter().zip(functions).map(|(stated, found)| stated.unwrap_or(found));
        places.zip(chains).map(|(place, chain)| place.with_chain(chain)).collect()
    }

    /// The code from offset `start` on, where the workstation has the module's file.
    pub fn code(&self, module: &Module, start: u64, size: u64) -> Option<Code> {
        let binary = self.binary(module);
        Code::read(&binary, binary.addresses(&[start], &[self.stated(module, start)])[0]?, size)
    }

    /// [`Self::resolve`] for several modules at once, on all cores.
    pub fn resolve_all(&self, batches: &[(&Module, &[u64])], detail: Detail) -> Vec<Vec<Place>> {
        let batches = batches.par_iter().with_max_len(1);
        batches.map(|(module, offsets)| self.resolve(module, offsets, detail)).collect()
    }

    /// All that is known of these offsets, in pieces small enough for the frames of an archive.
    pub fn pack(&self, batches: &[(&Module, &[u64])]) -> Vec<Places> {
        const PIECE: usize = 256;
        let mut packed = Vec::new();
        for ((module, offsets), places) in
            batches.iter().zip(self.resolve_all(batches, Detail::Lines))
        {
            let pieces = offsets.chunks(PIECE).zip(places.chunks(PIECE));
            packed.extend(pieces.map(|(offsets, places)| stored::pack(module, offsets, places)));
        }
        packed
    }

    /// The listing that an archive holds of the function at this offset.
    pub fn listing(&self, module: &Module, offset: u64) -> Option<&Listing> {
        self.listings.iter().find(|listing| {
            let ends = listing.instructions.first().zip(listing.instructions.last());
            listing.module == *module
                && ends.is_some_and(|(first, last)| (first.offset..=last.offset).contains(&offset))
        })
    }

    /// The module's file with DWARF, unless that came from a board, a server or the capture.
    pub fn own_debug_file(&self, module: &Module) -> Option<PathBuf> {
        let path = self.binary(module).found.with(|has| has.dwarf)?.path().to_owned();
        let is_fetched = self.search().cache.as_ref().is_some_and(|cache| cache.is_fetched(&path));
        (!is_fetched && path.as_os_str() != IMAGE_PATH).then_some(path)
    }

    /// The files that were passed over or found faulty in all lookups so far.
    pub fn warnings(&self) -> Vec<Problem> {
        let binaries: Vec<_> =
            self.binaries().values().filter_map(|slot| slot.get().cloned()).collect();
        let reports = binaries.iter().map(|binary| (&binary.module, binary.report()));
        report::warnings(reports, self.search().cache.as_ref())
    }

    /// Where each function with this linkage name starts in the module's file.
    pub fn function_offsets(&self, module: &Module, name: &str) -> Vec<u64> {
        self.binary(module).function_offsets(name)
    }

    pub fn report(&self, module: &Module) -> ModuleReport {
        self.binary(module).report()
    }

    /// The module's files, each checked to be the right build. Any may hold unwind tables.
    pub fn files(&self, module: &Module) -> Vec<Arc<Elf>> {
        self.binary(module).found.files.clone()
    }

    /// The module's code with its `.debug_frame`, where the workstation has the code.
    pub fn unwind_tables(&self, module: &Module) -> Option<boardperf_unwind::Sources> {
        self.binary(module).unwind_tables()
    }

    /// Whether the workstation has the module's code, so that the board need not send it.
    pub fn has_file(&self, module: &Module) -> bool {
        self.finder.find(module, None).contents().code
    }

    /// Searches afresh for the module's files next time, as after the cache has gained one.
    pub fn forget(&self, module: &Module) {
        self.binaries().remove(module);
    }

    fn stated(&self, module: &Module, offset: u64) -> Option<Place> {
        // A JIT's functions may overlap, so the nearest start need not be the one that covers.
        let mut before = self.stated.get(module)?.range(..=offset).rev().take(64);
        let (&start, symbol) = before.find(|(start, symbol)| offset - **start < symbol.size)?;
        let frames = Ok(vec![SourceFrame::named(symbol.name.clone())]);
        Some(Place { start, size: symbol.size, frames })
    }

    fn binary(&self, module: &Module) -> Arc<Binary> {
        let slot = self.binaries().entry(module.clone()).or_default().clone();
        let binary = slot.get_or_init(|| {
            let is_image = module.kind == ModuleKind::Vdso || module.identity != Identity::Unknown;
            let image = self.images.get(&module.identity).filter(|_| is_image).cloned();
            let mut found = self.finder.find(module, image);
            self.finder.download(&mut found);
            Arc::new(Binary::new(module.clone(), found))
        });
        binary.clone()
    }

    fn binaries(&self) -> MutexGuard<'_, HashMap<Module, Arc<OnceLock<Arc<Binary>>>>> {
        self.binaries.lock()
    }
}
