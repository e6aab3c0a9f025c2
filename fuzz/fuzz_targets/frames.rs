//! The plain bytes of messages, or of blocks one after another.
#![no_main]

use boardperf_wire::{Frame, Message, Request};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let _ = postcard::from_bytes_exact::<Message>(data);
    let _ = postcard::from_bytes_exact::<Request>(data);
    let (mut rest, mut frames) = (data, Vec::new());
    while let Ok((block, after)) = postcard::take_from_bytes::<Vec<Frame>>(rest) {
        frames.extend(block);
        rest = after;
    }
    boardperf_fuzz::report(frames);
});
