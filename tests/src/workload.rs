//! Programs to profile, compiled from the sources in `tests/workloads/`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail};
use boardperf_agent_builder::rustlib;

use crate::paths;
use crate::process::CommandExt;
use crate::skip::{self, Missing};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Compiler {
    /// gcc and glibc, for this machine.
    Native,
    /// gcc and glibc.
    Arm64,
    /// gcc and glibc. Thumb, unless `-marm` is given.
    Armhf,
    /// zig's clang and lld, for a target such as `aarch64-linux-musl` or `arm-linux-musleabihf`.
    Zig(&'static str),
}

/// A compiled program, with debug information and a build ID.
pub struct Workload {
    pub path: PathBuf,
    compiler: Compiler,
}

impl Workload {
    /// Compiles a C or C++ file as release code is: `-O2`, no frame pointers. `flags` come last,
    /// so they can override that, or name libraries and more sources. The result is cached.
    pub fn build(source: &str, compiler: Compiler, flags: &[&str]) -> Result<Self> {
        let sources = paths::workspace().join("tests/workloads");
        let name = Path::new(source).file_stem().context("a source has a name")?;
        let recipe = (source, compiler, flags, contents(&sources)?);
        let folder = paths::name_for(&name.to_string_lossy(), recipe);
        let folder = paths::cached(&paths::target().join("workloads"), &folder, |folder| {
            let mut command = compiler.command(source.ends_with(".cpp"))?;
            command.args(["-O2", "-g", "-fomit-frame-pointer", "-pthread", "-Wl,--build-id"]);
            command.arg("-o").arg(folder.join(name)).arg(source).args(flags);
            command.current_dir(&sources).read().map(drop)
        })?;
        Ok(Self { path: folder.join(name), compiler })
    }

    /// Compiles `tests/rust-chains` for glibc, with this compiler as the linker. Rust's standard
    /// library is compiled too, so the result is cached beside the downloaded tools.
    pub fn rust(linker: Compiler) -> Result<Self> {
        const NAME: &str = "rust-chains";
        let target = match linker {
            Compiler::Arm64 => "aarch64-unknown-linux-gnu",
            Compiler::Armhf => "armv7-unknown-linux-gnueabihf",
            _ => bail!("Rust is not linked with {linker:?}"),
        };
        if !rustlib().context("rustc does not run")?.join("src/rust").exists() {
            return Err(
                Missing("rust-src is not installed (`cargo xtask agent` does it)".into()).into()
            );
        }
        let settings = [
            format!("target.{target}.linker={:?}", linker.command(false)?.get_program()),
            format!("profile.release.package.{NAME}.debug=true"),
        ];
        let sources = contents(&paths::workspace().join("tests").join(NAME).join("src"))?;
        let recipe = (sources, &settings, Command::new("rustc").arg("--version").read()?);
        let folder = paths::cached(&paths::cache(), &paths::name_for(NAME, recipe), |folder| {
            let work = paths::scratch(NAME)?;
            let mut cargo = Command::new("cargo");
            cargo.args(["build", "--release", "-Zbuild-std=std,panic_abort", "--package", NAME]);
            cargo.args(settings.iter().flat_map(|setting| ["--config", setting]));
            cargo.args(["--target", target, "--target-dir"]).arg(work.path());
            cargo
                .env("RUSTC_BOOTSTRAP", "1")
                .env_remove("RUSTFLAGS")
                .current_dir(paths::workspace())
                .read()?;
            fs::copy(work.path().join(target).join("release").join(NAME), folder.join(NAME))?;
            Ok(())
        })?;
        Ok(Self { path: folder.join(NAME), compiler: linker })
    }

    /// A copy of the same name, stripped as on a shipped image.
    pub fn stripped(&self) -> Result<PathBuf> {
        self.objcopy(&["--strip-all"])
    }

    /// A copy of the same name, as `objcopy` with these flags leaves it.
    pub fn objcopy(&self, flags: &[&str]) -> Result<PathBuf> {
        let (built, name) =
            self.path.parent().zip(self.path.file_name()).context("no file name")?;
        // Not below the program's own folder, which tests pass as `--debug-dir`.
        let copy = paths::name_for("copy", (built, flags));
        let folder = paths::cached(&paths::target().join("workloads"), &copy, |folder| {
            let mut objcopy = self.compiler.gnu_tool("objcopy", "binutils")?;
            objcopy.args(flags).arg(&self.path).arg(folder.join(name)).read().map(drop)
        })?;
        Ok(folder.join(name))
    }

    /// A folder with only this program in it, for `--debug-dir`.
    pub fn folder(&self) -> &Path {
        self.path.parent().expect("it was built in a folder")
    }
}

impl Compiler {
    /// One of the GNU tools for this compiler's architecture, such as `addr2line` of `binutils`.
    pub fn gnu_tool(self, tool: &str, package: &str) -> Result<Command> {
        let triple = match self {
            Self::Native => return Ok(Command::new(skip::program(tool, package)?)),
            Self::Arm64 => "aarch64-linux-gnu",
            Self::Zig(target) if target.starts_with("aarch64") => "aarch64-linux-gnu",
            Self::Armhf | Self::Zig(_) => "arm-linux-gnueabihf",
        };
        Ok(Command::new(skip::program(
            &format!("{triple}-{tool}"),
            &format!("{package}-{triple}"),
        )?))
    }

    fn command(self, is_cpp: bool) -> Result<Command> {
        let Self::Zig(target) = self else {
            let tool = if is_cpp { "g++" } else { "gcc" };
            return self.gnu_tool(tool, tool);
        };
        let zig = paths::cache().join(paths::ZIG).join("ziglang/zig");
        if !zig.exists() {
            return Err(Missing("zig is not installed (`cargo xtask agent` does it)".into()).into());
        }
        let mut zig = Command::new(zig);
        zig.args([if is_cpp { "c++" } else { "cc" }, "-target", target]);
        Ok(zig)
    }
}

/// Every source in the folder, since any may include any other.
fn contents(folder: &Path) -> Result<Vec<Vec<u8>>> {
    let files: Result<Vec<_>, _> =
        fs::read_dir(folder)?.map(|entry| entry.map(|e| e.path())).collect();
    let mut files = files?;
    files.sort();
    files.iter().filter(|file| file.is_file()).map(|file| Ok(fs::read(file)?)).collect()
}
