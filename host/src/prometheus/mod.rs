//! Serves what a command measures on one or several boards to Prometheus.
//!
//! Each board has a thread and a session of its own. One that is lost, as in a reboot, is tried
//! again for as long as the server runs.

mod metrics;

use std::collections::BTreeMap;
use std::net::{Ipv4Addr, SocketAddr};
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use boardperf_wire::Problem;
use parking_lot::Mutex;
use tiny_http::{Header, Response, Server};

pub use metrics::Metrics;

use crate::diagnostics;
use crate::link::{RunArgs, Session, TargetArgs};

const RETRY_PAUSES: std::ops::RangeInclusive<Duration> =
    Duration::from_secs(1)..=Duration::from_secs(30);

/// A board whose figures are this late counts as down, although its session may yet resume.
const SILENCE: Duration = Duration::from_secs(5);

type Boards = Mutex<BTreeMap<String, Metrics>>;

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// Serve metrics for Prometheus, from each board of a --target list such as evk1,evk2
    /// [default: 127.0.0.1:9447]
    #[arg(long, value_name = "[ADDRESS:]PORT", value_parser = address)]
    #[arg(num_args = 0..=1, default_missing_value = "9447")]
    pub prometheus: Option<SocketAddr>,
}

/// One board's way to the server.
pub struct Publisher<'a> {
    board: &'a str,
    boards: &'a Boards,
    has_published: &'a AtomicBool,
}

/// What the boards' threads share.
struct Farm {
    boards: Arc<Boards>,
    /// The boards that work, have worked, or have yet to try. With none there is nothing to wait for.
    hopeful: AtomicUsize,
    is_ending: AtomicBool,
    /// A command must not be run twice, so its board is not tried again.
    has_command: bool,
}

/// A port alone is on loopback.
fn address(text: &str) -> Result<SocketAddr, &'static str> {
    let port = text.trim_prefix("localhost").trim_start_matches(':').parse::<u16>();
    let address = port.map(|port| (Ipv4Addr::LOCALHOST, port).into()).or_else(|_| text.parse());
    address.map_err(|_| "expected a port such as 9447, or an address such as 0.0.0.0:9447")
}

/// Runs `measure` on each board of a comma-separated `--target`, until it returns a status.
/// It publishes once in each `interval`.
pub fn serve(
    address: SocketAddr,
    interval: Duration,
    target: &TargetArgs,
    run: &RunArgs,
    measure: impl Fn(&mut Session, Publisher) -> Result<ExitCode> + Sync,
) -> Result<ExitCode> {
    let mut names: Vec<_> = target.remote().unwrap_or_default().split(',').map(str::trim).collect();
    names.sort_unstable();
    names.dedup();
    if names.len() > 1 {
        names.retain(|name| !name.is_empty());
    }
    let farm = Farm {
        boards: Arc::default(),
        hopeful: names.len().into(),
        is_ending: false.into(),
        has_command: !run.command.is_empty(),
    };
    listen(address, farm.boards.clone(), interval + SILENCE)?;

    let results: Vec<_> = thread::scope(|scope| {
        let watch = |name: &&str| {
            let target = TargetArgs { target: Some((*name).into()), ..target.clone() };
            let (farm, measure) = (&farm, &measure);
            scope.spawn(move || farm.watch(&target, measure))
        };
        let threads: Vec<_> = names.iter().map(watch).collect();
        threads.into_iter().flat_map(|thread| thread.join()).collect()
    });
    let statuses = results.into_iter().collect::<Result<Vec<_>>>()?;
    Ok(statuses
        .into_iter()
        .find(|status| *status != ExitCode::SUCCESS)
        .unwrap_or(ExitCode::SUCCESS))
}

