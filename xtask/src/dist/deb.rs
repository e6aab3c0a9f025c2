//! The Debian package.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use boardperf_testbed::paths;
use boardperf_testbed::process::CommandExt;

use super::VERSION;

/// Makes a package in `dist` that installs the contents of `prefix` under `/usr`.
pub fn pack(prefix: &Path, dist: &Path) -> Result<PathBuf> {
    let root = paths::scratch("deb")?;
    let usr = root.path().join("usr");
    Command::new("cp").arg("-r").args([prefix, &usr]).run()?;
    fs::rename(usr.join("share/zsh/site-functions"), usr.join("share/zsh/vendor-completions"))?;
    Command::new("gzip").arg("-9nr").arg(usr.join("share/man")).run()?;
    fs::write(usr.join("share/doc/boardperf/copyright"), COPYRIGHT)?;

    let architecture = Command::new("dpkg").arg("--print-architecture").read()?;
    let (architecture, glibc) = (architecture.trim(), newest_glibc(&usr.join("bin/boardperf"))?);
    let control = format!(
        "Package: boardperf\n\
         Version: {VERSION}\n\
         Architecture: {architecture}\n\
         Maintainer: The boardperf project\n\
         Section: devel\n\
         Priority: optional\n\
         Depends: libc6 (>= 2.{glibc}), libgcc-s1\n\
         Recommends: openssh-client\n\
         Description: profiler for embedded Linux boards\n \
          Shows where a board spends its CPU time and its memory bandwidth.\n \
          The board needs only ssh and a kernel with perf events.\n"
    );
    fs::create_dir(root.path().join("DEBIAN"))?;
    fs::write(root.path().join("DEBIAN/control"), control)?;
    Command::new("chmod").args(["-R", "u=rwX,go=rX"]).arg(root.path()).run()?;
    let deb = dist.join(format!("boardperf_{VERSION}_{architecture}.deb"));
    let mut dpkg = Command::new("dpkg-deb");
    dpkg.args(["--root-owner-group", "-Zgzip", "--build"]).args([root.path(), &deb]).read()?;
    Ok(deb)
}

const COPYRIGHT: &str = "boardperf is under the MIT licence or the Apache License 2.0, as you choose:\n\
                         see LICENSE-MIT and LICENSE-APACHE. For its libraries, see THIRD-PARTY.\n";

/// The N of the newest `GLIBC_2.N` that the program asks for.
fn newest_glibc(program: &Path) -> Result<u32> {
    let headers = Command::new("objdump").arg("-p").arg(program).read()?;
    let minor = |rest: &str| rest.split(['.', '\n']).next()?.parse().ok();
    headers.split("GLIBC_2.").skip(1).filter_map(minor).max().context("boardperf uses no glibc")
}
