//! Derives a rule from Arm machine code, by following it to where the rule is known.
//!
//! Every path from an instruction leaves its function through the same return address. So it is
//! enough to find one path to a return, or to a call that a table describes, and to track what
//! happens on the way to the stack pointer and to the few registers that unwinding needs:
//!
//! ```text
//! sample -> add sp, #8        sp = SP + 8
//!           pop {r7, pc}      r7 = [SP + 8], returns to [SP + 12], sp = SP + 16
//! ```
//!
//! This serves PLT stubs, the vDSO and assembly, which have no tables, and the prologues and
//! epilogues that `.ARM.exidx` does not describe.

mod aarch64;
mod arm;
mod state;
mod thumb;

use std::collections::VecDeque;

use boardperf_wire::Arch;
use foldhash::HashSet;

use self::state::{State, Value};
use crate::rule::{Place, Step};
use crate::tables::Code;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Reach {
    /// A few instructions without a branch.
    Epilogue,
    NextCall,
    /// Calls are taken to return. One that does not is followed by code that cannot find the
    /// return address, and paths with fewer calls come first.
    ThroughCalls,
}

/// Where control goes after an instruction. Addresses of Thumb code are odd.
enum Flow {
    Next,
    Jump(u64),
    /// Either there or to the next instruction.
    Branch(u64),
    /// A switch whose table is known.
    Switch(Vec<u64>),
    Call,
    /// A computed `goto`. What lies behind it is most likely one of its labels.
    Goto,
    /// Also a jump that is known to be a tail call.
    Return(Value),
    /// A switch or a tail call.
    Indirect,
    Trap,
}

const MAX_CASES: u64 = 256;

/// How far before an instruction its function's prologue is looked for.
const MAX_FUNCTION_BYTES: u64 = 8 << 10;

/// What a path has come to.
enum Event {
    /// The instruction at this address is next.
    Instruction(u64),
    /// A call that returns to this address has been made.
    Called(u64),
    Return(Value),
    Indirect,
}

/// `address` is an instruction's, or else one short of a return address. `at_call` gives the rule
/// for such a caller's address.
pub(crate) fn follow(
    code: &mut Code,
    arch: Arch,
    address: u64,
    reach: Reach,
    at_call: impl FnMut(&mut Code, u64) -> Option<Step>,
) -> Option<Step> {
    follow_until(code, arch, address, reach, at_call, |_| true)
}

/// Passes over the paths whose rule is not `wanted`.
fn follow_until(
    code: &mut Code,
    arch: Arch,
    address: u64,
    reach: Reach,
    mut at_call: impl FnMut(&mut Code, u64) -> Option<Step>,
    wanted: impl Fn(&Step) -> bool,
) -> Option<Step> {
    let mut state = State::new(arch);
    if address & 1 == 1 {
        state.call();
    }
    let start = instruction_at(code, arch, address);
    explore(code, arch, (start, state), reach, &mut |code, state, event| {
        let step = match event {
            Event::Instruction(_) => None,
            Event::Called(at) => state.on_call(&at_call(code, (at & !1).wrapping_sub(1))?),
            Event::Return(to) => state.on_return(to),
            Event::Indirect => state.on_tail_call(),
        };
        step.filter(&wanted)
    })
}

