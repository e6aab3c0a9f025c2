//! Hands the host the files that it needs for names, a chunk at a time and at low priority.

use std::collections::HashMap;
use std::fs::{File, OpenOptions};
use std::io;
use std::os::unix::fs::{FileExt, OpenOptionsExt};
use std::sync::{Arc, mpsc};
use std::thread;

use boardperf_wire::{CHUNK_BYTES, Chunk, Message, Problem, Resource};
use parking_lot::Mutex;

use crate::outbox::Outbox;
use crate::{procfs, sys};

/// Files that are kept open at once. The oldest make way.
const SHELF_SIZE: usize = 2048;

/// Files that were opened when they were mapped, and so survive being deleted or replaced.
#[derive(Clone, Default)]
pub struct Shelf(Arc<Mutex<Shelved>>);

#[derive(Default)]
struct Shelved {
    files: HashMap<Resource, (u64, Arc<File>)>,
    clock: u64,
}

impl Shelf {
    pub fn put(&self, resource: Resource, file: Arc<File>) {
        let mut shelved = self.0.lock();
        shelved.clock += 1;
        let now = shelved.clock;
        if shelved.files.len() >= SHELF_SIZE {
            shelved.files.retain(|_, (put_at, _)| now - *put_at < SHELF_SIZE as u64 / 2);
        }
        shelved.files.insert(resource, (now, file));
    }

    pub fn get(&self, resource: &Resource) -> Option<Arc<File>> {
        self.0.lock().files.get(resource).map(|(_, file)| file.clone())
    }
}

pub enum Order {
    Open { resource: Resource, compress: bool },
    More,
}

struct Transfer {
    file: Arc<File>,
    offset: u64,
    compress: bool,
}

/// Answers each order with one [`Message::Fetched`].
pub fn start(shelf: Shelf, outbox: Outbox) -> mpsc::Sender<Order> {
    let (orders, taken) = mpsc::channel();
    thread::spawn(move || {
        sys::set_thread_niceness(10);
        let mut transfer = Err(Problem::new("no file is open"));
        for order in taken {
            if let Order::Open { resource, compress } = order {
                let file = open(&shelf, resource).map_err(|error| Problem::new(error.to_string()));
                transfer = file.map(|file| Transfer { file, offset: 0, compress });
            }
            let chunk =
                transfer.as_mut().map_err(|problem| problem.clone()).and_then(Transfer::next);
            outbox.send(Message::Fetched(chunk));
        }
    });
    orders
}

impl Transfer {
    fn next(&mut self) -> Result<Chunk, Problem> {
        let (mut bytes, mut filled) = (vec![0; CHUNK_BYTES], 0);
        // Files in /proc give a page at a time.
        while filled < CHUNK_BYTES {
            match self.file.read_at(&mut bytes[filled..], self.offset) {
                Ok(0) => break,
                Ok(length) => {
                    (filled, self.offset) = (filled + length, self.offset + length as u64)
                }
                Err(error) => return Err(Problem::new(error.to_string())),
            }
        }
        bytes.truncate(filled);
        Ok(Chunk::new(bytes, self.compress))
    }
}

fn open(shelf: &Shelf, resource: Resource) -> io::Result<Arc<File>> {
    match resource {
        Resource::Kallsyms => File::open("/proc/kallsyms").map(Arc::new),
        Resource::Module(_) => shelf.get(&resource).ok_or(io::ErrorKind::NotFound.into()),
        // Kept, because a container's copy cannot be reached once its process has ended.
        Resource::PerfMap { pid } => {
            shelf.get(&resource).map_or_else(|| open_perf_map(pid), Ok).inspect(|file| {
                shelf.put(resource, file.clone());
            })
        }
    }
}

/// A JIT compiler names the file by the pid that it sees, in the `/tmp` that it sees.
fn open_perf_map(pid: u32) -> io::Result<Arc<File>> {
    let status = procfs::text(format!("/proc/{pid}/status")).unwrap_or_default();
    let inner =
        status.lines().find_map(|line| line.strip_prefix("NSpid:")?.split_whitespace().last());
    let inside = format!("/proc/{pid}/root/tmp/perf-{}.map", inner.unwrap_or(&pid.to_string()));
    // Anyone may write to /tmp, so a link there must not lead a root agent elsewhere.
    let open = |path: &str| open_regular(path, libc::O_NOFOLLOW);
    open(&inside).or_else(|_| open(&format!("/tmp/perf-{pid}.map"))).map(Arc::new)
}

/// Leaves devices and pipes alone: merely opening one can block, or arm a watchdog.
pub fn open_regular(path: impl AsRef<std::path::Path>, flags: i32) -> io::Result<File> {
    if !path.as_ref().metadata()?.is_file() {
        return Err(io::ErrorKind::InvalidInput.into());
    }
    OpenOptions::new().read(true).custom_flags(libc::O_NONBLOCK | libc::O_NOCTTY | flags).open(path)
}
