//! `--ddr-above`: the times at which the memory bus was busy.

use std::collections::BTreeMap;
use std::str::FromStr;

use boardperf_profile::{Profile, TimeRanges};
use boardperf_wire::{Nanoseconds, Problem, Reading, Readings, Series};

use crate::{bandwidth, diagnostics};

#[derive(Clone)]
pub struct Threshold {
    master: String,
    level: Level,
}

#[derive(Clone, Copy)]
enum Level {
    BytesPerSecond(f64),
    ShareOfPeak(f64),
}

impl FromStr for Threshold {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (master, level) = text.split_once('=').unwrap_or((Series::TOTAL, text));
        let level = match level.trim().strip_suffix('%') {
            Some(percent) => {
                let percent =
                    percent.trim().parse::<f64>().ok().filter(|it| (0.0..=100.0).contains(it));
                Level::ShareOfPeak(
                    percent.ok_or("a share of the peak lies between 0% and 100%")? / 100.0,
                )
            }
            None => Level::BytesPerSecond(bandwidth::parse(level)?),
        };
        Ok(Self { master: master.trim().into(), level })
    }
}

impl Threshold {
    /// The intervals in which reads and writes together were above it. Says how long that was.
    pub fn times(&self, profile: &Profile) -> Result<TimeRanges, Problem> {
        let (series, limit) = self.resolve(profile.tracks.iter().map(|track| &track.series))?;
        let tracks = profile.tracks.iter().filter(|track| series.contains(&&track.series));
        let mut rates = BTreeMap::<(Nanoseconds, Nanoseconds), f64>::new();
        for point in tracks.flat_map(|track| &track.points) {
            *rates.entry((point.start, point.end)).or_default() += credible(&point.reading);
        }
        let above = rates.iter().filter(|(_, rate)| **rate > limit);
        let times: TimeRanges = above.map(|(&(start, end), _)| start..end).collect();

        let subject = format!("DDR bandwidth of `{}`", series[0].name);
        if times.ranges().is_empty() {
            let highest = rates.values().copied().fold(0.0, f64::max) / 1e6;
            let problem =
                Problem::new(format!("{subject} was never above {:.1} MB/s", limit / 1e6));
            return Err(
                problem.help(format!("choose a threshold below its highest, {highest:.1} MB/s"))
            );
        }
        let length = |range: &std::ops::Range<Nanoseconds>| (range.end - range.start) as f64 / 1e9;
        let (busy, all) = (times.ranges().iter().map(length).sum::<f64>(), length(&profile.span()));
        let message =
            format!("{subject} was above {:.1} MB/s for {busy:.2} of {all:.2} s", limit / 1e6);
        diagnostics::note(&Problem::new(message));
        Ok(times)
    }

    /// For readings as they arrive, given the series so far.
    pub fn is_exceeded(&self, known: &[Series], readings: &Readings) -> Result<bool, Problem> {
        let is_traffic = |reading: &Reading| {
            known.iter().any(|it| it.id == reading.series && it.kind.is_ddr_traffic())
        };
        if !readings.readings.first().is_some_and(is_traffic) {
            return Ok(false);
        }
        let (series, limit) = self.resolve(known.iter())?;
        let ours = readings
            .readings
            .iter()
            .filter(|reading| series.iter().any(|it| it.id == reading.series));
        Ok(ours.map(credible).sum::<f64>() > limit)
    }

    /// The series that it applies to, of which there is at least one, and its bytes per second.
    fn resolve<'a>(
        &self,
        all: impl Iterator<Item = &'a Series>,
    ) -> Result<(Vec<&'a Series>, f64), Problem> {
        let traffic: Vec<_> = all.filter(|series| series.kind.is_ddr_traffic()).collect();
        let ours: Vec<_> = traffic
            .iter()
            .copied()
            .filter(|it| it.name.eq_ignore_ascii_case(&self.master))
            .collect();
        let mut names: Vec<_> = traffic.iter().map(|series| series.name.as_str()).collect();
        names.dedup();
        let peak = match ours.first() {
            Some(series) if series.unit == Series::BYTES_PER_SECOND => Ok(series.peak),
            Some(_) => {
                Err(Problem::new(format!("`{}` is counted in bursts, not in bytes", self.master))
                    .help("set the threshold on the total, by leaving out the master"))
            }
            None if names.is_empty() => Err(Problem::new("the capture holds no DDR bandwidth")
                .help("record it again with `boardperf record --ddr`")),
            None => Err(Problem::new(format!("the capture has no traffic of `{}`", self.master))
                .help(format!("it has: {}", names.join(", ")))),
        };
        match (self.level, peak?) {
            (Level::BytesPerSecond(limit), _) => Ok((ours, limit)),
            (Level::ShareOfPeak(share), Some(peak)) => Ok((ours, share * peak)),
            (Level::ShareOfPeak(_), None) => {
                Err(Problem::new("the capture does not hold the board's peak bandwidth")
                    .help("give a bandwidth such as 2GB/s, or record with --peak"))
            }
        }
    }
}

fn credible(reading: &Reading) -> f64 {
    reading.value.filter(|_| !reading.implausible).unwrap_or(0.0)
}
