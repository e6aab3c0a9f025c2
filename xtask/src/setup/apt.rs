//! Debian and Ubuntu packages.

use std::process::Command;

use anyhow::{Context, Result};
use boardperf_testbed::paths;
use boardperf_testbed::process::CommandExt;

/// Installs those of `packages` that are missing, through sudo unless we are root.
pub fn install(packages: &[&str]) -> Result<()> {
    if paths::which("apt-get").is_none() {
        eprintln!("note: no apt here; going on as if these were installed: {}", packages.join(" "));
        return Ok(());
    }
    let missing: Vec<_> = packages.iter().copied().filter(|name| !is_installed(name)).collect();
    if missing.is_empty() {
        return Ok(());
    }
    eprintln!("Installing {}", missing.join(" "));
    // One unreachable third-party source fails the update, though ours may have been refreshed.
    if let Err(error) = apt_get()?.arg("update").read() {
        eprintln!("warning: {error:#}");
    }
    let installed = apt_get()?.args(["install", "--no-install-recommends"]).args(&missing).read();
    installed.map(drop).with_context(|| format!("install these and retry: {}", missing.join(" ")))
}

fn is_installed(package: &str) -> bool {
    let status = Command::new("dpkg-query").args(["-Wf", "${db:Status-Status}", package]).read();
    status.is_ok_and(|status| status.starts_with("installed"))
}

fn apt_get() -> Result<Command> {
    let is_root = Command::new("id").arg("-u").read()?.trim() == "0";
    let mut command = Command::new(if is_root { "env" } else { "sudo" });
    command.args(["DEBIAN_FRONTEND=noninteractive", "apt-get", "-qqy"]);
    command.arg("-oDPkg::Lock::Timeout=300");
    Ok(command)
}
