//! `boardperf-agent`, which the host uploads and starts over ssh.

#![allow(linker_messages, reason = "zig misses the folder of a standard library built from source")]

#[global_allocator]
static HEAP: boardperf_agent::Heap = boardperf_agent::Heap;

fn main() -> std::process::ExitCode {
    boardperf_agent::main(std::env::args_os().skip(1))
}
