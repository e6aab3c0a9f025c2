//! Links that lose, stall, crawl and never come back.

use std::process::Stdio;
use std::time::Duration;

use boardperf_testbed::process::{CommandExt, Running};
use boardperf_testbed::relay::{Conditions, Relay};
use boardperf_testbed::{Compiler, Fixture, Workload, board, need};

use super::{
    EACH_FAULT, RATE, Served, assert_whole, faults, kept_and_lost, only_at_full_size,
    own_memory_in_kb, pause, size,
};

fn cut() -> Conditions {
    Conditions { is_cut: true, ..Conditions::default() }
}

fn lossy() -> Conditions {
    Conditions { loss: 0.1, delay: Duration::from_millis(200), ..Conditions::default() }
}

fn narrow() -> Conditions {
    Conditions { bits_per_second: Some(256_000), ..Conditions::default() }
}

fn nothing_is_lost_under(conditions: Conditions) {
    let (served, count) = (need!(Served::start()), size(2, 60) * RATE);
    // A cold cache would add the kernel's symbols, which take a minute at 256 kbit/s.
    served.record(&format!("{EACH_FAULT} -- true")).succeed();
    served.relay.set(conditions);
    let mut record = served.record(&format!("{EACH_FAULT} --"));
    assert_whole(&served.workstation, &record.args(need!(faults(count, RATE))).finish(), count);
    served.assert_nothing_left();
}

#[test]
fn a_link_with_loss_and_delay_loses_no_sample() {
    nothing_is_lost_under(lossy());
}

#[test]
fn a_link_of_256_kbit_loses_no_sample() {
    nothing_is_lost_under(narrow());
}

/// Cuts the link until the host has noticed, and brings it back from another address.
fn interrupt(relay: &Relay, record: &mut Running) {
    record.wait_for("running");
    relay.set(cut());
    record.wait_for("the link went down");
    pause(size(0, 26));
    relay.change_source();
    relay.set(Conditions::default());
    record.wait_for("the link was back");
}

#[test]
fn a_link_cut_under_quic_loses_no_sample() {
    let (served, count) = (need!(Served::start()), size(6, 60) * RATE);
    let mut record =
        served.record(&format!("{EACH_FAULT} --")).args(need!(faults(count, RATE))).start();
    interrupt(&served.relay, &mut record);
    assert_whole(&served.workstation, &record.finish(), count);
    served.assert_nothing_left();
}

#[test]
fn two_cpus_that_are_busy_in_ever_new_stacks_lose_none_on_any_bad_link() {
    let maze = need!(Workload::build("maze.c", Compiler::Native, &[])).path;
    let (served, seconds) = (need!(Served::start()), size(1, 60));
    let script = format!("echo running; {0} {seconds} & {0} {seconds}; wait", maze.display());
    for (conditions, lasts) in [(lossy(), seconds), (narrow(), seconds), (cut(), seconds / 2)] {
        let mut record = served.record("-e cpu-clock:u -F 999 -- sh -c").arg(&script).start();
        record.wait_for("running");
        served.relay.set(conditions);
        pause(lasts);
        served.relay.set(Conditions::default());
        let outcome = record.succeed();
        println!("{}", outcome.stderr);
        assert_eq!(kept_and_lost(&outcome)[1], 0, "{outcome}");
        let stacks = served.workstation.folded("--sysroot /");
        assert!(stacks.share(&["main"]) > 0.95, "{stacks}");
        assert_eq!(stacks.filter(|frames| frames[1].contains("behind")).samples(), 0);
    }
}