fn listen(address: SocketAddr, boards: Arc<Boards>, patience: Duration) -> Result<()> {
    let server = Server::http(address).map_err(|error| {
        Problem::new(format!("cannot listen on {address}: {error}"))
            .help("choose another port, as in --prometheus 9448")
    })?;
    diagnostics::say("boardperf", &format!("serving http://{}/metrics", server.server_addr()));
    thread::spawn(move || {
        for request in server.incoming_requests() {
            let (status, text) = match request.url().split('?').next() {
                Some("/metrics") => match metrics::render(&mut boards.lock(), patience) {
                    Ok(text) => (200, text),
                    Err(error) => (500, error.to_string()),
                },
                _ => (404, "the metrics are at /metrics\n".into()),
            };
            let mut response = Response::from_data(text).with_status_code(status);
            let kind = Header::from_bytes("Content-Type", prometheus::TEXT_FORMAT);
            kind.into_iter().for_each(|header| response.add_header(header));
            // A scraper that stalls must not hold up the others, and one that left needs no answer.
            thread::spawn(move || request.respond(response));
        }
    });
    Ok(())
}

impl Farm {
    fn watch(
        &self,
        target: &TargetArgs,
        measure: &impl Fn(&mut Session, Publisher) -> Result<ExitCode>,
    ) -> Result<ExitCode> {
        let (board, has_published) =
            (target.remote().unwrap_or("localhost"), AtomicBool::new(false));
        let publisher = || Publisher { board, boards: &self.boards, has_published: &has_published };
        let (mut pause, mut last_failure) = (*RETRY_PAUSES.start(), None);
        loop {
            publisher().replace(false, |_| ());
            let result =
                Session::connect(target).and_then(|mut session| measure(&mut session, publisher()));
            publisher().replace(false, |_| ());
            let Err(error) = result else {
                self.is_ending.store(true, Relaxed);
                return result;
            };
            if self.has_command {
                return Err(error.context(board.to_owned()));
            } else if has_published.swap(false, Relaxed) {
                (pause, last_failure) = (*RETRY_PAUSES.start(), Some(String::new()));
            } else if last_failure.is_none() && self.hopeful.fetch_sub(1, Relaxed) == 1 {
                self.is_ending.store(true, Relaxed);
                return Err(error.context(board.to_owned()));
            }
            let message = format!("{error:#}");
            if last_failure.replace(message.clone()).as_ref() != Some(&message) {
                let advice = error.downcast_ref::<Problem>().cloned().unwrap_or(Problem::new(""));
                diagnostics::warn(&publisher().attribute(
                    Problem { message, ..advice }.note("trying again until it answers"),
                ));
            }
            if !self.sleep(pause) {
                return Ok(ExitCode::FAILURE);
            }
            pause = (2 * pause).min(*RETRY_PAUSES.end());
        }
    }

    /// False if the others ended meanwhile.
    fn sleep(&self, pause: Duration) -> bool {
        let start = Instant::now();
        while start.elapsed() < pause && !self.is_ending.load(Relaxed) {
            thread::sleep(Duration::from_millis(100));
        }
        !self.is_ending.load(Relaxed)
    }
}

impl Publisher<'_> {
    /// Replaces the board's gauges with those that `update` sets. Counters go on.
    pub fn publish(&self, update: impl FnOnce(&mut Metrics)) {
        self.has_published.store(true, Relaxed);
        self.replace(true, update);
    }

    /// Says which board a problem is about.
    pub fn attribute(&self, problem: Problem) -> Problem {
        Problem { message: format!("{}: {}", self.board, problem.message), ..problem }
    }

    fn replace(&self, is_up: bool, update: impl FnOnce(&mut Metrics)) {
        let mut boards = self.boards.lock();
        let metrics = boards.entry(self.board.into()).or_default();
        metrics.begin(is_up);
        update(metrics);
    }
}

#[cfg(test)]
mod tests {
    use super::address;

    #[test]
    fn only_an_explicit_address_leaves_loopback() {
        for text in ["9000", ":9000", "localhost:9000", "127.0.0.1:9000"] {
            assert_eq!(address(text).unwrap().to_string(), "127.0.0.1:9000");
        }
        assert_eq!(address("[::]:9000").unwrap().to_string(), "[::]:9000");
        assert!(address("evk").is_err());
    }
}
