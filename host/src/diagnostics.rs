//! Errors and warnings on standard error, in one form.

use std::io::{self, Write};
use std::process::ExitCode;

use boardperf_wire::{Problem, printable};

/// Prints the error and gives the exit status. A reader that went away is no failure.
pub fn fail(error: &anyhow::Error) -> ExitCode {
    let io_error = error.chain().find_map(|cause| cause.downcast_ref::<io::Error>());
    if io_error.is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    let advice = error.downcast_ref::<Problem>().cloned().unwrap_or_else(|| Problem::new(""));
    print("error", &Problem { message: format!("{error:#}"), ..advice });
    ExitCode::FAILURE
}

pub fn warn(problem: &Problem) {
    print("warning", problem);
}

pub fn note(problem: &Problem) {
    print("note", problem);
}

/// One labelled line that is neither an error nor a warning.
pub fn say(label: &str, text: &str) {
    print(label, &Problem::new(text));
}

fn print(level: &str, problem: &Problem) {
    let notes = problem.notes.iter().map(|note| ("note", note));
    let help = problem.help.iter().map(|help| ("help", help));
    let width = level.len();
    let mut out = io::stderr().lock();
    for (label, text) in [(level, &problem.message)].into_iter().chain(notes).chain(help) {
        for (row, line) in text.lines().map(printable).enumerate() {
            // There is nowhere left to report a failure to write to standard error.
            let _ = match row {
                0 => writeln!(out, "{label:>width$}: {line}"),
                _ => writeln!(out, "{:width$}  {line}", ""),
            };
        }
    }
}
