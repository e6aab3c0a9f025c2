//! `boardperf-agent`, which the host uploads and starts over ssh.

#[global_allocator]
static HEAP: boardperf_agent::Heap = boardperf_agent::Heap;

fn main() -> std::process::ExitCode {
    boardperf_agent::main(std::env::args_os().skip(1))
}
