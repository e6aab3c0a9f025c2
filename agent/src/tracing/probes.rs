//! Dynamic probes, made through the `kprobe` and `uprobe` PMUs and not through tracefs. Such a
//! probe lives only as long as its event's descriptor, so nothing can be left installed.

use std::ffi::CString;
use std::fs::File;

use boardperf_tables::{Event, EventGroup, EventKind};
use boardperf_wire::{Arch, Identity, Probe, ProbePlace, Problem};

use crate::access;
use crate::instrument::Context;
use crate::sampling::files::Positioned;
use crate::sys::{self, Subject};

/// The events of a probe's entry and of its return.
pub fn probe_groups(probe: &Probe, context: &Context) -> Result<Vec<EventGroup>, Problem> {
    let name = &probe.function;
    let cannot = |why: &str| Problem::new(format!("cannot probe {name}: {why}"));
    if !(context.access.cpu_wide && context.access.kernel) {
        return Err(access::denied(&format!("probe {name}"), -1));
    }
    let (pmu, option, target, offset) = match &probe.place {
        ProbePlace::Kernel => ("kprobe", "CONFIG_KPROBE_EVENTS", name, 0),
        ProbePlace::File { path, offset, identity } => {
            check_build(path, identity)
                .map_err(|why| Problem { message: cannot(&why.message).message, ..why })?;
            ("uprobe", "CONFIG_UPROBE_EVENTS", path, *offset)
        }
    };
    if !context.catalog.machine().pmus().iter().any(|known| known.name() == pmu) {
        return Err(
            cannot(&format!("the kernel has no {pmu}s")).help(format!("build it with {option}=y"))
        );
    }
    // The kernel reads the text at each opening, and CPUs may come online until the end.
    let target = CString::new(&**target).map_err(|_| cannot("its name holds a zero byte"))?;
    let target = Box::leak(target.into_boxed_c_str()).as_ptr() as u64;

    let mut groups = context.catalog.resolve(&format!("{pmu}/retprobe=0/,{pmu}/retprobe=1/"))?;
    for (group, name) in groups.iter_mut().zip(probe.event_names()) {
        let event = &mut group.events[0];
        (event.name, event.kind) = (name, EventKind::Tracepoint);
        event.encodings[0].config[1..].copy_from_slice(&[target, offset]);
    }
    try_probe(&groups[0].events[0], context).map_err(|error| match error.raw_os_error() {
        Some(libc::EACCES | libc::EPERM) => {
            cannot("permission denied").help("run as root, or add --sudo")
        }
        Some(libc::ENOENT) if pmu == "kprobe" => cannot("the kernel has no such function")
            .help("/proc/kallsyms lists them; for a program's function, write PATH:FUNCTION"),
        _ => cannot(&format!("the kernel refuses ({error})"))
            .help("it may be unknown, inlined, or unsafe to probe; try one of its callers"),
    })?;
    Ok(groups)
}

fn try_probe(event: &Event, context: &Context) -> std::io::Result<()> {
    let attr = crate::events::attr(event, &event.encodings[0], context.access, true);
    sys::Event::open(&attr, Subject::All, context.target.cpus.first().copied(), None).map(drop)
}

/// In another build the offset could lie inside an instruction, and the probe would break it.
fn check_build(path: &str, identity: &Identity) -> Result<(), Problem> {
    let file = File::open(path).map_err(|error| {
        Problem::new(format!("cannot open {path} on the board: {error}"))
            .help("give its path there")
    })?;
    match boardperf_unwind::identify(&Positioned(file.into())) {
        // The kernel would write an ARM breakpoint even into Thumb code.
        Ok(found) if found.arch == Some(Arch::Arm) => {
            Err(Problem::new("it is 32-bit ARM code").help("sample it, or probe a kernel function"))
        }
        Ok(found) if found.identity == *identity => Ok(()),
        _ => Err(Problem::new(format!("{path} on the board is another build than the sysroot's"))
            .help("give the --sysroot of the image that the board runs")),
    }
}
