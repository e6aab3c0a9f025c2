//! `boardperf-agent`, which the host uploads and starts over ssh.

fn main() -> std::process::ExitCode {
    boardperf_agent::main(std::env::args_os().skip(1))
}
