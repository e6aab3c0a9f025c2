//! Debian and Ubuntu packages.

use std::process::Command;

use anyhow::{Context, Result};
use boardperf_testbed::paths;
use boardperf_testbed::process::CommandExt;

/// Installs those of `packages` that are missing, through sudo unless we are root.
pub fn install(packages: &[&str]) -> Result<()> {
    fetch(&missing(packages)?)
}

/// As [`install`], but leaves out what this release has no package for. Tests of those then skip.
pub fn install_available(packages: &[&str]) -> Result<()> {
    let (available, unknown): (Vec<_>, Vec<_>) = missing(packages)?.into_iter().partition(|name| {
        let policy = Command::new("apt-cache").env("LC_ALL", "C").args(["policy", name]).read();
        policy.is_ok_and(|policy| {
            policy.contains("Candidate:") && !policy.contains("Candidate: (none)")
        })
    });
    if !unknown.is_empty() {
        eprintln!("note: this release has no package {}", unknown.join(", "));
    }
    fetch(&available)
}

/// Those that are not installed. If there are any, apt's lists are fresh afterwards.
fn missing<'a>(packages: &[&'a str]) -> Result<Vec<&'a str>> {
    if paths::which("apt-get").is_none() {
        eprintln!("note: no apt here; going on as if these were installed: {}", packages.join(" "));
        return Ok(Vec::new());
    }
    let missing: Vec<_> = packages.iter().copied().filter(|name| !is_installed(name)).collect();
    if !missing.is_empty() {
        eprintln!("Installing {}", missing.join(" "));
        // One unreachable third-party source fails the update, though ours have been refreshed.
        if let Err(error) = apt_get()?.arg("update").read() {
            eprintln!("warning: {error:#}");
        }
    }
    Ok(missing)
}

fn fetch(packages: &[&str]) -> Result<()> {
    if !packages.is_empty() {
        let installed =
            apt_get()?.args(["install", "--no-install-recommends"]).args(packages).read();
        installed.with_context(|| format!("install these and retry: {}", packages.join(" ")))?;
    }
    Ok(())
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
