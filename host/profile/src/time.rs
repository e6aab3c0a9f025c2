//! Sets of time ranges, and perf's way of writing them.

use std::ops::Range;

use boardperf_wire::{Nanoseconds, Problem};

/// Sorted ranges that do not touch. Collect any ranges into one.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct TimeRanges(Vec<Range<Nanoseconds>>);

impl FromIterator<Range<Nanoseconds>> for TimeRanges {
    fn from_iter<I: IntoIterator<Item = Range<Nanoseconds>>>(ranges: I) -> Self {
        let mut ranges: Vec<_> = ranges.into_iter().filter(|range| !range.is_empty()).collect();
        ranges.sort_by_key(|range| range.start);
        ranges.dedup_by(|next, kept| {
            let touches = next.start <= kept.end;
            if touches {
                kept.end = kept.end.max(next.end);
            }
            touches
        });
        Self(ranges)
    }
}

impl TimeRanges {
    pub fn ranges(&self) -> &[Range<Nanoseconds>] {
        &self.0
    }

    pub fn contains(&self, time: Nanoseconds) -> bool {
        self.ending_after(time).first().is_some_and(|range| range.start <= time)
    }

    pub fn overlaps(&self, range: Range<Nanoseconds>) -> bool {
        self.ending_after(range.start).first().is_some_and(|ours| ours.start < range.end)
    }

    #[must_use]
    pub fn intersect(&self, other: &Self) -> Self {
        let overlaps = |ours: &Range<Nanoseconds>| {
            let (start, end) = (ours.start, ours.end);
            let theirs = other.ending_after(start).iter().take_while(move |r| r.start < end);
            theirs.map(move |theirs| start.max(theirs.start)..end.min(theirs.end))
        };
        self.0.iter().flat_map(overlaps).collect()
    }

    /// Reads the value of `--time`. Percentages and `+SECONDS` count from the start of `span`.
    pub fn parse(text: &str, span: &Range<Nanoseconds>) -> Result<Self, Problem> {
        let ranges: Option<Vec<_>> = if text.contains('%') {
            text.split(',').map(|part| parse_percentages(part.trim(), span)).collect()
        } else {
            let tight = text.split(',').map(str::trim).collect::<Vec<_>>().join(",");
            tight.split_whitespace().map(|part| parse_seconds(part, span.start)).collect()
        };
        match ranges {
            Some(ranges) if !ranges.is_empty() && !ranges.iter().any(Range::is_empty) => {
                Ok(ranges.into_iter().collect())
            }
            _ => Err(Problem::new(format!("`{text}` is not a range of time")).help(
                "write START,STOP in seconds as `script` prints them, +2,+3.5 for seconds into \
                 the capture, 10%-20%, or 10%/2 for the second tenth",
            )),
        }
    }

    fn ending_after(&self, time: Nanoseconds) -> &[Range<Nanoseconds>] {
        &self.0[self.0.partition_point(|range| range.end <= time)..]
    }
}

fn parse_seconds(text: &str, origin: Nanoseconds) -> Option<Range<Nanoseconds>> {
    let time = |text: &str, open_end| match text.strip_prefix('+') {
        Some(offset) => origin.checked_add(nanoseconds(offset)?),
        None if text.is_empty() => Some(open_end),
        None => nanoseconds(text),
    };
    let (start, stop) = text.split_once(',').unwrap_or((text, ""));
    // As in perf, the stop is included.
    Some(time(start, 0)?..time(stop, u64::MAX)?.saturating_add(1))
}

/// Exact, where a float would lose nanoseconds after some months of uptime.
fn nanoseconds(seconds: &str) -> Option<Nanoseconds> {
    let (whole, fraction) = seconds.split_once('.').unwrap_or((seconds, ""));
    let is_number = fraction.len() <= 9 && whole.len() + fraction.len() > 0;
    format!("{whole}{fraction:0<9}").parse().ok().filter(|_| is_number)
}

fn parse_percentages(text: &str, span: &Range<Nanoseconds>) -> Option<Range<Nanoseconds>> {
    let percent = |text: &str| text.strip_suffix('%')?.parse::<f64>().ok();
    let (from, to) = match (text.split_once('/'), text.split_once('-')) {
        (Some((size, slice)), _) => {
            let (size, slice) = (percent(size)?, f64::from(slice.parse::<u32>().ok()?));
            (size * (slice - 1.0), size * slice)
        }
        (_, Some((from, to))) => (percent(from)?, percent(to)?),
        _ => (0.0, percent(text)?),
    };
    let time = |percent: f64| {
        let offset = (span.end - span.start) as f64 * percent / 100.0;
        (0.0..=100.0).contains(&percent).then(|| span.start.saturating_add(offset as u64))
    };
    Some(time(from)?..time(to)?)
}
