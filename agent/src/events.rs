//! From a resolved event to `perf_event_attr`, and from the kernel's refusal to its cause.

use std::io;

use boardperf_tables::{Encoding, Event, EventKind, Machine, Reach};
use boardperf_wire::{Problem, TraceFormat};

use crate::access::{self, Access};
use crate::sys::attr::flag;
use crate::sys::{self, Attr};

/// Selects the event. No `exclude_*` bit is set unless the user or their privileges call for it,
/// since many PMUs reject them all.
pub fn attr(event: &Event, encoding: &Encoding, access: Access, is_leader: bool) -> Attr {
    let [config, config1, config2] = encoding.config;
    let mut attr = Attr {
        kind: encoding.type_id,
        config,
        config1,
        config2,
        bp_type: encoding.bp_type,
        ..Attr::default()
    };
    let asked = event.modifiers;
    let confined = is_confined(event, access) && !matches!(encoding.reach, Reach::Uncore(_));
    for (bit, on) in [
        (flag::DISABLED, is_leader),
        (flag::PINNED, is_leader && asked.pinned),
        (flag::EXCLUSIVE, is_leader && asked.exclusive),
        (flag::EXCLUDE_USER, asked.exclude_user.unwrap_or(false)),
        (flag::EXCLUDE_KERNEL, asked.exclude_kernel.unwrap_or(confined)),
        (flag::EXCLUDE_HV, asked.exclude_hv.unwrap_or(confined)),
        (flag::EXCLUDE_HOST, asked.exclude_host.unwrap_or(false)),
        (flag::EXCLUDE_GUEST, asked.exclude_guest.unwrap_or(false)),
        (flag::EXCLUDE_IDLE, asked.exclude_idle),
    ] {
        attr.set(bit, on);
    }
    attr.flags |=
        flag::PRECISE * u64::from(if asked.most_precise { 3 } else { asked.precise_ip.min(3) });
    attr
}

/// The event's name, with `:u` where privileges limit it to user space.
pub fn label(event: &Event, access: Access) -> String {
    if !is_confined(event, access) {
        return event.name.clone();
    }
    let takes_colon = !event.name.ends_with('/')
        && (event.kind == EventKind::Breakpoint || !event.name.contains(':'));
    format!("{}{}u", event.name, if takes_colon { ":" } else { "" })
}

fn is_confined(event: &Event, access: Access) -> bool {
    // Confined to user space, a tracepoint would open and never count.
    !access.kernel && event.tracepoint.is_none() && event.modifiers.exclude_kernel.is_none()
}

/// Gives an opened event the filter that the user chose for it, if any.
pub fn apply_filter(event: &Event, opened: &sys::Event) -> Result<(), Problem> {
    let (Some(filter), Some(tracepoint)) = (&event.filter, &event.tracepoint) else {
        return Ok(());
    };
    opened.set_filter(filter).map_err(|_| {
        let format = Machine::local().tracepoint_format(tracepoint).unwrap_or_default();
        let fields = TraceFormat::parse(&format).fields.into_iter().map(|field| field.name);
        Problem::new(format!("the kernel refuses the filter `{filter}` for {tracepoint}"))
            .note(format!("its fields are {}", fields.collect::<Vec<_>>().join(", ")))
            .help("compare fields with ==, !=, <, >, & or ~ (a wildcard), and join with && or ||")
    })
}

/// Why the kernel would not open `attr`. `verb` is "sample" or "count".
pub fn refusal(verb: &str, event: &Event, attr: &Attr, error: &io::Error) -> Problem {
    let what = format!("{verb} {}", event.name);
    let because = |cause: &str| Problem::new(format!("cannot {what}: {cause}"));
    let filtered = attr.flags
        & (flag::EXCLUDE_USER | flag::EXCLUDE_KERNEL | flag::EXCLUDE_HV | flag::EXCLUDE_IDLE)
        != 0;
    let hardware = event.kind == EventKind::Hardware;
    match error.raw_os_error().unwrap_or(0) {
        libc::EACCES | libc::EPERM if event.tracepoint.is_some() => access::denied(&what, -1),
        libc::EACCES | libc::EPERM => access::denied(&what, if attr.flags & flag::EXCLUDE_KERNEL == 0 { 1 } else { 0 }),
        libc::ENOENT | libc::ENODEV => because("the kernel offers no such event").help("`boardperf list` shows those it has"),
        libc::EMFILE | libc::ENFILE => because("too many open files").help("raise the limit with ulimit -n, or choose fewer events or threads"),
        libc::ENOSPC if event.kind == EventKind::Breakpoint => because("every breakpoint register is taken").help("watch fewer addresses"),
        libc::EBUSY => because("another program has the PMU to itself").help("stop the other profiler"),
        libc::EINVAL | libc::EOPNOTSUPP if attr.flags & flag::MOST_PRECISE != 0 => {
            because("the PMU is not that precise").help("leave out the :p modifier")
        }
        libc::EINVAL | libc::EOPNOTSUPP if hardware && filtered => {
            because("the PMU refuses it, as those do that cannot tell user from kernel time")
                .help("leave out the :u, :k, :h and :I modifiers, which takes root or --sudo")
        }
        libc::EOPNOTSUPP if attr.sample_period != 0 => because("the PMU has no overflow interrupt")
            .note("its device-tree node may lack `interrupts`")
            .help("count it with `boardperf stat`, or sample cpu-clock"),
        libc::EINVAL => because("the kernel finds it invalid")
            .help("check its terms with `boardperf list`; a group may hold no more events than the PMU has counters"),
        _ => because(&error.to_string()).help("`boardperf doctor` tests what this machine can do"),
    }
}
