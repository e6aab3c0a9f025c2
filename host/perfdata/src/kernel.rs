//! Where the kernel and its modules lay, and their names. A `perf.data` holds only the first.

use std::fs;
use std::thread::{self, JoinHandle};

use boardperf_records::{KernelLayout, KernelModule, Mmap};
use boardperf_symbols::{Kallsyms, Symbolizer};
use boardperf_wire::{Arch, Identity, Module, ModuleKind, Symbol};
use object::{Object, ObjectSymbol};

use crate::files::{in_perf_cache, module};

pub(crate) const NAME: &[u8] = b"[kernel.kallsyms]";

pub(crate) struct Kernel {
    pub layout: KernelLayout,
    arch: Arch,
    this_machine: bool,
    /// The user's.
    kallsyms: Option<Vec<u8>>,
    /// The list is as long as a whole small capture, so it is read beside the records.
    parsing: Option<JoinHandle<Kallsyms>>,
    parsed: Option<Kallsyms>,
}

impl Kernel {
    pub fn new(arch: Arch, this_machine: bool, kallsyms: Option<Vec<u8>>) -> Self {
        let layout =
            KernelLayout { text_start: 0, identity: Identity::Unknown, modules: Vec::new() };
        Self { layout, arch, this_machine, kallsyms, parsing: None, parsed: None }
    }

    /// Takes one of the mappings that perf writes for the kernel.
    pub fn map(&mut self, mapping: &Mmap, symbolizer: &Symbolizer) {
        // `[kernel.kallsyms]_text`, with that symbol's address in place of a file offset.
        if let Some(symbol) = mapping.path.strip_prefix(NAME) {
            if self.parsing.is_some() {
                return;
            }
            let kernel = module(ModuleKind::Kernel, mapping, NAME);
            self.layout.identity = kernel.identity.clone();
            let (mut text, this_machine) = (self.kallsyms.take(), self.this_machine);
            let find = || find_kallsyms(&kernel.identity, this_machine);
            let distance = match (self.arch, symbol) {
                (Arch::X86_64, b"_text") | (_, b"_stext") => Some(0),
                _ => distance_in_kallsyms(text.get_or_insert_with(find), symbol)
                    .or_else(|| distance_in_vmlinux(symbolizer, &kernel, symbol)),
            };
            self.parsing = Some(thread::spawn(move || {
                Kallsyms::parse(
                    text.unwrap_or_else(|| find_kallsyms(&kernel.identity, this_machine)),
                )
            }));
            if mapping.file_offset != 0 {
                self.layout.text_start = mapping.file_offset.wrapping_add(distance.unwrap_or(0));
            }
        } else if let Module { path, identity, .. } =
            module(ModuleKind::KernelModule, mapping, mapping.path)
            && let Some(name) = module_name(&path)
        {
            let (start, size) = (mapping.start, mapping.length);
            self.layout.modules.push(KernelModule { name, start, size, identity });
        }
    }

    /// Offsets count from `_stext`, so a list from another boot of the same kernel serves too.
    pub fn symbols(&mut self, module: &Module, offsets: Vec<u64>) -> Vec<Symbol> {
        if let Some(parsing) = self.parsing.take() {
            self.parsed = parsing.join().ok();
        }
        let Some(kallsyms) = &self.parsed else { return Vec::new() };
        let is_same_boot = kallsyms.stext() == Some(self.layout.text_start);
        let loaded = self.layout.modules.iter().find(|it| module.path == format!("[{}]", it.name));
        kallsyms.symbols(module, loaded.filter(|_| is_same_boot).map(|it| it.start), offsets)
    }
}

fn find_kallsyms(kernel: &Identity, this_machine: bool) -> Vec<u8> {
    let own = (this_machine && is_running(kernel)).then(|| "/proc/kallsyms".into());
    let mut paths = in_perf_cache(kernel, "kallsyms").into_iter().chain(own);
    paths.find_map(|path| fs::read(path).ok()).unwrap_or_default()
}

fn is_running(kernel: &Identity) -> bool {
    let Identity::BuildId(id) = kernel else { return true };
    fs::read("/sys/kernel/notes").is_ok_and(|notes| memchr::memmem::find(&notes, id).is_some())
}

/// From `symbol` to `_stext`.
fn distance_in_kallsyms(text: &[u8], symbol: &[u8]) -> Option<u64> {
    let address = |name: &[u8]| {
        let line = text
            .split(|&byte| byte == b'\n')
            .map(<[u8]>::trim_ascii_end)
            .find(|line| line.strip_suffix(name).is_some_and(|start| start.ends_with(b" ")))?;
        u64::from_str_radix(str::from_utf8(line).ok()?.split(' ').next()?, 16).ok()
    };
    Some(address(b"_stext")?.wrapping_sub(address(symbol)?))
}

fn distance_in_vmlinux(symbolizer: &Symbolizer, kernel: &Module, symbol: &[u8]) -> Option<u64> {
    symbolizer.files(kernel).iter().find_map(|elf| {
        let file = object::File::parse(elf.bytes()).ok()?;
        let address = |name| Some(file.symbol_by_name_bytes(name)?.address());
        Some(address(b"_stext")?.wrapping_sub(address(symbol)?))
    })
}

/// From `[snd_pcm]` or `/lib/modules/.../snd-pcm.ko.xz`.
fn module_name(path: &str) -> Option<String> {
    let bracketed = path.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
    let name = bracketed.or_else(|| Some(path.rsplit('/').next()?.split_once(".ko")?.0))?;
    Some(name.replace('-', "_"))
}
