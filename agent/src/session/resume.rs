//! Lets a later login take over from one that was lost.
//!
//! The new login runs a second agent, which hands its standard streams to the first over a Unix
//! socket. The socket is abstract, so no file is left behind, and each end checks that the other
//! runs as the same user.

use std::io::{self, IoSlice, IoSliceMut, Read};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, OwnedFd};
use std::os::linux::net::SocketAddrExt;
use std::os::unix::net::{SocketAddr, UnixListener, UnixStream};
use std::thread;

use boardperf_link::Post;
use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer,
    SendAncillaryMessage, SendFlags, recvmsg, sendmsg, sockopt,
};

use super::{Input, Login};

const ROOM: usize = rustix::cmsg_space!(ScmRights(2));

/// Posts each login that is handed over, with the socket that keeps its agent waiting.
pub fn listen(session: u64, post: Post<Input>) -> io::Result<()> {
    let listener = UnixListener::bind_addr(&address(session)?)?;
    thread::spawn(move || {
        for socket in listener.incoming().flatten().filter(is_same_user) {
            if let Some(login) = receive(&socket) {
                let _ = post.send(Input::Resumed(login, socket));
            }
        }
    });
    Ok(())
}

/// Returns when the session is done with this login, or at once if the session is gone.
pub fn hand_over(session: u64, mut login: Login) -> io::Result<()> {
    let Some(mut socket) = UnixStream::connect_addr(&address(session)?).ok().filter(is_same_user)
    else {
        return login.welcome(None, None);
    };
    login.welcome(None, Some(session))?;
    let streams = [login.input.as_fd(), login.output.as_fd()];
    let mut room = [MaybeUninit::uninit(); ROOM];
    let mut control = SendAncillaryBuffer::new(&mut room);
    control.push(SendAncillaryMessage::ScmRights(&streams));
    sendmsg(&socket, &[IoSlice::new(&[0])], &mut control, SendFlags::empty())?;
    socket.read(&mut [0]).map(drop)
}

fn receive(socket: &UnixStream) -> Option<Login> {
    let mut room = [MaybeUninit::uninit(); ROOM];
    let mut control = RecvAncillaryBuffer::new(&mut room);
    recvmsg(socket, &mut [IoSliceMut::new(&mut [0])], &mut control, RecvFlags::CMSG_CLOEXEC)
        .ok()?;
    let RecvAncillaryMessage::ScmRights(streams) = control.drain().next()? else { return None };
    let [input, output]: [OwnedFd; 2] = streams.collect::<Vec<_>>().try_into().ok()?;
    Some(Login { input: input.into(), output: output.into() })
}

fn address(session: u64) -> io::Result<SocketAddr> {
    SocketAddr::from_abstract_name(format!("boardperf-{session}"))
}

fn is_same_user(socket: &UnixStream) -> bool {
    sockopt::socket_peercred(socket).is_ok_and(|peer| peer.uid == rustix::process::geteuid())
}
