//! The programs and libraries in use, which a sysroot ought to have.

use std::collections::HashSet;

use boardperf_wire::{Module, ModuleKind};

use crate::sampling::files::Positioned;
use crate::{fetch, procfs};

/// The oldest processes come first, and with them the image's own files.
const MAX_MODULES: usize = 40;

pub fn modules() -> Vec<Module> {
    let (mut seen, mut modules) = (HashSet::new(), Vec::new());
    let agent = std::env::current_exe().unwrap_or_default();
    for pid in procfs::processes() {
        let maps = procfs::text(format!("/proc/{pid}/maps")).unwrap_or_default();
        let code =
            maps.lines().filter(|line| line.split(' ').nth(1).is_some_and(|it| it.contains('x')));
        for path in code.filter_map(|line| Some(&line[line.find('/')?..])) {
            if agent == std::path::Path::new(path) || !seen.insert(path.to_owned()) {
                continue;
            }
            let Ok(file) = fetch::open_regular(format!("/proc/{pid}/root{path}"), 0) else {
                continue;
            };
            if let Ok(found) = boardperf_unwind::identify(&Positioned(file.into())) {
                modules.push(Module {
                    kind: ModuleKind::File,
                    path: path.into(),
                    identity: found.identity,
                });
            }
            if modules.len() == MAX_MODULES {
                return modules;
            }
        }
    }
    modules
}
