//! The value of `script -F`.

use std::str::FromStr;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Field {
    Comm,
    Pid,
    Tid,
    Cpu,
    Time,
    Period,
    Event,
    /// Without it, no code is printed at all.
    Address,
    Symbol,
    SymbolOffset,
    Module,
    SourceLine,
    /// A tracepoint's own fields; nothing for other events.
    Trace,
}

const NAMES: [(&str, Field); 13] = [
    ("comm", Field::Comm),
    ("pid", Field::Pid),
    ("tid", Field::Tid),
    ("cpu", Field::Cpu),
    ("time", Field::Time),
    ("period", Field::Period),
    ("event", Field::Event),
    ("ip", Field::Address),
    ("sym", Field::Symbol),
    ("symoff", Field::SymbolOffset),
    ("dso", Field::Module),
    ("srcline", Field::SourceLine),
    ("trace", Field::Trace),
];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Fields([bool; NAMES.len()]);

impl Fields {
    pub fn has(self, field: Field) -> bool {
        self.0[field as usize]
    }
}

impl Default for Fields {
    fn default() -> Self {
        Self(NAMES.map(|(_, field)| !matches!(field, Field::Pid | Field::SourceLine)))
    }
}

impl FromStr for Fields {
    type Err = String;

    fn from_str(list: &str) -> Result<Self, String> {
        let changes_usual = list.trim_start().starts_with(['+', '-']);
        let mut fields = if changes_usual { Self::default() } else { Self([false; NAMES.len()]) };
        for word in list.split(',').map(str::trim) {
            let name = word.trim_start_matches(['+', '-']);
            let Some(&(_, field)) = NAMES.iter().find(|known| known.0.eq_ignore_ascii_case(name))
            else {
                return Err(format!(
                    "`{name}` is none of {}",
                    NAMES.map(|(name, _)| name).join(", ")
                ));
            };
            fields.0[field as usize] = !word.starts_with('-');
        }
        Ok(fields)
    }
}
