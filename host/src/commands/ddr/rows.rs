//! One row for each interval and master: plain, CSV or JSON.

use std::io::{self, Write};

use serde_json::{Map, Value, json};

use super::traffic::{Line, Snapshot, Unit, millions, percent};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Plain,
    Csv,
    Json,
}

impl Format {
    pub fn header(self, out: &mut impl Write) -> io::Result<()> {
        match self {
            Self::Plain => {
                let titles = [
                    "time", "master", "read", "write", "total", "±", "unit", "coverage", "of peak",
                ];
                plain_row(out, titles.map(String::from))
            }
            Self::Csv => writeln!(
                out,
                "time,interval,master,unit,read,write,total,read_uncertainty,write_uncertainty,\
                 total_uncertainty,coverage,share_of_peak,implausible,members"
            ),
            Self::Json => Ok(()),
        }
    }

    pub fn write(self, out: &mut impl Write, snapshot: &Snapshot) -> io::Result<()> {
        let mut lines: Vec<_> = snapshot.lines.iter().collect();
        lines.sort_by_key(|line| line.master.rank(line.both.rate));
        lines.into_iter().try_for_each(|line| match self {
            Self::Plain => plain(out, snapshot, line),
            Self::Csv => csv(out, snapshot, line),
            Self::Json => writeln!(out, "{}", json(snapshot, line)),
        })
    }
}

fn plain(out: &mut impl Write, snapshot: &Snapshot, line: &Line) -> io::Result<()> {
    let group = if line.master.members.is_empty() { "" } else { "*" };
    plain_row(
        out,
        [
            format!("{:.3}", snapshot.time),
            format!("{}{group}", line.master.name),
            line.read.text(),
            line.write.text(),
            line.both.text(),
            millions(line.both.rate.and(Some(line.both.uncertainty))),
            line.master.unit.mega().into(),
            percent(Some(line.both.coverage), 0),
            percent(line.share_of_peak(), 1),
        ],
    )
}

fn plain_row(out: &mut impl Write, cells: [String; 9]) -> io::Result<()> {
    let [time, master, read, write, total, error, unit, coverage, share] = cells;
    let row = format!(
        "{time:>9}  {master:<17} {read:>8} {write:>8} {total:>8} {error:>7} {unit:<9} {coverage:>8} {share:>8}"
    );
    writeln!(out, "{}", row.trim_end())
}

fn csv(out: &mut impl Write, snapshot: &Snapshot, line: &Line) -> io::Result<()> {
    let figures = [line.read, line.write, line.both];
    let cell = |value: Option<f64>, decimals: usize| {
        value.map(|it| format!("{it:.decimals$}")).unwrap_or_default()
    };
    writeln!(
        out,
        "{:.6},{:.6},{},{}/s,{},{},{:.4},{},{},{}",
        snapshot.time,
        snapshot.length,
        line.master.name,
        line.master.unit.word(),
        figures.map(|figure| cell(figure.rate, 0)).join(","),
        figures.map(|figure| cell(figure.rate.and(Some(figure.uncertainty)), 0)).join(","),
        line.both.coverage,
        cell(line.share_of_peak(), 4),
        line.is_implausible(),
        line.master.members.join(" "),
    )
}

fn json(snapshot: &Snapshot, line: &Line) -> Value {
    let rounded = |value: f64, scale: f64| (value * scale).round() / scale;
    let mut object = Map::new();
    let mut set = |key: &str, value| drop(object.insert(key.into(), value));
    set("time", json!(rounded(snapshot.time, 1e6)));
    set("interval", json!(rounded(snapshot.length, 1e6)));
    set("master", json!(line.master.name));
    let unit = line.master.unit.word();
    for (direction, figure) in [("read", line.read), ("write", line.write), ("total", line.both)] {
        if line.master.unit != Unit::Bytes {
            set(&format!("{direction}_bytes_per_s"), Value::Null);
        }
        set(&format!("{direction}_{unit}_per_s"), json!(figure.rate.map(|rate| rate as u64)));
        set(
            &format!("{direction}_uncertainty"),
            json!(figure.rate.and(Some(figure.uncertainty as u64))),
        );
    }
    set("coverage", json!(rounded(line.both.coverage, 1e4)));
    set("share_of_peak", json!(line.share_of_peak().map(|share| rounded(share, 1e4))));
    set("implausible", json!(line.is_implausible()));
    if !line.master.members.is_empty() {
        set("members", json!(line.master.members));
    }
    Value::Object(object)
}
