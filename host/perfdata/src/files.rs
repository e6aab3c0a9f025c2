//! Finds on the workstation what the agent would have opened on the board.

use std::fs;
use std::path::PathBuf;
use std::sync::Arc;

use boardperf_records::{FileKey, Files, Mmap, OpenFile};
use boardperf_symbols::{Search, Symbolizer};
use boardperf_unwind::identify;
use boardperf_wire::{Frame, Identity, Image, Module, ModuleKind};
use foldhash::HashMap;

pub(crate) struct LocalFiles {
    pub symbolizer: Symbolizer,
    opened: HashMap<Module, Option<OpenFile>>,
    /// The vDSOs that were found, until the caller takes them.
    pub images: Vec<Frame>,
}

impl LocalFiles {
    pub fn new(search: &Search) -> Self {
        // Most mapped files are never sampled. Those that are get asked for later, by name.
        let search = Search { debuginfod_urls: Vec::new(), ..search.clone() };
        Self { symbolizer: Symbolizer::new(search), opened: HashMap::default(), images: Vec::new() }
    }
}

impl Files for LocalFiles {
    fn open(&mut self, mapping: &Mmap, path: &[u8]) -> Option<OpenFile> {
        let module = module(ModuleKind::File, mapping, path);
        // Without a build ID, nothing shows whether the file at the path is the deleted one.
        if module.identity == Identity::Unknown && path != mapping.path {
            return None;
        }
        let opened = self.opened.entry(module).or_insert_with_key(|module| {
            let file = self.symbolizer.files(module).into_iter().find(|it| it.contents().code)?;
            Some(OpenFile { identity: identify(&*file).ok()?.identity, file })
        });
        opened.clone()
    }

    fn vdso(&mut self, mapping: &Mmap) -> Option<OpenFile> {
        let module = module(ModuleKind::Vdso, mapping, mapping.path);
        let is_like_ours = self.symbolizer.search().this_machine && mapping.start >> 32 != 0;
        let opened = self.opened.entry(module).or_insert_with_key(|module| {
            let cached = in_perf_cache(&module.identity, "vdso").and_then(|it| fs::read(it).ok());
            let bytes = cached.or_else(|| is_like_ours.then(own_vdso)?)?;
            let identity = identify(&bytes).ok()?.identity;
            if ![&identity, &Identity::Unknown].contains(&&module.identity) {
                return None;
            }
            let image = Image { identity: identity.clone(), bytes: bytes.clone() };
            self.images.push(Frame::Image(image));
            Some(OpenFile { file: Arc::new(bytes), identity })
        });
        opened.clone()
    }
}

pub(crate) fn module(kind: ModuleKind, mapping: &Mmap, path: &[u8]) -> Module {
    let identity = match mapping.key {
        FileKey::BuildId(id) if !id.is_empty() => Identity::BuildId(id.to_vec()),
        _ => Identity::Unknown,
    };
    Module { kind, path: String::from_utf8_lossy(path).into_owned(), identity }
}

/// Where perf keeps, and `perf archive` unpacks, what has no file of its own.
pub(crate) fn in_perf_cache(identity: &Identity, name: &str) -> Option<PathBuf> {
    let hex = identity.hex()?;
    let (folder, rest) = hex.split_at_checked(2)?;
    Some(std::env::home_dir()?.join(".debug/.build-id").join(folder).join(rest).join(name))
}

fn own_vdso() -> Option<Vec<u8>> {
    use std::io::{Read, Seek, SeekFrom};

    let maps = fs::read("/proc/self/maps").ok()?;
    let vdso = boardperf_records::executable_maps(0, &maps).find(|map| map.path == b"[vdso]")?;
    let (mut memory, mut bytes) = (fs::File::open("/proc/self/mem").ok()?, Vec::new());
    memory.seek(SeekFrom::Start(vdso.start)).ok()?;
    memory.take(vdso.length).read_to_end(&mut bytes).ok()?;
    Some(bytes)
}
