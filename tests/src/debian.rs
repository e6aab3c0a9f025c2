//! Debian's packages, fetched through private apt lists: no root, no change to the machine.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use anyhow::{Context, Result, ensure};

use crate::paths;
use crate::process::CommandExt;
use crate::skip::{self, Missing};

const KEYRING: &str = "/usr/share/keyrings/debian-archive-keyring.gpg";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Release {
    Bookworm,
    Trixie,
}

impl Release {
    /// The oldest release that runs what this machine's cross compilers link.
    pub fn for_this_machine() -> Result<Self> {
        let glibc = Command::new("getconf").arg("GNU_LIBC_VERSION").read()?;
        let minor = glibc.trim().split('.').nth(1).and_then(|minor| minor.parse::<u32>().ok());
        Ok(if minor.is_some_and(|minor| minor <= 36) { Self::Bookworm } else { Self::Trixie })
    }

    fn codename(self) -> &'static str {
        match self {
            Self::Bookworm => "bookworm",
            Self::Trixie => "trixie",
        }
    }
}

/// A cached folder with these packages, such as `libc6-dbg:arm64`, but not their dependencies.
pub fn unpacked(packages: &[&str]) -> Result<PathBuf> {
    let release = Release::for_this_machine()?;
    let name = paths::name_for("packages", (release, packages));
    paths::cached(&paths::cache(), &name, |folder| Apt::update(release)?.unpack(packages, folder))
}

/// A cached folder with a package for this machine from Debian 12's backports.
pub fn backported(package: &str) -> Result<PathBuf> {
    paths::cached(&paths::cache(), &format!("{package}-backport"), |folder| {
        let own = Command::new("dpkg").arg("--print-architecture").read()?;
        Apt::with_lists(own.trim(), &[("", "bookworm-backports")])?.unpack(&[package], folder)
    })
}

/// Fresh lists of packages, in a temporary folder.
pub struct Apt {
    state: tempfile::TempDir,
    /// With commas between them. The first is the default.
    architectures: String,
}

impl Apt {
    /// For arm64 and armhf.
    pub fn update(release: Release) -> Result<Self> {
        let suite = release.codename();
        Self::with_lists("arm64,armhf", &[("", suite), ("-security", &format!("{suite}-security"))])
    }

    /// Each suite comes after what its archive adds to the mirror's address.
    fn with_lists(architectures: &str, suites: &[(&str, &str)]) -> Result<Self> {
        skip::program("apt-get", "apt")?;
        if !Path::new(KEYRING).exists() {
            return Err(Missing("package debian-archive-keyring is not installed".into()).into());
        }
        let state = tempfile::tempdir_in(paths::cache())?;
        let apt = Self { state, architectures: architectures.into() };
        let state = apt.state.path();
        for folder in ["lists/partial", "archives/partial", "empty"] {
            fs::create_dir_all(state.join(folder))?;
        }
        fs::write(state.join("status"), "")?;
        let mirror = env::var("BOARDPERF_DEBIAN_MIRROR");
        let mirror = mirror.as_deref().unwrap_or(DEFAULT_MIRROR);
        let sources = suites.iter().map(|(archive, suite)| {
            format!("deb [signed-by={KEYRING}] {mirror}{archive} {suite} main\n")
        });
        fs::write(state.join("sources.list"), sources.collect::<String>())?;
        apt.command("apt-get").arg("update").read()?;
        Ok(apt)
    }

    /// Unpacks `packages` and all that they depend on into `root`.
    pub fn unpack_with_dependencies(&self, packages: &[&str], root: &Path) -> Result<()> {
        let mut install = self.command("apt-get");
        install.args(["install", "--yes", "--download-only", "--no-install-recommends"]);
        install.args(packages).read()?;
        self.unpack_downloads(root)
    }

    pub fn unpack(&self, packages: &[&str], root: &Path) -> Result<()> {
        let mut download = self.command("apt-get");
        download
            .current_dir(self.state.path().join("archives"))
            .arg("download")
            .args(packages)
            .read()?;
        self.unpack_downloads(root)
    }

    /// The package that a metapackage stands for.
    pub fn resolve(&self, metapackage: &str) -> Result<String> {
        let depends = self.command("apt-cache").args(["depends", metapackage]).read()?;
        let first = depends.lines().find_map(|line| line.trim().strip_prefix("Depends: "));
        Ok(first.with_context(|| format!("{metapackage} depends on nothing"))?.to_owned())
    }

    fn unpack_downloads(&self, root: &Path) -> Result<()> {
        for entry in fs::read_dir(self.state.path().join("archives"))? {
            let deb = entry?.path();
            if deb.extension().is_some_and(|extension| extension == "deb") {
                let mut dpkg = Command::new("dpkg-deb");
                let mut dpkg =
                    dpkg.arg("--fsys-tarfile").arg(&deb).stdout(Stdio::piped()).spawn()?;
                Command::new("tar")
                    .args(["--extract", "--keep-directory-symlink", "--no-same-owner"])
                    .current_dir(root)
                    .stdin(dpkg.stdout.take().context("dpkg-deb has a pipe")?)
                    .run()?;
                ensure!(dpkg.wait()?.success(), "cannot unpack {}", deb.display());
                fs::remove_file(deb)?;
            }
        }
        Ok(())
    }

    fn command(&self, program: &str) -> Command {
        let state = self.state.path().display();
        let mut command = Command::new(program);
        command.env("LC_ALL", "C").arg("-qq").args([
            "-oAPT::Sandbox::User=root",
            "-oAcquire::Languages=none",
            "-oAcquire::Retries=3",
            "-oDebug::NoLocking=1",
        ]);
        let default = self.architectures.split(',').next().unwrap_or_default();
        command.args([
            format!("-oAPT::Architecture={default}"),
            format!("-oAPT::Architectures={}", self.architectures),
            format!("-oDir::Cache={state}"),
            format!("-oDir::Etc::SourceList={state}/sources.list"),
            format!("-oDir::Etc::SourceParts={state}/empty"),
            format!("-oDir::Etc::PreferencesParts={state}/empty"),
            format!("-oDir::State={state}"),
            format!("-oDir::State::status={state}/status"),
        ]);
        command
    }
}

/// Ubuntu has neither the kernel nor ARM packages in its usual sources, so Debian's are named.
const DEFAULT_MIRROR: &str = "http://deb.debian.org/debian";
