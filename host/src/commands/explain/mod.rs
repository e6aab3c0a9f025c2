//! `boardperf explain`: why frames have no name and stacks stop short, module by module.

mod advice;
mod findings;

use std::io::{self, Write};
use std::process::ExitCode;

use boardperf_profile::{Profile, Split, Summary, Weight};
use boardperf_symbols::{Contents, ModuleReport, Outcome};
use boardperf_wire::{Identity, ModuleKind, printable};

use crate::reading::{self, FilterArgs, InputArgs, Progress};
use findings::Findings;

/// Without `--all`, how many of the paths with nothing there are listed for a module.
const MISSING_PATHS: usize = 10;

#[derive(clap::Args)]
pub struct Args {
    /// Show every module and every path tried, also where nothing is amiss
    #[arg(short, long)]
    all: bool,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    filter: FilterArgs,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let profile = args.input.open()?;
    let event = reading::one_event(&profile, &args.filter.events(&profile)?);
    let query = args.filter.query(&profile, &args.input.names)?;
    let (summary, findings) = Progress::during("finding names", || {
        let summary = query.summary(&profile, event, Split::NONE);
        let findings = Findings::by_module(&profile, &summary.tally);
        (summary, findings)
    });
    if findings.is_empty() {
        return Err(reading::nothing_chosen(&profile).into());
    }
    reading::stdout(|out| write(out, &profile, &summary, &findings, args.all))?;
    Ok(ExitCode::SUCCESS)
}

fn write(
    out: &mut impl Write,
    profile: &Profile,
    summary: &Summary,
    findings: &[Findings],
    all: bool,
) -> io::Result<()> {
    let total = summary.tally.total();
    writeln!(out, "{} samples: {}", total.samples, summary.quality.summary())?;
    let shown: Vec<_> = findings.iter().filter(|module| all || module.is_amiss()).collect();
    if shown.is_empty() {
        writeln!(out, "Nothing is unnamed and no stack is cut.")?;
    }
    for module in shown {
        write_module(out, profile, module, total, all)?;
    }
    let lineless = findings
        .iter()
        .filter(|module| module.unnamed.is_empty() && !module.has_lines)
        .map(|one| profile.module(one.module));
    let lineless: Vec<_> = lineless
        .filter(|module| module.kind == ModuleKind::File || module.kind.is_kernel())
        .map(boardperf_profile::short_name)
        .collect();
    if !lineless.is_empty() {
        writeln!(
            out,
            "\nNamed, but with no inlines or source lines: {}",
            printable(&lineless.join(", "))
        )?;
        writeln!(out, "Their debug files would add those; --all lists the paths tried.")?;
    }
    Ok(())
}

fn write_module(
    out: &mut impl Write,
    profile: &Profile,
    found: &Findings,
    total: Weight,
    all: bool,
) -> io::Result<()> {
    let module = profile.module(found.module);
    let path = if module.path.is_empty() { "[unknown]" } else { &module.path };
    let share = |weight: Weight| match 100.0 * weight.samples as f64 / total.samples as f64 {
        ..0.05 => "<0.1%".into(),
        percent => format!("{percent:.1}%"),
    };
    writeln!(out, "\n{}{}", printable(path), identity(&module.identity, " (", ")"))?;
    writeln!(out, "  {:>6} of samples pass through it", share(found.passing))?;
    if found.unnamed_self.samples > 0 {
        writeln!(
            out,
            "  {:>6} fall in code of its own that has no name",
            share(found.unnamed_self)
        )?;
    }
    for &(reason, weight) in &found.unnamed {
        writeln!(out, "  {:>6} have an unnamed frame in it: {reason}", share(weight))?;
        writeln!(out, "    fix: {}", advice::for_names(reason, module))?;
    }
    for &(end, weight) in &found.cut {
        let (reason, fix) = advice::for_stacks(end);
        writeln!(out, "  {:>6} have a stack that is cut in it: {reason}", share(weight))?;
        fix.iter().try_for_each(|fix| writeln!(out, "    fix: {fix}"))?;
    }
    for fault in &found.report.faults {
        writeln!(out, "  fault: {}", printable(fault))?;
    }
    if !all && !found.wants_files() {
        return Ok(());
    }
    let search = profile.symbolizer.search();
    let has_files = !matches!(module.kind, ModuleKind::Anonymous { .. } | ModuleKind::Unmapped);
    if has_files && found.report.attempts.is_empty() && module.identity != Identity::Unknown {
        let is_bare = search.sysroots.is_empty() && search.debug_dirs.is_empty();
        let elsewhere = if is_bare {
            "no --sysroot or --debug-dir was given"
        } else {
            "nor do the given folders"
        };
        writeln!(out, "  tried: the cache has no copy, and {elsewhere}")?;
    }
    write_attempts(out, &found.report, if all { usize::MAX } else { MISSING_PATHS })
}

fn write_attempts(
    out: &mut impl Write,
    report: &ModuleReport,
    most_missing: usize,
) -> io::Result<()> {
    let mut missing = 0;
    for (index, attempt) in report.attempts.iter().enumerate() {
        missing += usize::from(attempt.outcome == Outcome::Missing);
        let outcome = match &attempt.outcome {
            Outcome::Missing if missing > most_missing => continue,
            Outcome::Missing => "not there".into(),
            Outcome::Used(contents) => format!("used; {}", describe(*contents)),
            Outcome::OtherBuild(own) => format!("another build{}", identity(own, ", with ", "")),
            Outcome::Unreadable(why) | Outcome::NotServed(why) => why.clone(),
        };
        let label = if index == 0 { "tried:" } else { "" };
        writeln!(
            out,
            "  {label:6} {}",
            printable(&format!("{}: {outcome}", attempt.path.display()))
        )?;
    }
    match missing.saturating_sub(most_missing) {
        0 => Ok(()),
        more => writeln!(out, "         and {more} more that are not there (--all lists them)"),
    }
}

fn describe(contents: Contents) -> &'static str {
    match contents {
        Contents { dwarf: true, code: true, .. } => "has code and debug information",
        Contents { dwarf: true, .. } => "has debug information",
        Contents { symtab: true, .. } => "has symbols and no debug information",
        _ => "stripped",
    }
}

fn identity(identity: &Identity, before: &str, after: &str) -> String {
    let kind = if matches!(identity, Identity::BuildId(_)) {
        "build ID"
    } else {
        "no build ID, code digest"
    };
    identity.hex().map_or(String::new(), |hex| format!("{before}{kind} {hex}{after}"))
}
