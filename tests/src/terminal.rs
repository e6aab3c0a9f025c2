//! A program in a pseudo-terminal, with tmux as the terminal that shows its screen.

use std::process::Command;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use tempfile::TempDir;

use crate::process::CommandExt;
use crate::skip;

const PATIENCE: Duration = Duration::from_secs(90);

/// 110 columns by 30 rows. When the program ends, the screen gets the line `[exit STATUS]`.
pub struct Terminal {
    /// Holds the socket of a server of our own. A socket's path must be short.
    folder: TempDir,
}

impl Terminal {
    pub fn start(command: &Command) -> Result<Self> {
        skip::program("tmux", "tmux")?;
        let terminal = Self { folder: tempfile::tempdir()? };
        let mut tmux = terminal.tmux("-f /dev/null new-session -d -x 110 -y 30 sh -c");
        tmux.args([r#""$@"; echo "[exit $?]"; sleep 300"#, "sh"]);
        tmux.arg(command.get_program()).args(command.get_args());
        for (name, value) in command.get_envs() {
            match value {
                Some(value) => tmux.env(name, value),
                None => tmux.env_remove(name),
            };
        }
        tmux.current_dir(command.get_current_dir().unwrap_or(".".as_ref())).read()?;
        Ok(terminal)
    }

    /// The keys that spaces separate: text, or tmux's names such as `Enter`, `Down` and `C-c`.
    #[track_caller]
    pub fn press(&self, keys: &str) {
        self.tmux(&format!("send-keys {keys}")).succeed();
    }

    pub fn resize(&self, columns: u16, rows: u16) {
        self.tmux(&format!("resize-window -x {columns} -y {rows}")).succeed();
    }

    /// Waits until the screen shows `text`, and returns the screen.
    #[track_caller]
    pub fn wait_for(&self, text: &str) -> String {
        self.wait_until(text, |screen| screen.contains(text))
    }

    /// In the screen that `test` gets, single spaces separate the words of a line.
    #[track_caller]
    pub fn wait_until(&self, what: &str, test: impl Fn(&str) -> bool) -> String {
        let start = Instant::now();
        loop {
            let shown = self.tmux("capture-pane -p").succeed().stdout;
            let lines = shown.lines().map(|line| Vec::from_iter(line.split_whitespace()).join(" "));
            let screen = Vec::from_iter(lines).join("\n");
            if test(&screen) {
                return screen;
            }
            let goes_on = start.elapsed() < PATIENCE && !screen.contains("[exit ");
            assert!(goes_on, "the screen never shows {what}:\n{shown}");
            thread::sleep(Duration::from_millis(25));
        }
    }

    fn tmux(&self, args: &str) -> Command {
        let mut tmux = Command::new("tmux");
        tmux.arg("-uS").arg(self.folder.path().join("socket")).args(args.split_whitespace());
        tmux
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.tmux("kill-server").read().ok();
    }
}
