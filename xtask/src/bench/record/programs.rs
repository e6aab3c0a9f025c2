//! The real programs that are profiled: Debian's own builds, stripped and without frame pointers.

use std::fs;
use std::process::Command;

use anyhow::Result;
use boardperf_testbed::process::CommandExt;
use boardperf_testbed::skip;

use super::Bench;

pub struct Program {
    pub name: &'static str,
    pub command: Vec<String>,
}

/// An interpreter, a compiler and one with many threads. Each runs for a few seconds.
pub fn all(bench: &Bench) -> Result<[Program; 3]> {
    let file = |name: &str, contents: &[u8]| -> Result<String> {
        let path = bench.workstation.path(name);
        fs::write(&path, contents)?;
        Ok(path.display().to_string())
    };
    let program = |name, words: &[&str]| Program {
        name,
        command: words.iter().map(|&word| word.into()).collect(),
    };

    let script = file("interpreter.py", include_bytes!("interpreter.py"))?;
    let source = file("compiler.cpp", include_bytes!("compiler.cpp"))?;
    let cc1plus =
        Command::new(skip::program("g++", "g++")?).arg("-print-prog-name=cc1plus").read()?;
    let data = fs::read(cc1plus.trim())?;
    let data = file("data", &data[..data.len().min(bench.size(16 << 20, 3 << 20))])?;
    Ok([
        program("python3", &["/usr/bin/python3", &script, bench.size("550", "40")]),
        program("g++", &["g++", bench.size("-O2", "-O0"), "-S", "-o", "/dev/null", &source]),
        program(
            "xz, 32 threads",
            &["xz", "--threads=32", "--block-size=256KiB", "--stdout", &data],
        ),
    ])
}
