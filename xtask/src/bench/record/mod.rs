//! What recording costs and how fast its report comes, on real programs at 999 Hz. The agent is
//! the one that ships, reached through Dropbear, and sends over QUIC.

pub mod probe;
pub mod programs;

use std::fs;
use std::process::Command;

use anyhow::{Context, Result};
use boardperf_testbed::process::CommandExt;
use boardperf_testbed::skip::Missing;
use boardperf_testbed::usage::Usage;

use super::loopback::Loopback;
use super::{Bench, Table, Target, Unit, median};
use programs::Program;

const MEMORY_BUDGET: f64 = 32e6;

/// One recording of one program.
#[derive(Clone, Copy)]
struct Recording {
    samples: f64,
    bytes_per_sample: f64,
    cpu_per_sample: f64,
    program_seconds: f64,
    memory_bytes: f64,
    ring_bytes: f64,
}

impl Recording {
    /// The median of each figure.
    fn typical(runs: &[Self]) -> Self {
        let of = |figure: fn(&Self) -> f64| median(runs.iter().map(figure).collect());
        Self {
            samples: of(|it| it.samples),
            bytes_per_sample: of(|it| it.bytes_per_sample),
            cpu_per_sample: of(|it| it.cpu_per_sample),
            program_seconds: of(|it| it.program_seconds),
            memory_bytes: of(|it| it.memory_bytes),
            ring_bytes: of(|it| it.ring_bytes),
        }
    }
}

struct Recorder<'a> {
    bench: &'a Bench,
    loopback: Loopback,
}

pub fn run(bench: &Bench) -> Result<()> {
    let recorder = Recorder { bench, loopback: Loopback::start()? };
    let programs = programs::all(bench)?;
    // Uploads the agent and fetches the kernel's symbols, which happens once for a board.
    Usage::of(recorder.ours("-F 999").args(&programs[0].command[..2]).arg("20"))?;
    for program in &programs {
        recorder.compare_on(program)?;
    }
    recorder.longer_build(&programs[1])?;
    recorder.long_run(&programs[1])
}

