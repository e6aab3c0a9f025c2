//! A capture file: as it is, and with its checksums put right, which a fuzzer would never manage.
#![no_main]

use boardperf_capture::{FILE_HEADER_BYTES, RECORD_HEADER_BYTES, record_header};
use boardperf_profile::capture::Reader;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    for file in [data, &mended(data)] {
        if let Ok(reader) = Reader::new(file, "input") {
            let blocks = reader.map_while(|block| block.ok()?.decode().ok());
            boardperf_fuzz::report(blocks.flatten());
        }
    }
});

fn mended(data: &[u8]) -> Vec<u8> {
    let (header, mut rest) = data.split_at(FILE_HEADER_BYTES.min(data.len()));
    let mut file = header.to_vec();
    for number in 0.. {
        let Some((header, after)) = rest.split_first_chunk::<RECORD_HEADER_BYTES>() else { break };
        let length = u32::from_le_bytes(header[8..12].try_into().unwrap()) as usize;
        let block;
        (block, rest) = after.split_at(length.min(after.len()));
        file.extend(record_header(number, block).iter().chain(block));
    }
    file
}