#[test]
fn past_the_buffer_the_gap_is_counted_and_the_agent_does_not_grow() {
    /// Of two bytes each at the least, so that they overfill the buffer whatever else is lost.
    const COUNT: u64 = 4_000_000;
    need!(only_at_full_size());
    let served = need!(Served::start());
    let script = format!("{}; touch done", need!(faults(COUNT, 20_000)).join(" "));
    let mut record = served.record("-e page-faults:u -c 1 --reconnect 900 -- sh -c");
    let mut record = record.arg(format!("{script}; cat")).stdin(Stdio::piped()).start();
    record.wait_for("running");
    served.relay.set(cut());
    pause(COUNT / 20_000);
    super::wait_until("the faults are made", || served.workstation.path("done").exists());
    let memory_kb = served.agents().into_iter().map(own_memory_in_kb).max();
    served.relay.set(Conditions::default());
    drop(record.child.stdin.take());
    let outcome = record.succeed();
    println!("the agent's heap: {memory_kb:?} kB\n{outcome}");
    assert!(memory_kb < Some(16 << 10) && outcome.stderr.contains("the link was behind"));
    let [kept, lost] = kept_and_lost(&outcome);
    // The shell, `touch`, `cat` and the loader make faults too.
    assert!((COUNT..COUNT + 1000).contains(&(kept + lost)));
}

/// Over ssh, with the relay in front of the port that carries the data.
fn cut_after_a_login(transport: &str) {
    let fixture = need!(Fixture::shared());
    let program = need!(Workload::build("faults.c", Compiler::Arm64, &[]));
    let settings = need!(fixture.board.ssh(board::ROOT, "-G").read());
    let port = settings.lines().find_map(|line| line.strip_prefix("port ")?.parse().ok());
    let relay = Relay::to(port.unwrap()).unwrap();
    let (rate, sysroot) = (size(200, RATE), fixture.board.sysroot());
    let count = size(6, 60) * rate;
    let mut record = fixture.remote(&format!("record --transport {transport} {EACH_FAULT}"));
    record.env("BOARDPERF_SSH", format!("{} -p {}", fixture.board.ssh_command_line(), relay.port));
    record.arg("--sysroot").arg(sysroot).args(["--upload", "--"]).arg(&program.path);
    let mut record = record.args([count, rate].map(|it| it.to_string())).start();
    if transport == "ssh" {
        interrupt(&relay, &mut record);
    } else {
        record.wait_for("running");
        relay.change_source();
    }
    assert_whole(&fixture.workstation, &record.finish(), count);
}

#[test]
fn a_link_cut_under_ssh_loses_no_sample() {
    cut_after_a_login("ssh");
}

#[test]
fn quic_goes_on_when_its_login_breaks() {
    cut_after_a_login("quic");
}

#[test]
fn ctrl_c_overtakes_the_samples_on_a_slow_link() {
    let served = need!(Served::start());
    let script =
        format!("trap 'touch interrupted' INT; {}", need!(faults(1 << 30, RATE)).join(" "));
    let mut record = served.record(&format!("{EACH_FAULT} -- sh -c")).arg(script).start();
    record.wait_for("running");
    // Far less than the samples need, so the backlog only grows.
    served.relay.set(Conditions { bits_per_second: Some(24_000), ..Conditions::default() });
    pause(2);
    record.signal("INT");
    super::wait_until("Ctrl-C arrives", || served.workstation.path("interrupted").exists());
    served.relay.set(Conditions::default());
    let outcome = record.finish();
    assert!(outcome.stderr.contains(" 0 lost"), "{outcome}");
    served.assert_nothing_left();
}

#[test]
fn both_sides_give_up_on_a_link_that_stays_down() {
    let served = need!(Served::start());
    let mut record = served.record(&format!("{EACH_FAULT} --reconnect 5 --upload --"));
    let mut record = record.args(need!(faults(1 << 30, 200))).start();
    record.wait_for("running");
    super::wait_until("samples arrive", || {
        pause(1);
        served.workstation.boardperf("script").finish().stdout.contains("touch")
    });
    served.relay.set(cut());
    record.finish().assert_refused(&["has not answered", "--reconnect"]);
    assert!(served.workstation.folded("").through(&["touch"]).samples() > 0);
    served.assert_nothing_left();
}
