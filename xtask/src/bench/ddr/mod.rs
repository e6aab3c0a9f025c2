//! DDR bandwidth on the virtual i.MX8MP, whose traffic is known: errors and cost beside perf's.

mod score;

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use boardperf_testbed::board::{self, Direction, Master, Options, Port, VirtualBoard};
use boardperf_testbed::usage::cpu_seconds_of;
use serde_json::Value;

use super::{Bench, Table, Target, Unit};
use crate::agent::{self, Arch, Profile};
use crate::setup::{self, apt};
use score::{Figure, Score};

const MASTERS: [(&str, u16); 8] = [
    ("a53", 0x00),
    ("npu", 0x73),
    ("lcdif1", 0x68),
    ("isp1", 0x6d),
    ("3d", 0x70),
    ("vpu3", 0x7e),
    ("isi2", 0x6b),
    ("usb1", 0x78),
];

/// What a program printed and when, and what it cost the board.
struct Run {
    lines: Vec<(Instant, String)>,
    /// CPU seconds of the whole emulator, from the first output to the last.
    steady_cpu: f64,
    steady_seconds: f64,
    whole_cpu: f64,
}

struct Rig<'a> {
    bench: &'a Bench,
    board: VirtualBoard,
    port: Port,
    seconds: u32,
}

pub fn run(bench: &Bench) -> Result<()> {
    apt::install(setup::BOARD_PACKAGES)?;
    agent::build(&[Arch::Aarch64], Profile::Shipped)?;
    let board = VirtualBoard::boot(Options::IMX8MP)?;
    let rig = Rig { bench, port: board.access.take_port()?, board, seconds: bench.size(10, 3) };
    // Neither tool should pay for being copied to the board or translated by the emulator.
    rig.watch(&mut rig.boardperf("--duration 0.1"), |_| ())?;
    rig.board.access.sh("perf stat -a -M imx8mp_ddr_read.all true 2>&1")?;

    let table = Table::part("DDR bandwidth on the virtual i.MX8MP");
    let (mut covered, mut costs) = (Vec::new(), [[0.0; 3]; 2]);
    for (title, traffic) in mixes().into_iter().take(bench.size(usize::MAX, 1)) {
        rig.board.ddr.set_traffic(&traffic);
        let ((ours, our_run), (perfs, perf_run)) = (rig.ours(&traffic)?, rig.perfs(&traffic)?);
        let bound = if traffic.len() <= 4 { Target::AtMost(0.1) } else { Target::None };
        let row = |what: &str, pick: &dyn Fn(&Score) -> f64, target| {
            table.compare(
                &format!("{title}: {what}"),
                Unit::PERCENT,
                pick(&ours),
                ("perf", pick(&perfs)),
                target,
            );
        };
        let bursts =
            |id| traffic.iter().any(|master| Some(master.axi_id) == id && master.duty < 1.0);
        row("RMS error, worst master", &|score| score.worst_rms_error(|id| id.is_some()), bound);
        row(
            "RMS error, worst bursting master",
            &|score| score.worst_rms_error(bursts),
            Target::Times(5.0),
        );
        row("RMS error, total", &|score| score.worst_rms_error(|id| id.is_none()), bound);
        row("worst error of a mean", &Score::worst_mean_error, Target::AtMost(0.03));
        covered.extend(ours.covered());
        for (cost, run) in costs.iter_mut().zip([our_run, perf_run]) {
            *cost =
                [cost[0] + run.steady_cpu, cost[1] + run.steady_seconds, cost[2] + run.whole_cpu];
        }
    }
    let missed =
        covered.iter().filter(|is_covered| !**is_covered).count() as f64 / covered.len() as f64;
    table.alone(
        "Figures whose uncertainty misses the truth",
        Unit::PERCENT,
        missed,
        Target::AtMost(0.1),
    );
    table.alone(
        "Longest time to show a master that wakes",
        Unit::SECONDS,
        rig.waking()?,
        Target::AtMost(1.0),
    );
    let [ours, perfs] = costs;
    let (our_share, perf_share) = (ours[0] / ours[1], perfs[0] / perfs[1]);
    table.compare(
        "CPU of the whole board, while counting",
        Unit::PERCENT,
        our_share,
        ("perf", perf_share),
        Target::Times(1.0),
    );
    table.compare(
        "CPU of the whole board, all runs from start to end",
        Unit::SECONDS,
        ours[2],
        ("perf", perfs[2]),
        Target::Times(1.0),
    );
    Ok(())
}

