//! Where the counts and the remarks on them go.

use std::fs::{File, OpenOptions};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use boardperf_counts::{Layout, Repeats, Sheet, Split, Tally};
use boardperf_profile::capture::cannot_write;
use boardperf_wire::{Nanoseconds, Problem, Tasks, format_cpu_list, printable};

use super::args::Args;
use super::lines::{Format, Lines, Moment, Style};
use super::{records, remarks, text};
use crate::{diagnostics, reading};

/// perf repeats the column titles after this many intervals.
const INTERVALS_PER_TITLE: u64 = 25;

pub struct Printer<'a> {
    args: &'a Args,
    style: Style,
    out: BufWriter<Box<dyn Write>>,
    /// Keeps its old content until there is something new.
    unstarted: Option<File>,
    intervals: u64,
}

impl<'a> Printer<'a> {
    pub fn new(args: &'a Args) -> Result<Self> {
        let path = args.output.as_ref().filter(|path| *path != "-");
        let unstarted = path.map(|path| open(path)).transpose()?;
        let out: Box<dyn Write> = match (&unstarted, &args.output) {
            (Some(file), _) => Box::new(file.try_clone()?),
            (None, Some(_)) => Box::new(io::stdout()),
            (None, None) => Box::new(io::stderr()),
        };
        let style = Style {
            format: args.format(),
            split: args.split(),
            cgroup: args.scope.cgroup.clone(),
            busy_only: args.split() == Split::Thread && args.tasks() == Tasks::All,
        };
        Ok(Self {
            args,
            style,
            out: BufWriter::with_capacity(64 << 10, out),
            unstarted,
            intervals: 0,
        })
    }

    /// Before the first counts. A single table has most remarks below it instead.
    pub fn begin(&self, layout: &Layout) {
        remarks::on_unworkable_metrics(layout).iter().for_each(|remark| self.warn(remark));
        if self.args.interval_print.is_some() {
            self.remark(remarks::on_layout(layout));
        }
    }

    /// `times` are the ends of the intervals, from the start of the first.
    pub fn intervals(&mut self, layout: &Layout, tallies: &[(Nanoseconds, Tally)]) -> Result<()> {
        self.write(|printer| {
            for (time, tally) in tallies {
                let due = printer.intervals.is_multiple_of(INTERVALS_PER_TITLE);
                if due && printer.style.format == Format::Text {
                    text::column_titles(&mut printer.out, printer.style.split)?;
                }
                printer.intervals += 1;
                printer.lines(Moment::Interval(*time), layout, tally, None)?;
            }
            Ok(())
        })
    }

    pub fn totals(&mut self, layout: &Layout, runs: &Repeats) -> Result<()> {
        let (args, tally) = (self.args, runs.mean());
        let repeats = args.repeat.filter(|&asked| asked != 1).map(|_| runs);
        let moment = if args.summary { Moment::Summary } else { Moment::Whole };
        self.write(|printer| {
            if printer.style.format != Format::Text {
                return printer.lines(moment, layout, &tally, repeats);
            }
            text::title(&mut printer.out, &subject(args), repeats.map(Repeats::runs))?;
            printer.lines(moment, layout, &tally, repeats)?;
            let error = repeats.map(Repeats::elapsed_error);
            text::times(&mut printer.out, &tally, error, args.tasks() == Tasks::Command)?;
            if args.counts_default_set() && args.split() == Split::Whole {
                // The command's own times cover more than the counts do after a delay.
                let whole = args.tasks() == Tasks::Command && args.run.delay == 0;
                let tally =
                    Tally { command_cpu: tally.command_cpu.filter(|_| whole), ..tally.clone() };
                let found = Sheet::all(layout, &tally).flat_map(|sheet| sheet.suggestions());
                text::suggestions(&mut printer.out, &found.collect::<Vec<_>>())?;
            }
            Ok(())
        })?;
        if !args.summary {
            self.remark(remarks::on_layout(layout));
        }
        self.remark(remarks::on_counts(layout, &tally));
        Ok(())
    }

    /// For what the figures cannot show themselves. Among CSV or JSON it is a comment.
    pub fn warn(&self, problem: &Problem) {
        if !self.records_on_stderr() {
            return diagnostics::note(problem);
        }
        let _ = writeln!(io::stderr(), "# {}", printable(&problem.message));
    }

    /// CSV and JSON have the facts in their columns, and whatever reads them wants nothing else.
    fn remark(&self, remarks: Vec<Problem>) {
        remarks.iter().filter(|_| !self.records_on_stderr()).for_each(diagnostics::note);
    }

    fn records_on_stderr(&self) -> bool {
        self.style.format != Format::Text && self.args.output.is_none()
    }

    fn lines(
        &mut self,
        moment: Moment,
        layout: &Layout,
        tally: &Tally,
        repeats: Option<&Repeats>,
    ) -> io::Result<()> {
        let (out, style) = (&mut self.out, &self.style);
        let lines = Lines::new(style, moment, layout, tally, repeats);
        match &style.format {
            Format::Text => text::body(out, style, &lines),
            Format::Csv(separator) => records::csv(out, style, &lines, separator),
            Format::Json => records::json(out, style, &lines),
        }
    }

    fn write(&mut self, write: impl FnOnce(&mut Self) -> io::Result<()>) -> Result<()> {
        let written = self.start_file().and_then(|()| write(self)).and_then(|()| self.out.flush());
        written.map_err(|error| match error.kind() {
            io::ErrorKind::BrokenPipe => error.into(),
            _ => {
                let path = self.args.output.clone().unwrap_or(PathBuf::from("standard error"));
                cannot_write(&path, &error).into()
            }
        })
    }

    fn start_file(&mut self) -> io::Result<()> {
        let Some(file) = self.unstarted.take() else { return Ok(()) };
        if !self.args.append && file.metadata()?.is_file() {
            file.set_len(0)?;
        }
        writeln!(
            self.out,
            "# started on {}\n",
            jiff::Timestamp::now().strftime("%a %b %e %T %Y UTC")
        )
    }
}

fn open(path: &Path) -> Result<File> {
    if path.is_file() && reading::holds_capture(path) {
        let refusal = Problem::new(format!("{} is a capture, and would be lost", path.display()));
        bail!(refusal.help("give -o another name"));
    }
    let file = OpenOptions::new().append(true).create(true).open(path);
    Ok(file.map_err(|error| cannot_write(path, &error))?)
}

/// In perf's words.
fn subject(args: &Args) -> String {
    let list = |ids: Vec<u32>| Vec::from_iter(ids.iter().map(u32::to_string)).join(",");
    match (args.tasks(), &args.scope.cpu) {
        (Tasks::Command, _) => {
            let words = args.run.command.iter().map(|word| word.to_string_lossy());
            format!("'{}'", Vec::from_iter(words).join(" "))
        }
        (Tasks::Processes(pids), _) => format!("process id '{}'", list(pids)),
        (Tasks::Threads(tids), _) => format!("thread id '{}'", list(tids)),
        (Tasks::Cgroup(name), _) => format!("cgroup '{name}'"),
        (Tasks::All, Some(cpus)) => format!("'CPU(s) {}'", format_cpu_list(&cpus.0)),
        (Tasks::All, None) => "'system wide'".into(),
    }
}
