//! Pairs each system call's entry with its exit, so that only calls or their totals travel.

use std::collections::HashMap;

use boardperf_records::{Record, Sample, Task};
use boardperf_wire::{
    HARMLESS_MISMATCH, Message, Nanoseconds, Syscall, SyscallChoice, SyscallNews, SyscallTotals,
    Thread, TracedCall,
};
use foldhash::fast::FixedState;

use super::pairing::{Edge, SyscallFields};
use crate::outbox::Outbox;

const MESSAGE_ITEMS: usize = 4096;

pub struct SyscallTracer {
    fields: SyscallFields,
    choice: SyscallChoice,
    threads: HashMap<u32, Traced, FixedState>,
    log: Log,
    /// Events before this time may have been lost, though the kernel has not said so yet.
    doubtful_until: Nanoseconds,
}

#[derive(Default)]
struct Traced {
    is_stated: bool,
    open: Option<TracedCall>,
    /// Since the last message.
    totals: HashMap<Syscall, SyscallTotals, FixedState>,
}

struct Log {
    live: bool,
    news: Vec<SyscallNews>,
}

impl SyscallTracer {
    pub fn new(fields: SyscallFields, choice: SyscallChoice, live: bool) -> Self {
        let log = Log { live, news: Vec::new() };
        Self { fields, choice, threads: HashMap::default(), log, doubtful_until: 0 }
    }

    pub fn doubt_until(&mut self, time: Nanoseconds) {
        self.doubtful_until = time;
    }

    /// Takes a record of the samples' rings. `name` gives a thread's present name.
    pub fn take(&mut self, record: &Record, name: impl FnOnce(Task) -> String) {
        match record {
            Record::Sample(sample) => self.sample(sample, name),
            &Record::Lost { count, .. } => {
                // An exit and the next entry may be among them, which would make two calls one.
                self.give_up_open_calls();
                self.log.news.push(SyscallNews::Lost(count));
            }
            _ => {}
        }
    }

    /// Takes a record of the tasks' rings.
    pub fn observe(&mut self, record: &Record) {
        match record {
            Record::Comm { task, .. } => {
                self.threads.entry(task.tid).and_modify(|thread| thread.is_stated = false);
            }
            Record::Exit { task, .. } => {
                if let Some(mut thread) = self.threads.remove(&task.tid) {
                    thread.give_up(&mut self.log);
                    thread.tell_totals(task.tid, &mut self.log);
                }
            }
            _ => {}
        }
    }

    /// They are counted, but have no result and no duration.
    pub fn give_up_open_calls(&mut self) {
        self.threads.values_mut().for_each(|thread| thread.give_up(&mut self.log));
    }

    pub fn wants_flush(&self) -> bool {
        self.log.news.len() >= MESSAGE_ITEMS
    }

    /// With `shed`, single calls are dropped and told as lost; the totals stay whole.
    pub fn flush(&mut self, outbox: &Outbox, shed: bool) {
        self.threads.iter_mut().for_each(|(&tid, thread)| thread.tell_totals(tid, &mut self.log));
        let news = &mut self.log.news;
        let before = news.len();
        news.retain(|item| !(shed && matches!(item, SyscallNews::Call(_))));
        if news.len() < before {
            news.push(SyscallNews::Lost(2 * (before - news.len()) as u64));
        }
        news.chunks(MESSAGE_ITEMS).for_each(|items| outbox.send(Message::Syscalls(items.into())));
        news.clear();
    }

    fn sample(&mut self, sample: &Sample, name: impl FnOnce(Task) -> String) {
        let Some((call, edge)) = self.fields.read(sample) else { return };
        let (Task { pid, tid }, time) = (sample.task, sample.time);
        let thread = self.threads.entry(tid).or_default();
        if !std::mem::replace(&mut thread.is_stated, true) {
            self.log.news.push(SyscallNews::Thread(Thread { pid, tid, comm: name(sample.task) }));
        }
        let seen = TracedCall { tid, call, time, arguments: None, result: None, duration: None };
        let is_doubtful = |open: &TracedCall| {
            open.time < self.doubtful_until && open.time + HARMLESS_MISMATCH < time
        };
        if thread.open.as_ref().is_some_and(is_doubtful) {
            thread.give_up(&mut self.log);
        }
        match edge {
            Edge::Entry(arguments) => {
                thread.give_up(&mut self.log);
                let entered = TracedCall { arguments: Some(arguments), ..seen };
                thread.open = self.choice.includes(call).then_some(entered);
            }
            Edge::Exit(result) => match thread.open.take_if(|open| may_end(open.call, call)) {
                Some(open) => thread.finish(ended(open, result, time), &mut self.log),
                None if self.log.live && call.number >= 0 && self.choice.includes(call) => {
                    let continued = TracedCall { result: Some(result), ..seen };
                    self.log.news.push(SyscallNews::Call(continued));
                }
                None => {}
            },
        }
    }
}

/// `sigreturn` leaves as call -1, and `execve` may leave as a task of the other word size.
fn may_end(entry: Syscall, exit: Syscall) -> bool {
    entry.number == exit.number || exit.number < 0 || entry.is_32_bit != exit.is_32_bit
}

fn ended(open: TracedCall, result: i64, time: Nanoseconds) -> TracedCall {
    TracedCall { result: Some(result), duration: Some(time.saturating_sub(open.time)), ..open }
}

impl Traced {
    fn finish(&mut self, call: TracedCall, log: &mut Log) {
        self.totals.entry(call.call).or_default().add(&SyscallTotals::of(&call));
        if log.live {
            log.news.push(SyscallNews::Call(call));
        }
    }

    fn give_up(&mut self, log: &mut Log) {
        if let Some(open) = self.open.take() {
            self.finish(open, log);
        }
    }

    fn tell_totals(&mut self, tid: u32, log: &mut Log) {
        let totals = self.totals.drain();
        log.news.extend(totals.map(|(call, totals)| SyscallNews::Totals { tid, call, totals }));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MILLISECOND: Nanoseconds = 1_000_000;

    /// The duration of a call from 1 ms to `exit_time`, if a ring was found full at `full_at`.
    fn duration(full_at: Nanoseconds, exit_time: Nanoseconds) -> Option<Nanoseconds> {
        let field = |name, offset, size| {
            format!("\tfield:long {name};\toffset:{offset};\tsize:{size};\tsigned:1;\n")
        };
        let formats = [field("id", 8, 8) + &field("args[6]", 16, 48), field("ret", 16, 8)];
        let fields = SyscallFields::of_formats([1, 2], formats).unwrap();
        let mut tracer = SyscallTracer::new(fields, SyscallChoice::Except(Vec::new()), true);
        tracer.doubt_until(full_at);
        for (id, time) in [(1, MILLISECOND), (2, exit_time)] {
            let mut raw = [0; 64];
            raw[0] = id;
            let sample = Sample { time, raw: &raw, ..Sample::default() };
            tracer.take(&Record::Sample(sample), |_| String::new());
        }
        let SyscallNews::Call(call) = &tracer.log.news[1] else { panic!("the call is not told") };
        call.duration
    }

    #[test]
    fn a_long_call_that_may_span_an_overflow_has_no_duration() {
        assert_eq!(duration(0, 9 * MILLISECOND), Some(8 * MILLISECOND));
        assert_eq!(duration(5 * MILLISECOND, 9 * MILLISECOND), None);
        assert_eq!(duration(5 * MILLISECOND, 2 * MILLISECOND), Some(MILLISECOND));
    }
}