impl Recorder<'_> {
    fn compare_on(&self, program: &Program) -> Result<()> {
        // In turns, so that a drift in the machine's speed touches all alike.
        let (mut alone, mut wire) = (Vec::new(), Vec::new());
        let [mut ours, mut perf, mut packed] = [const { Vec::new() }; 3];
        for _ in 0..self.bench.size(5, 1) {
            let mut bare = Command::new(&program.command[0]);
            alone.push(Usage::of(bare.args(&program.command[1..]))?.wall_seconds);
            let before = self.loopback.bytes()?;
            let recording = self.with_boardperf(program)?;
            wire.push((self.loopback.bytes()? - before) / recording.samples);
            ours.push(recording);
            perf.push(self.with_perf(program, "", "perf.data")?);
            packed.push(self.with_perf(program, "-z", "packed.data")?);
        }
        let [ours, perf, packed] = [ours, perf, packed].map(|runs| Recording::typical(&runs));
        alone.sort_by(f64::total_cmp);
        let (wire_bytes, typical) = (median(wire), median(alone.clone()));
        // Half the range of the bare program's times.
        let noise = (alone[alone.len() - 1] - alone[0]) / 2.0 / typical;

        let table = Table::part(&format!("Recording {}: {} samples", program.name, ours.samples));
        let peer = ("perf -z", packed.bytes_per_sample);
        table.compare(
            "Bytes per sample, in the file",
            Unit::BYTES,
            ours.bytes_per_sample,
            peer,
            Target::Times(15.0),
        );
        table.compare(
            "Bytes per sample, on the wire",
            Unit::BYTES,
            wire_bytes,
            peer,
            Target::Times(15.0),
        );
        let cpu = |peer, target| {
            table.compare("CPU per sample", Unit::SECONDS, ours.cpu_per_sample, peer, target)
        };
        cpu(("perf -z", packed.cpu_per_sample), Target::Times(2.0));
        cpu(("perf", perf.cpu_per_sample), Target::None);
        let what = format!("The program's time ({typical:.2} s alone)");
        table.compare(
            &what,
            Unit::SECONDS,
            ours.program_seconds,
            ("perf", perf.program_seconds),
            Target::Level { noise },
        );
        let Recording { memory_bytes, ring_bytes, .. } = ours;
        let memory = |peer, target| {
            table.compare("Memory, rings aside", Unit::BYTES, memory_bytes, peer, target)
        };
        memory(("perf", perf.memory_bytes), Target::Times(2.0));
        table.alone(
            "Memory in all",
            Unit::BYTES,
            memory_bytes + ring_bytes,
            Target::AtMost(MEMORY_BUDGET),
        );
        self.compare_reports(&table)?;

        match self.with_samply(program) {
            Ok(samply) => {
                let peer = ("samply", samply.bytes_per_sample);
                table.compare(
                    "Bytes per sample, in the file",
                    Unit::BYTES,
                    ours.bytes_per_sample,
                    peer,
                    Target::None,
                );
                cpu(("samply", samply.cpu_per_sample), Target::None);
                memory(("samply", samply.memory_bytes), Target::None);
            }
            Err(error) if error.is::<Missing>() => eprintln!("Skipped samply: {error}"),
            Err(error) => return Err(error),
        }
        Ok(())
    }

    /// With call graphs on both sides, since perf draws them unasked.
    fn compare_reports(&self, table: &Table) -> Result<()> {
        for (what, flag) in [("Report with inlines", "--inline"), ("Report without", "--no-inline")]
        {
            let mut ours = self.bench.boardperf(&format!("report --stdio --sysroot / {flag} -g"));
            let perf =
                Usage::of(&mut self.bench.perf(&format!("report --stdio {flag}"))?)?.wall_seconds;
            let ours = Usage::best_of(3, &mut ours)?.wall_seconds;
            table.compare(what, Unit::SECONDS, ours, ("perf", perf), Target::Times(10.0));
        }
        Ok(())
    }

    /// The agent reads each function's unwind table once, which weighs most in a short recording.
    fn longer_build(&self, program: &Program) -> Result<()> {
        let script = ["sh", "-c", "for run in 1 2 3 4 5; do \"$@\"; done", "sh"].map(String::from);
        let build = Program { command: [&script, &program.command[..]].concat(), ..*program };
        let pair = |_| {
            let ours = self.with_boardperf(&build)?.cpu_per_sample;
            Ok((ours, self.with_perf(&build, "-z", "packed.data")?.cpu_per_sample))
        };
        let (ours, perf) = (0..self.bench.size(3, 1)).map(pair).collect::<Result<_>>()?;
        let table = Table::part(&format!("Recording {} 5 times", program.name));
        let perf = ("perf -z", median(perf));
        table.compare("CPU per sample", Unit::SECONDS, median(ours), perf, Target::Times(2.0));
        Ok(())
    }

    /// Many processes and ever new stacks, at a high rate.
    fn long_run(&self, program: &Program) -> Result<()> {
        let runs = self.bench.size(6, 2);
        let readings = probe::measure(
            &mut self.ours("-F 9999"),
            &program.command,
            runs,
            &self.bench.workstation.path(""),
        )?;
        let samples = self.our_samples()?;
        let table = Table::part(&format!(
            "Recording {} {runs} times at 9,999 Hz: {samples} samples",
            program.name
        ));
        let [half, end] = [runs / 2, runs]
            .map(|runs| readings[runs - 1].memory_bytes + readings[runs - 1].ring_bytes);
        table.alone("Memory in all, at the end", Unit::BYTES, end, Target::AtMost(MEMORY_BUDGET));
        table.alone(
            "Its growth in the second half",
            Unit::PERCENT,
            end / half - 1.0,
            Target::AtMost(0.05),
        );
        Ok(())
    }

    /// The sysroot has every file, so that none is fetched.
    fn ours(&self, args: &str) -> Command {
        self.loopback.aim(
            &self
                .bench
                .boardperf(&format!("record --transport quic --sysroot / -e cpu-clock {args} --")),
        )
    }

    fn our_samples(&self) -> Result<f64> {
        Ok(self.bench.workstation.folded("--no-inline").samples() as f64)
    }

    fn with_boardperf(&self, program: &Program) -> Result<Recording> {
        self.record(self.ours("-F 999"), program, "boardperf.data", || self.our_samples())
    }

    fn with_perf(&self, program: &Program, flag: &str, file: &str) -> Result<Recording> {
        let perf = self
            .bench
            .perf(&format!("record -e cpu-clock -F 999 --call-graph dwarf {flag} -o {file} --"))?;
        self.record(perf, program, file, || {
            let stats = self.bench.perf(&format!("report --stats -i {file}"))?.read()?;
            let count = stats
                .split_once("SAMPLE events:")
                .and_then(|(_, rest)| rest.split_whitespace().next());
            Ok(count.context("perf recorded no sample")?.parse()?)
        })
    }

    fn with_samply(&self, program: &Program) -> Result<Recording> {
        const FILE: &str = "samply.json.gz";
        let paranoid = fs::read_to_string("/proc/sys/kernel/perf_event_paranoid")?;
        if paranoid.trim().parse::<i32>()? > 1 {
            let why = "it records only with kernel.perf_event_paranoid at 1 or less, even for root";
            return Err(Missing(why.into()).into());
        }
        let samply = self.bench.samply(&format!("record --rate 999 --save-only -o {FILE} --"))?;
        self.record(samply, program, FILE, || {
            let json = Command::new("zcat").arg(self.bench.workstation.path(FILE)).read()?;
            let profile: serde_json::Value = serde_json::from_str(&json)?;
            let threads =
                profile["threads"].as_array().context("samply's profile has no threads")?;
            Ok(threads.iter().filter_map(|thread| thread["samples"]["length"].as_f64()).sum())
        })
    }

    fn record(
        &self,
        mut profiler: Command,
        program: &Program,
        file: &str,
        count: impl Fn() -> Result<f64>,
    ) -> Result<Recording> {
        let folder = self.bench.workstation.path("");
        let reading = probe::measure(&mut profiler, &program.command, 1, &folder)?[0];
        let samples = count()?;
        Ok(Recording {
            samples,
            bytes_per_sample: fs::metadata(folder.join(file))?.len() as f64 / samples,
            cpu_per_sample: reading.cpu_seconds / samples,
            program_seconds: reading.program_seconds,
            memory_bytes: reading.memory_bytes,
            ring_bytes: reading.ring_bytes,
        })
    }
}
