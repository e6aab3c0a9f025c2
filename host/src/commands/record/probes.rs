//! `--probe`: from a function's name to the place that the board must probe.

use anyhow::Result;
use boardperf_symbols::{Elf, Search, Symbolizer, in_root};
use boardperf_wire::{Module, ModuleKind, Probe, ProbePlace, Problem};

/// Takes `FUNCTION` or `PATH:FUNCTION`.
pub fn locate(text: &str, search: &Search) -> Result<Probe> {
    let Some((path, function)) = text.split_once(':') else {
        return Ok(Probe { function: text.into(), place: ProbePlace::Kernel });
    };
    let path = match search.this_machine {
        true => std::path::absolute(path)?.to_string_lossy().into_owned(),
        false => path.to_owned(),
    };
    let copy = search.roots().find_map(|root| in_root(root, &path).filter(|copy| copy.is_file()));
    let copy = copy.ok_or_else(|| {
        Problem::new(format!("cannot probe {function}: found no copy of {path}"))
            .help("give its whole path on the board, and a --sysroot that holds it")
    })?;
    let identity = Elf::open(&copy)?.identity();
    let module = Module { kind: ModuleKind::File, path: path.clone(), identity: identity.clone() };
    match Symbolizer::new(search.clone()).function_offsets(&module, function)[..] {
        [offset] => Ok(Probe {
            function: function.into(),
            place: ProbePlace::File { path, offset, identity },
        }),
        [] => Err(Problem::new(format!("{} has no function {function}", copy.display()))
            .note("it may be inlined, or the file stripped and its debug file not in the sysroot")
            .help("write the name as `nm` prints it, which for C++ and Rust is mangled"))?,
        _ => Err(Problem::new(format!("{} has several functions {function}", copy.display()))
            .help("probe a function that calls the one you mean"))?,
    }
}
