//! Runs the instructions of an unwind table, for the few registers that unwinding needs.
//!
//! gimli's own rows follow every register, which takes several times as long.

use std::ops::Range;

use boardperf_wire::Arch;
use gimli::{
    CallFrameInstruction as Op, CallFrameInstructionIter, CommonInformationEntry, Register,
    UnwindExpression,
};

use crate::cfi::Bytes;
use crate::expression::Value;
use crate::machine::Machine;
use crate::rule::{Cfa, Place, Rule, Step};

/// Compilers remember one state at a time.
const MAX_REMEMBERED: usize = 16;

pub(crate) struct Rows<'a> {
    /// The return address, then [`Machine::kept`].
    columns: [Register; 3],
    code_alignment: u64,
    data_alignment: i64,
    /// Where the row begins.
    address: u64,
    row: Row,
    initial: Row,
    remembered: &'a mut Vec<Row>,
}

#[derive(Clone, Copy)]
pub(crate) struct Row {
    register: Register,
    offset: i64,
    /// Stands in for the register and offset. `Some(None)` is one that no [`Cfa`] can express.
    expression: Option<Option<Cfa>>,
    /// `None` is undefined.
    places: [Option<Place>; 3],
}

impl<'a> Rows<'a> {
    pub fn new(
        arch: Arch,
        common: &CommonInformationEntry<Bytes>,
        remembered: &'a mut Vec<Row>,
    ) -> Self {
        let [first, second] = Machine::of(arch).kept.map(|it| Register(it.into()));
        let columns = [common.return_address_register(), first, second];
        let places = columns.map(|column| Some(in_register(column)));
        let row = Row { register: Register(0), offset: 0, expression: None, places };
        remembered.clear();
        Self {
            columns,
            code_alignment: common.code_alignment_factor(),
            data_alignment: common.data_alignment_factor(),
            address: 0,
            row,
            initial: row,
            remembered,
        }
    }

    /// Runs `program` from the address `start` up to the row that holds `wanted`, and gives that
    /// row's addresses. The last row has no end. Fails if an instruction makes no sense.
    ///
    /// The common entry's program comes first, and then the function's.
    pub fn run(
        &mut self,
        mut program: CallFrameInstructionIter<Bytes>,
        start: u64,
        wanted: u64,
        mut evaluate: impl FnMut(UnwindExpression<usize>) -> Option<Value>,
    ) -> Option<Range<u64>> {
        (self.address, self.initial) = (start, self.row);
        while let Some(instruction) = program.next().ok()? {
            let from = self.address;
            self.execute(instruction, &mut evaluate)?;
            if self.address > wanted {
                return Some(from..self.address);
            }
        }
        Some(self.address..u64::MAX)
    }

    pub fn rule(&self) -> Rule {
        self.row.rule().unwrap_or(Rule::NO_TABLES)
    }

    #[inline]
    fn execute(
        &mut self,
        instruction: Op<usize>,
        mut evaluate: impl FnMut(UnwindExpression<usize>) -> Option<Value>,
    ) -> Option<()> {
        let scaled = |factor: i64| factor.wrapping_mul(self.data_alignment);
        let row = &mut self.row;
        match instruction {
            Op::SetLoc { address } => self.advance(address.checked_sub(self.address)?)?,
            Op::AdvanceLoc { delta } => {
                self.advance(self.code_alignment.checked_mul(delta.into())?)?
            }
            Op::DefCfa { register, offset } => row.base_on(register, offset as i64),
            Op::DefCfaSf { register, factored_offset } => {
                row.base_on(register, scaled(factored_offset))
            }
            Op::DefCfaRegister { register } => row.base_on(register, row.offset),
            Op::DefCfaOffset { offset } => row.offset = offset as i64,
            Op::DefCfaOffsetSf { factored_offset } => row.offset = scaled(factored_offset),
            Op::DefCfaExpression { expression } => {
                row.expression = Some(evaluate(expression).and_then(cfa_of))
            }
            Op::Undefined { register } => self.place(register, |_| None),
            Op::SameValue { register } => self.place(register, |_| Some(in_register(register))),
            Op::Offset { register, factored_offset } => {
                let place = in_frame(scaled(factored_offset as i64));
                self.place(register, |_| Some(place));
            }
            Op::OffsetExtendedSf { register, factored_offset } => {
                let place = in_frame(scaled(factored_offset));
                self.place(register, |_| Some(place));
            }
            Op::Register { dest_register, src_register } => {
                self.place(dest_register, |_| Some(in_register(src_register)))
            }
            Op::Expression { register, expression } => {
                self.place(register, |_| Some(evaluate(expression).map_or(Place::Lost, in_memory)))
            }
            Op::ValOffset { register, .. }
            | Op::ValOffsetSf { register, .. }
            | Op::ValExpression { register, .. } => self.place(register, |_| Some(Place::Lost)),
            Op::Restore { register } => self.place(register, |initial| initial),
            Op::RememberState if self.remembered.len() >= MAX_REMEMBERED => return None,
            Op::RememberState => self.remembered.push(*row),
            Op::RestoreState => *row = self.remembered.pop()?,
            Op::ArgsSize { .. } | Op::NegateRaState | Op::Nop => {}
        }
        Some(())
    }

    fn advance(&mut self, distance: u64) -> Option<()> {
        self.address = self.address.checked_add(distance)?;
        Some(())
    }

    /// `new` is given the place that the common entry states.
    fn place(&mut self, register: Register, new: impl FnOnce(Option<Place>) -> Option<Place>) {
        if let Some(column) = self.columns.iter().position(|&it| it == register) {
            self.row.places[column] = new(self.initial.places[column]);
        }
    }
}

impl Row {
    fn base_on(&mut self, register: Register, offset: i64) {
        (self.register, self.offset, self.expression) = (register, offset, None);
    }

    fn rule(&self) -> Option<Rule> {
        let [Some(return_address), kept @ ..] = self.places else { return Some(Rule::Outermost) };
        let plain =
            || Some(Cfa::at(self.register.0.try_into().ok()?, self.offset.try_into().ok()?));
        let cfa = self.expression.unwrap_or_else(plain)?;
        let kept = kept.map(|place| place.unwrap_or(Place::Lost));
        (return_address != Place::Lost).then_some(Rule::Step(Step { cfa, return_address, kept }))
    }
}

fn cfa_of(value: Value) -> Option<Cfa> {
    match value {
        Value::Offset(register, offset) => Some(Cfa::at(register, offset.try_into().ok()?)),
        Value::Loaded(register, offset, sum) => Some(Cfa {
            load_and_add: Some(sum.try_into().ok()?),
            ..Cfa::at(register, offset.try_into().ok()?)
        }),
        Value::Constant(_) => None,
    }
}

fn in_register(register: Register) -> Place {
    register.0.try_into().map_or(Place::Lost, Place::Register)
}

fn in_frame(offset: i64) -> Place {
    offset.try_into().map_or(Place::Lost, Place::Frame)
}

fn in_memory(address: Value) -> Place {
    let Value::Offset(base, offset) = address else { return Place::Lost };
    offset.try_into().map_or(Place::Lost, |offset| Place::Memory(base, offset))
}
