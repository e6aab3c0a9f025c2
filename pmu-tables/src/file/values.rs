//! The kinds of value that the files share. Each takes what people type: hex or decimal, any case.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{self, Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};

use crate::sorted::Sorted;

/// The highest CPU number of the largest kernel configuration.
const LARGEST_LISTED: u64 = 8191;
/// In one map of names. The largest shipped one has an eighth of this.
const MOST_ENTRIES: usize = 4096;

/// Decimal or `0x` hex.
pub fn parse_number(text: &str) -> Option<u64> {
    let text = text.trim().to_ascii_lowercase();
    let (digits, radix) = text.strip_prefix("0x").map_or((&*text, 10), |hex| (hex, 16));
    u64::from_str_radix(digits, radix).ok().filter(|_| !digits.starts_with('+'))
}

/// The numbers of a list such as `0-3,6`, each once, in the order written.
pub fn parse_list(text: &str) -> Option<Vec<u32>> {
    let mut numbers = Vec::new();
    for range in text.split(',').filter(|range| !range.trim().is_empty()) {
        let (first, last) = range.split_once('-').unwrap_or((range, range));
        let (first, last) = (parse_number(first)?, parse_number(last)?);
        if first > last || last > LARGEST_LISTED || numbers.len() as u64 > LARGEST_LISTED {
            return None;
        }
        numbers.extend(first as u32..=last as u32);
    }
    let mut seen = vec![false; numbers.iter().max().map_or(0, |&last| last as usize + 1)];
    numbers.retain(|&number| !std::mem::replace(&mut seen[number as usize], true));
    Some(numbers)
}

/// A whole number: 42, 0x2a, 16_000_000_000 or 16e9.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Number(#[cfg_attr(test, schemars(with = "NumberOrText"))] pub u64);

impl<'de> Deserialize<'de> for Number {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let number = deserializer.deserialize_str(Scalar("a whole number", &mut |text| {
            let text = text.replace('_', "");
            let whole = |value: &f64| value.fract() == 0.0 && (0.0..9e15).contains(value);
            parse_number(&text).or_else(|| text.parse().ok().filter(whole).map(|v| v as u64))
        }));
        number.map(Self)
    }
}

/// A finite number other than 0.
#[derive(Debug, Clone, Copy, PartialEq)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Factor(#[cfg_attr(test, schemars(with = "NumberOrText"))] pub f64);

impl<'de> Deserialize<'de> for Factor {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut parse = |text: &str| {
            let whole = parse_number(text).map(|whole| whole as f64);
            whole.or_else(|| text.replace('_', "").parse().ok()).filter(|value| value.is_normal())
        };
        deserializer.deserialize_str(Scalar("a number other than 0", &mut parse)).map(Self)
    }
}

/// Numbers and ranges: 4, or 0-3, or "0-3,6".
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct List(#[cfg_attr(test, schemars(with = "NumberOrText"))] pub Vec<u32>);

impl<'de> Deserialize<'de> for List {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let expected = "numbers and ranges such as 0-3 or \"0-3,6\"";
        deserializer.deserialize_str(Scalar(expected, &mut parse_list)).map(Self)
    }
}

#[cfg(test)]
#[derive(schemars::JsonSchema)]
#[schemars(untagged, inline)]
#[expect(dead_code, reason = "only its schema is used")]
enum NumberOrText {
    Number(f64),
    Text(String),
}

/// Parses inside the visitor, where the deserializer still knows the line.
struct Scalar<'a, T>(&'static str, &'a mut dyn FnMut(&str) -> Option<T>);

impl<T> Visitor<'_> for Scalar<'_, T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.0)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<T, E> {
        (self.1)(text).ok_or_else(|| E::custom(format!("`{text}` is not {}", self.0)))
    }
}

impl<'de, T> de::DeserializeSeed<'de> for Scalar<'_, T> {
    type Value = T;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<T, D::Error> {
        deserializer.deserialize_str(self)
    }
}

/// One name or a list of names.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(extend("type" = ["array", "string"])))]
pub struct Names(pub Vec<String>);

impl Names {
    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(String::as_str)
    }

    pub fn contains(&self, name: &str) -> bool {
        self.iter().any(|own| own.eq_ignore_ascii_case(name))
    }
}

impl<'de> Deserialize<'de> for Names {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct OneOrMore;
        impl<'de> Visitor<'de> for OneOrMore {
            type Value = Vec<String>;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a name or a list of names")
            }

            fn visit_str<E: de::Error>(self, name: &str) -> Result<Self::Value, E> {
                Ok(vec![name.to_ascii_lowercase()])
            }

            fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Self::Value, A::Error> {
                let mut names = Vec::new();
                while let Some(name) = list.next_element::<String>()? {
                    names.push(name.to_ascii_lowercase());
                }
                Ok(names)
            }
        }
        deserializer.deserialize_any(OneOrMore).map(Self)
    }
}

/// A map that keeps the file's order. Names are lower-cased, and none may appear twice.
#[derive(Debug, Clone, PartialEq)]
pub struct Named<T>(pub Vec<(String, T)>);

impl<T> Named<T> {
    pub fn get(&self, name: &str) -> Option<&T> {
        self.0.iter().find(|(own, _)| own.eq_ignore_ascii_case(name)).map(|(_, value)| value)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &T)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value))
    }

    /// Takes the entries of `newer`, each in place of its namesake or else at the end.
    pub fn update(&mut self, newer: &Self)
    where
        T: Clone,
    {
        for (name, value) in &newer.0 {
            match self.0.iter_mut().find(|(own, _)| own == name) {
                Some((_, old)) => *old = value.clone(),
                None => self.0.push((name.clone(), value.clone())),
            }
        }
    }
}

impl<T> Default for Named<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Named<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Entries<T>(PhantomData<T>);
        impl<'de, T: Deserialize<'de>> Visitor<'de> for Entries<T> {
            type Value = Named<T>;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("names, each with a colon and its value")
            }

            fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Named<T>, A::Error> {
                let mut seen = Sorted::default();
                let mut fresh = |name: &str| {
                    let name =
                        Some(name.to_ascii_lowercase()).filter(|name| !seen.contains_key(name))?;
                    seen.insert(&name, ());
                    Some(name)
                };
                let mut entries = Vec::new();
                let expected = "a new name: it appears twice";
                while let Some(name) = map.next_key_seed(Scalar(expected, &mut fresh))? {
                    if entries.len() == MOST_ENTRIES {
                        return Err(de::Error::custom(format!("more than {MOST_ENTRIES} entries")));
                    }
                    entries.push((name, map.next_value()?));
                }
                Ok(Named(entries))
            }
        }
        deserializer.deserialize_map(Entries(PhantomData))
    }
}

#[cfg(test)]
impl<T: schemars::JsonSchema> schemars::JsonSchema for Named<T> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> std::borrow::Cow<'static, str> {
        format!("Named{}", T::schema_name()).into()
    }

    fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
        std::collections::BTreeMap::<String, T>::json_schema(generator)
    }
}
