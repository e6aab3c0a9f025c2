//! A second ssh server on the board, for tests that need it to be a different machine in some way:
//! other mounts, other limits, an older kernel.

use std::process::{Command, Stdio};

use crate::board::ROOT;
use crate::process::{CommandExt, Running};
use crate::{Compiler, Fixture, Workload};

/// Listens on the fixture's own port until this is dropped.
pub struct Login<'a> {
    fixture: &'a Fixture,
    server: Running,
}

impl<'a> Login<'a> {
    /// Runs the script `prelude` in a private mount namespace, then the server under `wrapper`,
    /// which is the start of a command line. Either may be empty.
    pub fn start(fixture: &'a Fixture, prelude: &str, wrapper: &str) -> Self {
        // The server goes when our ssh does, since that ends the input of `cat`.
        // It deletes its pid file as it ends, so that cannot be /dev/null.
        let script = format!(
            "unshare -m sh -ec '{}\nexec {wrapper} dropbear -FE -P /run/login.pid -p {}' & cat; kill $!",
            prelude.replace('\'', r"'\''"),
            fixture.port()
        );
        let mut server = fixture.board.ssh(ROOT, &script).stdin(Stdio::piped()).start();
        server.wait_for("Not backgrounding");
        Self { fixture, server }
    }

    /// Under `picky_kernel.c`, which lists the rules.
    pub fn picky(fixture: &'a Fixture, prelude: &str, rules: &str) -> anyhow::Result<Self> {
        let picky =
            fixture.install(&Workload::build("picky_kernel.c", Compiler::Arm64, &[])?.path)?;
        Ok(Self::start(fixture, prelude, &format!("{picky} {rules}")))
    }

    /// As [`Fixture::remote`], through this server.
    pub fn remote(&self, args: &str) -> Command {
        let ssh = format!("{} -p {}", self.fixture.board.ssh_command_line(), self.fixture.port());
        let mut command = self.fixture.remote(args);
        command.env("BOARDPERF_SSH", ssh);
        command
    }

    /// Waits until the server or its wrapper has written `text`.
    #[track_caller]
    pub fn wait_for(&mut self, text: &str) {
        self.server.wait_for(text);
    }
}
