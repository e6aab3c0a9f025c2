//! One end of a session: joins the [`Ledger`] to whatever transports there are.

use std::io::{self, BufRead, Write};
use std::marker::PhantomData;
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use parking_lot::{Condvar, Mutex, MutexGuard};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::framing::{self, Splitter};
use crate::ledger::{Ledger, Role, TransportId};
use crate::{Arrival, Pipes, Post};

/// How often the host speaks, and so how often each side hears the other at least.
pub const HEARTBEAT: Duration = Duration::from_secs(1);
/// Small packets are joined up to this size, which saves system calls and datagrams.
const BATCH_BYTES: usize = 32 << 10;

/// Posts each `T` that arrives to an inbox of `I`.
pub struct Line<T, I> {
    shared: Arc<Shared>,
    /// Held from judging a message new until it is posted, so two transports keep its order.
    post: Arc<Mutex<Post<I>>>,
    wrap: fn(Arrival<T>) -> I,
}

/// Never waits. A producer that could outrun the link watches [`Sender::backlog`].
pub struct Sender<T>(Arc<Shared>, PhantomData<fn(T)>);

struct Shared(Mutex<State>);

struct State {
    ledger: Ledger,
    /// Wakes the writer of each transport that is open.
    bells: Vec<(TransportId, Arc<Condvar>)>,
    last_heard: Instant,
    received_bytes: u64,
}

impl<T: DeserializeOwned + 'static, I: Send + 'static> Line<T, I> {
    pub fn new<S>(role: Role, post: Post<I>, wrap: fn(Arrival<T>) -> I) -> (Self, Sender<S>) {
        let state = State {
            ledger: Ledger::new(role),
            bells: Vec::new(),
            last_heard: Instant::now(),
            received_bytes: 0,
        };
        let shared = Arc::new(Shared(Mutex::new(state)));
        if role == Role::Host {
            let weak = Arc::downgrade(&shared);
            thread::spawn(move || {
                while weak.upgrade().map(|shared| shared.change(Ledger::heartbeat)).is_some() {
                    thread::sleep(HEARTBEAT);
                }
            });
        }
        (
            Self { shared: shared.clone(), post: Arc::new(post.into()), wrap },
            Sender(shared, PhantomData),
        )
    }

    /// A host speaks on the newest transport, and an agent wherever it hears the host.
    pub fn attach(&self, Pipes { from, to }: Pipes) -> TransportId {
        let (mut state, bell) = (self.shared.lock(), Arc::new(Condvar::new()));
        let id = state.ledger.add_transport();
        state.bells.push((id, bell.clone()));
        state.last_heard = Instant::now();
        let shared = self.shared.clone();
        // The reading side notices any failure.
        thread::spawn(move || shared.write(id, &bell, to));
        let line = Self { shared: self.shared.clone(), post: self.post.clone(), wrap: self.wrap };
        thread::spawn(move || {
            let Err(error) = line.read(id, from);
            line.shared
                .lock()
                .bells
                .extract_if(.., |(open, _)| *open == id)
                .for_each(|(_, bell)| _ = bell.notify_one());
            let _ = line.post.lock().send((line.wrap)(Arrival::Closed(id, error)));
        });
        id
    }

    /// The transport that this end speaks on.
    pub fn current(&self) -> Option<TransportId> {
        self.shared.lock().ledger.current()
    }

    /// Since any byte arrived.
    pub fn silence(&self) -> Duration {
        self.shared.lock().last_heard.elapsed()
    }

    /// Without the transports' own overhead.
    pub fn received_bytes(&self) -> u64 {
        self.shared.lock().received_bytes
    }

    fn read(&self, id: TransportId, mut from: impl BufRead) -> io::Result<!> {
        let mut splitter = Splitter::default();
        loop {
            let length = match from.fill_buf() {
                Ok([]) => return Err(io::ErrorKind::UnexpectedEof.into()),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                read => read.inspect(|bytes| splitter.extend(bytes))?.len(),
            };
            from.consume(length);
            let mut state = self.shared.lock();
            state.last_heard = Instant::now();
            state.received_bytes += length as u64;
            drop(state);

            let post = self.post.lock();
            while let Some(body) = splitter.next_body()? {
                let packet = framing::decode(body)?;
                let taken = self.shared.change(|ledger| ledger.take(id, &packet));
                let out_of_order =
                    |_| io::Error::new(io::ErrorKind::InvalidData, "a message is out of order");
                if let Some(message) = taken.map_err(out_of_order)? {
                    // An end that has stopped listening may still have a goodbye to send.
                    let _ = post.send((self.wrap)(Arrival::Message(framing::decode(message)?)));
                }
            }
        }
    }
}

impl<T: Serialize> Sender<T> {
    pub fn send(&self, message: T) {
        // Encoding into a Vec fails only for types that postcard cannot express, and ours it can.
        if let Ok(mut bytes) = postcard::to_vec(&message) {
            bytes.shrink_to_fit();
            self.0.change(|ledger| ledger.push(bytes));
        }
    }

    /// Bytes that the peer has not acknowledged.
    pub fn backlog(&self) -> usize {
        self.0.lock().ledger.backlog()
    }
}

impl<T> Clone for Sender<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone(), PhantomData)
    }
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, State> {
        self.0.lock()
    }

    fn change<R>(&self, change: impl FnOnce(&mut Ledger) -> R) -> R {
        let mut state = self.lock();
        let result = change(&mut state.ledger);
        let speaker = state.ledger.current().filter(|_| state.ledger.has_news());
        let bell =
            state.bells.iter().find(|(id, _)| Some(*id) == speaker).map(|(_, bell)| bell.clone());
        drop(state);
        bell.inspect(|bell| _ = bell.notify_one());
        result
    }

    fn write(&self, id: TransportId, bell: &Condvar, mut to: impl Write) -> io::Result<()> {
        let mut state = self.lock();
        while state.bells.iter().any(|(open, _)| *open == id) {
            let mut bytes = Vec::new();
            while bytes.len() < BATCH_BYTES
                && let Some(packet) = state.ledger.next(id)
            {
                framing::append(&mut bytes, &packet)?;
            }
            if bytes.is_empty() {
                bell.wait(&mut state);
            } else {
                MutexGuard::unlocked(&mut state, || {
                    to.write_all(&bytes).and_then(|()| to.flush())
                })?;
            }
        }
        Ok(())
    }
}
