//! `stat` and `doctor`.

mod bad_input;
mod clusters;
mod doctor;
mod kernels;
mod like_perf;
mod runs;

use std::process::Command;

use anyhow::Result;
use boardperf_testbed::process::CommandExt;
use boardperf_testbed::{Compiler, Fixture, Workload};
use serde_json::Value;

/// The lines of `stat -j`, ours or perf's.
#[derive(Debug)]
struct Rows(Vec<Value>);

impl Rows {
    #[track_caller]
    fn of(command: &mut Command) -> Self {
        Self::parse(&command.succeed().stderr)
    }

    fn parse(text: &str) -> Self {
        let objects = text.lines().filter(|line| line.starts_with('{'));
        Self(objects.map(|line| serde_json::from_str(line).expect(line)).collect())
    }

    fn named<'a>(&'a self, event: &'a str) -> impl Iterator<Item = &'a Value> {
        self.0.iter().filter(move |row| row["event"] == event)
    }

    #[track_caller]
    fn row<'a>(&'a self, event: &'a str) -> &'a Value {
        let Some(row) = self.named(event).next() else { panic!("no {event} in {self:?}") };
        row
    }

    #[track_caller]
    fn count(&self, event: &str) -> f64 {
        count(self.row(event))
    }

    #[track_caller]
    fn metric(&self, unit_and_name: &str) -> f64 {
        let row = self.0.iter().find(|row| row["metric-unit"] == unit_and_name);
        let Some(row) = row else { panic!("no {unit_and_name} in {self:?}") };
        number(row, "metric-value")
    }
}

#[track_caller]
fn count(row: &Value) -> f64 {
    let Some(Ok(count)) = row["counter-value"].as_str().map(str::parse) else { panic!("{row}") };
    count
}

#[track_caller]
fn number(row: &Value, key: &str) -> f64 {
    let Some(number) = row[key].as_f64() else { panic!("no {key} in {row}") };
    number
}

#[track_caller]
fn assert_near(value: f64, expected: f64, tolerance: f64) {
    assert!((value - expected).abs() <= expected * tolerance, "{value} is not near {expected}");
}

fn native_job() -> Result<String> {
    Ok(Workload::build("fixed_job.c", Compiler::Native, &[])?.path.display().to_string())
}

fn install_job(fixture: &Fixture) -> Result<String> {
    fixture.install(&Workload::build("fixed_job.c", Compiler::Arm64, &[])?.path)
}
