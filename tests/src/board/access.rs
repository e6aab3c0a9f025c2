//! How to reach a running virtual board. It is all in one folder, so that other processes can too.

use std::fs::{self, File};
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail};

use crate::process::CommandExt;

/// A login as root, for `--target`.
pub const ROOT: &str = "root@evk";
/// A login without privileges, for `--target`.
pub const USER: &str = "user@evk";

#[derive(Clone)]
pub struct Access {
    folder: PathBuf,
}

/// The sole use of one forwarded port, until this is dropped.
pub struct Port {
    pub number: u16,
    _lock: File,
}

impl Access {
    pub(super) fn create(
        folder: &Path,
        image: &Path,
        ssh_port: u16,
        ports: &[u16],
    ) -> Result<Self> {
        let config = format!(
            "Host evk\n  HostName 127.0.0.1\n  Port {ssh_port}\n  User root\n  \
             IdentityFile \"{}\"\n  IdentitiesOnly yes\n  BatchMode yes\n  \
             KexAlgorithms curve25519-sha256\n  StrictHostKeyChecking no\n  \
             UserKnownHostsFile /dev/null\n  LogLevel ERROR\n",
            image.join("key").display()
        );
        fs::write(folder.join("ssh_config"), config)?;
        symlink(image.join("sysroot"), folder.join("sysroot"))?;
        fs::create_dir(folder.join("ports"))?;
        for port in ports {
            File::create(folder.join(format!("ports/{port}")))?;
        }
        Self::attach(folder)
    }

    /// The board of another process, such as `cargo xtask board`.
    pub fn attach(folder: &Path) -> Result<Self> {
        let folder = folder.canonicalize();
        Ok(Self { folder: folder.context("the virtual board's folder is gone")? })
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// The board's root file system, as it was at the boot.
    pub fn sysroot(&self) -> PathBuf {
        self.folder.join("sysroot")
    }

    /// The value for `BOARDPERF_SSH`.
    pub fn ssh_command_line(&self) -> String {
        format!("ssh -F '{}'", self.folder.join("ssh_config").display())
    }

    /// An ssh that has the shell of `login` run `script`.
    pub fn ssh(&self, login: &str, script: &str) -> Command {
        let mut ssh = Command::new("ssh");
        ssh.arg("-F").arg(self.folder.join("ssh_config")).args([login, script]);
        ssh
    }

    /// Runs a script as root and returns what it printed.
    pub fn sh(&self, script: &str) -> Result<String> {
        self.ssh(ROOT, script).read()
    }

    /// Copies a file to `path` on the board, for anyone to read and run.
    pub fn upload(&self, local: &Path, path: &str) -> Result<()> {
        let script =
            format!("mkdir -p \"$(dirname '{path}')\" && cat >'{path}' && chmod 755 '{path}'");
        self.ssh(ROOT, &script).stdin(File::open(local)?).run()
    }

    /// Copies the board's file at `path` to this machine.
    pub fn download(&self, path: &str, local: &Path) -> Result<()> {
        self.ssh(ROOT, &format!("cat '{path}'")).stdout(File::create(local)?).run()
    }

    /// A port that leads from 127.0.0.1 to the same number on the board, over UDP and TCP.
    pub fn take_port(&self) -> Result<Port> {
        for entry in fs::read_dir(self.folder.join("ports"))? {
            let entry = entry?;
            let lock = File::open(entry.path())?;
            if lock.try_lock().is_ok() {
                let number = entry.file_name().to_string_lossy().parse()?;
                return Ok(Port { number, _lock: lock });
            }
        }
        bail!("all the virtual board's ports are taken: run fewer tests at once")
    }
}
