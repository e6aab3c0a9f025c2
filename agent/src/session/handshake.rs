//! The agent's first words to a host, and the transports that it offers.

use std::fs::File;
use std::io::{self, Write};
use std::net::UdpSocket;

use boardperf_link::quic::{self, Listening};
use boardperf_link::{KeyPair, Post, Trust, framing};
use boardperf_wire::{DEFAULT_PORT, LINE_PREFIX, Listener, PROTOCOL_VERSION, Problem, Welcome};

use super::Input;
use crate::identity;

#[derive(Clone, Copy)]
pub enum Quic {
    Off,
    /// Or any free one, if another agent has it.
    DefaultPort,
    Port(u16),
}

/// The standard streams that a login gave to the agent.
pub struct Login {
    pub input: File,
    pub output: File,
}

impl Login {
    /// Introduces the agent, and with QUIC swaps keys and starts to listen.
    pub fn greet(
        &mut self,
        quic: Quic,
        session: u64,
        post: &Post<Input>,
    ) -> io::Result<Option<Listening>> {
        let (socket, port) = match bind(quic) {
            Some(Ok(bound)) => bound,
            other => {
                return self
                    .welcome(other.and_then(Result::err).map(Err), Some(session))
                    .map(|()| None);
            }
        };
        let key = KeyPair::generate()?;
        self.welcome(Some(Ok(Listener { key: key.public(), port })), Some(session))?;
        let (host, post) = (Trust::only(framing::read(&mut self.input)?), post.clone());
        quic::listen(socket, &key, host, move |connection| {
            drop(post.send(Input::Accepted(connection)))
        })
        .map(Some)
    }

    pub fn welcome(
        &mut self,
        listener: Option<Result<Listener, Problem>>,
        session: Option<u64>,
    ) -> io::Result<()> {
        // One write, because ssh holds a second small one back until the first is acknowledged.
        let mut greeting = format!("\n{LINE_PREFIX}agent {PROTOCOL_VERSION}\n").into_bytes();
        framing::write(&mut greeting, &Welcome { board: identity::board(), listener, session })?;
        self.output.write_all(&greeting)
    }
}

fn bind(quic: Quic) -> Option<Result<(UdpSocket, u16), Problem>> {
    let socket = match quic {
        Quic::Off => return None,
        Quic::DefaultPort => quic::bind(DEFAULT_PORT).or_else(|_| quic::bind(0)),
        Quic::Port(port) => quic::bind(port),
    };
    let with_port =
        socket.and_then(|socket| socket.local_addr().map(|address| (socket, address.port())));
    Some(with_port.map_err(|error| {
        Problem::new(format!("the agent cannot listen on its UDP port: {error}"))
            .help("choose another with --port")
    }))
}
