//! Pulls files from the agent, one at a time.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use boardperf_wire::{Chunk, Problem, Request, Resource};

use crate::link::{Session, Transport};

/// Between chunks while measuring: about 2.5 MB/s at most.
const GENTLE_PAUSE: Duration = Duration::from_millis(100);
const MAX_FILE_BYTES: usize = 1 << 30;

#[derive(Default)]
pub struct Fetcher {
    waiting: VecDeque<Resource>,
    current: Option<(Resource, Vec<u8>)>,
    awaiting_chunk: bool,
    last_asked: Option<Instant>,
}

impl Fetcher {
    pub fn queue(&mut self, resource: Resource) {
        self.waiting.push_back(resource);
    }

    pub fn queue_first(&mut self, resource: Resource) {
        self.waiting.push_front(resource);
    }

    pub fn outstanding(&self) -> Option<(&Resource, u64)> {
        let current = self.current.as_ref().map(|(resource, bytes)| (resource, bytes.len() as u64));
        current.or(self.waiting.front().map(|resource| (resource, 0)))
    }

    /// Asks for the next chunk, if it is time.
    pub fn advance(&mut self, session: &Session, gently: bool) {
        let too_soon =
            gently && self.last_asked.is_some_and(|asked| asked.elapsed() < GENTLE_PAUSE);
        if self.awaiting_chunk || too_soon {
            return;
        }
        if self.current.is_some() {
            session.send(Request::FetchMore);
        } else if let Some(resource) = self.waiting.pop_front() {
            let compress = !matches!(session.transport, Transport::Local { .. });
            session.send(Request::Fetch { resource: resource.clone(), compress });
            self.current = Some((resource, Vec::new()));
        } else {
            return;
        }
        (self.awaiting_chunk, self.last_asked) = (true, Some(Instant::now()));
    }

    /// Gives a file once it is whole, or has failed.
    pub fn receive(
        &mut self,
        chunk: Result<Chunk, Problem>,
    ) -> Option<(Resource, Result<Vec<u8>, Problem>)> {
        self.awaiting_chunk = false;
        let (resource, mut bytes) = self.current.take()?;
        match chunk.and_then(|chunk| append(&mut bytes, chunk)) {
            Ok(false) => self.current = Some((resource, bytes)),
            ended => return Some((resource, ended.map(|_| bytes))),
        }
        None
    }
}

/// True after the last chunk.
fn append(bytes: &mut Vec<u8>, chunk: Chunk) -> Result<bool, Problem> {
    let last = chunk.last;
    bytes.extend(chunk.into_bytes().map_err(|error| Problem::new(error.to_string()))?);
    if bytes.len() > MAX_FILE_BYTES {
        return Err(Problem::new("it is larger than the limit of 1 GiB"));
    }
    Ok(last)
}
