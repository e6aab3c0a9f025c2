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
use crate::rule::Step;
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
    Call,
    /// Also a jump that is known to be a tail call.
    Return(Value),
    /// A switch or a tail call.
    Indirect,
    Trap,
}

/// `address` is an instruction's, or else one short of a return address. `at_call` gives the rule
/// for such a caller's address.
pub(crate) fn follow(
    code: &mut Code,
    arch: Arch,
    address: u64,
    reach: Reach,
    mut at_call: impl FnMut(&mut Code, u64) -> Option<Step>,
) -> Option<Step> {
    let is_caller = address & 1 == 1;
    let mut state = State::new(arch);
    if is_caller {
        state.call();
    }
    let start = address.wrapping_add(is_caller.into());
    let is_thumb = arch == Arch::Arm && thumb::is_thumb(code, start, is_caller);
    let mut paths = VecDeque::from([(start | u64::from(is_thumb), state)]);
    let mut seen = HashSet::default();
    let mut budget = match reach {
        Reach::Epilogue => 6,
        Reach::NextCall => 512,
        Reach::ThroughCalls => 8192,
    };
    while let Some((mut at, mut state)) = paths.pop_front() {
        while budget > 0 && seen.insert(at) {
            budget -= 1;
            let Some((size, flow)) = execute(code, arch, at, &mut state) else { break };
            at = at.wrapping_add(size);
            let step = match flow {
                Flow::Next => continue,
                Flow::Return(to) => state.on_return(to),
                Flow::Indirect => state.on_tail_call(),
                Flow::Trap => None,
                _ if reach == Reach::Epilogue => None,
                Flow::Jump(target) => {
                    at = target;
                    continue;
                }
                Flow::Branch(target) => {
                    paths.push_front((target, state.clone()));
                    continue;
                }
                Flow::Call => {
                    state.call();
                    let rule = at_call(code, (at & !1).wrapping_sub(1));
                    let step = rule.and_then(|rule| state.on_call(&rule));
                    if step.is_none() && reach == Reach::ThroughCalls {
                        paths.push_back((at, state));
                    }
                    step
                }
            };
            if step.is_some() {
                return step;
            }
            break;
        }
    }
    None
}

/// Applies one instruction to `state`, and gives its size.
fn execute(code: &mut Code, arch: Arch, at: u64, state: &mut State) -> Option<(u64, Flow)> {
    match arch {
        Arch::Arm if at & 1 == 1 => thumb::execute(code, at, state),
        Arch::Arm => Some((4, arm::execute(code.word(at)?, at, state))),
        Arch::Aarch64 => Some((4, aarch64::execute(code.word(at)?, at, state))),
        Arch::X86_64 => None,
    }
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
