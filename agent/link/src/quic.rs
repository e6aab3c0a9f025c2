//! The link over one QUIC stream. The agent listens; the host connects.

use std::io;
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr, UdpSocket};
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use boardperf_wire::PublicKey;
use quinn::{ClientConfig, Endpoint, RecvStream, SendStream, ServerConfig, TransportConfig};
use serde::de::DeserializeOwned;
use socket2::{Domain, Socket, Type};
use tokio::runtime::Handle;
use tokio::task::JoinSet;

use crate::{Arrival, KeyPair, Outgoing, Post, framing};

/// Long enough to ride out a dropped wireless link.
pub const IDLE_TIMEOUT: Duration = Duration::from_secs(45);
/// The host is heard at least this often.
pub const KEEP_ALIVE: Duration = Duration::from_secs(1);
/// Handshakes that the agent entertains at once, so strangers cannot make it grow.
const MAX_HANDSHAKES: usize = 16;

/// An authenticated connection whose stream is open.
pub struct Connection {
    runtime: Handle,
    connection: quinn::Connection,
    send: SendStream,
    receive: RecvStream,
}

/// A view of a connection that is carrying messages.
pub struct Traffic(quinn::Connection);

impl Traffic {
    /// Everything the peer sent, QUIC's own overhead included.
    pub fn received_bytes(&self) -> u64 {
        self.0.stats().udp_rx.bytes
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

/// A wait for the host. Dropping it before the host arrives closes the port.
pub struct Listening(tokio::task::AbortHandle);

impl Drop for Listening {
    fn drop(&mut self) {
        self.0.abort();
    }
}

/// Posts the first connection that proves `host` and opens a stream. Others get nothing.
pub fn listen<I: Send + 'static>(
    socket: UdpSocket,
    key: &KeyPair,
    host: PublicKey,
    post: Post<I>,
    wrap: fn(Connection) -> I,
) -> io::Result<Listening> {
    let mut config = ServerConfig::with_crypto(Arc::new(key.server(host)?));
    config.transport_config(transport(None)?).max_incoming(MAX_HANDSHAKES);
    config.incoming_buffer_size_total(256 << 10);
    let runtime = start_runtime()?;
    let _context = runtime.enter();
    let endpoint = endpoint(socket, Some(config))?;
    let accepting = runtime.spawn(async move {
        let mut handshakes = JoinSet::new();
        while let Some(incoming) = endpoint.accept().await {
            while handshakes.try_join_next().is_some() {}
            if handshakes.len() >= MAX_HANDSHAKES {
                incoming.ignore();
                continue;
            }
            let (post, endpoint) = (post.clone(), endpoint.clone());
            handshakes.spawn(async move {
                let connection = incoming.await.ok()?;
                let streams = connection.accept_bi().await.ok()?;
                endpoint.set_server_config(None);
                post.send(wrap(Connection::new(connection, streams))).await.ok()
            });
        }
    });
    Ok(Listening(accepting.abort_handle()))
}

/// Tries all the addresses of one name at once, and takes the first that proves `agent`.
pub fn connect(
    addresses: &[SocketAddr],
    key: &KeyPair,
    agent: PublicKey,
    patience: Duration,
) -> io::Result<Connection> {
    let mut config = ClientConfig::new(Arc::new(key.client(agent)?));
    config.transport_config(transport(Some(KEEP_ALIVE))?);
    let attempt = |address, config| async move {
        let endpoint = endpoint(bind(0)?, None)?;
        let connecting = endpoint.connect_with(config, address, "boardperf");
        let connection = connecting.map_err(io::Error::other)?.await?;
        let streams = connection.open_bi().await?;
        io::Result::Ok(Connection::new(connection, streams))
    };
    let first = async {
        let mut attempts: JoinSet<_> =
            addresses.iter().map(|&address| attempt(address, config.clone())).collect();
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
    start_runtime()?
        .block_on(async { tokio::time::timeout(patience, first).await.map_err(silence)? })
}

impl Connection {
    fn new(connection: quinn::Connection, (send, receive): (SendStream, RecvStream)) -> Self {
        Self { runtime: Handle::current(), connection, send, receive }
    }

    /// Sends the queue and posts what arrives, until either side closes.
    pub fn carry<T: DeserializeOwned + Send + 'static, I: Send + 'static>(
        self,
        mut outgoing: Outgoing,
        post: Post<I>,
        wrap: fn(Arrival<T>) -> I,
    ) -> Traffic {
        let Self { runtime, connection, mut send, mut receive } = self;
        runtime.spawn(async move {
            while let Some(Ok(bytes)) = outgoing.next().await {
                if send.write_chunk(bytes.into()).await.is_err() {
                    break;
                }
            }
        });
        runtime.spawn(async move {
            loop {
                let arrival = framing::arrival(read_body(&mut receive).await);
                let closed = matches!(arrival, Arrival::Closed(_));
                if post.send(wrap(arrival)).await.is_err() || closed {
                    break;
                }
            }
        });
        Traffic(connection)
    }
}

async fn read_body(stream: &mut RecvStream) -> io::Result<Vec<u8>> {
    let failed = |error| match error {
        quinn::ReadExactError::FinishedEarly(_) => io::ErrorKind::UnexpectedEof.into(),
        quinn::ReadExactError::ReadError(quinn::ReadError::ConnectionLost(cause)) => cause.into(),
        quinn::ReadExactError::ReadError(error) => io::Error::from(error),
    };
    let mut header = framing::Header::default();
    stream.read_exact(&mut header).await.map_err(failed)?;
    let mut body = framing::buffer_for(header)?;
    stream.read_exact(&mut body).await.map_err(failed)?;
    Ok(body)
}

fn endpoint(socket: UdpSocket, server: Option<ServerConfig>) -> io::Result<Endpoint> {
    Endpoint::new(Default::default(), server, socket, Arc::new(quinn::TokioRuntime))
}

fn transport(keep_alive: Option<Duration>) -> io::Result<Arc<TransportConfig>> {
    const WINDOW: u32 = 1 << 20;
    let mut config = TransportConfig::default();
    config
        .max_idle_timeout(Some(IDLE_TIMEOUT.try_into().map_err(io::Error::other)?))
        .keep_alive_interval(keep_alive)
        .initial_rtt(Duration::from_millis(50))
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

fn start_runtime() -> io::Result<Handle> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let handle = runtime.handle().clone();
    let drive = move || runtime.block_on(std::future::pending::<()>());
    thread::Builder::new().name("quic".into()).spawn(drive)?;
    Ok(handle)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Inbox, Sender, inbox, queue};

    const PATIENCE: Duration = Duration::from_secs(30);

    struct Agent {
        key: KeyPair,
        address: SocketAddr,
        accepted: Inbox<Connection>,
        _listening: Listening,
    }

    fn key() -> KeyPair {
        KeyPair::generate().unwrap()
    }

    fn agent_for(host: &KeyPair) -> Agent {
        let socket = UdpSocket::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
        let (key, address, (post, accepted)) = (key(), socket.local_addr().unwrap(), inbox());
        let _listening = listen(socket, &key, host.public(), post, |accepted| accepted).unwrap();
        Agent { key, address, accepted, _listening }
    }

    fn say(connection: Connection, text: &str) -> (Sender<String>, Inbox<Arrival<String>>) {
        let ((sender, outgoing), (post, arrivals)) = (queue(), inbox());
        connection.carry(outgoing, post, |arrival| arrival);
        sender.send(text.to_owned());
        (sender, arrivals)
    }

    fn heard(arrivals: &mut Inbox<Arrival<String>>) -> Option<String> {
        match arrivals.blocking_recv()? {
            Arrival::Message(text, _) => Some(text),
            Arrival::Closed(_) => None,
        }
    }

    #[test]
    fn a_client_with_the_wrong_key_gets_nothing_and_the_host_still_gets_in() {
        let host = key();
        let mut agent = agent_for(&host);
        let dial = |key| connect(&[agent.address], key, agent.key.public(), PATIENCE);
        let strangers = [key(), key().posing_as(host.public())];
        for stranger in &strangers {
            // In TLS 1.3 a client finishes its handshake before the server has judged it.
            if let Ok(connection) = dial(stranger) {
                let (_sender, mut arrivals) = say(connection, "let me in");
                assert_eq!(heard(&mut arrivals), None);
            }
            assert!(agent.accepted.try_recv().is_err());
        }

        let (_host, mut at_host) = say(dial(&host).unwrap(), "request");
        let (_agent, mut at_agent) = say(agent.accepted.blocking_recv().unwrap(), "reply");
        assert_eq!(heard(&mut at_agent).unwrap(), "request");
        assert_eq!(heard(&mut at_host).unwrap(), "reply");
    }

    #[test]
    fn the_host_refuses_an_agent_with_another_key() {
        let host = key();
        let agent = agent_for(&host);
        let error = connect(&[agent.address], &host, key().public(), PATIENCE).err().unwrap();
        assert!(error.to_string().contains("invalid peer certificate"), "{error}");
    }
}
