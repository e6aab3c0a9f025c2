//! The only module that knows serde_yaml: parses a file, and finds the line of a key.

use std::cell::Cell;
use std::fmt;
use std::sync::Arc;

use boardperf_wire::Problem;
use serde::de::{self, DeserializeOwned, DeserializeSeed, Deserializer, Visitor};

use crate::{Result, nearest_names};

/// The most text in a file, also after its aliases are expanded. The largest shipped one is a
/// quarter of this.
pub const LARGEST_FILE: usize = 256 * 1024;
/// How deep `[` and `{` may nest. The scanner's time grows with the square of that depth.
const DEEPEST_BRACKETS: usize = 32;

#[derive(Debug, Default)]
pub struct Document {
    pub name: String,
    text: String,
}

impl Document {
    pub fn new(name: String, text: &str) -> Arc<Self> {
        // Text copied from a web page brings no-break spaces, which YAML takes for letters.
        Arc::new(Self { name, text: text.trim_start_matches('\u{feff}').replace('\u{a0}', " ") })
    }

    pub fn parse<T: DeserializeOwned>(&self) -> Result<T> {
        serde_yaml::from_str(&self.text).map_err(|error| self.explain(&error))
    }

    /// Refuses an empty file, and one that would take too long or too much memory to parse.
    pub fn check_limits(&self) -> Result<()> {
        if self.text.len() > LARGEST_FILE {
            return Err(Problem::new(format!("{} is larger than the limit of 256 KiB", self.name)));
        }
        if self.text.trim().is_empty() {
            return Err(
                Problem::new(format!("{} is empty", self.name)).help("begin with `extends: SOC`")
            );
        }
        let mut depth = 0usize;
        for (index, line) in self.text.lines().enumerate() {
            for byte in line.bytes() {
                match byte {
                    b'[' | b'{' => depth += 1,
                    b']' | b'}' => depth = depth.saturating_sub(1),
                    _ => {}
                }
                if depth > DEEPEST_BRACKETS {
                    let message = format!("brackets nest more than {DEEPEST_BRACKETS} deep");
                    return Err(self.at_line(index + 1, Problem::new(message)));
                }
            }
        }
        self.walk(&[]).map_err(|error| self.explain(&error))
    }

    /// Visits the whole file, and fails at the key that `path` leads to.
    fn walk(&self, path: &[String]) -> serde_yaml::Result<()> {
        let budget = Cell::new(LARGEST_FILE);
        Walk { path, is_key: false, budget: &budget }
            .deserialize(serde_yaml::Deserializer::from_str(&self.text))
            .map(drop)
    }

    fn explain(&self, error: &serde_yaml::Error) -> Problem {
        let mut message = error.to_string();
        let Some(location) = error.location() else {
            return Problem::new(format!("{}: {message}", self.name));
        };
        let position = format!(" at line {} column {}", location.line(), location.column());
        message = message.replacen(&position, "", 1);
        let problem = match message.split_once("unknown field `") {
            Some((_, rest)) => {
                let mut quoted = rest.split('`').step_by(2);
                let typed = quoted.next().unwrap_or_default();
                let keys: Vec<_> = quoted.filter(|key| !key.is_empty()).collect();
                let help = match nearest_names(typed, keys.iter().copied()).first() {
                    Some(key) => format!("did you mean `{key}`?"),
                    None => format!("the keys here are {}", keys.join(", ")),
                };
                Problem::new(format!("unknown key `{typed}`")).help(help)
            }
            None if self
                .text
                .lines()
                .nth(location.line() - 1)
                .is_some_and(|line| line.trim_start_matches(' ').starts_with('\t')) =>
            {
                Problem::new("a tab indents this line").help("YAML takes only spaces there")
            }
            None if message.contains(", while ") => Problem::new(message)
                .help("write `key: value` on each line, and quote a value that has `: ` or `#`"),
            None => Problem::new(message),
        };
        self.at_line(location.line(), problem)
    }

    fn at_line(&self, line: usize, mut problem: Problem) -> Problem {
        problem.message = format!("{}:{line}: {}", self.name, problem.message);
        if let Some(text) = self.text.lines().nth(line.saturating_sub(1)) {
            let shown: String = text.trim().chars().take(160).collect();
            problem.notes.insert(0, format!("{line} | {shown}"));
        }
        problem
    }
}

/// A key in a file. Its line is looked up only when there is a mistake to show.
#[derive(Debug, Clone, Default)]
pub struct Place {
    document: Arc<Document>,
    path: Vec<String>,
}

impl Place {
    pub fn top(document: &Arc<Document>) -> Self {
        Self { document: document.clone(), path: Vec::new() }
    }

    pub fn key(&self, key: &str) -> Self {
        let mut inner = self.clone();
        inner.path.push(key.to_owned());
        inner
    }

    /// Adds the file and the line of this key, or of the nearest key around it that is written.
    pub fn blame(&self, problem: Problem) -> Problem {
        let mut paths = (1..=self.path.len()).rev().map(|length| &self.path[..length]);
        let found = paths.find_map(|path| self.document.walk(path).err()?.location());
        self.document.at_line(found.map_or(1, |location| location.line()), problem)
    }

    pub fn mistake(&self, message: impl Into<String>) -> Problem {
        self.blame(Problem::new(message))
    }
}

/// serde_yaml tells a position only in an error, so finding a key means failing at it.
/// The value says whether a key is the next one on the path.
#[derive(Clone, Copy)]
struct Walk<'a> {
    path: &'a [String],
    is_key: bool,
    budget: &'a Cell<usize>,
}

impl Walk<'_> {
    fn spend<E: de::Error>(self, bytes: usize) -> std::result::Result<bool, E> {
        let left = self.budget.get().checked_sub(bytes.max(1));
        self.budget.set(left.ok_or_else(|| E::custom("aliases expand past the limit of 256 KiB"))?);
        Ok(false)
    }
}

impl<'de> DeserializeSeed<'de> for Walk<'_> {
    type Value = bool;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> std::result::Result<bool, D::Error> {
        if self.is_key { from.deserialize_str(self) } else { from.deserialize_any(self) }
    }
}

macro_rules! scalars {
    ($($visit:ident($($type:ty)?)),*) => {$(
        fn $visit<E: de::Error>(self $(, _: $type)?) -> std::result::Result<bool, E> {
            self.spend(1)
        }
    )*};
}

impl<'de> Visitor<'de> for Walk<'_> {
    type Value = bool;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("plain YAML, without tags")
    }

    scalars!(visit_bool(bool), visit_i64(i64), visit_u64(u64), visit_u128(u128), visit_f64(f64));
    scalars!(visit_unit(), visit_none());

    fn visit_str<E: de::Error>(self, text: &str) -> std::result::Result<bool, E> {
        self.spend(text.len())?;
        match self.path {
            [last] if self.is_key && last.eq_ignore_ascii_case(text) => Err(E::custom("found")),
            [next, ..] => Ok(next.eq_ignore_ascii_case(text)),
            [] => Ok(false),
        }
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, mut list: A) -> std::result::Result<bool, A::Error> {
        while list.next_element_seed(Self { path: &[], ..self })?.is_some() {}
        self.spend(1)
    }

    fn visit_map<A: de::MapAccess<'de>>(self, mut map: A) -> std::result::Result<bool, A::Error> {
        while let Some(on_path) = map.next_key_seed(Self { is_key: true, ..self })? {
            map.next_value_seed(Self {
                path: if on_path { &self.path[1..] } else { &[] },
                ..self
            })?;
        }
        self.spend(1)
    }
}
