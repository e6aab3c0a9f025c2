//! The monitor against a simulated board, whose traffic is known exactly.

mod accuracy;
mod behaviour;
mod board;

use boardperf_ddr::{Direction, Estimate, Interval, Subject};

fn find(interval: &Interval, subject: Subject, direction: Direction) -> Option<Estimate> {
    interval.rows.iter().find(|row| (row.subject, row.direction) == (subject, direction))?.estimate
}
