//! Counts and metrics for Prometheus.

use std::net::SocketAddr;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Result;
use boardperf_counts::{Feed, Layout, Sheet, Split, Tally};
use boardperf_wire::{Counting, Frame, Measurement, Message};

use super::Args;
use crate::diagnostics;
use crate::link::{self, Event, Streams};
use crate::prometheus::{self, Metrics};

const DEFAULT_INTERVAL: u64 = 1_000_000_000;

pub fn serve(address: SocketAddr, args: &Args) -> Result<ExitCode> {
    let settings = args.settings();
    let interval = settings.interval.unwrap_or(DEFAULT_INTERVAL);
    let counting = Measurement::Counting(Counting { interval: Some(interval), ..settings });
    prometheus::serve(
        address,
        Duration::from_nanos(interval),
        &args.target,
        &args.run,
        |session, publisher| {
            let job =
                session.plan(&args.scope, &args.run, vec![counting.clone()], Streams::Through)?;
            session.start(&job)?;
            let mut feed = Feed::new(args.split());
            loop {
                match session.next()? {
                    Event::Message(Message::Counts(counts)) => {
                        for tally in feed.take(&counts)? {
                            publisher.publish(|metrics| {
                                update(metrics, feed.layout(), &tally, args.split())
                            });
                        }
                    }
                    Event::Message(Message::Block(block)) => {
                        for frame in block.decode()? {
                            if let Frame::Note(note) = frame {
                                diagnostics::note(&publisher.attribute(note));
                            }
                        }
                    }
                    Event::Finished(outcome) => return Ok(link::exit_code(&outcome)),
                    Event::Message(_) | Event::Tick | Event::Interrupted => {}
                }
            }
        },
    )
}

/// What was not counted is left out, since Prometheus would take a 0 for a fact.
fn update(metrics: &mut Metrics, layout: &Layout, tally: &Tally, split: Split) {
    let key = match split {
        Split::Whole => None,
        Split::Cpu => Some("cpu"),
        Split::Core => Some("core"),
        Split::Thread => Some("thread"),
    };
    for sheet in Sheet::all(layout, tally) {
        let part = key.map(|key| (key, sheet.part.label.as_str()));
        for row in sheet.events() {
            let Some(count) = row.value.number() else { continue };
            let name = row.name();
            let labels: Vec<_> =
                [("event", &*name), ("unit", &row.event.unit)].into_iter().chain(part).collect();
            metrics.add(
                "events_total",
                "Counts of perf events, scaled to full coverage",
                &labels,
                count,
            );
            let help = "The share of the last interval in which the event had a counter";
            metrics.set("event_coverage_ratio", help, &labels, row.count.coverage());
        }
        for row in sheet.metrics() {
            let Some(value) = row.value.number() else { continue };
            let name = row.name();
            let labels: Vec<_> =
                [("metric", &*name), ("unit", &row.metric.unit)].into_iter().chain(part).collect();
            metrics.set(
                "metric_value",
                "The value of a metric in the last interval",
                &labels,
                value,
            );
        }
    }
}
