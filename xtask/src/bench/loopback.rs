//! This machine as a board: a Dropbear in a network namespace of its own, where the loopback
//! device's counters show every byte of the link and nothing else.

use std::fs;
use std::process::Command;

use anyhow::{Context, Result};
use boardperf_testbed::process::{CommandExt, Running, wrapped};
use boardperf_testbed::skip::{self, Missing};
use tempfile::TempDir;

use crate::agent::{self, Arch, Profile};

pub struct Loopback {
    server: Running,
    home: TempDir,
}

impl Loopback {
    pub fn start() -> Result<Self> {
        skip::program("dropbear", "dropbear-bin")?;
        skip::program("ip", "iproute2")?;
        if Command::new("unshare").args(["--net", "--mount", "true"]).read().is_err() {
            return Err(Missing("it takes root to make a network namespace".into()).into());
        }
        let arch = if cfg!(target_arch = "aarch64") { Arch::Aarch64 } else { Arch::X86_64 };
        agent::build(&[arch], Profile::Shipped)?;
        let home = tempfile::tempdir()?;
        // Dropbear reads keys only from a user's home, so it is shown another password file.
        let script = "mkdir -m 700 .ssh; ssh-keygen -qt ed25519 -N '' -f key; cp key.pub .ssh/authorized_keys
                      dropbearkey -t ed25519 -f host-key; echo \"root:x:0:0::$PWD:/bin/sh\" >passwd
                      mount --bind passwd /etc/passwd; ip link set lo up
                      exec setpriv --pdeathsig KILL dropbear -FEs -r host-key -P pid -p 127.0.0.1:22";
        let mut unshare = Command::new("unshare");
        let mut server =
            unshare.args(["--net", "--mount", "sh", "-ec", script]).current_dir(&home).start();
        server.wait_for("Not backgrounding");
        Ok(Self { server, home })
    }

    /// The same command, run inside the namespace and aimed at its server.
    pub fn aim(&self, boardperf: &Command) -> Command {
        let namespace = format!("--net=/proc/{}/ns/net", self.server.child.id());
        let mut command = wrapped(&["nsenter", &namespace], boardperf);
        let home = self.home.path().display();
        let ssh = format!(
            "ssh -F none -i {home}/key -oUserKnownHostsFile={home}/hosts -oStrictHostKeyChecking=no"
        );
        command.env("BOARDPERF_SSH", ssh).env("BOARDPERF_TARGET", "root@127.0.0.1");
        command
    }

    /// So far, in both directions, with IP headers and ssh's own traffic.
    pub fn bytes(&self) -> Result<f64> {
        let devices = fs::read_to_string(format!("/proc/{}/net/dev", self.server.child.id()))?;
        let received =
            devices.split_once("lo:").and_then(|(_, counts)| counts.split_whitespace().next());
        Ok(received.context("the namespace has no loopback device")?.parse()?)
    }
}
