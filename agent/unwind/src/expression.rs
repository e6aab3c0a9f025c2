//! Reduces the DWARF expressions of unwind tables to a register, a load and two constants.
//!
//! That covers what compilers and linkers emit: realigned stacks, and PLT stubs, whose expression
//! depends only on the instruction's address. Nothing is left to interpret for each sample.

use gimli::{Encoding, Expression, Operation};

use crate::cfi::Bytes;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Value {
    Constant(i64),
    /// A register plus a constant.
    Offset(u8, i64),
    /// The word at a register plus a constant, plus another constant.
    Loaded(u8, i64, i64),
}

const MAX_OPERATIONS: usize = 32;

/// `known` gives the value of a register that is the same in every sample.
pub(crate) fn reduce(
    expression: Expression<Bytes>,
    encoding: Encoding,
    mut known: impl FnMut(u8) -> Option<i64>,
) -> Option<Value> {
    let mut stack = Vec::new();
    let mut operations = expression.operations(encoding);
    for _ in 0..MAX_OPERATIONS {
        let Some(operation) = operations.next().ok()? else { return stack.pop() };
        let value = match operation {
            Operation::UnsignedConstant { value } => Value::Constant(value as i64),
            Operation::SignedConstant { value } => Value::Constant(value),
            Operation::RegisterOffset { register, offset, .. } => {
                let register = u8::try_from(register.0).ok()?;
                known(register).map_or(Value::Offset(register, 0), Value::Constant).plus(offset)
            }
            Operation::PlusConstant { value } => stack.pop()?.plus(value as i64),
            Operation::Deref { size, .. } if size == encoding.address_size => match stack.pop()? {
                Value::Offset(register, offset) => Value::Loaded(register, offset, 0),
                _ => return None,
            },
            binary => {
                let (right, left) = (stack.pop()?, stack.pop()?);
                combine(&binary, left, right)?
            }
        };
        stack.push(value);
    }
    None
}

fn combine(operation: &Operation<Bytes>, left: Value, right: Value) -> Option<Value> {
    use Value::Constant;
    Some(match (operation, left, right) {
        (Operation::Plus, value, Constant(n)) | (Operation::Plus, Constant(n), value) => {
            value.plus(n)
        }
        (Operation::Minus, value, Constant(n)) => value.plus(n.wrapping_neg()),
        (Operation::And, Constant(a), Constant(b)) => Constant(a & b),
        (Operation::Mul, Constant(a), Constant(b)) => Constant(a.wrapping_mul(b)),
        (Operation::Shl, Constant(a), Constant(b)) => Constant(a.checked_shl(b.try_into().ok()?)?),
        (Operation::Ge, Constant(a), Constant(b)) => Constant((a >= b).into()),
        _ => return None,
    })
}

impl Value {
    fn plus(self, n: i64) -> Self {
        match self {
            Self::Constant(value) => Self::Constant(value.wrapping_add(n)),
            Self::Offset(register, offset) => Self::Offset(register, offset.wrapping_add(n)),
            Self::Loaded(register, at, sum) => Self::Loaded(register, at, sum.wrapping_add(n)),
        }
    }
}
