//! Errors and warnings on standard error, in one form.

use std::io;
use std::process::ExitCode;

use boardperf_wire::Problem;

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
    // There is nowhere left to report a failure to write to standard error.
    let _ = problem.write(level, &mut io::stderr().lock());
}
