//! One QUIC stream as a pair of blocking pipes. The agent listens; the host connects.

use std::io::{self, Read, Write};
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr, UdpSocket};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::thread;
use std::time::Duration;

use parking_lot::Mutex;
use quinn::congestion::BbrConfig;
use quinn::{ClientConfig, Endpoint, RecvStream, SendStream, ServerConfig, TransportConfig};
use socket2::{Domain, Socket, Type};
use tokio::runtime::Handle;
use tokio::task::{AbortHandle, JoinSet};

use crate::{KeyPair, Pipes, Trust};

/// Only clears away dead connections: the host dials anew long before.
const IDLE_TIMEOUT: Duration = Duration::from_secs(30);
/// Handshakes that the agent entertains at once. The oldest makes way, so strangers can neither
/// make it grow nor hold the door shut.
const MAX_HANDSHAKES: usize = 16;

/// An authenticated connection whose stream is open.
pub struct Connection {
    pub pipes: Pipes,
    pub traffic: Traffic,
}

pub struct Traffic {
    connection: quinn::Connection,
    stream_bytes: Arc<AtomicU64>,
}

impl Traffic {
    /// What the peer's datagrams held besides the stream.
    pub fn overhead_bytes(&self) -> u64 {
        self.connection.stats().udp_rx.bytes.saturating_sub(self.stream_bytes.load(Relaxed))
    }

    pub fn close(&self) {
        self.connection.close(0u8.into(), b"");
    }
}

/// Listens on IPv6 and IPv4 alike, or on IPv4 where the kernel has no IPv6.
pub fn bind(port: u16) -> io::Result<UdpSocket> {
    let Ok(socket) = Socket::new(Domain::IPV6, Type::DGRAM, None) else {
        return UdpSocket::bind((Ipv4Addr::UNSPECIFIED, port));
    };
    socket.set_only_v6(false)?;
    socket.bind(&SocketAddr::from((Ipv6Addr::UNSPECIFIED, port)).into())?;
    Ok(socket.into())
}

/// Takes connections until dropped.
pub struct Listening(AbortHandle);

impl Drop for Listening {
    fn drop(&mut self) {
        self.0.abort();
    }
}

/// Passes on each connection that proves a trusted key and opens a stream. Others get nothing.
pub fn listen(
    socket: UdpSocket,
    key: &KeyPair,
    hosts: Arc<Trust>,
    accepted: impl Fn(Connection) + Clone + Send + 'static,
) -> io::Result<Listening> {
    let mut config = ServerConfig::with_crypto(Arc::new(key.server(hosts)?));
    config.transport_config(transport()?).max_incoming(MAX_HANDSHAKES);
    config.incoming_buffer_size_total(256 << 10);
    let runtime = runtime()?;
    let _context = runtime.enter();
    let endpoint = endpoint(socket, Some(config))?;
    let accepting = runtime.spawn(async move {
        let mut handshakes = std::collections::VecDeque::new();
        while let Some(incoming) = endpoint.accept().await {
            handshakes.retain(|handshake: &AbortHandle| !handshake.is_finished());
            if handshakes.len() == MAX_HANDSHAKES {
                handshakes.pop_front().inspect(AbortHandle::abort);
            }
            let accepted = accepted.clone();
            let handshake = tokio::spawn(async move {
                let connection = incoming.await?;
                let streams = connection.accept_bi().await?;
                // Apart, since the callback may wait and this thread drives every connection.
                let connection = Connection::new(connection, streams);
                thread::spawn(move || accepted(connection));
                io::Result::Ok(())
            });
            handshakes.push_back(handshake.abort_handle());
        }
    });
    Ok(Listening(accepting.abort_handle()))
}

/// The way to one agent, good for any number of connections.
#[derive(Clone)]
pub struct Dialer {
    addresses: Vec<SocketAddr>,
    config: ClientConfig,
}

impl Dialer {
    pub fn new(addresses: Vec<SocketAddr>, key: &KeyPair, agent: Arc<Trust>) -> io::Result<Self> {
        let mut config = ClientConfig::new(Arc::new(key.client(agent)?));
        config.transport_config(transport()?);
        Ok(Self { addresses, config })
    }

    /// Tries all the addresses at once, and takes the first that proves the agent's key.
    /// [`io::ErrorKind::TimedOut`] means that none answered.
    pub fn connect(&self, patience: Duration) -> io::Result<Connection> {
        let attempt = |address, config| async move {
            let connecting = endpoint(bind(0)?, None)?.connect_with(config, address, "boardperf");
            let connection = connecting.map_err(io::Error::other)?.await?;
            let streams = connection.open_bi().await?;
            io::Result::Ok(Connection::new(connection, streams))
        };
        let first = async {
            let mut attempts: JoinSet<_> = self
                .addresses
                .iter()
                .map(|&address| attempt(address, self.config.clone()))
                .collect();
            let mut failure = io::Error::other("the name has no address");
            while let Some(finished) = attempts.join_next().await {
                match finished? {
                    Ok(connection) => return Ok(connection),
                    Err(error) => failure = error,
                }
            }
            Err(failure)
        };
        let silence = |_| io::Error::new(io::ErrorKind::TimedOut, "no answer");
        runtime()?.block_on(async { tokio::time::timeout(patience, first).await.map_err(silence)? })
    }
}