/// The last two are drawn anew on every run, so that nothing can be tuned to them.
fn mixes() -> Vec<(String, Vec<Master>)> {
    let [a53, npu, lcdif1, isp1] = [0, 1, 2, 3].map(|index| MASTERS[index].1);
    let cpu = Master::steady(a53, 400e6, 100e6);
    let npu = Master::steady(npu, 1e9, 200e6);
    let camera = vec![
        cpu,
        npu.bursting(50.0, 0.25),
        Master::steady(lcdif1, 1e9, 0.0).bursting(60.0, 0.5),
        Master::steady(isp1, 500e6, 900e6).bursting(30.0, 0.4),
    ];
    let random = |count: usize| {
        let master = |&(_, id): &(&str, u16)| {
            let [read, write] = [(); 2].map(|()| 200e6 + 1300e6 * fastrand::f64());
            Master::steady(id, read, write)
                .bursting(30.0 + 30.0 * fastrand::f64(), 0.25 + 0.25 * fastrand::f64())
        };
        let masters: Vec<_> =
            fastrand::choose_multiple(&MASTERS, count).into_iter().map(master).collect();
        eprintln!("(drawn: {masters:.2?})");
        (format!("{count} at random rates"), masters)
    };
    vec![
        ("2, one at 60 Hz".into(), vec![cpu, npu.bursting(60.0, 0.25)]),
        ("4, at 30, 50, 60 Hz".into(), camera),
        random(4),
        random(8),
    ]
}