/// Follows code through its calls, both on to a return and here from the prologue. The first way
/// can be misled by a call that never returns, and the second by data that looks like a prologue,
/// so where both give a rule they must agree.
pub(crate) fn both_ways(code: &mut Code, arch: Arch, address: u64) -> Option<Step> {
    const MAX_CANDIDATES: usize = 16;
    const MAX_PROLOGUES: usize = 3;
    let onward = follow(code, arch, address, Reach::ThroughCalls, |_, _| None);
    // A path that saves the link register and returns through that very slot proves itself. It
    // starts ahead of its prologue, so any that is found is an earlier function's.
    let proves_itself = |step: &Step| matches!(step.return_address, Place::Register(_));
    if onward.as_ref().is_some_and(proves_itself) {
        return onward;
    }
    let target = instruction_at(code, arch, address);
    let stride = if target & 1 == 1 { 2 } else { 4 };
    let before =
        |at: u64, bytes: u64| (1..=bytes / stride).filter_map(move |n| at.checked_sub(n * stride));
    let starts = before(target, MAX_FUNCTION_BYTES).filter(|&at| {
        lowers_stack(code, arch, at) && !(stride == 2 && thumb::is_constant(code, at))
    });
    let starts: Vec<_> = starts.take(MAX_CANDIDATES).collect();
    let prologues = starts.iter().filter_map(|&start| {
        let step = from_prologue(code, arch, start, target)?;
        // A variadic function makes room for its arguments first, but a constant may look like that.
        let mut earlier = before(start, 8).filter(|earlier| starts.contains(earlier));
        Some([earlier.find_map(|earlier| from_prologue(code, arch, earlier, target)), Some(step)])
    });
    let prologues: Vec<_> = prologues.take(MAX_PROLOGUES).flatten().flatten().collect();
    let Some(onward) = onward else {
        let is_untouched = address & 1 == 0 && !before(target, 8).any(|at| starts.contains(&at));
        let is_entry = prologues.is_empty() && is_untouched && saves_link_soon(code, arch, target);
        return if is_entry { Some(Step::at_entry(arch)) } else { prologues.first().copied() };
    };
    let agrees = |step: &Step| step.cfa.register != onward.cfa.register || step.cfa == onward.cfa;
    if prologues.is_empty() || prologues.iter().any(agrees) {
        return Some(onward);
    }
    // The nearest return was another function's, behind a call that never comes back.
    let is_confirmed = |step: &Step| {
        let is_same = |it: &Step| (it.cfa, it.return_address) == (step.cfa, step.return_address);
        proves_itself(step) || prologues.iter().any(is_same)
    };
    follow_until(code, arch, address, Reach::ThroughCalls, |_, _| None, is_confirmed)
}

/// Whether this caller is `exit(function())` in 32-bit code: a call through a register, then at
/// once a direct one.
pub(crate) fn passes_result_on(code: &mut Code, address: u64) -> bool {
    if address & 1 == 0 {
        return false;
    }
    let next = instruction_at(code, Arch::Arm, address);
    let (Some(before), Some(after)) = (code.word(address.wrapping_sub(3)), code.word(next & !1))
    else {
        return false;
    };
    match next & 1 {
        1 => before >> 16 & 0xff87 == 0x4780 && after & 0xc000_f800 == 0xc000_f000,
        _ => before & !15 == 0xe12f_ff30 && (after >> 24 == 0xeb || after >> 25 == 0x7d),
    }
}

/// How far before `address` a 32-bit Arm task stands, if it has just trapped on a floating-point
/// instruction. The processor reports the next word in ARM code, and the next halfword in Thumb.
pub(crate) fn trapped_float(code: &mut Code, address: u64) -> Option<u64> {
    let is_float = |i: u32| matches!(bits(i, 24, 4), 0xc..=0xe) && bits(i, 9, 3) == 5;
    if thumb::is_thumb(code, address, false) {
        let instruction = code.word(address.checked_sub(2)?)?.rotate_left(16);
        (instruction >> 28 == 0xe && is_float(instruction)).then_some(2)
    } else {
        is_float(code.word(address.checked_sub(4)?)?).then_some(4)
    }
}

fn lowers_stack(code: &mut Code, arch: Arch, at: u64) -> bool {
    let mut state = State::new(arch);
    execute(code, arch, at, &mut state).is_some() && state.has_lowered_stack()
}

/// Tells the start of a function that never returns.
fn saves_link_soon(code: &mut Code, arch: Arch, start: u64) -> bool {
    let path = (start, State::new(arch));
    explore(code, arch, path, Reach::Epilogue, &mut |_, state, _| state.since_entry()).is_some()
}

/// The rule at `target`, if a path from `start` saves the return address and leads there.
fn from_prologue(code: &mut Code, arch: Arch, start: u64, target: u64) -> Option<Step> {
    let path = (start, State::new(arch));
    explore(code, arch, path, Reach::ThroughCalls, &mut |_, state, event| match event {
        Event::Instruction(at) | Event::Called(at) if at == target => state.since_entry(),
        _ => None,
    })
}

