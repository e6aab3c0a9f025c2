//! A bad network on loopback: one port, for UDP and TCP, that leads to another.

use std::collections::HashMap;
use std::io::{self, Read, Write};
use std::net::{Ipv4Addr, Shutdown, SocketAddr, TcpListener, TcpStream, UdpSocket};
use std::sync::{Arc, Mutex, MutexGuard, Weak, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use crate::board::free_ports;

/// How soon the threads notice that the relay is gone.
const POLL: Duration = Duration::from_millis(50);
/// A slow link drops the datagrams that would wait longer, as a router does.
const LONGEST_QUEUE: Duration = Duration::from_millis(500);

/// They apply to each direction. The default is a perfect link.
#[derive(Clone, Copy, Default)]
pub struct Conditions {
    /// The share of datagrams that vanish. TCP loses nothing.
    pub loss: f64,
    pub delay: Duration,
    pub bits_per_second: Option<u32>,
    /// Datagrams vanish, streams stall, and new streams are closed.
    pub is_cut: bool,
}

pub struct Relay {
    pub port: u16,
    state: Arc<Mutex<State>>,
}

#[derive(Default)]
struct State {
    conditions: Conditions,
    /// For each client, the socket that speaks for it.
    sources: HashMap<SocketAddr, Arc<UdpSocket>>,
    streams: Vec<TcpStream>,
}

/// The threads' view of the relay, which does not keep it alive.
#[derive(Clone)]
struct Link(Weak<Mutex<State>>);

impl Relay {
    pub fn to(server_port: u16) -> io::Result<Self> {
        let (port, state) = (free_ports(1)[0], Arc::default());
        let [near, far] = [port, server_port].map(|it| SocketAddr::from((Ipv4Addr::LOCALHOST, it)));
        let (socket, listener) = (UdpSocket::bind(near)?, TcpListener::bind(near)?);
        socket.set_read_timeout(Some(POLL))?;
        listener.set_nonblocking(true)?;
        let [udp, tcp] = [(); 2].map(|()| Link(Arc::downgrade(&state)));
        thread::spawn(move || udp.carry_datagrams(&Arc::new(socket), far));
        thread::spawn(move || tcp.accept_streams(&listener, far));
        Ok(Self { port, state })
    }

    pub fn set(&self, conditions: Conditions) {
        lock(&self.state).conditions = conditions;
    }

    /// As when the client's address changes: datagrams come from a new port, and streams break.
    pub fn change_source(&self) {
        let mut state = lock(&self.state);
        state.sources.clear();
        state.streams.drain(..).for_each(|stream| drop(stream.shutdown(Shutdown::Both)));
    }
}

impl Drop for Relay {
    fn drop(&mut self) {
        self.change_source();
    }
}

impl Link {
    fn conditions(&self) -> Option<Conditions> {
        self.0.upgrade().map(|state| lock(&state).conditions)
    }

    fn carry_datagrams(&self, near: &Arc<UdpSocket>, far: SocketAddr) -> io::Result<()> {
        let (mut lane, mut buffer) = (Lane::new(), [0; 2048]);
        while let Some(state) = self.0.upgrade() {
            let Ok((length, client)) = near.recv_from(&mut buffer) else { continue };
            let mut state = lock(&state);
            let source = match state.sources.get(&client) {
                Some(source) => source.clone(),
                None => self.answer(client, near.clone())?,
            };
            state.sources.insert(client, source.clone());
            let bytes = buffer[..length].to_vec();
            lane.datagram(state.conditions, length, move || drop(source.send_to(&bytes, far)));
        }
        Ok(())
    }

    /// Makes a socket to speak for `client`, and carries back what arrives there while it is kept.
    fn answer(&self, client: SocketAddr, near: Arc<UdpSocket>) -> io::Result<Arc<UdpSocket>> {
        let source = Arc::new(UdpSocket::bind((Ipv4Addr::LOCALHOST, 0))?);
        source.set_read_timeout(Some(POLL))?;
        let (link, kept) = (self.clone(), Arc::downgrade(&source));
        thread::spawn(move || {
            let (mut lane, mut buffer) = (Lane::new(), [0; 2048]);
            while let Some(received) = kept.upgrade().map(|source| source.recv(&mut buffer)) {
                let (Ok(length), Some(conditions)) = (received, link.conditions()) else {
                    continue;
                };
                let (near, bytes) = (near.clone(), buffer[..length].to_vec());
                lane.datagram(conditions, length, move || drop(near.send_to(&bytes, client)));
            }
        });
        Ok(source)
    }

    fn accept_streams(&self, listener: &TcpListener, far: SocketAddr) -> io::Result<()> {
        loop {
            thread::sleep(POLL);
            let Some(state) = self.0.upgrade() else { return Ok(()) };
            let Ok((client, _)) = listener.accept() else { continue };
            let mut state = lock(&state);
            if state.conditions.is_cut {
                continue;
            }
            let server = TcpStream::connect(far)?;
            for (from, to) in [(&client, &server), (&server, &client)] {
                let (link, from, to) = (self.clone(), from.try_clone()?, to.try_clone()?);
                thread::spawn(move || link.carry_stream(from, Arc::new(to)));
            }
            state.streams.extend([client, server]);
        }
    }

    fn carry_stream(&self, mut from: TcpStream, to: Arc<TcpStream>) {
        let (mut lane, mut buffer) = (Lane::new(), [0; 1400]);
        loop {
            let length = from.read(&mut buffer).unwrap_or(0);
            while self.conditions().is_some_and(|it| it.is_cut || lane.is_full()) {
                thread::sleep(POLL);
            }
            let (to, bytes) = (to.clone(), buffer[..length].to_vec());
            let conditions = self.conditions().unwrap_or_default();
            if length == 0 {
                return lane.queue(conditions, 0, move || drop(to.shutdown(Shutdown::Write)));
            }
            lane.queue(conditions, length, move || drop((&*to).write_all(&bytes)));
        }
    }
}

/// One direction of the link, which delivers in order once the bytes are due.
struct Lane {
    deliveries: mpsc::Sender<(Instant, Box<dyn FnOnce() + Send>)>,
    busy_until: Instant,
}

impl Lane {
    fn new() -> Self {
        let (deliveries, waiting) = mpsc::channel();
        let lane = Self { deliveries, busy_until: Instant::now() };
        thread::spawn(move || {
            for (due, deliver) in waiting {
                thread::sleep(due.saturating_duration_since(Instant::now()));
                deliver();
            }
        });
        lane
    }

    fn is_full(&self) -> bool {
        self.busy_until > Instant::now() + LONGEST_QUEUE
    }

    fn datagram(
        &mut self,
        link: Conditions,
        bytes: usize,
        deliver: impl FnOnce() + Send + 'static,
    ) {
        if !link.is_cut && !self.is_full() && fastrand::f64() >= link.loss {
            self.queue(link, bytes, deliver);
        }
    }

    fn queue(&mut self, link: Conditions, bytes: usize, deliver: impl FnOnce() + Send + 'static) {
        let seconds = link.bits_per_second.map_or(0.0, |rate| bytes as f64 * 8.0 / f64::from(rate));
        self.busy_until = self.busy_until.max(Instant::now()) + Duration::from_secs_f64(seconds);
        self.deliveries.send((self.busy_until + link.delay, Box::new(deliver))).ok();
    }
}

fn lock(state: &Mutex<State>) -> MutexGuard<'_, State> {
    state.lock().expect("no thread of the relay panics")
}
