//! Greets the host over ssh and settles which transport carries the session.

use std::fs::File;
use std::io::{self, Write};
use std::net::UdpSocket;

use boardperf_link::quic::{self, Listening, Traffic};
use boardperf_link::{Arrival, Inbox, KeyPair, Post, Sender, framing, pipe, queue};
use boardperf_wire::{
    DEFAULT_PORT, LINE_PREFIX, Listener, Message, PROTOCOL_VERSION, Problem, Welcome,
};

use super::Input;
use crate::identity;

#[derive(Clone, Copy)]
pub enum Quic {
    Off,
    /// Or any free one, if another agent has it.
    DefaultPort,
    Port(u16),
}

pub struct Link {
    pub sender: Sender<Message>,
    /// `None` on the ssh channel.
    pub quic: Option<(Traffic, Listening)>,
}

/// Gives `None` if the host left first.
pub fn greet(
    mut input: File,
    mut output: File,
    quic: Quic,
    post: &Post<Input>,
    inbox: &mut Inbox<Input>,
) -> io::Result<Option<Link>> {
    let key = KeyPair::generate()?;
    let socket = bind(quic);
    let listener = socket.as_ref().map(|bound| match bound {
        Ok((_, port)) => Ok(Listener { key: key.public(), port: *port }),
        Err(problem) => Err(problem.clone()),
    });
    // One write, because ssh holds a second small one back until the first is acknowledged.
    let mut greeting = format!("\n{LINE_PREFIX}agent {PROTOCOL_VERSION}\n").into_bytes();
    framing::write(&mut greeting, &Welcome { board: identity::board(), listener })?;
    output.write_all(&greeting)?;

    let listening = match socket {
        Some(Ok((socket, _))) => Some(quic::listen(
            socket,
            &key,
            framing::read(&mut input)?,
            post.clone(),
            Input::Accepted,
        )?),
        _ => None,
    };
    pipe::receive(input, post.clone(), Input::Ssh);
    let (sender, outgoing) = queue();
    let quic = match inbox.blocking_recv() {
        Some(Input::Accepted(connection)) => {
            Some(connection.carry(outgoing, post.clone(), Input::Quic)).zip(listening)
        }
        Some(Input::Ssh(Arrival::Message(..))) => {
            pipe::send(output, outgoing);
            None
        }
        _ => return Ok(None),
    };
    Ok(Some(Link { sender, quic }))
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
