//! `boardperf trace`: system calls as they happen, or summed up.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;
use boardperf_capture::{cannot_write, holds_capture};
use boardperf_render::syscalls::{Trace, named_calls};
use boardperf_tables::glob_matches;
use boardperf_wire::{
    Arch, CallGraph, Frame, Measurement, Message, Outcome, Pairing, Problem, RingSize, Sampling,
    SyscallChoice, SyscallNews,
};

use super::record;
use crate::diagnostics;
use crate::link::{self, Event, RunArgs, ScopeArgs, Session, Streams, TargetArgs};

#[derive(clap::Args)]
pub struct Args {
    /// Print only a summary for each thread, at the end
    #[arg(short, long)]
    summary: bool,
    /// Print each call, and then the summary
    #[arg(short = 'S', long, conflicts_with = "summary")]
    with_summary: bool,
    /// Only these calls, such as openat,epoll_*; after a leading !, all but these
    #[arg(short, long, visible_alias = "expr", value_name = "CALL,...", value_delimiter = ',')]
    event: Vec<String>,
    /// Print only the calls that failed
    #[arg(long, conflicts_with = "summary")]
    failure: bool,
    /// Print only the calls that took longer than this
    #[arg(long, value_name = "MS", conflicts_with = "summary", value_parser = milliseconds)]
    slower_than: Option<u64>,
    /// Write to this file [default: standard error]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Each CPU's ring, in pages or with K, M or G
    #[arg(short = 'm', long, value_name = "SIZE", value_parser = record::ring_size)]
    mmap_pages: Option<RingSize>,

    #[command(flatten)]
    target: TargetArgs,
    #[command(flatten)]
    scope: ScopeArgs,
    #[command(flatten)]
    run: RunArgs,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let file = args.output.as_deref().filter(|path| *path != "-").map(open).transpose()?;
    let mut session = Session::connect(&args.target)?;
    let choice = choose(&args.event, session.board.arch)?;
    let sampling = Sampling {
        pairing: Some(Pairing::Syscalls { live: !args.summary, choice }),
        call_graph: CallGraph::None,
        ring_size: args.mmap_pages,
        ..Sampling::default()
    };
    let measurements = vec![Measurement::Sampling(sampling)];
    let job = session.plan(&args.scope, &args.run, measurements, Streams::Through)?;
    session.start(&job)?;
    let sink: Box<dyn Write> = match file {
        Some(file) if file.metadata()?.is_file() => Box::new(file.set_len(0).map(|()| file)?),
        Some(device) => Box::new(device),
        None if args.output.is_some() => Box::new(io::stdout()),
        None => Box::new(io::stderr()),
    };
    let (mut out, mut trace) = (BufWriter::new(sink), Trace::new(session.board.arch));
    let outcome = args.follow(&mut session, &mut trace, &mut out);
    // What came before a link broke is worth having.
    if args.summary || args.with_summary {
        trace.write_summary(&mut out).and_then(|()| out.flush())?;
    }
    if trace.lost > 0 {
        let message = format!("{} events were lost, so some calls are missing", trace.lost);
        let help = "choose fewer calls with -e, use -s, or take larger rings, as with -m 32M";
        diagnostics::warn(&Problem::new(message).help(help));
    }
    Ok(link::exit_code(&outcome?))
}

impl Args {
    fn follow(
        &self,
        session: &mut Session,
        trace: &mut Trace,
        out: &mut impl Write,
    ) -> Result<Outcome> {
        loop {
            match session.next()? {
                Event::Message(Message::Syscalls(news)) => {
                    news.into_iter().try_for_each(|item| self.take(item, trace, out))?;
                    out.flush()?;
                }
                Event::Message(Message::Block(block)) => {
                    for frame in block.decode()? {
                        match frame {
                            Frame::Started(time) => trace.start = time,
                            Frame::Note(note) => diagnostics::note(&note),
                            _ => {}
                        }
                    }
                }
                Event::Finished(outcome) => return Ok(outcome),
                Event::Message(_) | Event::Tick | Event::Interrupted => {}
            }
        }
    }

    fn take(&self, news: SyscallNews, trace: &mut Trace, out: &mut impl Write) -> io::Result<()> {
        match news {
            SyscallNews::Thread(thread) => trace.name_thread(thread),
            SyscallNews::Totals { tid, call, totals } => trace.add(tid, call, &totals),
            SyscallNews::Call(call) => {
                let is_slow = self.slower_than.is_none_or(|least| call.duration > Some(least));
                if is_slow && (!self.failure || call.errno().is_some()) {
                    trace.write_call(out, &call)?;
                }
            }
            SyscallNews::Lost(count) => {
                trace.lost = trace.lost.saturating_add(count);
                if !self.summary {
                    writeln!(out, "LOST {count} events!")?;
                }
            }
        }
        Ok(())
    }
}

/// What it holds stays until tracing has begun.
fn open(path: &Path) -> Result<File> {
    if holds_capture(path) {
        let refusal = Problem::new(format!("{} is a capture, and would be lost", path.display()));
        Err(refusal.help("give -o another name"))?;
    }
    let opened = File::options().write(true).create(true).truncate(false).open(path);
    Ok(opened.map_err(|error| cannot_write(path, &error))?)
}

fn choose(patterns: &[String], arch: Arch) -> Result<SyscallChoice, Problem> {
    let mut calls = Vec::new();
    let is_except = patterns.first().is_none_or(|first| first.trim().starts_with('!'));
    for pattern in patterns {
        let pattern = pattern.trim().to_lowercase();
        let pattern = pattern.strip_prefix('!').filter(|_| is_except).unwrap_or(&pattern);
        let before = calls.len();
        let matching = named_calls(arch).filter(|(_, name)| glob_matches(pattern, name));
        calls.extend(matching.map(|(call, _)| call));
        if calls.len() == before {
            return Err(Problem::new(format!("{} has no system call `{pattern}`", arch.name()))
                .help("give names or wildcards, as in -e 'openat,epoll_*' or -e '!read,write'"));
        }
    }
    Ok(if is_except { SyscallChoice::Except(calls) } else { SyscallChoice::Only(calls) })
}

/// Gives nanoseconds.
fn milliseconds(text: &str) -> Result<u64, &'static str> {
    let number = text.trim_suffix("ms").parse::<f64>().ok();
    let nanoseconds = number.filter(|number| *number >= 0.0).map(|number| (number * 1e6) as u64);
    nanoseconds.ok_or("expected milliseconds, such as 10 or 0.5")
}
