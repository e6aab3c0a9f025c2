//! A message on a byte stream: its length in four little-endian bytes, then postcard.

use std::io::{self, Read, Write};

use boardperf_wire::block::MAX_BYTES;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::Arrival;

pub(crate) type Header = [u8; 4];

pub fn write(stream: &mut impl Write, message: &impl Serialize) -> io::Result<()> {
    stream.write_all(&encode(message)?)?;
    stream.flush()
}

pub fn read<T: DeserializeOwned>(stream: &mut impl Read) -> io::Result<T> {
    decode(&read_body(stream)?)
}

pub(crate) fn read_body(stream: &mut impl Read) -> io::Result<Vec<u8>> {
    let mut header = Header::default();
    stream.read_exact(&mut header)?;
    let mut body = buffer_for(header)?;
    stream.read_exact(&mut body)?;
    Ok(body)
}

pub(crate) fn encode(message: &impl Serialize) -> io::Result<Vec<u8>> {
    let room = Header::default().to_vec();
    let mut bytes = postcard::to_extend(message, room).map_err(io::Error::other)?;
    let length = checked(bytes.len() - size_of::<Header>())? as u32;
    bytes[..size_of::<Header>()].copy_from_slice(&length.to_le_bytes());
    Ok(bytes)
}

pub(crate) fn buffer_for(header: Header) -> io::Result<Vec<u8>> {
    Ok(vec![0; checked(u32::from_le_bytes(header) as usize)?])
}

pub(crate) fn arrival<T: DeserializeOwned>(body: io::Result<Vec<u8>>) -> Arrival<T> {
    body.and_then(|body| Ok(Arrival::Message(decode(&body)?, size_of::<Header>() + body.len())))
        .unwrap_or_else(Arrival::Closed)
}

fn decode<T: DeserializeOwned>(body: &[u8]) -> io::Result<T> {
    postcard::from_bytes(body).map_err(|error| io::Error::new(io::ErrorKind::InvalidData, error))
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
    fn an_oversized_length_is_refused_before_any_allocation() {
        let error = read::<u8>(&mut [0xff; 4].as_slice()).unwrap_err();
        assert!(error.to_string().contains("over the limit"), "{error}");
    }
}
