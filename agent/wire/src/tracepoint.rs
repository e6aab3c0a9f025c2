//! Tracepoints: the board's own description of their fields, and the bytes of each hit.

use serde::{Deserialize, Serialize};

/// Says that an event of [`crate::Frame::Events`] is a tracepoint.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tracepoint {
    pub event: u32,
    /// Its `format` file, for [`TraceFormat::parse`].
    pub format: String,
}

/// The fields of the samples in the [`crate::Frame::Samples`] just before.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Payloads {
    /// One for each sample; 0 where it has none.
    pub lengths: Vec<u16>,
    #[serde(with = "serde_bytes")]
    pub bytes: Vec<u8>,
}

/// Offsets and sizes are the board's, so this holds for 32-bit kernels too.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct TraceFormat {
    pub fields: Vec<TraceField>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct TraceField {
    pub name: String,
    offset: usize,
    size: usize,
    signed: bool,
    place: Place,
    shape: Shape,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Place {
    Inline,
    /// From its offset to the end of the record.
    Rest,
    /// The field holds 16 bits of offset and 16 of length.
    Indirect,
    /// The same, with the offset counted from the end of the field.
    Relative,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Shape {
    Number,
    Pointer,
    Text,
    /// With the size of an item.
    List(usize),
}

impl TraceFormat {
    /// Lines that describe no field are passed over.
    pub fn parse(text: &str) -> Self {
        Self { fields: text.lines().filter_map(TraceField::parse).collect() }
    }

    pub fn field(&self, name: &str) -> Option<&TraceField> {
        self.fields.iter().find(|field| field.name == name)
    }

    /// `name=value` for each of the tracepoint's own fields. Not escaped.
    pub fn describe(&self, raw: &[u8]) -> String {
        let own = self.fields.iter().filter(|field| !field.name.starts_with("common_"));
        let described = own.map(|field| {
            format!("{}={}", field.name, field.value(raw).unwrap_or_else(|| "?".into()))
        });
        described.collect::<Vec<_>>().join(" ")
    }
}

impl TraceField {
    /// `field:char comm[16];  offset:8;  size:16;  signed:0;`
    fn parse(line: &str) -> Option<Self> {
        let mut parts = line.split(';').map(str::trim);
        let (kind, name) = parts.next()?.strip_prefix("field:")?.rsplit_once(' ')?;
        let mut number =
            |key| parts.next()?.strip_prefix(key)?.parse::<u16>().ok().map(usize::from);
        let (offset, size, signed) = (number("offset:")?, number("size:")?, number("signed:")?);
        let (name, count) = name.split_once('[').map_or((name, None), |(name, rest)| {
            (name, Some(rest.trim_end_matches(']').parse::<usize>().unwrap_or(size)))
        });
        let place = match kind.split(' ').next()? {
            "__data_loc" => Place::Indirect,
            "__rel_loc" => Place::Relative,
            _ if size == 0 => Place::Rest,
            _ => Place::Inline,
        };
        let is_many = count.is_some() || place != Place::Inline;
        let shape = match is_many {
            true if kind.contains("char") && !kind.contains("unsigned") && !kind.contains('*') => {
                Shape::Text
            }
            true => Shape::List(count.and_then(|count| size.checked_div(count)).unwrap_or(1)),
            false if kind.contains('*') => Shape::Pointer,
            false if size > 8 => Shape::List(1),
            false => Shape::Number,
        };
        Some(Self { name: name.into(), offset, size, signed: signed != 0, place, shape })
    }

    /// Sign-extended if the field is signed. `None` if the record is too short.
    #[inline]
    pub fn integer(&self, raw: &[u8]) -> Option<i64> {
        integer(raw.get(self.offset..self.offset + self.size)?, self.signed)
    }

    /// The first items of an array of numbers, not sign-extended.
    #[inline]
    pub fn items<const N: usize>(&self, raw: &[u8]) -> Option<[u64; N]> {
        let Shape::List(size @ 1..) = self.shape else { return None };
        let (mut chunks, mut items) = (self.bytes(raw)?.chunks_exact(size), [0; N]);
        for item in &mut items {
            *item = integer(chunks.next()?, false)? as u64;
        }
        Some(items)
    }

    /// Up to the first zero byte.
    #[inline]
    pub fn text<'a>(&self, raw: &'a [u8]) -> Option<&'a [u8]> {
        self.bytes(raw)?.split(|&byte| byte == 0).next()
    }

    fn bytes<'a>(&self, raw: &'a [u8]) -> Option<&'a [u8]> {
        let base = match self.place {
            Place::Inline => return raw.get(self.offset..self.offset + self.size),
            Place::Rest => return raw.get(self.offset..),
            Place::Indirect => 0,
            Place::Relative => self.offset + self.size,
        };
        let word = self.integer(raw)? as u32 as usize;
        raw.get(base + (word & 0xffff)..)?.get(..word >> 16)
    }

    fn value(&self, raw: &[u8]) -> Option<String> {
        // An unsigned number this large is an address or a set of bits.
        let number = |value: i64| match value {
            _ if self.signed => value.to_string(),
            0..0x8000_0000 => value.to_string(),
            _ => format!("{value:#x}"),
        };
        Some(match self.shape {
            Shape::Number => number(self.integer(raw)?),
            Shape::Pointer => format!("{:#x}", integer(self.bytes(raw)?, false)?),
            Shape::Text => String::from_utf8_lossy(self.text(raw)?).into_owned(),
            Shape::List(size) => {
                let items = self.bytes(raw)?.chunks(size.clamp(1, 8));
                let items = items.map(|item| integer(item, self.signed).map(number));
                format!("[{}]", items.collect::<Option<Vec<_>>>()?.join(","))
            }
        })
    }
}

