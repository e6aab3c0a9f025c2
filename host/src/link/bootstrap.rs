//! The host's side of `bootstrap.sh`: one ssh login that ends in a running agent.

use std::io::{self, BufRead, Read, Write};

use anyhow::{Context, Result, bail};
use boardperf_link::framing;
use boardperf_wire::{Knock, LINE_PREFIX, PROTOCOL_VERSION, Problem, Welcome};

use super::agents::Agents;
use super::args::TargetArgs;

/// How much a login may print before the agent speaks.
const MAX_CHATTER: u64 = 1 << 20;

/// The command for the login shell. Nothing of the profiled command is in it.
pub fn command(args: &TargetArgs, agents: &Agents, knock: Knock, quic: bool) -> String {
    let arguments = match (knock, quic, args.port) {
        (Knock::Resume(session), ..) => format!("link resume {session}"),
        (_, false, _) => "link ssh".to_owned(),
        (_, true, None) => "link quic".to_owned(),
        (_, true, Some(port)) => format!("link quic {port}"),
    };
    let mut script = format!(
        "prefix={} wanted={} sudo={} arguments={} version={} aarch64= x86_64= armv7=\n",
        quote(LINE_PREFIX),
        quote(args.remote_dir.as_deref().unwrap_or_default()),
        quote(if args.sudo { "sudo -n" } else { "" }),
        quote(&arguments),
        env!("CARGO_PKG_VERSION"),
    );
    for agent in agents.iter() {
        script += &format!("{}=\"{} {}\"\n", agent.arch.name(), agent.name, agent.bytes.len());
    }
    // Dropbear takes 9,000 bytes at most.
    for line in include_str!("bootstrap.sh").lines().filter(|line| !line.starts_with('#')) {
        script.extend([line, "\n"]);
    }
    format!("sh -c {}", quote(&script))
}

fn quote(text: &str) -> String {
    format!("'{}'", text.replace('\'', r"'\''"))
}

/// Answers the script until the agent has introduced itself.
pub fn converse(from: &mut impl BufRead, to: &mut impl Write, agents: &Agents) -> Result<Welcome> {
    let mut chatter = from.take(MAX_CHATTER);
    loop {
        let mut line = Vec::new();
        if chatter.read_until(b'\n', &mut line)? == 0 {
            bail!(io::Error::from(io::ErrorKind::UnexpectedEof));
        }
        let line = String::from_utf8_lossy(&line);
        let Some(said) = line.trim_end().strip_prefix(LINE_PREFIX) else { continue };
        match said.split_once(' ').unwrap_or((said, "")) {
            ("agent", version) if version == PROTOCOL_VERSION.to_string() => {
                return Ok(framing::read(chatter.into_inner())?);
            }
            ("agent", version) => bail!(
                Problem::new(format!(
                    "the agent speaks protocol {version}, and this boardperf {PROTOCOL_VERSION}"
                ))
                .help(
                    "use the agents of the same release, or rebuild them with `cargo xtask agent`"
                )
            ),
            ("send", name) => {
                let agent = agents.named(name);
                to.write_all(
                    &agent.context("the board asks for an agent that we never offered")?.bytes,
                )?;
                to.flush()?;
            }
            ("machine", machine) => {
                let agent = agents.build_for(machine)?;
                writeln!(to, "{} {}", agent.name, agent.bytes.len())?;
                to.flush()?;
            }
            ("nowhere", tried) => bail!(
                Problem::new("no folder on the board can hold the agent")
                    .note(format!("each of these is missing, read-only, full or noexec: {tried}"))
                    .help("name another with --remote-dir, or make one: mount -t tmpfs tmpfs /mnt")
            ),
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn outcome(said: &str) -> String {
        converse(&mut said.as_bytes(), &mut Vec::new(), &Agents::default()).unwrap_err().to_string()
    }

    #[test]
    fn a_login_banner_is_passed_over() {
        let said = format!("Welcome to the lab\nno line break\n{LINE_PREFIX}machine mips\n");
        assert_eq!(outcome(&said), "the board's architecture, mips, is not supported");
    }

    #[test]
    fn another_protocol_is_named() {
        assert!(outcome(&format!("{LINE_PREFIX}agent 99\n")).contains("protocol 99"));
    }
}
