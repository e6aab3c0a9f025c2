//! `boardperf.yaml`: the flags that a project would otherwise repeat on every command.
//!
//! It names a target and folders, never a command to run, so a cloned project's file is harmless.

use std::ffi::OsString;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use boardperf_tables::{Document, LARGEST_FILE};
use serde::Deserialize;

const FILE_NAME: &str = "boardperf.yaml";

#[derive(Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Project {
    target: Option<String>,
    board: Option<String>,
    transport: Option<String>,
    port: Option<String>,
    sudo: bool,
    #[serde(alias = "remote_dir")]
    remote_dir: Option<String>,
    sysroot: Folders,
    #[serde(alias = "debug_dir")]
    debug_dir: Folders,
    #[serde(skip)]
    folder: PathBuf,
}

#[derive(Debug, Default, PartialEq, Deserialize)]
#[serde(untagged, expecting = "expected a folder or a list of folders")]
enum Folders {
    #[default]
    None,
    One(String),
    Several(Vec<String>),
}

impl Project {
    /// From the working folder or the nearest above it that has one of this user's.
    pub fn find() -> Result<Self> {
        let here = std::env::current_dir().unwrap_or_default();
        let Some(path) =
            here.ancestors().map(|folder| folder.join(FILE_NAME)).find(|path| is_trusted(path))
        else {
            return Ok(Self::default());
        };
        let mut bytes = Vec::new();
        File::open(&path)
            .and_then(|file| file.take(LARGEST_FILE as u64 + 1).read_to_end(&mut bytes))
            .with_context(|| format!("cannot read {}", path.display()))?;
        let text = String::from_utf8(bytes)
            .with_context(|| format!("{} is not UTF-8 text", path.display()))?;
        Self::parse(&path, &text)
    }

    fn parse(path: &Path, text: &str) -> Result<Self> {
        let document = Document::new(path.display().to_string(), text);
        if !text.trim().is_empty() {
            document.check_limits()?;
        }
        let project: Option<Self> = document.parse()?;
        Ok(Self { folder: path.with_file_name(""), ..project.unwrap_or_default() })
    }

    /// Makes its values the defaults of every subcommand that has such a flag. So a flag wins over
    /// the environment, that wins over the file, and `--help` shows what applies.
    pub fn apply(&self, cli: clap::Command) -> clap::Command {
        let defaults = self.defaults();
        cli.mut_subcommands(|subcommand| {
            subcommand.mut_args(|arg| {
                match defaults.iter().find(|(flag, _)| Some(*flag) == arg.get_long()) {
                    Some((_, values)) if !values.is_empty() => arg.default_values(values),
                    _ => arg,
                }
            })
        })
    }

    fn defaults(&self) -> [(&'static str, Vec<OsString>); 8] {
        let text = |value: &Option<String>| value.iter().map(OsString::from).collect();
        let folders = |folders: &Folders| match folders {
            Folders::None => Vec::new(),
            Folders::One(folder) => vec![self.locate(folder)],
            Folders::Several(folders) => folders.iter().map(|folder| self.locate(folder)).collect(),
        };
        let board = |name: &String| {
            Some(self.locate(name)).filter(|path| Path::new(path).is_file()).unwrap_or(name.into())
        };
        [
            ("target", text(&self.target)),
            ("board", self.board.iter().map(board).collect()),
            ("transport", text(&self.transport)),
            ("port", text(&self.port)),
            ("sudo", text(&self.sudo.then(|| "true".into()))),
            ("remote-dir", text(&self.remote_dir)),
            ("sysroot", folders(&self.sysroot)),
            ("debug-dir", folders(&self.debug_dir)),
        ]
    }

    /// Paths count from the file, or with `~/` from the home folder.
    fn locate(&self, path: &str) -> OsString {
        let in_home =
            path.strip_prefix("~/").and_then(|rest| Some(std::env::home_dir()?.join(rest)));
        in_home.unwrap_or_else(|| self.folder.join(path)).into()
    }
}

/// Another user's file in a shared folder such as `/tmp` must not send our programs elsewhere.
fn is_trusted(path: &Path) -> bool {
    let Ok(metadata) = path.metadata() else { return false };
    #[cfg(unix)]
    {
        use std::os::unix::fs::MetadataExt;
        let shared =
            path.with_file_name("").metadata().is_ok_and(|folder| folder.mode() & 0o002 != 0);
        if shared && metadata.uid() != rustix::process::geteuid().as_raw() {
            return false;
        }
    }
    metadata.is_file()
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::*;
    use crate::commands::Cli;

    fn value(text: &str, line: &str, flag: &str) -> Vec<String> {
        let project = Project::parse(Path::new("/camera/boardperf.yaml"), text).unwrap();
        let matches = project.apply(Cli::command()).try_get_matches_from(line.split(' ')).unwrap();
        let values = matches.subcommand().unwrap().1.get_raw(flag).into_iter().flatten();
        values.map(|value| value.to_string_lossy().into_owned()).collect()
    }

    #[test]
    fn the_file_gives_defaults_and_flags_win() {
        let text = "\u{feff}board: imx8mp-evk\r\nsudo: true\r\nsysroot: [sdk, /opt/root]\r\n";
        assert_eq!(value(text, "boardperf report", "sysroot"), ["/camera/sdk", "/opt/root"]);
        assert_eq!(value(text, "boardperf report --sysroot x", "sysroot"), ["x"]);
        assert_eq!(value(text, "boardperf stat", "board"), ["imx8mp-evk"]);
        assert_eq!(value(text, "boardperf record", "sudo"), ["true"]);
        assert!(value("# nothing yet\n", "boardperf report", "sysroot").is_empty());
    }

    #[test]
    fn a_mistyped_key_is_shown_with_its_line() {
        let error = Project::parse(Path::new(FILE_NAME), "target: evk\nsysrot: sdk\n").unwrap_err();
        assert_eq!(error.to_string(), "boardperf.yaml:2: unknown key `sysrot`");
    }
}
