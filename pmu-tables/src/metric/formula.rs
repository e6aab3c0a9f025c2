//! The syntax of formulas. No name is looked up here.
//!
//! ```text
//! formula = compare ["if" compare "else" formula]
//! compare = sum {("<" | ">") sum}
//! sum     = product {("+" | "-") product}
//! product = atom {("*" | "/") atom}
//! atom    = NUMBER | NAME | "#" NAME | "[" EVENT "]" | "-" atom | "(" formula ")"
//!         | ("min" | "max" | "d_ratio") "(" formula "," formula ")"
//! ```

use boardperf_wire::Problem;
use serde::{Deserialize, Serialize};

use crate::Result;
use crate::cursor::Cursor;
use crate::file::values::parse_number;

const DEEPEST: usize = 32;
const MOST_ATOMS: usize = 128;

#[derive(Debug, Clone, PartialEq)]
pub enum Expression<'a> {
    Number(f64),
    /// An event or a metric.
    Name(&'a str),
    /// What stands between square brackets.
    Event(&'a str),
    Constant(&'a str),
    Apply(Operator, Box<[Self; 2]>),
    /// `a`, `c` and `b` of `a if c else b`.
    Choose(Box<[Self; 3]>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Less,
    Greater,
    Min,
    Max,
    /// `d_ratio`: a division that gives 0 for a divisor of 0.
    Ratio,
}

/// The loosest binding first.
const LEVELS: [[(char, Operator); 2]; 3] = [
    [('<', Operator::Less), ('>', Operator::Greater)],
    [('+', Operator::Add), ('-', Operator::Subtract)],
    [('*', Operator::Multiply), ('/', Operator::Divide)],
];
const FUNCTIONS: [(&str, Operator); 3] =
    [("min", Operator::Min), ("max", Operator::Max), ("d_ratio", Operator::Ratio)];

impl Operator {
    /// NaN stands for "unknown", and spreads.
    pub fn apply(self, left: f64, right: f64) -> f64 {
        match self {
            _ if left.is_nan() || right.is_nan() => f64::NAN,
            Self::Add => left + right,
            Self::Subtract => left - right,
            Self::Multiply => left * right,
            Self::Divide if right == 0.0 => f64::NAN,
            Self::Ratio if right == 0.0 => 0.0,
            Self::Divide | Self::Ratio => left / right,
            Self::Less => f64::from(left < right),
            Self::Greater => f64::from(left > right),
            Self::Min => left.min(right),
            Self::Max => left.max(right),
        }
    }
}

pub fn parse(text: &str) -> Result<Expression<'_>> {
    let mut parser = Parser { text: Cursor::new(text), depth: 0, atoms: 0 };
    let expression = parser.formula()?;
    if !parser.text.at_end() {
        return Err(parser.expected("an operator"));
    }
    Ok(expression)
}

struct Parser<'a> {
    text: Cursor<'a>,
    depth: usize,
    atoms: usize,
}

impl<'a> Parser<'a> {
    fn formula(&mut self) -> Result<Expression<'a>> {
        let then = self.binary(0)?;
        if !self.keyword("if") {
            return Ok(then);
        }
        let condition = self.binary(0)?;
        if !self.keyword("else") {
            return Err(self.expected("`else`"));
        }
        Ok(Expression::Choose(Box::new([then, condition, self.formula()?])))
    }

    fn binary(&mut self, level: usize) -> Result<Expression<'a>> {
        let Some(operators) = LEVELS.get(level) else { return self.nested_atom() };
        let mut left = self.binary(level + 1)?;
        while let Some(&(_, operator)) = operators.iter().find(|(mark, _)| self.text.eat(*mark)) {
            left = Expression::Apply(operator, Box::new([left, self.binary(level + 1)?]));
        }
        Ok(left)
    }

    fn nested_atom(&mut self) -> Result<Expression<'a>> {
        self.atoms += 1;
        self.depth += 1;
        if self.depth > DEEPEST {
            return Err(Problem::new(format!("the formula nests more than {DEEPEST} deep")));
        }
        if self.atoms > MOST_ATOMS {
            return Err(Problem::new(format!("the formula has more than {MOST_ATOMS} parts")));
        }
        let atom = self.atom();
        self.depth -= 1;
        atom
    }

    fn atom(&mut self) -> Result<Expression<'a>> {
        if self.text.eat('-') {
            let operands = [Expression::Number(0.0), self.nested_atom()?];
            return Ok(Expression::Apply(Operator::Subtract, Box::new(operands)));
        }
        if self.text.eat('(') {
            return self.closed_by(')');
        }
        if self.text.eat('#') {
            return Ok(Expression::Constant(self.word()));
        }
        if self.text.eat('[') {
            let event = Expression::Event(self.text.take_while(|c| c != ']').trim());
            return if self.text.eat(']') { Ok(event) } else { Err(self.expected("`]`")) };
        }
        let start = self.text;
        let word = self.word();
        let function = FUNCTIONS.iter().find(|(name, _)| name.eq_ignore_ascii_case(word));
        match function {
            Some(&(_, operator)) if self.text.eat('(') => {
                let operands = [self.closed_by(',')?, self.closed_by(')')?];
                Ok(Expression::Apply(operator, Box::new(operands)))
            }
            _ if word.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_') => {
                Ok(Expression::Name(word))
            }
            _ => self.number(word).map(Expression::Number).ok_or_else(|| {
                self.text = start;
                self.expected("a number, an event or a metric")
            }),
        }
    }

    /// `word` is the number, or all of it up to the sign of its exponent.
    fn number(&mut self, word: &str) -> Option<f64> {
        let mut digits = word.replace('_', "");
        if let Some(whole) = parse_number(&digits) {
            return Some(whole as f64);
        }
        if let Some(sign) =
            ['-', '+'].into_iter().find(|&s| word.ends_with(['e', 'E']) && self.text.eat(s))
        {
            digits = format!("{digits}{sign}{}", self.word());
        }
        digits.parse().ok().filter(|number: &f64| number.is_finite())
    }

    fn closed_by(&mut self, mark: char) -> Result<Expression<'a>> {
        let inner = self.formula()?;
        if self.text.eat(mark) { Ok(inner) } else { Err(self.expected(&format!("`{mark}`"))) }
    }

    fn keyword(&mut self, keyword: &str) -> bool {
        let start = self.text;
        let found = self.word().eq_ignore_ascii_case(keyword);
        if !found {
            self.text = start;
        }
        found
    }

    fn word(&mut self) -> &'a str {
        self.text.word("_.")
    }

    fn expected(&self, what: &str) -> Problem {
        let problem = Problem::new(format!("cannot read the formula: expected {what}"));
        let help = "if it goes on with #, put it in quotes: to YAML that starts a comment";
        Problem {
            help: self.text.at_end().then(|| help.to_owned()),
            ..problem.note(self.text.point())
        }
    }
}
