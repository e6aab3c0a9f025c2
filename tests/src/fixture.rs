//! What a test holds: a scratch folder to run `boardperf` in, and a share of a virtual board.

use std::collections::HashMap;
use std::env;
use std::fs::{self, DirBuilder};
use std::os::unix::fs::DirBuilderExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::{
    LazyLock, Mutex, OnceLock, PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard,
};

use anyhow::{Result, anyhow, ensure};
use tempfile::TempDir;

use crate::board::{self, Access, DEFAULT_TRAFFIC, Ddr, Kernel, Options, Port, VirtualBoard};
use crate::process::CommandExt;
use crate::skip::Missing;
use crate::{Folded, paths};

/// In a workstation's folder.
const SYMBOL_CACHE: &str = ".cache/boardperf/symbols";
/// In a board's folder.
const KERNEL_SYMBOLS: &str = "kernel-symbols";

/// A user's machine: an empty working folder, an empty cache and no settings.
pub struct Workstation {
    program: PathBuf,
    folder: TempDir,
}

impl Workstation {
    /// With the debug build of `boardperf`.
    pub fn new() -> Result<Self> {
        Self::with_program(paths::target().join("debug/boardperf"))
    }

    pub fn with_program(program: PathBuf) -> Result<Self> {
        if !program.exists() {
            return Err(Missing("boardperf is not built: use `cargo xtask test`".into()).into());
        }
        Ok(Self { program, folder: paths::scratch("test")? })
    }

    /// `boardperf` with the words of `args`, which are split at spaces. Add others with `arg`.
    pub fn boardperf(&self, args: &str) -> Command {
        let mut command = Command::new(&self.program);
        for (name, _) in env::vars_os() {
            let text = name.to_string_lossy();
            if text.starts_with("BOARDPERF_")
                || text == "DEBUGINFOD_URLS"
                || text == "RUST_BACKTRACE"
            {
                command.env_remove(name);
            }
        }
        command.env("XDG_CACHE_HOME", self.path(".cache")).current_dir(self.folder.path());
        command.args(args.split_whitespace()).stdin(Stdio::null());
        command
    }

    /// The stacks of the capture in the working folder. `args` go to `boardperf export`.
    #[track_caller]
    pub fn folded(&self, args: &str) -> Folded {
        Folded::parse(
            &self.boardperf(&format!("export --format folded -o - {args}")).succeed().stdout,
        )
    }

    /// A path in the working folder.
    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }
}

/// A [`Workstation`] and a board. Each kind of board boots once and serves all tests of a run.
pub struct Fixture {
    pub workstation: Workstation,
    pub board: Access,
    port: Port,
    ddr: Option<&'static Ddr>,
    _turn: Turn,
}

/// Tests that measure, or that change a board as a whole, run while no other uses any board.
static TURNS: RwLock<()> = RwLock::new(());

