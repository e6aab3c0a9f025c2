//! The command that a job runs: started as if directly, but held until the events are attached.

mod relay;
pub mod tree;

use std::ffi::OsStr;
use std::io::{self, PipeWriter, Read, Write};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::sync::{OnceLock, mpsc};
use std::thread;

use boardperf_wire::{Command, Exit, Problem, Program, Signal, Stdio};
use rustix::process::{self, Pid, Resource, Rlimit, WaitOptions};

pub use relay::Relay;

use crate::outbox::Outbox;
use crate::sys;

/// A forked child that has not reached `exec`. Dropping it cancels the command.
pub struct Held {
    pid: u32,
    gate: PipeWriter,
    executed: mpsc::Receiver<Result<(), Problem>>,
    own_group: bool,
}

#[derive(Clone, Copy)]
pub struct Running {
    pid: u32,
    own_group: bool,
}

/// Forks the command. `exited` is called once it has run and ended.
pub fn prepare(
    request: &Command,
    uploaded: Option<&Path>,
    outbox: &Outbox,
    exited: impl FnOnce(Exit) + Send + 'static,
) -> Result<(Held, Option<Relay>), Problem> {
    let program = match &request.program {
        Program::Installed(name) => OsStr::from_bytes(name),
        Program::Uploaded => {
            uploaded.ok_or_else(|| Problem::new("no program was uploaded"))?.as_os_str()
        }
    };
    let mut command = std::process::Command::new(program);
    command.args(request.arguments.iter().map(|argument| OsStr::from_bytes(argument)));
    for (name, value) in &request.environment {
        command.env(OsStr::from_bytes(name), OsStr::from_bytes(value));
    }
    if let Some(directory) = request.directory.as_deref().map(OsStr::from_bytes).map(Path::new) {
        if !directory.is_dir() {
            let message =
                format!("there is no folder {} to run the command in", directory.display());
            return Err(Problem::new(message)
                .help("give --cwd a folder that exists where the command runs"));
        }
        command.current_dir(directory);
    }

    let failed = |error| Problem::new(format!("cannot start a process: {error}"));
    let relay = match request.stdio {
        Stdio::Inherited => None,
        Stdio::Relayed { stdout, stderr } => {
            // As a shell would, so that Ctrl-C reaches the whole job and not the agent.
            command.process_group(0);
            Some(Relay::attach(&mut command, [stdout, stderr], outbox).map_err(failed)?)
        }
    };
    let ((mut report, child_report), (child_gate, gate)) =
        (io::pipe().map_err(failed)?, io::pipe().map_err(failed)?);
    sys::process::hold_before_exec(&mut command, child_report, child_gate, raise_file_limit());
    // Orphans come to us, so their time is counted and none is left behind.
    let _ = process::set_child_subreaper(Some(process::getpid()));

    let (outcome, executed) = mpsc::channel();
    let (request, own_group) = (request.clone(), relay.is_some());
    // `spawn` returns only at `exec`, and the child dies with the thread that made it.
    thread::spawn(move || {
        let child = command.spawn().map(|child| child.id());
        let child =
            child.map_err(|error| cannot_run(&request, command.get_program().as_ref(), &error));
        drop(command);
        // The command itself dies with us in any case; this takes its children too.
        let group = child.as_ref().ok().filter(|_| own_group);
        let switch = group.map(|&group| sys::process::DeadMansSwitch::arm(group));
        let _ = outcome.send(child.clone().map(drop));
        if let Ok(pid) = child {
            let exit = reap_until(pid);
            drop(switch);
            exited(exit);
        }
    });
    let mut pid = [0; 4];
    if let Err(error) = report.read_exact(&mut pid) {
        return Err(executed.recv().ok().and_then(Result::err).unwrap_or_else(|| failed(error)));
    }
    Ok((Held { pid: u32::from_ne_bytes(pid), gate, executed, own_group }, relay))
}

/// Events and modules take many descriptors. Gives the limit as it was, which a command gets back.
pub fn raise_file_limit() -> Rlimit {
    static ORIGINAL: OnceLock<Rlimit> = OnceLock::new();
    *ORIGINAL.get_or_init(|| {
        let limit = process::getrlimit(Resource::Nofile);
        let _ = process::setrlimit(Resource::Nofile, Rlimit { current: limit.maximum, ..limit });
        limit
    })
}

impl Held {
    pub fn pid(&self) -> u32 {
        self.pid
    }

    /// Returns once the program has replaced the child.
    pub fn release(mut self) -> Result<Running, Problem> {
        let _ = self.gate.write_all(&[1]);
        self.executed.recv().unwrap_or_else(|_| Err(Problem::new("the command vanished")))?;
        Ok(Running { pid: self.pid, own_group: self.own_group })
    }
}

impl Drop for Held {
    fn drop(&mut self) {
        // The child holds a copy of this end too, so closing it would not be noticed.
        let _ = self.gate.write_all(&[0]);
    }
}

impl Running {
    pub fn signal(self, signal: Signal) {
        let signal = match signal {
            Signal::Hangup => process::Signal::HUP,
            Signal::Interrupt => process::Signal::INT,
            Signal::Quit => process::Signal::QUIT,
            Signal::Terminate => process::Signal::TERM,
        };
        let Some(pid) = Pid::from_raw(self.pid as i32) else { return };
        if !self.own_group || process::kill_process_group(pid, signal).is_err() {
            let _ = process::kill_process(pid, signal);
        }
    }
}

fn reap_until(pid: u32) -> Exit {
    loop {
        match process::wait(WaitOptions::empty()) {
            Ok(Some((ended, status))) if ended.as_raw_pid() as u32 == pid => {
                return match status.terminating_signal() {
                    Some(signal) => Exit::Signal(signal as u8),
                    None => Exit::Code(status.exit_status().unwrap_or(1) as u8),
                };
            }
            Ok(_) | Err(rustix::io::Errno::INTR) => {}
            Err(_) => return Exit::Code(1),
        }
    }
}

fn cannot_run(request: &Command, program: &Path, error: &io::Error) -> Problem {
    let uploaded = request.program == Program::Uploaded;
    let shown =
        if uploaded { program.file_name().unwrap_or_default() } else { program.as_os_str() };
    let problem = Problem::new(format!("cannot run {}: {error}", shown.display()));
    match error.raw_os_error() {
        Some(libc::ENOENT)
            if uploaded || (program.components().count() > 1 && program.exists()) =>
        {
            problem
                .note("the file is there, so its dynamic loader or its #! interpreter is missing")
                .help("build it for this system's processor and C library, or link it statically")
        }
        Some(libc::ENOENT) if request.stdio == Stdio::Inherited => {
            problem.help("check the name, or give its path")
        }
        Some(libc::ENOENT) => {
            problem.help("give its path on the board, or add --upload to send a local file")
        }
        Some(libc::ENOEXEC) => problem.help(format!("build it for {}", std::env::consts::ARCH)),
        Some(libc::EACCES) => {
            problem.help("make it executable (chmod +x), on a file system without noexec")
        }
        _ => problem,
    }
}
