//! The walk from a sampled instruction to the start of its thread.

use boardperf_wire::{Arch, StackEnd};

use crate::machine::{Machine, Registers};
use crate::rule::{Place, Rule, Step};
use crate::stack::{Chain, Stack};
use crate::stubs::{ARM_PLAIN_CONTEXT, ARM_PLAIN_MARK};

/// Receives the frames of a stack, innermost first, and knows their rules.
pub trait Frames {
    /// Adds a frame, unless no code is mapped at `address`.
    fn push(&mut self, address: u64) -> Option<Rule>;
    /// Takes back the last frame.
    fn pop(&mut self);
}

/// The frame that a walk has reached.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Cursor {
    /// An interrupted instruction, or the byte before a return address.
    pub address: u64,
    pub registers: Registers,
}

impl Cursor {
    /// The sampled frame and its stack pointer; or the registers, if they lack those.
    #[allow(clippy::result_large_err, reason = "the cursor is larger still")]
    pub fn of_sample(arch: Arch, registers: Registers) -> Result<(Self, u64), Registers> {
        let machine = Machine::of(arch);
        match (registers.get(machine.program_counter), registers.get(machine.stack_pointer)) {
            (Some(address), Some(stack_pointer)) => {
                let address = address & !u64::from(arch == Arch::Arm);
                Ok((Self { address, registers }, stack_pointer))
            }
            _ => Err(registers),
        }
    }

    /// For an empty [`Stack`] at address 0, from which only the link register leads to a caller.
    pub fn without_stack(arch: Arch, address: u64, mut registers: Registers) -> Self {
        registers.set(Machine::of(arch).stack_pointer, 0);
        Self { address, registers }
    }

    pub fn stack_pointer(&self, arch: Arch) -> Option<u64> {
        self.registers.get(Machine::of(arch).stack_pointer)
    }

    /// A new thread starts amid its creator's `clone`, whose rule would give it the creator's
    /// caller. It has the call's number, a result of 0, and the stack that the call named.
    fn has_just_been_cloned(&self, arch: Arch) -> bool {
        let (register, number) = match arch {
            Arch::Aarch64 => (8, 220),
            Arch::Arm => (7, 120),
            // The result takes the place of the number.
            Arch::X86_64 => return false,
        };
        [register, 0, 1].map(|it| self.registers.get(it))
            == [Some(number), Some(0), self.stack_pointer(arch)]
    }
}

pub struct Walk<'a> {
    pub stack: Stack<'a>,
    pub chain: Chain<'a>,
    /// The bits of a return address that are address, and not signature.
    pub address_mask: u64,
    /// Follow frame pointers through code that has no rule.
    pub frame_pointers: bool,
}

/// More than a copy of 64 KiB can hold, unless it loops through a forged signal frame.
const MAX_FRAMES: usize = 8192;

/// Why a step failed.
enum Stop {
    /// It needs the word at this address, which was not copied.
    Unread(u64),
    Impossible,
}

