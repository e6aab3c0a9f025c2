//! The user's own ssh, so that their configuration, keys and jump hosts apply.

use std::collections::HashMap;
use std::net::{SocketAddr, ToSocketAddrs};
use std::process::{Command, Stdio};

use boardperf_wire::Problem;

pub struct Ssh {
    pub target: String,
    /// What `ssh -G` printed. Empty for a client other than OpenSSH.
    settings: HashMap<String, String>,
}

impl Ssh {
    pub fn new(target: &str) -> Result<Self, Problem> {
        if target.starts_with('-') || target.contains(char::is_whitespace) {
            return Err(Problem::new(format!("`{target}` is not a host"))
                .help("write --target [USER@]HOST, and put ssh's options in BOARDPERF_SSH"));
        }
        let printed = client().args(["-G", target]).stdin(Stdio::null()).output();
        let printed = printed.map(|output| output.stdout).unwrap_or_default();
        let setting =
            |line: &str| line.split_once(' ').map(|(name, value)| (name.into(), value.into()));
        Ok(Self {
            target: target.into(),
            settings: String::from_utf8_lossy(&printed).lines().filter_map(setting).collect(),
        })
    }

    pub fn command(&self, remote: &str) -> Command {
        let mut command = client();
        if self.settings.contains_key("hostname") {
            // A terminal would mangle the stream, and OpenSSH refuses a second command.
            command.args(["-T", "-oRemoteCommand=none"]);
            // A board that is off must not take minutes to notice.
            if self.setting("connecttimeout").is_none() {
                command.arg("-oConnectTimeout=10");
            }
        }
        command.args([&self.target, remote]);
        command
    }

    /// The name that ssh itself connects to, or why UDP cannot follow it there.
    pub fn direct_host(&self) -> Result<&str, &'static str> {
        if self.setting("proxycommand").or(self.setting("proxyjump")).is_some() {
            return Err("ssh reaches the board through a proxy");
        }
        self.setting("hostname").ok_or("this ssh does not tell where it connects (it has no -G)")
    }

    pub fn addresses(&self, port: u16) -> std::io::Result<Vec<SocketAddr>> {
        let host = self.direct_host().map_err(std::io::Error::other)?;
        let family = self.setting("addressfamily");
        let allowed =
            |address: &SocketAddr| family != Some(if address.is_ipv4() { "inet6" } else { "inet" });
        Ok((host, port).to_socket_addrs()?.filter(allowed).collect())
    }

    fn setting(&self, name: &str) -> Option<&str> {
        self.settings.get(name).map(String::as_str).filter(|value| *value != "none")
    }
}

/// `BOARDPERF_SSH` is a shell command line. Ctrl-C is for the profiled program, and OpenSSH keeps
/// ignoring a signal that was ignored when it started. It stays in our process group, where it
/// can ask for a password.
fn client() -> Command {
    let line = std::env::var("BOARDPERF_SSH").ok().filter(|line| !line.trim().is_empty());
    let line = line.as_deref().unwrap_or("ssh");
    if cfg!(windows) {
        // There is no shell to ask, so the line is only split at its spaces.
        let mut words = line.split_whitespace();
        let mut command = Command::new(words.next().unwrap_or_default());
        command.args(words);
        return command;
    }
    let mut command = Command::new("sh");
    let script = format!("trap '' INT QUIT TERM HUP; exec env {line} \"$@\"");
    command.args(["-c", &script, "ssh"]);
    command
}

/// Reads ssh's last words for the cause of a login that gave no agent.
pub fn explain(target: &str, status: Option<i32>, said: Vec<String>) -> Problem {
    let text = said.join("\n").to_lowercase();
    let mentions = |phrases: &[&str]| phrases.iter().any(|phrase| text.contains(phrase));
    let port_hint = "for another port, set BOARDPERF_SSH='ssh -p PORT' or use ssh://HOST:PORT";
    let (message, help) = if mentions(&["sudo:", "sudo: not found"]) {
        (
            format!("sudo failed on {target}"),
            "allow sudo without a password there, or log in as root".into(),
        )
    } else if status == Some(127) && mentions(&["env:"]) {
        ("cannot run ssh".into(), "install OpenSSH's client, or name yours in BOARDPERF_SSH".into())
    } else if mentions(&["host key verification failed"]) {
        (
            format!("ssh does not trust the host key of {target}"),
            format!(
                "run `ssh {target}` once; after reflashing a board, drop its old key with ssh-keygen -R"
            ),
        )
    } else if mentions(&["permission denied (", "authentication fail", "no auth methods"]) {
        (
            format!("{target} refused the login"),
            format!("check the user name, or install your key: ssh-copy-id {target}"),
        )
    } else if status == Some(255) {
        (
            format!("cannot reach {target} over ssh"),
            format!("check that the board is up and `ssh {target}` works; {port_hint}"),
        )
    } else {
        (
            format!("the agent did not start on {target}"),
            format!("check that `ssh {target} sh -c true` works"),
        )
    };
    Problem { message, notes: said, help: Some(help) }
}