#[inline]
fn integer(bytes: &[u8], signed: bool) -> Option<i64> {
    if !(1..=8).contains(&bytes.len()) {
        return None;
    }
    if let Some(&word) = bytes.first_chunk() {
        return Some(i64::from_le_bytes(word));
    }
    let value = bytes.iter().rev().fold(0u64, |value, &byte| value << 8 | u64::from(byte));
    let unused = if signed { 64 - 8 * bytes.len() } else { 0 };
    Some((value << unused) as i64 >> unused)
}

#[cfg(test)]
mod tests {
    use super::*;

    const OF_A_32_BIT_KERNEL: &str = "name: example\nformat:
        field:int common_pid;\toffset:0;\tsize:4;\tsigned:1;
        field:long ret;\toffset:4;\tsize:4;\tsigned:1;
        field:const char * buf;\toffset:8;\tsize:4;\tsigned:0;
        field:unsigned long args[2];\toffset:12;\tsize:8;\tsigned:0;
        field:__data_loc char[] name;\toffset:20;\tsize:4;\tsigned:1;
        field:char comm[4];\toffset:24;\tsize:4;\tsigned:1;";

    #[test]
    fn fields_are_read_by_the_boards_sizes() {
        let numbers = [7, -2i32 as u32, 0xc000_1000, 3, 0xffff_ff9c, 3 << 16 | 28];
        let raw = [&numbers.map(u32::to_le_bytes).concat()[..], b"sh\0xab\0"].concat();
        assert_eq!(
            TraceFormat::parse(OF_A_32_BIT_KERNEL).describe(&raw),
            "ret=-2 buf=0xc0001000 args=[3,0xffffff9c] name=ab comm=sh"
        );
    }

    #[test]
    fn any_format_and_any_bytes_give_a_value_for_each_field() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let mut text = OF_A_32_BIT_KERNEL.as_bytes().to_vec();
            for _ in 0..4 {
                let at = rng.usize(..text.len());
                text[at] = b"0189[]; *"[rng.usize(..9)];
            }
            let format = TraceFormat::parse(&String::from_utf8_lossy(&text));
            let raw: Vec<_> = (0..rng.usize(..40)).map(|_| rng.u8(..)).collect();
            assert!(format.describe(&raw).matches('=').count() + 1 >= format.fields.len());
        }
    }
}
