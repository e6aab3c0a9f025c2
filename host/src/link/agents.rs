//! The agent binaries that this host can upload: those in `BOARDPERF_AGENT_DIR`, else those inside
//! a release, else those beside this program, else those that it has built for itself.

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::OnceLock;
use std::{env, fs, io};

use anyhow::{Context, Result, bail};
use boardperf_agent_builder::{Arch, Route, SHIPPED_PROFILE};
use boardperf_symbols::Cache;
use boardperf_wire::Problem;
use ring::digest::{SHA256, digest};

use crate::diagnostics;

/// The workspace that this program was built from. `cargo install --git` leaves it in place.
const SOURCE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");

pub struct Agent {
    pub arch: Arch,
    /// Its file name on the board, which differs for every build.
    pub name: String,
    pub bytes: Cow<'static, [u8]>,
}

impl Agent {
    fn new(arch: Arch, bytes: Cow<'static, [u8]>) -> Self {
        Self { arch, name: format!("agent-{}", short_hash(&bytes)), bytes }
    }
}

/// The agents at hand. A session has one board, so it builds one more at the most.
#[derive(Default)]
pub struct Agents {
    found: Vec<Agent>,
    built: OnceLock<Agent>,
}

impl Agents {
    pub fn find() -> Self {
        Self { found: Arch::ALL.into_iter().filter_map(load).collect(), built: OnceLock::new() }
    }

    pub fn iter(&self) -> impl Iterator<Item = &Agent> {
        self.found.iter().chain(self.built.get())
    }

    pub fn named(&self, name: &str) -> Option<&Agent> {
        self.iter().find(|agent| agent.name == name)
    }

    /// Adds the agent for a board whose `uname -m` says `machine`, or says why it cannot.
    pub fn build_for(&self, machine: &str) -> Result<&Agent> {
        let arch = match machine {
            "aarch64" | "arm64" | "armv8l" => Arch::Aarch64,
            "armv7l" => Arch::Armv7,
            "x86_64" => Arch::X86_64,
            _ => bail!(
                Problem::new(format!("the board's architecture, {machine}, is not supported"))
                    .help("use a board whose kernel is aarch64, armv7 or x86_64")
            ),
        };
        let agent = build(arch)?;
        Ok(self.built.get_or_init(|| agent))
    }
}

fn load(arch: Arch) -> Option<Agent> {
    let read = |folder: &Path| fs::read(folder.join(arch.file_name())).ok().map(Cow::Owned);
    let bytes = match chosen_folder() {
        Some(folder) => read(&folder),
        None => (embedded(arch).map(Cow::Borrowed))
            .or_else(|| read(env::current_exe().ok()?.parent()?))
            .or_else(|| read(&cache_folder().ok()?)),
    };
    Some(Agent::new(arch, bytes?))
}

/// Builds an agent into the cache.
fn build(arch: Arch) -> Result<Agent> {
    let route = route_to(arch)?;
    let news =
        format!("building the {} agent with {}; this happens once", arch.name(), route.program());
    diagnostics::say("note", &news);
    let folder = cache_folder()?;
    fs::create_dir_all(&folder).with_context(|| format!("cannot create {}", folder.display()))?;
    let work = tempfile::tempdir_in(&folder)?;
    let mut command = Command::new(route.program());
    route.configure(&mut command, &[arch], SHIPPED_PROFILE);
    command.arg("--locked").current_dir(SOURCE).env("CARGO_TARGET_DIR", work.path());
    // Our own input and output belong to the profiled command.
    if !command.stdin(Stdio::null()).stdout(io::stderr()).status()?.success() {
        bail!(
            Problem::new(format!("{} could not build the {} agent", route.program(), arch.name()))
                .help("see its messages above, or use a release of boardperf, which has its agents inside")
        );
    }
    let path = folder.join(arch.file_name());
    fs::rename(arch.built(work.path(), SHIPPED_PROFILE), &path)?;
    Ok(Agent::new(arch, fs::read(path)?.into()))
}

fn route_to(arch: Arch) -> Result<Route, Problem> {
    let problem = Problem::new(format!("there is no agent for {}", arch.name()));
    if let Some(folder) = chosen_folder() {
        return Err(problem
            .note(format!("looked for {}", folder.join(arch.file_name()).display()))
            .help("put it there, or unset BOARDPERF_AGENT_DIR"));
    }
    if !Path::new(SOURCE).join("cross.toml").exists() {
        return Err(problem
            .note("the source that this boardperf was built from is gone")
            .help("install it again with `cargo install --force`, or use a release, which has its agents inside"));
    }
    Route::find(arch).map_err(|missing| {
        problem
            .note("boardperf builds it with cargo-zigbuild or cross; in a checkout, `cargo xtask agent` does")
            .help(format!("run `{missing}`, and try again"))
    })
}

fn chosen_folder() -> Option<PathBuf> {
    env::var_os("BOARDPERF_AGENT_DIR").filter(|folder| !folder.is_empty()).map(PathBuf::from)
}

/// Its name changes when boardperf is installed anew, so that no stale agent is used.
fn cache_folder() -> Result<PathBuf> {
    let program = fs::metadata(env::current_exe()?)?;
    let build = format!("{SOURCE} {} {:?}", program.len(), program.modified()?);
    Ok(Cache::root()?.join("agents").join(short_hash(build.as_bytes())))
}

fn short_hash(bytes: &[u8]) -> String {
    hex::encode(&digest(&SHA256, bytes).as_ref()[..8])
}

#[cfg(embedded_agents)]
fn embedded(arch: Arch) -> Option<&'static [u8]> {
    macro_rules! agent {
        ($name:literal) => {
            include_bytes!(concat!(env!("BOARDPERF_EMBED_AGENTS"), "/boardperf-agent-", $name))
        };
    }
    Some(match arch {
        Arch::Aarch64 => agent!("aarch64"),
        Arch::Armv7 => agent!("armv7"),
        Arch::X86_64 => agent!("x86_64"),
    })
}

#[cfg(not(embedded_agents))]
fn embedded(_: Arch) -> Option<&'static [u8]> {
    None
}
