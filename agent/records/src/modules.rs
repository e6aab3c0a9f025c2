//! The modules that are mapped somewhere, and their unwind tables.

use boardperf_unwind::{Library, Rule, RuleId, SharedFile, Sources, TablesId};
use boardperf_wire::{Identity, Module, ModuleId, ModuleKind, StackEnd};
use foldhash::{HashMap, HashSet};

use crate::address_space::{AddressSpace, Map};
use crate::batch::Batch;
use crate::record::{FileKey, Mmap};

/// How the recorder reaches the files that processes map.
pub trait Files {
    /// Called as each executable mapping of a followed process arrives. `path` is the mapping's,
    /// less any ` (deleted)`. Gives nothing unless the file is the very one that was mapped.
    ///
    /// The recorder holds a file for as long as it is mapped, and a few hundred that no longer are.
    fn open(&mut self, mapping: &Mmap, path: &[u8]) -> Option<OpenFile>;

    /// The image of this `[vdso]` mapping. That of a 32-bit process ends at or below 4 GiB.
    fn vdso(&mut self, mapping: &Mmap) -> Option<OpenFile>;
}

#[derive(Clone)]
pub struct OpenFile {
    pub file: SharedFile,
    pub identity: Identity,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct KernelLayout {
    /// The address of `_stext`; 0 where the kernel hides it.
    pub text_start: u64,
    pub identity: Identity,
    pub modules: Vec<KernelModule>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct KernelModule {
    /// Without brackets.
    pub name: String,
    pub start: u64,
    pub size: u64,
    pub identity: Identity,
}

/// A module's place in [`Modules`], which outlasts epochs.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Slot(u32);

struct Entry {
    module: Module,
    tables: Option<TablesId>,
    /// Its number in this epoch, once it was stated.
    stated: Option<ModuleId>,
}

pub(crate) struct Modules {
    entries: Vec<Option<Entry>>,
    free: Vec<Slot>,
    slots: HashMap<Module, Slot>,
    tables: HashMap<Identity, TablesId>,
    sweep_at: usize,
    pub library: Library,
    /// Covers every address: what is in no kernel module counts from `_stext`.
    pub kernel: AddressSpace<Slot>,
    pub unmapped: Slot,
}

/// How many modules that nothing maps are kept, for the next process that does.
const SPARE_MODULES: usize = 256;

impl Modules {
    pub fn new(kernel: &KernelLayout, budget_bytes: usize) -> Self {
        let mut modules = Self {
            entries: Vec::new(),
            free: Vec::new(),
            slots: HashMap::default(),
            tables: HashMap::default(),
            sweep_at: SPARE_MODULES,
            library: Library::new(budget_bytes),
            kernel: AddressSpace::default(),
            unmapped: Slot::default(),
        };
        modules.unmapped = modules.slot(ModuleKind::Unmapped, "[unknown]", Identity::Unknown);
        modules.set_kernel(kernel);
        modules
    }

    pub fn set_kernel(&mut self, layout: &KernelLayout) {
        let module = self.slot(ModuleKind::Kernel, "[kernel.kallsyms]", layout.identity.clone());
        self.kernel = AddressSpace::default();
        let offset = layout.text_start.wrapping_neg();
        self.kernel.insert(Map { start: 0, end: u64::MAX, offset, module });
        // Newer kernels place a module's data apart from its code, yet state one size for both.
        // In order of address, each module takes back what the one before claims too much.
        let mut loaded: Vec<_> = layout.modules.iter().filter(|it| it.start != 0).collect();
        loaded.sort_unstable_by_key(|it| it.start);
        for KernelModule { name, start, size, identity } in loaded {
            let module =
                self.slot(ModuleKind::KernelModule, &format!("[{name}]"), identity.clone());
            let end = start.saturating_add(*size);
            self.kernel.insert(Map { start: *start, end, offset: 0, module });
        }
    }

    /// Opens what `mmap` maps.
    pub fn map(&mut self, mmap: &Mmap, files: &mut impl Files) -> Map<Slot> {
        let path = mmap.path.strip_suffix(b" (deleted)").unwrap_or(mmap.path);
        let (kind, opened) = match path {
            b"[vdso]" => (ModuleKind::Vdso, files.vdso(mmap)),
            _ if names_a_file(path) => match files.open(mmap, path) {
                None if path.starts_with(b"/memfd:") => {
                    (ModuleKind::Anonymous { pid: mmap.task.pid }, None)
                }
                opened => (ModuleKind::File, opened),
            },
            _ => (ModuleKind::Anonymous { pid: mmap.task.pid }, None),
        };
        let identity = match (&opened, mmap.key) {
            (Some(opened), _) => opened.identity.clone(),
            (None, FileKey::BuildId(id)) if !id.is_empty() => Identity::BuildId(id.to_vec()),
            (None, _) => Identity::Unknown,
        };
        let name = match kind {
            ModuleKind::Anonymous { pid }
                if !path.starts_with(b"[") || path.starts_with(b"[anon") =>
            {
                format!("[JIT] tid {pid}").into()
            }
            // Whatever has the path now is another file.
            _ if identity == Identity::Unknown => String::from_utf8_lossy(mmap.path),
            _ => String::from_utf8_lossy(path),
        };
        let module = self.slot(kind, &name, identity);
        if let Some(opened) = opened {
            self.attach(module, opened);
        }
        let offset = match kind {
            ModuleKind::File => mmap.file_offset,
            ModuleKind::Vdso => 0,
            _ => mmap.start,
        };
        Map { start: mmap.start, end: mmap.start.saturating_add(mmap.length), offset, module }
    }

    fn attach(&mut self, slot: Slot, OpenFile { file, identity }: OpenFile) {
        let entry = self.entry(slot);
        let is_last_resort = entry.module.kind == ModuleKind::Vdso;
        let tables = match self.tables.get(&identity) {
            Some(&tables) => {
                self.library.replace_file(tables, file);
                tables
            }
            None if identity == Identity::Unknown => return,
            None => {
                let tables = self.library.add(Sources { is_last_resort, ..Sources::of(file) });
                self.tables.insert(identity, tables);
                tables
            }
        };
        self.entry(slot).tables = Some(tables);
    }

    fn slot(&mut self, kind: ModuleKind, path: &str, identity: Identity) -> Slot {
        let module = Module { kind, path: path.to_owned(), identity };
        *self.slots.entry(module).or_insert_with_key(|module| {
            let slot = self.free.pop().unwrap_or_else(|| {
                self.entries.push(None);
                Slot(self.entries.len() as u32 - 1)
            });
            let entry = Entry { module: module.clone(), tables: None, stated: None };
            self.entries[slot.0 as usize] = Some(entry);
            slot
        })
    }

    /// Its number in this epoch. The first use states it.
    pub fn id(&mut self, slot: Slot, batch: &mut Batch) -> ModuleId {
        let entry = self.entry(slot);
        *entry.stated.get_or_insert_with(|| batch.state_module(entry.module.clone()))
    }

    fn entry(&mut self, slot: Slot) -> &mut Entry {
        self.entries[slot.0 as usize].as_mut().expect("a sweep keeps the modules that are mapped")
    }

    /// What the board cannot unwind is left to the host, if that can tell which file it is.
    pub fn rule(&mut self, slot: Slot, offset: u64) -> RuleId {
        let Entry { module, tables, .. } = self.entry(slot);
        let is_file = module.kind == ModuleKind::File;
        let reason = match *tables {
            Some(tables) => {
                let rule = self.library.rule(tables, offset);
                if !is_file || !matches!(self.library[rule], Rule::Missing(_)) {
                    return rule;
                }
                StackEnd::Continued
            }
            None if !is_file => StackEnd::NoTables,
            None if module.identity == Identity::Unknown => StackEnd::FileGone,
            None => StackEnd::Continued,
        };
        self.library.intern(Rule::Missing(reason))
    }

    /// See [`Library::trapped_float`].
    pub fn trapped_float(&mut self, slot: Slot, offset: u64) -> Option<u64> {
        let tables = self.entry(slot).tables?;
        self.library.trapped_float(tables, offset)
    }

    pub fn forget_numbers(&mut self) {
        self.entries.iter_mut().flatten().for_each(|entry| entry.stated = None);
    }

    pub fn needs_sweep(&self) -> bool {
        self.slots.len() >= self.sweep_at
    }

    /// Lets go of the modules, and so the files, that none of these processes maps.
    pub fn sweep<'a>(&mut self, spaces: impl Iterator<Item = &'a AddressSpace<Slot>>) {
        let mut is_used = vec![false; self.entries.len()];
        let mut mark = |slot: Slot| is_used[slot.0 as usize] = true;
        mark(self.unmapped);
        self.kernel.maps().iter().for_each(|map| mark(map.module));
        spaces.flat_map(AddressSpace::maps).for_each(|map| mark(map.module));
        self.slots.retain(|_, slot| {
            if !is_used[slot.0 as usize] {
                self.entries[slot.0 as usize] = None;
                self.free.push(*slot);
            }
            is_used[slot.0 as usize]
        });
        let used: HashSet<_> = self.entries.iter().flatten().filter_map(|it| it.tables).collect();
        self.tables.retain(|_, tables| used.contains(tables));
        self.library.retain(|tables| used.contains(&tables));
        self.sweep_at = self.slots.len() + SPARE_MODULES;
    }
}

fn names_a_file(path: &[u8]) -> bool {
    let anonymous: [&[u8]; 4] = [b"//", b"/dev/zero", b"/anon_hugepage", b"/SYSV"];
    path.starts_with(b"/") && !anonymous.iter().any(|prefix| path.starts_with(prefix))
}
