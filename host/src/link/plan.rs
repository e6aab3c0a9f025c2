//! Turns the flags into a [`Job`], and sends the program that it needs.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Result, bail};
use boardperf_wire::{
    CHUNK_BYTES, Chunk, Command, Job, Measurement, Message, Problem, Program, Request, Stdio,
};

use super::{RunArgs, ScopeArgs, Session, Streams, Transport, stdio};

/// Chunks of an upload that may be on their way at once.
const UPLOAD_WINDOW: usize = 4;

impl Session {
    /// With `--upload` this sends the program, once for any number of runs of the job.
    pub fn plan(
        &mut self,
        scope: &ScopeArgs,
        run: &RunArgs,
        measurements: Vec<Measurement>,
        streams: Streams,
    ) -> Result<Job> {
        self.streams = streams;
        let stdio = match (streams, &self.transport) {
            (Streams::Captured, _) => Stdio::Relayed { stdout: None, stderr: None },
            (Streams::Through, Transport::Local { shares_stdio: true }) => Stdio::Inherited,
            (Streams::Through | Streams::OutputOnly, _) => stdio::like_ours(),
        };
        let bytes = |text: &std::ffi::OsStr| text.as_encoded_bytes().to_vec();
        let program = match (run.local_program(), &self.transport) {
            (Some(path), Transport::Local { .. }) => {
                Some(Program::Installed(bytes(std::path::absolute(path)?.as_os_str())))
            }
            (Some(path), _) => Some(self.upload(path).map(|()| Program::Uploaded)?),
            (None, _) => run.command.first().map(|name| Program::Installed(bytes(name))),
        };
        Ok(Job {
            board: self.board_choice.clone(),
            scope: scope.scope(program.is_some()),
            command: program.map(|program| Command {
                program,
                arguments: run.command[1..].iter().map(|argument| bytes(argument)).collect(),
                environment: run.env.clone(),
                directory: run.cwd.as_deref().map(bytes),
                stdio,
            }),
            delay: u64::from(run.delay) * 1_000_000,
            duration: run.duration.map(nanoseconds),
            measurements,
        })
    }

    fn upload(&mut self, path: &Path) -> Result<()> {
        let name = path.file_name().unwrap_or_default().as_encoded_bytes();
        let mut file = File::open(path).map_err(|error| unreadable(path, error))?;
        let (mut unanswered, mut done) = (0, false);
        while !done || unanswered > 0 {
            if done || unanswered == UPLOAD_WINDOW {
                let Message::Stored = self.receive()? else {
                    bail!("the agent answered out of turn")
                };
                unanswered -= 1;
                continue;
            }
            let mut bytes = Vec::new();
            (&mut file)
                .take(CHUNK_BYTES as u64)
                .read_to_end(&mut bytes)
                .map_err(|error| unreadable(path, error))?;
            let chunk = Chunk::new(bytes, true);
            (unanswered, done) = (unanswered + 1, chunk.last);
            self.send(Request::Upload { name: name.to_vec(), chunk });
        }
        Ok(())
    }
}

pub fn nanoseconds(length: std::time::Duration) -> u64 {
    length.as_nanos().try_into().unwrap_or(u64::MAX)
}

fn unreadable(path: &Path, error: std::io::Error) -> Problem {
    Problem::new(format!("cannot read {}: {error}", path.display()))
        .help("with --upload the program is a file on this machine; leave the flag out for one on the board")
}
