//! `cargo xtask dist`: a release, as an archive and as a Debian package.

mod deb;
mod notices;

use std::env::consts::ARCH;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;
use boardperf_testbed::paths;
use boardperf_testbed::process::CommandExt;

use crate::agent::{self, Arch, Profile};
use crate::cargo::cargo;

pub const VERSION: &str = env!("CARGO_PKG_VERSION");

pub struct Release {
    /// Unpacks to a folder of its own name, with `bin/` and `share/`.
    pub archive: PathBuf,
    /// `None` on a machine without dpkg.
    pub deb: Option<PathBuf>,
}

pub fn run() -> Result<Release> {
    let dist = paths::target().join("dist");
    agent::build(&Arch::ALL, Profile::Shipped)?;
    for arch in Arch::ALL {
        agent::install(&Profile::Shipped.built(arch), &dist.join(arch.file_name()))?;
    }
    let mut build = cargo();
    build.args(["build", "--release", "--package", "boardperf"]);
    build.env("BOARDPERF_EMBED_AGENTS", &dist).run()?;
    let program = dist.join("boardperf");
    agent::install(&paths::target().join("release/boardperf"), &program)?;
    Command::new("strip").arg(&program).run()?;

    let (stage, name) = (paths::scratch("dist")?, format!("boardperf-{VERSION}-{ARCH}-linux"));
    let prefix = stage.path().join(&name);
    lay_out(&program, &prefix)?;
    let archive = dist.join(format!("{name}.tar.gz"));
    let mut tar = Command::new("tar");
    tar.args(["--owner=0", "--group=0", "-czf"])
        .arg(&archive)
        .arg(name)
        .current_dir(&stage)
        .run()?;
    let deb = paths::which("dpkg-deb").map(|_| deb::pack(&prefix, &dist)).transpose()?;
    for file in [&program, &archive].into_iter().chain(&deb) {
        println!("{} ({} bytes)", file.display(), fs::metadata(file)?.len());
    }
    Ok(Release { archive, deb })
}

/// What goes under `/usr` or `/usr/local`.
fn lay_out(program: &Path, prefix: &Path) -> Result<()> {
    agent::install(program, &prefix.join("bin/boardperf"))?;
    let share = prefix.join("share");
    for (shell, folder, file) in [
        ("bash", "bash-completion/completions", "boardperf"),
        ("fish", "fish/vendor_completions.d", "boardperf.fish"),
        ("zsh", "zsh/site-functions", "_boardperf"),
    ] {
        let script = Command::new(program).args(["generate", "completions", shell]).read()?;
        fs::create_dir_all(share.join(folder))?;
        fs::write(share.join(folder).join(file), script)?;
    }
    Command::new(program).args(["generate", "man"]).arg(share.join("man/man1")).run()?;

    let doc = share.join("doc/boardperf");
    fs::create_dir_all(&doc)?;
    fs::write(doc.join("THIRD-PARTY"), notices::of_dependencies()?)?;
    let files = ["README.md", "LICENSE-APACHE", "LICENSE-MIT", "docs", "boards", "packaging"];
    Command::new("cp").arg("-rL").args(files).arg(doc).current_dir(paths::workspace()).run()?;
    Command::new("chmod").args(["-R", "u=rwX,go=rX"]).arg(prefix).run()
}