impl Walk<'_> {
    /// Pushes the cursor's frame and its callers. After [`StackEnd::Continued`], the cursor is at
    /// the last frame pushed.
    pub fn run(&self, cursor: &mut Cursor, frames: &mut impl Frames) -> StackEnd {
        if cursor.has_just_been_cloned(self.stack.arch) {
            return frames.push(cursor.address).map_or(StackEnd::Unmapped, |_| StackEnd::Whole);
        }
        // Once a frame pointer stood in for a rule, a failure is the missing rule's fault.
        let mut doubt = None;
        for _ in 0..MAX_FRAMES {
            let Some(rule) = frames.push(cursor.address) else {
                return doubt.unwrap_or(StackEnd::Unmapped);
            };
            let (outcome, failure) = match rule {
                Rule::Step(step) => (self.step(&step, cursor), StackEnd::BadTables),
                Rule::Signal { context } => {
                    name_trampoline(cursor.address, rule, frames);
                    (self.leave_signal(context, cursor), StackEnd::BadTables)
                }
                Rule::Outermost => return StackEnd::Whole,
                Rule::Missing(reason) if reason == StackEnd::Continued || !self.frame_pointers => {
                    return reason;
                }
                Rule::Missing(reason) => {
                    doubt = Some(reason);
                    (self.follow_frame_pointer(cursor), reason)
                }
            };
            let failure = doubt.unwrap_or(failure);
            match outcome {
                Ok(()) if cursor.address == u64::MAX => {
                    return if self.is_below_arguments(cursor) { StackEnd::Whole } else { failure };
                }
                Ok(()) => {}
                Err(Stop::Unread(address)) => {
                    let reason = if let Rule::Missing(it) = rule { it } else { self.stack.limit };
                    return self.join_chain(address, frames).unwrap_or(reason);
                }
                Err(Stop::Impossible) => return failure,
            }
        }
        StackEnd::TooDeep
    }

    /// Trusts the kernel's chain. That leaves out the caller of a function that has set up no
    /// frame, so the sampled function alone is unwound by its rule.
    pub fn run_chain(&self, cursor: &mut Cursor, frames: &mut impl Frames) -> StackEnd {
        let Some(mut rule) = frames.push(cursor.address) else { return StackEnd::Unmapped };
        if let Rule::Step(step) = rule
            && !self.has_linked_frame(&step, &cursor.registers)
            && self.step(&step, cursor).is_ok()
        {
            let Some(caller) = frames.push(cursor.address) else { return StackEnd::Unmapped };
            rule = caller;
        }
        for &address in self.chain.returns {
            if rule == Rule::Outermost {
                break;
            }
            match frames.push(self.call_site(u64::from_le_bytes(address))) {
                Some(caller) => rule = caller,
                None => break,
            }
        }
        if rule == Rule::Outermost { StackEnd::Whole } else { StackEnd::FramePointer }
    }

    /// musl jumps to its start-up code with a return address of zero, and with `argc` and `argv`
    /// at the stack pointer.
    fn is_below_arguments(&self, cursor: &Cursor) -> bool {
        const MAX_ARGUMENT_BYTES: u64 = 8 << 20;
        cursor.stack_pointer(self.stack.arch).is_some_and(|top| {
            let name = self.stack.word(top.wrapping_add(self.stack.word_bytes()));
            name.is_some_and(|name| name.wrapping_sub(top) < MAX_ARGUMENT_BYTES)
        })
    }

    fn has_linked_frame(&self, step: &Step, registers: &Registers) -> bool {
        let (Place::Frame(offset), Ok(cfa)) = (step.return_address, self.cfa(step, registers))
        else {
            return false;
        };
        cfa.wrapping_add_signed(offset.into()) == self.chain.record.wrapping_add(8)
    }

    #[inline]
    fn call_site(&self, return_address: u64) -> u64 {
        let thumb_bit = u64::from(self.stack.arch == Arch::Arm);
        (return_address & self.address_mask & !thumb_bit).wrapping_sub(1)
    }

    #[inline]
    fn load(&self, address: u64) -> Result<u64, Stop> {
        self.stack.word(address).ok_or(Stop::Unread(address))
    }

    #[inline]
    fn cfa(&self, step: &Step, registers: &Registers) -> Result<u64, Stop> {
        let Some(base) = registers.get(step.cfa.register) else {
            // An AArch64 frame record does not tell where its frame ends, but the next frame's
            // rule tells where that one keeps its own record.
            let record = step.frame_record(self.stack.arch).ok_or(Stop::Impossible)?;
            let pointer = registers.get(Machine::of(self.stack.arch).kept[0]);
            return Ok(pointer.ok_or(Stop::Impossible)?.wrapping_sub(record as u64));
        };
        let address = base.wrapping_add_signed(step.cfa.offset.into());
        match step.cfa.load_and_add {
            None => Ok(address),
            Some(sum) => Ok(self.load(address)?.wrapping_add_signed(sum.into())),
        }
    }

    #[inline]
    fn step(&self, step: &Step, cursor: &mut Cursor) -> Result<(), Stop> {
        let machine = Machine::of(self.stack.arch);
        let registers = &mut cursor.registers;
        let cfa = self.cfa(step, registers)?;
        let stack_pointer = registers.get(machine.stack_pointer).unwrap_or(self.stack.start);
        let has_no_frame = matches!(step.return_address, Place::Register(_));
        if cfa < stack_pointer || (cfa == stack_pointer && !has_no_frame) {
            return Err(Stop::Impossible);
        }
        let fetch = |place, own: u8| {
            let address = match place {
                Place::Lost => return Err(Stop::Impossible),
                Place::Register(register) => {
                    return registers.get(register).ok_or(Stop::Impossible);
                }
                Place::Frame(offset) => cfa.wrapping_add_signed(offset.into()),
                Place::Memory(base, offset) => {
                    registers.get(base).ok_or(Stop::Impossible)?.wrapping_add_signed(offset.into())
                }
            };
            // Tables for x86 go on naming a register's slot after the epilogue has popped it.
            if address < stack_pointer {
                return registers.get(own).ok_or(Stop::Impossible);
            }
            self.load(address)
        };
        let return_address = fetch(step.return_address, machine.link.unwrap_or(u8::MAX))?;
        let kept = [fetch(step.kept[0], machine.kept[0]), fetch(step.kept[1], machine.kept[1])];
        registers.forget_all();
        registers.set(machine.stack_pointer, cfa);
        for (register, value) in machine.kept.into_iter().zip(kept) {
            if let Ok(value) = value {
                registers.set(register, value);
            }
        }
        cursor.address = self.call_site(return_address);
        Ok(())
    }

    fn follow_frame_pointer(&self, cursor: &mut Cursor) -> Result<(), Stop> {
        let (arch, machine) = (self.stack.arch, Machine::of(self.stack.arch));
        let floor = cursor.stack_pointer(arch).unwrap_or(self.stack.start);
        let record = cursor.registers.get(machine.kept[0]).ok_or(Stop::Impossible)?;
        if arch == Arch::Arm || record < floor || record % 8 != 0 {
            return Err(Stop::Impossible);
        }
        cursor.address = self.call_site(self.load(record.wrapping_add(8))?);
        let next = self.load(record)?;
        cursor.registers.forget_all();
        if next > record || arch == Arch::X86_64 {
            cursor.registers.set(machine.kept[0], next);
        }
        if arch == Arch::X86_64 {
            cursor.registers.set(machine.stack_pointer, record.wrapping_add(16));
        }
        Ok(())
    }

    fn leave_signal(&self, context: u16, cursor: &mut Cursor) -> Result<(), Stop> {
        const X86_ORDER: [u8; 17] = [8, 9, 10, 11, 12, 13, 14, 15, 5, 4, 6, 3, 1, 0, 2, 7, 16];
        let (arch, machine) = (self.stack.arch, Machine::of(self.stack.arch));
        let Some(frame) = cursor.stack_pointer(arch) else {
            // The kernel links a record of the interrupted function into the chain.
            return self.follow_frame_pointer(cursor);
        };
        // musl's two trampolines are adjacent, so a task in the first one's system call stands at
        // the start of the second. The kernel marks the frame that has no `siginfo`.
        let is_plain = arch == Arch::Arm && self.stack.word(frame) == Some(ARM_PLAIN_MARK);
        let first = frame.wrapping_add(if is_plain { ARM_PLAIN_CONTEXT } else { context }.into());
        let mut registers = Registers::default();
        for slot in 0..=machine.program_counter {
            let register = if arch == Arch::X86_64 { X86_ORDER[usize::from(slot)] } else { slot };
            let address = first.wrapping_add(u64::from(slot) * machine.word_bytes);
            registers.set(register, self.load(address)?);
        }
        *cursor = Cursor::of_sample(arch, registers).map_err(|_| Stop::Impossible)?.0;
        Ok(())
    }

    /// Goes on past the end of the copy, if the word that is missing is the very return address
    /// that the kernel read next, and for as long as each function is known to keep the chain.
    fn join_chain(&self, missing: u64, frames: &mut impl Frames) -> Option<StackEnd> {
        let chain = self.chain.beyond(&self.stack);
        if !self.frame_pointers || missing != chain.record.wrapping_add(8) {
            return None;
        }
        for &address in chain.returns {
            match frames.push(self.call_site(u64::from_le_bytes(address)))? {
                Rule::Outermost => return Some(StackEnd::Whole),
                Rule::Step(step) => _ = step.frame_record(self.stack.arch)?,
                Rule::Missing(_) => {}
                Rule::Signal { .. } => return None,
            }
        }
        None
    }
}

/// A handler "returns" to a trampoline that never called it, so the byte before belongs to another
/// function.
fn name_trampoline(address: u64, rule: Rule, frames: &mut impl Frames) {
    frames.pop();
    match frames.push(address.wrapping_add(1)) {
        Some(next) if next == rule => return,
        Some(_) => frames.pop(),
        None => {}
    }
    frames.push(address);
}
