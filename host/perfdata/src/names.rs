//! Gathers the sampled code that no file names, to state its symbols at the end.

use std::fs;

use boardperf_symbols::{PerfMap, Search, in_root};
use boardperf_wire::{Frame, Module, ModuleKind, Symbols};
use foldhash::HashMap;

use crate::kernel::Kernel;

#[derive(Default)]
pub(crate) struct Fileless {
    /// This epoch's modules, each with its place in `offsets` if it is the kernel's or a JIT's.
    places: Vec<Option<usize>>,
    by_module: HashMap<Module, usize>,
    offsets: Vec<Vec<u64>>,
}

impl Fileless {
    pub fn learn(&mut self, frame: &Frame) {
        match frame {
            Frame::Epoch => self.places.clear(),
            Frame::Module(module) => {
                let is_fileless =
                    module.kind.is_kernel() || matches!(module.kind, ModuleKind::Anonymous { .. });
                self.places.push(is_fileless.then(|| {
                    *self.by_module.entry(module.clone()).or_insert_with(|| {
                        self.offsets.push(Vec::new());
                        self.offsets.len() - 1
                    })
                }));
            }
            Frame::Samples(batch) => batch.new_locations().for_each(|location| {
                if let Some(&Some(place)) = self.places.get(location.module.0 as usize) {
                    self.offsets[place].push(location.offset);
                }
            }),
            _ => {}
        }
    }

    pub fn symbols(mut self, kernel: &mut Kernel, search: &Search) -> impl Iterator<Item = Frame> {
        self.by_module.into_iter().filter_map(move |(module, place)| {
            let offsets = std::mem::take(&mut self.offsets[place]);
            let symbols = match module.kind {
                ModuleKind::Anonymous { pid } => perf_map(search, pid)?.symbols(offsets),
                _ => kernel.symbols(&module, offsets),
            };
            (!symbols.is_empty()).then_some(Frame::Symbols(Symbols { module, symbols }))
        })
    }
}

fn perf_map(search: &Search, pid: u32) -> Option<PerfMap> {
    let mut paths = search.roots().filter_map(|root| in_root(root, format!("/tmp/perf-{pid}.map")));
    Some(PerfMap::parse(&fs::read(paths.find(|path| path.is_file())?).ok()?))
}