fn instruction_at(code: &mut Code, arch: Arch, address: u64) -> u64 {
    let start = address.wrapping_add(address & 1);
    start | u64::from(arch == Arch::Arm && thumb::is_thumb(code, start, start != address))
}

/// Tries paths until `visit` makes a rule of one.
fn explore(
    code: &mut Code,
    arch: Arch,
    start: (u64, State),
    reach: Reach,
    visit: &mut dyn FnMut(&mut Code, &State, Event) -> Option<Step>,
) -> Option<Step> {
    let (mut paths, mut seen) = (VecDeque::from([start]), HashSet::default());
    let limit = match reach {
        Reach::Epilogue => 6,
        Reach::NextCall => 512,
        Reach::ThroughCalls => 8192,
    };
    while let Some((at, mut state)) = paths.pop_front().filter(|_| seen.len() < limit) {
        if !seen.insert(at) {
            continue;
        }
        if let Some(step) = visit(code, &state, Event::Instruction(at)) {
            return Some(step);
        }
        let Some((size, flow)) = execute(code, arch, at, &mut state) else { continue };
        let (next, mut step) = (at.wrapping_add(size), None);
        match flow {
            Flow::Next => paths.push_front((next, state)),
            Flow::Return(to) => step = visit(code, &state, Event::Return(to)),
            Flow::Indirect => step = visit(code, &state, Event::Indirect),
            Flow::Trap => {}
            _ if reach == Reach::Epilogue => {}
            Flow::Jump(target) => paths.push_front((target, state)),
            Flow::Branch(target) => {
                paths.push_front((target, state.clone()));
                paths.push_front((next, state));
            }
            Flow::Switch(targets) => {
                targets.into_iter().for_each(|target| paths.push_front((target, state.clone())));
            }
            Flow::Goto if reach == Reach::ThroughCalls => {
                // As behind a call that never returns, the next function must not pass for this one.
                state.call();
                paths.push_back((next, state));
            }
            Flow::Goto => {}
            Flow::Call => {
                state.call();
                step = visit(code, &state, Event::Called(next));
                if reach == Reach::ThroughCalls {
                    paths.push_back((next, state));
                }
            }
        }
        if step.is_some() {
            return step;
        }
    }
    None
}

/// Applies one instruction to `state`, and gives its size.
fn execute(code: &mut Code, arch: Arch, at: u64, state: &mut State) -> Option<(u64, Flow)> {
    match arch {
        Arch::Arm if at & 1 == 1 => thumb::execute(code, at, state),
        Arch::Arm => match arm::execute(code.word(at)?, at, state) {
            Flow::Indirect => Some((4, arm::switch(code, at).map_or(Flow::Indirect, Flow::Switch))),
            flow => Some((4, flow)),
        },
        Arch::Aarch64 => Some((4, aarch64::execute(code.word(at)?, at, state))),
        Arch::X86_64 => None,
    }
}

/// The targets of a switch whose table holds each one's distance from the table, a word to each.
/// The table ends at the first word that cannot be such a distance.
fn cases_by_distance(code: &mut Code, table: u64, is_aligned: fn(&i16) -> bool) -> Vec<u64> {
    let words = (0..MAX_CASES).map_while(|case| code.word(table.wrapping_add(4 * case)));
    let distances = words.map_while(|word| i16::try_from(word as i32).ok().filter(is_aligned));
    distances.map(|distance| ahead(table, distance.into())).collect()
}

/// `width` bits of an instruction, from bit `low` up.
fn bits(instruction: u32, low: u32, width: u32) -> u32 {
    instruction >> low & ((1 << width) - 1)
}

fn signed_bits(instruction: u32, low: u32, width: u32) -> i32 {
    (instruction << (32 - low - width)) as i32 >> (32 - width)
}

fn bit(instruction: u32, position: u32) -> bool {
    bits(instruction, position, 1) == 1
}

fn ahead(address: u64, distance: i32) -> u64 {
    address.wrapping_add_signed(distance.into())
}

fn negated_if(negative: bool, amount: u32) -> i32 {
    if negative { (amount as i32).wrapping_neg() } else { amount as i32 }
}
