//! Registers and stack slots along one path, in terms of their values where it began.

use boardperf_wire::Arch;

use super::Flow;
use crate::machine::Machine;
use crate::rule::{Cfa, Place, Step};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Value {
    Unknown,
    /// A register's first value, plus a constant.
    Offset(u8, i32),
    /// What memory first held at such an address.
    Loaded(u8, i32),
}

impl Value {
    fn plus(self, amount: i32) -> Self {
        match self {
            Self::Offset(register, offset) => Self::Offset(register, offset.wrapping_add(amount)),
            _ if amount == 0 => self,
            _ => Self::Unknown,
        }
    }
}

/// A load or store of consecutive words.
pub(super) struct Transfer {
    pub is_load: bool,
    pub base: u32,
    /// From the base to the first word.
    pub offset: i32,
    /// What is added to the base afterwards.
    pub writeback: i32,
}

impl Transfer {
    /// The usual addressing: the offset applies before the access or after it.
    pub fn indexed(is_load: bool, base: u32, offset: i32, before: bool, writes_back: bool) -> Self {
        let writeback = if writes_back { offset } else { 0 };
        Self { is_load, base, offset: if before { offset } else { 0 }, writeback }
    }
}

/// Most instructions are not decoded, and may overwrite any of these but the stack pointer. That
/// does no harm: a function that does so saves the register before and loads it again after.
#[derive(Clone)]
pub(super) struct State {
    machine: &'static Machine,
    /// The stack pointer, the link register and [`Machine::kept`].
    registers: [(u8, Value); 4],
    /// Addresses, and what was stored there.
    stores: Vec<(Value, Value)>,
}

const LINK: usize = 1;
const MAX_STORES: usize = 32;

impl State {
    pub fn new(arch: Arch) -> Self {
        let machine = Machine::of(arch);
        let link = machine.link.unwrap_or(u8::MAX);
        let registers = [machine.stack_pointer, link, machine.kept[0], machine.kept[1]];
        Self {
            machine,
            registers: registers.map(|it| (it, Value::Offset(it, 0))),
            stores: Vec::new(),
        }
    }

    pub fn get(&self, register: u32) -> Value {
        let found = self.registers.iter().find(|it| u32::from(it.0) == register);
        found.map_or(Value::Unknown, |it| it.1)
    }

    pub fn link(&self) -> Value {
        self.registers[LINK].1
    }

    pub fn set(&mut self, register: u32, value: Value) {
        if let Some(found) = self.registers.iter_mut().find(|it| u32::from(it.0) == register) {
            found.1 = value;
        }
    }

    pub fn add(&mut self, to: u32, from: u32, amount: i32) {
        self.set(to, self.get(from).plus(amount));
    }

    pub fn call(&mut self) {
        self.registers[LINK].1 = Value::Unknown;
    }

    /// Loading the program counter is a return.
    pub fn transfer(&mut self, how: Transfer, registers: impl IntoIterator<Item = u32>) -> Flow {
        let mut address = self.get(how.base).plus(how.offset);
        let mut flow = Flow::Next;
        self.add(how.base, how.base, how.writeback);
        for register in registers {
            let is_pushed =
                !how.is_load && how.writeback < 0 && how.base == self.machine.stack_pointer.into();
            if is_pushed && self.registers[LINK] == (register as u8, Value::Unknown) {
                // The next function's prologue, behind a call that never returns.
                return Flow::Trap;
            } else if !how.is_load {
                self.store(address, self.get(register));
            } else if register == self.machine.program_counter.into() {
                flow = Flow::Return(self.load(address));
            } else {
                self.set(register, self.load(address));
            }
            address = address.plus(self.machine.word_bytes as i32);
        }
        flow
    }

    fn store(&mut self, address: Value, value: Value) {
        if let Some(earlier) = self.stores.iter_mut().find(|it| it.0 == address) {
            earlier.1 = value;
        } else if matches!(address, Value::Offset(..)) && self.stores.len() < MAX_STORES {
            self.stores.push((address, value));
        }
    }

    fn load(&self, address: Value) -> Value {
        match (self.stores.iter().find(|it| it.0 == address), address) {
            (Some(&(_, stored)), _) => stored,
            (None, Value::Offset(register, offset)) if self.stores.len() < MAX_STORES => {
                Value::Loaded(register, offset)
            }
            (None, _) => Value::Unknown,
        }
    }

    pub fn on_return(&self, to: Value) -> Option<Step> {
        let [(_, stack_pointer), _, (_, first), (_, second)] = self.registers;
        self.step(stack_pointer, to, [first, second])
    }

    /// An indirect jump is a tail call for certain only if the path has taken the frame down.
    pub fn on_tail_call(&self) -> Option<Step> {
        let Value::Loaded(base, slot) = self.link() else { return None };
        let is_popped =
            matches!(self.registers[0].1, Value::Offset(it, top) if it == base && top > slot);
        self.on_return(self.link()).filter(|_| is_popped)
    }

    /// Carries the rule that holds here back to the start of the path.
    pub fn on_call(&self, rule: &Step) -> Option<Step> {
        let cfa = self.get(rule.cfa.register.into()).plus(rule.cfa.offset);
        let value = |place| match place {
            Place::Register(register) => self.get(register.into()),
            Place::Frame(offset) => self.load(cfa.plus(offset)),
            Place::Memory(..) | Place::Lost => Value::Unknown,
        };
        self.step(cfa, value(rule.return_address), rule.kept.map(value))
    }

    pub fn has_lowered_stack(&self) -> bool {
        matches!(self.registers[0].1, Value::Offset(base, ..0) if base == self.machine.stack_pointer)
    }

    /// The rule that holds here, for a path that began at the function's entry.
    pub fn since_entry(&self) -> Option<Step> {
        let from_entry = |value| match value {
            Value::Offset(base, offset @ ..0) if base == self.machine.stack_pointer => Some(offset),
            _ => None,
        };
        let saved = |register| {
            let store = self.stores.iter().find(|it| it.1 == Value::Offset(register, 0))?;
            from_entry(store.0).map(Place::Frame)
        };
        let mut bases = [0, 2, 3].into_iter().map(|index| self.registers[index]);
        let cfa =
            bases.find_map(|(base, value)| Some(Cfa::at(base, from_entry(value)?.checked_neg()?)));
        Some(Step {
            cfa: cfa?,
            return_address: saved(self.machine.link?)?,
            kept: self
                .machine
                .kept
                .map(|register| saved(register).unwrap_or(Place::Register(register))),
        })
    }

    fn step(&self, cfa: Value, return_address: Value, kept: [Value; 2]) -> Option<Step> {
        let Value::Offset(base, top) = cfa else { return None };
        let place = |value| match value {
            Value::Offset(register, 0) => Place::Register(register),
            Value::Loaded(register, offset) if register == base => {
                Place::Frame(offset.wrapping_sub(top))
            }
            Value::Loaded(register, offset) => {
                offset.try_into().map_or(Place::Lost, |offset| Place::Memory(register, offset))
            }
            _ => Place::Lost,
        };
        let return_address = place(return_address);
        let is_sound = match return_address {
            Place::Register(register) => Some(register) == self.machine.link && top >= 0,
            // Nothing is kept below the stack pointer.
            Place::Frame(offset) => {
                offset < 0 && (base != self.machine.stack_pointer || top.wrapping_add(offset) >= 0)
            }
            Place::Memory(..) => true,
            Place::Lost => false,
        };
        is_sound.then(|| Step { cfa: Cfa::at(base, top), return_address, kept: kept.map(place) })
    }
}