impl Connection {
    fn new(connection: quinn::Connection, (send, receive): (SendStream, RecvStream)) -> Self {
        let stream_bytes = Arc::<AtomicU64>::default();
        let from = Receiving(Handle::current(), receive, stream_bytes.clone());
        Self {
            pipes: Pipes::new(from, Sending(Handle::current(), send)),
            traffic: Traffic { connection, stream_bytes },
        }
    }
}

struct Receiving(Handle, RecvStream, Arc<AtomicU64>);

impl Read for Receiving {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        let length = self.0.block_on(self.1.read(bytes)).map_err(|error| match error {
            quinn::ReadError::ConnectionLost(cause) => io::Error::from(cause),
            other => other.into(),
        })?;
        Ok(length.inspect(|&length| _ = self.2.fetch_add(length as u64, Relaxed)).unwrap_or(0))
    }
}

struct Sending(Handle, SendStream);

impl Write for Sending {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.block_on(self.1.write(bytes)).map_err(|error| match error {
            quinn::WriteError::ConnectionLost(cause) => cause.into(),
            other => other.into(),
        })
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn endpoint(socket: UdpSocket, server: Option<ServerConfig>) -> io::Result<Endpoint> {
    Endpoint::new(Default::default(), server, socket, Arc::new(quinn::TokioRuntime))
}

fn transport() -> io::Result<Arc<TransportConfig>> {
    const WINDOW: u32 = 1 << 20;
    let mut congestion = BbrConfig::default();
    congestion.initial_window(32 << 10);
    let mut config = TransportConfig::default();
    config
        .max_idle_timeout(Some(IDLE_TIMEOUT.try_into().map_err(io::Error::other)?))
        .initial_rtt(Duration::from_millis(50))
        // Wireless links lose packets without being full, which would all but stop CUBIC.
        .congestion_controller_factory(Arc::new(congestion))
        .max_concurrent_bidi_streams(1u8.into())
        .max_concurrent_uni_streams(0u8.into())
        .datagram_receive_buffer_size(None)
        .send_window(WINDOW.into())
        .stream_receive_window(WINDOW.into())
        // Probes would cost more bytes than a short run's samples.
        .mtu_discovery_config(None)
        // Some embedded network drivers claim segmentation offload and then drop the packets.
        .enable_segmentation_offload(false);
    Ok(Arc::new(config))
}

/// One thread drives all connections, from first use on.
fn runtime() -> io::Result<Handle> {
    static STARTED: Mutex<Option<Handle>> = Mutex::new(None);
    let mut started = STARTED.lock();
    if let Some(handle) = &*started {
        return Ok(handle.clone());
    }
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let handle = runtime.handle().clone();
    thread::spawn(move || runtime.block_on(std::future::pending::<()>()));
    Ok(started.insert(handle).clone())
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;
    use crate::framing;

    const PATIENCE: Duration = Duration::from_secs(30);

    struct Agent {
        key: KeyPair,
        address: SocketAddr,
        accepted: mpsc::Receiver<Connection>,
        _listening: Listening,
    }

    impl Agent {
        fn trusting(host: &KeyPair) -> Self {
            let socket = UdpSocket::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
            let (key, address, (post, accepted)) =
                (key(), socket.local_addr().unwrap(), mpsc::channel());
            let accept = move |connection| drop(post.send(connection));
            let _listening = listen(socket, &key, Trust::only(host.public()), accept).unwrap();
            Self { key, address, accepted, _listening }
        }

        /// Says one thing and waits for the reply.
        fn ask(&self, key: &KeyPair, trust: Arc<Trust>) -> io::Result<String> {
            let mut pipes = Dialer::new(vec![self.address], key, trust)?.connect(PATIENCE)?.pipes;
            framing::write(&mut pipes.to, &"request")?;
            let reply = thread::spawn(move || framing::read(&mut pipes.from));
            while !reply.is_finished() {
                if let Ok(mut accepted) = self.accepted.recv_timeout(Duration::from_millis(5)) {
                    assert_eq!(framing::read::<String>(&mut accepted.pipes.from)?, "request");
                    framing::write(&mut accepted.pipes.to, &"reply")?;
                    return reply.join().unwrap();
                }
            }
            reply.join().unwrap()
        }
    }

    fn key() -> KeyPair {
        KeyPair::generate().unwrap()
    }

    #[test]
    fn a_client_with_the_wrong_key_gets_nothing_and_the_host_still_gets_in() {
        let host = key();
        let agent = Agent::trusting(&host);
        for stranger in [key(), key().posing_as(host.public())] {
            let error = agent.ask(&stranger, Trust::only(agent.key.public())).unwrap_err();
            assert!(error.to_string().contains("invalid peer certificate"), "{error}");
            assert!(agent.accepted.try_recv().is_err());
        }
        assert_eq!(agent.ask(&host, Trust::only(agent.key.public())).unwrap(), "reply");
    }

    #[test]
    fn the_host_refuses_an_agent_with_another_key() {
        let host = key();
        let error = Agent::trusting(&host).ask(&host, Trust::only(key().public())).unwrap_err();
        assert!(error.to_string().contains("invalid peer certificate"), "{error}");
    }

    #[test]
    fn the_first_key_seen_is_the_only_one_trusted() {
        let (host, trust) = (key(), Arc::new(Trust::FirstUse(Default::default())));
        assert_eq!(Agent::trusting(&host).ask(&host, trust.clone()).unwrap(), "reply");
        assert!(Agent::trusting(&host).ask(&host, trust).is_err());
    }
}