impl Rig<'_> {
    fn boardperf(&self, args: &str) -> Command {
        let target = format!("--target {} --port {}", board::ROOT, self.port.number);
        let mut command = self.bench.boardperf(&format!("ddr --json {target} {args}"));
        command.env("BOARDPERF_SSH", self.board.access.ssh_command_line());
        command
    }

    fn ours(&self, traffic: &[Master]) -> Result<(Score, Run)> {
        let run =
            self.watch(&mut self.boardperf(&format!("--duration {}", self.seconds)), |_| ())?;
        let mut figures = Vec::new();
        for (arrival, line) in &run.lines {
            let row: Value = serde_json::from_str(line)?;
            let number = |key: &str| row[key].as_f64().unwrap_or(0.0);
            let Some(master) = row["master"].as_str().and_then(id_of) else { continue };
            for (direction, word) in [(Direction::Read, "read"), (Direction::Write, "write")] {
                let (rate, uncertainty) = (
                    number(&format!("{word}_bytes_per_s")),
                    number(&format!("{word}_uncertainty")),
                );
                figures.push(Figure {
                    master,
                    direction,
                    arrival: *arrival,
                    time: number("time"),
                    length: number("interval"),
                    rate,
                    uncertainty,
                });
            }
        }
        Ok((Score::new(figures, traffic, &self.board.ddr)?, run))
    }

    fn perfs(&self, traffic: &[Master]) -> Result<(Score, Run)> {
        let metrics = self.board.access.sh("perf list --raw-dump metric")?;
        let metrics: Vec<_> =
            metrics.split_whitespace().filter(|name| name.starts_with("imx8mp_ddr")).collect();
        let script = format!(
            "perf stat -a -I 1000 -x';' -M {} sleep {} 2>&1",
            metrics.join(","),
            self.seconds
        );
        let run = self.watch(&mut self.board.access.ssh(board::ROOT, &script), |_| ())?;
        let figure = |(arrival, line): &(Instant, String)| {
            let cells: Vec<_> = line.split(';').map(str::trim).collect();
            let (direction, name) = cells.last()?.split_once("imx8mp_ddr_")?.1.split_once('.')?;
            let direction = if direction == "read" { Direction::Read } else { Direction::Write };
            // Its count is already scaled; one that it did not get is shown as nothing.
            let (time, rate) = (cells[0].parse().ok()?, cells[1].parse().unwrap_or(0.0));
            Some(Figure {
                master: id_of(name)?,
                direction,
                arrival: *arrival,
                time,
                length: 1.0,
                rate,
                uncertainty: 0.0,
            })
        };
        let mut figures: Vec<_> = run.lines.iter().filter_map(figure).collect();
        let mut times: Vec<_> = [0.0].into_iter().chain(figures.iter().map(|it| it.time)).collect();
        times.dedup();
        for figure in &mut figures {
            figure.length =
                figure.time - times[times.partition_point(|time| *time < figure.time) - 1];
            figure.rate /= figure.length;
        }
        Ok((Score::new(figures, traffic, &self.board.ddr)?, run))
    }

    /// Wakes one master after another, each a while after the one before was shown.
    fn waking(&self) -> Result<f64> {
        let mut traffic = vec![Master::steady(MASTERS[0].1, 400e6, 100e6)];
        self.board.ddr.set_traffic(&traffic);
        let (mut woke, mut due, mut longest) = (None::<(&str, Instant)>, None, Duration::ZERO);
        self.watch(&mut self.boardperf(&format!("-I 100 --duration {}", self.seconds)), |line| {
            let now = Instant::now();
            if let Some((_, since)) =
                woke.take_if(|(name, _)| line.contains(&format!("\"{name}\"")))
            {
                (longest, due) = (longest.max(now - since), None);
            }
            let pause = Duration::from_secs_f64(0.5 + fastrand::f64());
            if woke.is_none()
                && now >= *due.get_or_insert(now + pause)
                && let Some(&(name, id)) = MASTERS.get(traffic.len())
            {
                traffic.push(
                    Master::steady(id, 800e6, 200e6).bursting(30.0 + 30.0 * fastrand::f64(), 0.3),
                );
                self.board.ddr.set_traffic(&traffic);
                woke = Some((name, now));
            }
        })?;
        // One that was still not shown at the end counts with the time that it had.
        Ok(longest.max(woke.map_or(Duration::ZERO, |(_, since)| since.elapsed())).as_secs_f64())
    }

    fn watch(&self, command: &mut Command, mut on_line: impl FnMut(&str)) -> Result<Run> {
        let cpu = || cpu_seconds_of(self.board.pid());
        let before = cpu()?;
        let mut child =
            command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
        let (mut lines, mut marks) = (Vec::new(), Vec::<(Instant, f64)>::new());
        for line in BufReader::new(child.stdout.take().context("no pipe")?).lines() {
            let (line, now) = (line?, Instant::now());
            // At the first line of each interval, so that whole intervals lie between the marks.
            if marks.last().is_none_or(|(mark, _)| now - *mark > Duration::from_millis(600)) {
                marks.push((now, cpu()?));
            }
            on_line(&line);
            lines.push((now, line));
        }
        let output = child.wait_with_output()?;
        ensure!(
            output.status.success(),
            "{command:?} failed: {}",
            String::from_utf8_lossy(&output.stderr)
        );
        let (first, last) = marks.first().zip(marks.last()).context("no output")?;
        let steady_seconds = (last.0 - first.0).as_secs_f64();
        Ok(Run { lines, steady_cpu: last.1 - first.1, steady_seconds, whole_cpu: cpu()? - before })
    }
}

/// `Some(None)` is the total.
fn id_of(name: &str) -> Option<Option<u16>> {
    let id = MASTERS.iter().find(|(known, _)| *known == name).map(|(_, id)| *id);
    (id.is_some() || name == "all").then_some(id)
}
