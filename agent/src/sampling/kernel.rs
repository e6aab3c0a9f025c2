//! Where the kernel and its modules lie in memory.

use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{BufRead, BufReader};

use boardperf_records::{KernelLayout, KernelModule};
use boardperf_wire::{Identity, KallsymsKey, Problem};

use crate::procfs;

/// `_stext` is among the first symbols; only x86's per-CPU variables come before it. The whole
/// list takes a board a second to print.
const STEXT_SEARCH_LINES: usize = 5000;

/// For a user who may not sample the kernel.
pub const UNSEEN: KernelLayout =
    KernelLayout { text_start: 0, identity: Identity::Unknown, modules: Vec::new() };

pub fn layout() -> KernelLayout {
    let mut modules = loaded_modules();
    for module in &mut modules {
        module.identity =
            identity(&format!("/sys/module/{}/notes/.note.gnu.build-id", module.name));
    }
    KernelLayout {
        text_start: stext().unwrap_or(0),
        identity: identity("/sys/kernel/notes"),
        modules,
    }
}

pub fn modules_changed(layout: &KernelLayout) -> bool {
    fn place(module: &KernelModule) -> (&str, u64) {
        (&module.name, module.start)
    }
    !loaded_modules().iter().map(place).eq(layout.modules.iter().map(place))
}

pub fn kallsyms_key(layout: &KernelLayout, boot_id: &str) -> KallsymsKey {
    let mut hasher = DefaultHasher::new();
    (layout.text_start, &layout.identity).hash(&mut hasher);
    layout.modules.iter().for_each(|it| (&it.name, it.start, &it.identity).hash(&mut hasher));
    let bases = layout.modules.iter().map(|module| (format!("[{}]", module.name), module.start));
    KallsymsKey {
        fingerprint: (layout.text_start != 0)
            .then(|| format!("{boot_id}-{:016x}", hasher.finish())),
        module_bases: bases.collect(),
    }
}

/// For a layout whose start is unknown.
pub fn why_unnamed() -> Problem {
    let problem = Problem::new("kernel frames will have no names");
    if fs::metadata("/proc/kallsyms").is_err() {
        return problem.help("build the kernel with CONFIG_KALLSYMS=y");
    }
    let level = procfs::kernel_setting("kptr_restrict").unwrap_or(0);
    problem
        .note(format!("/proc/kallsyms hides its addresses; kernel.kptr_restrict is {level}"))
        .help("run as root, with sysctl kernel.kptr_restrict=1 or less")
}

fn stext() -> Option<u64> {
    let lines = BufReader::new(File::open("/proc/kallsyms").ok()?).lines().map_while(Result::ok);
    let line = lines.take(STEXT_SEARCH_LINES).find(|line| line.ends_with(" _stext"))?;
    u64::from_str_radix(line.split(' ').next()?, 16).ok()
}

fn identity(notes: &str) -> Identity {
    let id = fs::read(notes).ok().and_then(|notes| boardperf_unwind::build_id_in_notes(&notes));
    id.map_or(Identity::Unknown, Identity::BuildId)
}

fn loaded_modules() -> Vec<KernelModule> {
    procfs::text("/proc/modules").unwrap_or_default().lines().filter_map(parse_module).collect()
}

/// `virtio_net 98304 0 - Live 0xffff80007a0e0000 (E)`
fn parse_module(line: &str) -> Option<KernelModule> {
    let [name, size, _, _, _, start, ..] = line.split(' ').collect::<Vec<_>>()[..] else {
        return None;
    };
    let start =
        u64::from_str_radix(start.strip_prefix("0x")?, 16).ok().filter(|&start| start != 0)?;
    Some(KernelModule {
        name: name.into(),
        start,
        size: size.parse().ok()?,
        identity: Identity::Unknown,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_module_whose_address_is_hidden_is_left_out() {
        let module = parse_module("galcore 4096 2 a,b, Live 0xffff800001000000 (O)").unwrap();
        assert_eq!(
            (&*module.name, module.size, module.start),
            ("galcore", 4096, 0xffff_8000_0100_0000)
        );
        assert_eq!(parse_module("galcore 4096 0 - Live 0x0000000000000000"), None);
    }
}