enum Turn {
    Shared { _guard: RwLockReadGuard<'static, ()> },
    Alone { _guard: RwLockWriteGuard<'static, ()> },
}

impl Fixture {
    /// The i.MX8MP, while other tests use it too.
    pub fn shared() -> Result<Self> {
        Self::on(Options::IMX8MP)
    }

    /// Any kind of board, while other tests use it too.
    pub fn on(options: Options) -> Result<Self> {
        let turn = Turn::Shared { _guard: TURNS.read().unwrap_or_else(PoisonError::into_inner) };
        match env::var_os("BOARDPERF_TEST_BOARD") {
            Some(folder) if options == Options::IMX8MP => {
                Self::new(Access::attach(Path::new(&folder))?, None, turn)
            }
            _ => Self::new(booted(options)?.access.clone(), None, turn),
        }
    }

    /// A board that no other test uses meanwhile, with the default DDR traffic. The test may change
    /// the traffic; any other setting of the board it must put back.
    pub fn alone(options: Options) -> Result<Self> {
        let turn = Turn::Alone { _guard: TURNS.write().unwrap_or_else(PoisonError::into_inner) };
        let board = booted(options)?;
        board.ddr.set_traffic(&DEFAULT_TRAFFIC);
        Self::new(board.access.clone(), Some(&board.ddr), turn)
    }

    fn new(board: Access, ddr: Option<&'static Ddr>, turn: Turn) -> Result<Self> {
        let (workstation, port) = (Workstation::new()?, board.take_port()?);
        share_kernel_symbols(&board.folder().join(KERNEL_SYMBOLS), &workstation.path(SYMBOL_CACHE));
        Ok(Self { workstation, board, port, ddr, _turn: turn })
    }

    /// `boardperf SUBCOMMAND ARGS...`, aimed at the board as root and at this test's UDP port.
    /// `--target` with [`board::USER`] overrides the login.
    pub fn remote(&self, args: &str) -> Command {
        let (subcommand, rest) = args.split_once(' ').unwrap_or((args, ""));
        let mut command = self.local(&format!("{subcommand} --port {} {rest}", self.port()));
        command.env("BOARDPERF_TARGET", board::ROOT);
        command.env("BOARDPERF_SSH", self.board.ssh_command_line());
        command
    }

    /// `boardperf` with no target, in the same working folder.
    pub fn local(&self, args: &str) -> Command {
        self.workstation.boardperf(args)
    }

    /// Runs a script on the board as root and returns its stdout. It must succeed.
    #[track_caller]
    pub fn sh(&self, script: &str) -> String {
        self.board.ssh(board::ROOT, script).stdin(Stdio::null()).succeed().stdout
    }

    /// A path on the board that is this test's alone. Its folder exists after [`Self::install`].
    pub fn board_path(&self, name: &str) -> String {
        let own = self.workstation.folder.path().file_name().expect("a scratch folder has a name");
        format!("/opt/{}/{name}", own.display())
    }

    /// Copies a file to the board and returns its path there.
    pub fn install(&self, local: &Path) -> Result<String> {
        let name = local.file_name().unwrap_or_default().to_string_lossy();
        ensure!(!name.is_empty(), "{} names no file", local.display());
        let path = self.board_path(&name);
        self.board.upload(local, &path).map(|()| path)
    }

    /// This test's port, which leads to the same number on the board over UDP and TCP.
    pub fn port(&self) -> u16 {
        self.port.number
    }

    /// The model behind the board's DDR counters.
    #[track_caller]
    pub fn ddr(&self) -> &Ddr {
        self.ddr.expect("only a test with `Fixture::alone` may use the DDR model")
    }
}

impl Drop for Fixture {
    fn drop(&mut self) {
        let stash = self.board.folder().join(KERNEL_SYMBOLS);
        share_kernel_symbols(&self.workstation.path(SYMBOL_CACHE), &stash);
    }
}

/// Fetching `/proc/kallsyms` from an emulated board takes longer than most tests do, so it alone
/// is handed on from one test's cache to the next. A failure here costs only that time.
fn share_kernel_symbols(from: &Path, to: &Path) {
    for entry in fs::read_dir(from).into_iter().flatten().flatten() {
        if entry.path().extension().is_some_and(|extension| extension == "kallsyms") {
            let link = |()| fs::hard_link(entry.path(), to.join(entry.file_name()));
            DirBuilder::new().recursive(true).mode(0o700).create(to).and_then(link).ok();
        }
    }
}

/// Boots each kind of board once. A failure is remembered, so that later tests fail at once.
fn booted(options: Options) -> Result<&'static VirtualBoard> {
    type Slot = &'static OnceLock<Result<VirtualBoard>>;
    static BOARDS: LazyLock<Mutex<HashMap<Options, Slot>>> = LazyLock::new(Mutex::default);

    let arch = if options.kernel == Kernel::Armhf { "armv7" } else { "aarch64" };
    if !paths::target().join(format!("debug/boardperf-agent-{arch}")).exists() {
        return Err(Missing(format!("no agent is built: run `cargo xtask agent {arch}`")).into());
    }
    let mut boards = BOARDS.lock().unwrap_or_else(PoisonError::into_inner);
    let slot: Slot = boards.entry(options).or_insert_with(|| Box::leak(Box::default()));
    drop(boards);
    slot.get_or_init(|| VirtualBoard::boot(options)).as_ref().map_err(|error| {
        let missing = error.downcast_ref::<Missing>();
        missing.map_or_else(|| anyhow!("{error:#}"), |missing| missing.clone().into())
    })
}
