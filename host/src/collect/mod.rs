//! Gathers, while a job runs, what the host needs to name its samples.
//!
//! Sampled modules that the workstation lacks are fetched into the cache. Kernel and JIT names go
//! into the stream itself, as only the board has them. All this happens as frames arrive, so a
//! board that crashes still leaves a capture with names.

mod fetcher;
mod kernel;

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::Path;

use anyhow::Result;
use boardperf_symbols::{Cache, PerfMap, Search, Symbolizer};
use boardperf_wire::{Frame, Identity, Message, Module, ModuleKind, Problem, Resource, Symbols};

use crate::link::{Session, Transport};
use fetcher::Fetcher;
use kernel::KernelNames;

pub struct Collector {
    cache: Cache,
    symbolizer: Symbolizer,
    fetcher: Fetcher,
    kernel: KernelNames,
    /// Those of the current epoch.
    modules: Vec<Module>,
    /// The path of each file that was looked for.
    files: HashMap<Identity, String>,
    /// Files that the workstation has turned out not to have.
    lacking: Vec<Module>,
    generated_code: HashMap<u32, Generated>,
    cache_failed: bool,
    /// For the caller to add to the stream.
    frames: Vec<Frame>,
}

struct Generated {
    module: Module,
    addresses: BTreeSet<u64>,
    named: HashSet<(u64, String)>,
}

impl Collector {
    /// `program` is a local file that is about to run on the board.
    pub fn new(search: Search, program: Option<&Path>) -> Result<Self> {
        let cache = Cache::open()?;
        if let Some(program) = program {
            // A script has no names to keep, and a missing file is the upload's to report.
            let _ = cache.store_local(program);
        }
        Ok(Self {
            cache,
            symbolizer: Symbolizer::new(search),
            fetcher: Fetcher::default(),
            kernel: KernelNames::default(),
            modules: Vec::new(),
            files: HashMap::new(),
            lacking: Vec::new(),
            generated_code: HashMap::new(),
            cache_failed: false,
            frames: Vec::new(),
        })
    }

    /// Takes every frame from the agent.
    pub fn observe(&mut self, frame: &Frame) {
        match frame {
            Frame::Epoch => self.modules.clear(),
            Frame::Module(module) => {
                self.want(module);
                self.modules.push(module.clone());
            }
            Frame::Samples(batch) => {
                for location in batch.new_locations() {
                    let Some(module) = self.modules.get(location.module.0 as usize) else {
                        continue;
                    };
                    if let ModuleKind::Anonymous { pid } = module.kind {
                        self.generated_code
                            .entry(pid)
                            .and_modify(|code| _ = code.addresses.insert(location.offset));
                    } else if module.kind.is_kernel() {
                        self.kernel.need(module, location.offset);
                    }
                }
            }
            // A JIT compiler goes on writing its map, so it is read again at the end.
            Frame::Ended(_) => self
                .generated_code
                .keys()
                .for_each(|&pid| self.fetcher.queue(Resource::PerfMap { pid })),
            _ => {}
        }
    }

    /// Takes the agent's other messages. Gives the module whose file has just arrived, if any.
    pub fn receive(&mut self, message: Message) -> Option<Identity> {
        let fetched = match message {
            Message::Kallsyms(key) => {
                self.kernel.set_key(key);
                None
            }
            Message::Fetched(chunk) => self.fetcher.receive(chunk),
            _ => None,
        };
        match fetched? {
            (Resource::Module(identity), bytes) => return self.store(identity, bytes),
            (Resource::Kallsyms, text) => {
                self.frames.extend(self.kernel.fetched(text, &self.cache).map(Frame::Note))
            }
            (Resource::PerfMap { pid }, Ok(text)) => {
                self.name_generated(pid, &PerfMap::parse(&text))
            }
            (Resource::PerfMap { .. }, Err(_)) => {}
        }
        None
    }

    /// Call after each event. Gives the frames to add to the stream. While `measuring`, files come
    /// slowly, so as not to disturb what is measured.
    pub fn advance(&mut self, session: &Session, measuring: bool) -> Vec<Frame> {
        for Module { path, identity, .. } in self.lacking.drain(..) {
            let copied = match session.transport {
                // A file is quicker copied than fetched, unless it was replaced or is a container's.
                Transport::Local { .. } => {
                    self.cache.store_local(Path::new(&path)).is_ok_and(|found| found == identity)
                }
                // Sending itself back would make the agent stand out in its own samples.
                _ => session
                    .agent_at(&path)
                    .is_some_and(|bytes| self.cache.store(&identity, bytes).is_ok()),
            };
            if !copied {
                self.fetcher.queue(Resource::Module(identity));
            }
        }
        if self.kernel.must_fetch(&self.cache) {
            self.fetcher.queue_first(Resource::Kallsyms);
        }
        self.fetcher.advance(session, measuring);
        self.kernel.name_pending(&mut self.frames);
        std::mem::take(&mut self.frames)
    }

    /// What is being fetched, and how much of it has come; `None` once nothing is left.
    pub fn outstanding(&self) -> Option<(&str, u64)> {
        let (resource, bytes) = self.fetcher.outstanding()?;
        let name = match resource {
            Resource::Module(identity) => self.files.get(identity).map_or("", String::as_str),
            Resource::Kallsyms => "/proc/kallsyms",
            Resource::PerfMap { .. } => "a JIT compiler's map",
        };
        Some((name, bytes))
    }

    fn want(&mut self, module: &Module) {
        match module.kind {
            ModuleKind::File if module.identity != Identity::Unknown => {
                let new = self.files.insert(module.identity.clone(), module.path.clone()).is_none();
                if new && !self.symbolizer.has_file(module) {
                    self.lacking.push(module.clone());
                }
            }
            ModuleKind::Anonymous { pid } => {
                self.generated_code.entry(pid).or_insert_with(|| {
                    self.fetcher.queue(Resource::PerfMap { pid });
                    Generated {
                        module: module.clone(),
                        addresses: BTreeSet::new(),
                        named: HashSet::new(),
                    }
                });
            }
            _ => {}
        }
    }

    /// A file that cannot be had costs only its own names, which the report explains.
    fn store(&mut self, identity: Identity, bytes: Result<Vec<u8>, Problem>) -> Option<Identity> {
        let Err(error) = self.cache.store(&identity, &bytes.ok()?) else { return Some(identity) };
        if !std::mem::replace(&mut self.cache_failed, true) {
            let path = self.files.get(&identity)?;
            let note = Problem::new(format!("cannot keep a copy of {path}: {error:#}"));
            self.frames.push(Frame::Note(note.help(
                "give the report a --sysroot, or set BOARDPERF_CACHE_DIR to a folder with room",
            )));
        }
        None
    }

    fn name_generated(&mut self, pid: u32, map: &PerfMap) {
        let Some(code) = self.generated_code.get_mut(&pid) else { return };
        let mut symbols = map.symbols(code.addresses.iter().copied());
        symbols.retain(|symbol| code.named.insert((symbol.offset, symbol.name.clone())));
        for some in symbols.chunks(1024) {
            self.frames.push(Frame::Symbols(Symbols {
                module: code.module.clone(),
                symbols: some.to_vec(),
            }));
        }
    }
}
