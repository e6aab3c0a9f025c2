//! The kernel's tracepoints, as tracefs lists them.

use boardperf_wire::Problem;

use crate::suggest::unknown;
use crate::{Encoding, Event, EventKind, Machine, Reach, Result, TYPE_TRACEPOINT, glob_matches};

/// The second is where kernels without a mount of their own show it, inside debugfs.
const ROOTS: [&str; 2] = ["/sys/kernel/tracing", "/sys/kernel/debug/tracing"];

impl Machine {
    /// Where tracefs is, or why it cannot be read.
    pub fn tracefs(&self) -> Result<&'static str> {
        let readable = |root: &&str| self.value(&format!("{root}/events/header_page")).is_some();
        ROOTS.into_iter().find(readable).ok_or_else(|| {
            let has_tracefs = |path| self.value(path).is_some_and(|text| text.contains("tracefs"));
            if has_tracefs("/proc/self/mounts") {
                Problem::new("cannot read tracefs: permission denied")
                    .help("run as root, or add --sudo")
            } else if has_tracefs("/proc/filesystems") {
                Problem::new("tracefs is not mounted")
                    .help("as root: mount -t tracefs none /sys/kernel/tracing")
            } else {
                Problem::new("the kernel has no tracefs, and so no tracepoints")
                    .help("build it with CONFIG_FTRACE=y and CONFIG_ENABLE_DEFAULT_TRACERS=y")
            }
        })
    }

    /// The text that describes the fields of `system:name`.
    pub fn tracepoint_format(&self, tracepoint: &str) -> Result<String> {
        let path = format!("{}/events/{}/format", self.tracefs()?, tracepoint.replace(':', "/"));
        self.value(&path).ok_or_else(|| missing(tracepoint, &[]))
    }

    /// An event for each tracepoint that the wildcards match, by name. Never empty.
    pub fn tracepoints(&self, system: &str, name: &str) -> Result<Vec<Event>> {
        let asked = format!("{system}:{name}");
        let root = self.tracefs().map_err(|why| why.note(format!("`{asked}` needs it")))?;
        let event = |full: String| {
            let id = self.value(&format!("{root}/events/{}/id", full.replace(':', "/")))?;
            let encoding =
                Encoding::new("tracepoint", TYPE_TRACEPOINT, id.parse().ok()?, Reach::Anywhere);
            let mut event = Event::new(&full, EventKind::Tracepoint, vec![encoding]);
            event.tracepoint = Some(full);
            Some(event)
        };
        let (system, name) = (system.to_ascii_lowercase(), name.to_ascii_lowercase());
        let events: Vec<_> =
            self.names(root, &system, &name).into_iter().filter_map(event).collect();
        if events.is_empty() { Err(missing(&asked, &self.tracepoint_names())) } else { Ok(events) }
    }

    /// Each as `system:name`, in order. None where tracefs cannot be read.
    pub(crate) fn tracepoint_names(&self) -> Vec<String> {
        let list =
            self.tracefs().ok().and_then(|root| self.value(&format!("{root}/available_events")));
        let mut names: Vec<_> = list.unwrap_or_default().lines().map(str::to_owned).collect();
        names.sort_unstable();
        names
    }

    fn names(&self, root: &str, system: &str, name: &str) -> Vec<String> {
        let matching = |folder: &str, pattern| {
            let mut names = self.list(&format!("{root}/events{folder}"));
            names.retain(|name| glob_matches(pattern, &name.to_ascii_lowercase()));
            names.sort_unstable();
            names
        };
        // The tracer's own records are listed like tracepoints, but cannot be opened.
        let systems = matching("", system).into_iter().filter(|system| system != "ftrace");
        let within = |system: String| {
            let names = matching(&format!("/{system}"), name).into_iter();
            names.map(move |name| format!("{system}:{name}"))
        };
        systems.flat_map(within).collect()
    }
}

fn missing(asked: &str, known: &[String]) -> Problem {
    let (system, _) = asked.split_once(':').unwrap_or_default();
    let has_system = known.iter().any(|name| name.split(':').next() == Some(system));
    let message = format!("unknown event `{asked}`: the kernel has no such tracepoint");
    let option = match system {
        "syscalls" | "raw_syscalls" => "CONFIG_FTRACE_SYSCALLS",
        "sched" | "irq" => "CONFIG_ENABLE_DEFAULT_TRACERS",
        "preemptirq" => "CONFIG_PREEMPTIRQ_TRACEPOINTS",
        _ => "",
    };
    if !has_system && !option.is_empty() {
        return Problem::new(message).help(format!("build the kernel with {option}=y"));
    }
    let help = "`boardperf list tracepoint` shows those it has";
    unknown(message, asked, known.iter().map(String::as_str), help)
}
