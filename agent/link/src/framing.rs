//! A value on a byte stream: its length in four little-endian bytes, then postcard.

use std::io::{self, Read, Write};

use boardperf_wire::block::MAX_BYTES;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

const HEADER_BYTES: usize = 4;

pub fn write(stream: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    let mut bytes = Vec::new();
    append(&mut bytes, value)?;
    stream.write_all(&bytes)?;
    stream.flush()
}

/// Reads no further than the value's end.
pub fn read<T: DeserializeOwned>(stream: &mut impl Read) -> io::Result<T> {
    let mut header = [0; HEADER_BYTES];
    stream.read_exact(&mut header)?;
    let mut body = vec![0; checked(u32::from_le_bytes(header) as usize)?];
    stream.read_exact(&mut body)?;
    decode(&body)
}

pub(crate) fn append(bytes: &mut Vec<u8>, value: &impl Serialize) -> io::Result<()> {
    let body = bytes.len() + HEADER_BYTES;
    bytes.resize(body, 0);
    postcard::to_extend(value, bytes).map_err(io::Error::other)?;
    let length = u32::try_from(bytes.len() - body).map_err(io::Error::other)?;
    bytes[body - HEADER_BYTES..body].copy_from_slice(&length.to_le_bytes());
    Ok(())
}

pub(crate) fn decode<'a, T: Deserialize<'a>>(body: &'a [u8]) -> io::Result<T> {
    postcard::from_bytes_exact(body)
        .map_err(|error| io::Error::new(io::ErrorKind::InvalidData, error))
}

/// Finds the values in bytes that come in pieces of any size.
#[derive(Default)]
pub(crate) struct Splitter {
    bytes: Vec<u8>,
    consumed: usize,
}

impl Splitter {
    pub fn extend(&mut self, piece: &[u8]) {
        self.bytes.drain(..std::mem::take(&mut self.consumed));
        self.bytes.extend_from_slice(piece);
    }

    pub fn next_body(&mut self) -> io::Result<Option<&[u8]>> {
        let Some((header, rest)) = self.bytes[self.consumed..].split_first_chunk() else {
            return Ok(None);
        };
        let body = rest.get(..checked(u32::from_le_bytes(*header) as usize)?);
        self.consumed += body.map_or(0, |body| HEADER_BYTES + body.len());
        Ok(body)
    }
}

fn checked(length: usize) -> io::Result<usize> {
    if length > MAX_BYTES {
        let message = format!("a message of {length} bytes is over the limit of {MAX_BYTES}");
        return Err(io::Error::new(io::ErrorKind::InvalidData, message));
    }
    Ok(length)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn messages_keep_their_bounds() {
        let mut stream = Vec::new();
        write(&mut stream, &"first").unwrap();
        write(&mut stream, &7u64).unwrap();
        let mut stream = stream.as_slice();
        assert_eq!(read::<String>(&mut stream).unwrap(), "first");
        assert_eq!(read::<u64>(&mut stream).unwrap(), 7);
        assert_eq!(read::<u64>(&mut stream).unwrap_err().kind(), io::ErrorKind::UnexpectedEof);
    }

    #[test]
    fn pieces_of_any_size_give_the_same_values() {
        let values = ["", "a", &"long".repeat(100)];
        let mut stream = Vec::new();
        values.iter().for_each(|value| append(&mut stream, value).unwrap());
        for size in 1..20 {
            let (mut splitter, mut found) = (Splitter::default(), Vec::new());
            for piece in stream.chunks(size) {
                splitter.extend(piece);
                while let Some(body) = splitter.next_body().unwrap() {
                    found.push(decode::<String>(body).unwrap());
                }
            }
            assert_eq!(found, values);
        }
    }

    #[test]
    fn an_oversized_length_is_refused_before_any_allocation() {
        let error = read::<u8>(&mut [0xff; 4].as_slice()).unwrap_err();
        assert!(error.to_string().contains("over the limit"), "{error}");
    }
}
