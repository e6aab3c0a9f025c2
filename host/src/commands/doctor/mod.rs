//! `boardperf doctor`: what works on a board, and the fix for what does not.

mod sysroot;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, bail};
use boardperf_symbols::Search;
use boardperf_wire::{Finding, Message, Problem, Request, Verdict, printable};

use crate::link::{Session, TargetArgs, Transport};
use crate::reading::stdout;

const TOPIC_WIDTH: usize = 12;

#[derive(clap::Args)]
pub struct Args {
    /// Compare this folder with the programs that run on the board [repeatable]
    #[arg(long, value_name = "DIR")]
    sysroot: Vec<PathBuf>,

    /// Write one JSON object a line
    #[arg(short, long)]
    json: bool,

    #[command(flatten)]
    target: TargetArgs,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let search = Search::new(args.sysroot, Vec::new())?;
    let mut session = Session::connect(&args.target)?;
    session.send(Request::Examine(session.board_choice.clone()));
    let Message::Examined(examination) = session.receive()? else {
        bail!("the agent answered out of turn")
    };
    let mut findings = examination.findings;
    findings.extend(link(&session.transport));
    if args.target.remote().is_some() || !search.sysroots.is_empty() {
        findings.push(sysroot::compare(search, &examination.running));
    }
    stdout(|out| if args.json { write_json(out, &findings) } else { write_text(out, &findings) })?;
    let broken = findings.iter().any(|finding| finding.verdict == Verdict::Broken);
    Ok(if broken { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}

fn link(transport: &Transport) -> Option<Finding> {
    Some(match transport {
        Transport::Local { .. } => return None,
        Transport::Quic => Finding::fine("link", "UDP gets through, so QUIC carries the data"),
        Transport::Ssh(None) => {
            Finding::fine("link", "the ssh channel, as chosen; UDP was not tried")
        }
        Transport::Ssh(Some(why)) => {
            let help =
                why.help.clone().or(Some("log in directly, if the network allows it".into()));
            let problem = Problem { help, ..why.clone() };
            Finding::limited("link", problem.note("the ssh channel carries the data instead"))
        }
    })
}

fn word(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Fine => "ok",
        Verdict::Limited => "limited",
        Verdict::Broken => "broken",
    }
}

fn write_text(out: &mut impl Write, findings: &[Finding]) -> io::Result<()> {
    for Finding { topic, verdict, detail } in findings {
        let mut margin = format!("{:<8} {:TOPIC_WIDTH$}", word(*verdict), printable(topic));
        let fix = detail.help.iter().map(|help| format!("fix: {}", help.replace('\n', "\n     ")));
        for text in [detail.message.clone()].into_iter().chain(detail.notes.clone()).chain(fix) {
            for line in text.lines() {
                writeln!(out, "{margin:0$}  {1}", 9 + TOPIC_WIDTH, printable(line))?;
                margin.clear();
            }
        }
    }
    let count = |verdict| findings.iter().filter(|finding| finding.verdict == verdict).count();
    match (count(Verdict::Broken), count(Verdict::Limited)) {
        (0, 0) => writeln!(out, "\nEverything works."),
        (0, limited) => writeln!(out, "\nProfiling works; {limited} limited."),
        (broken, limited) => writeln!(out, "\n{broken} broken, {limited} limited."),
    }
}

fn write_json(out: &mut impl Write, findings: &[Finding]) -> io::Result<()> {
    findings.iter().try_for_each(|Finding { topic, verdict, detail }| {
        let Problem { message, notes, help } = detail;
        let status = word(*verdict);
        let object = serde_json::json!({
            "topic": topic, "status": status, "message": message, "notes": notes, "fix": help
        });
        writeln!(out, "{object}")
    })
}
