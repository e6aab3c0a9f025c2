//! The conversation between host and agent. None of it is stored, so it may change with
//! [`PROTOCOL_VERSION`].

use serde::{Deserialize, Serialize};

use crate::block::Block;
use crate::{Board, BoardChoice, CpuTime, Identity, Job, Nanoseconds, Problem};

pub const PROTOCOL_VERSION: u32 = 1;

/// The UDP port that the agent tries first, so that one firewall rule is enough.
pub const DEFAULT_PORT: u16 = 7447;

/// Starts each line that the start-up script or the agent prints for the host. The agent's is
/// `agent VERSION`, and a [`Welcome`] follows it.
pub const LINE_PREFIX: &str = "boardperf-link: ";

/// How many bytes of one standard stream may be unacknowledged. Each stream has its own window,
/// so a reader that stalls holds up neither the other streams nor the samples.
pub const STREAM_WINDOW: usize = 512 << 10;

/// Files travel in pieces of this size before compression.
pub const CHUNK_BYTES: usize = 256 << 10;

/// The agent's first message, always over ssh.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Welcome {
    pub board: Board,
    /// `None` unless the agent was told to listen.
    pub listener: Option<Result<Listener, Problem>>,
    /// Names the session to a later login that resumes it. To such a login, `None` says that the
    /// session is gone.
    pub session: Option<u64>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Listener {
    pub key: PublicKey,
    pub port: u16,
}

/// An Ed25519 key. The host answers a [`Listener`] with its own, over ssh.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct PublicKey(pub [u8; 32]);

impl std::fmt::Display for PublicKey {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(&hex::encode(self.0))
    }
}

impl std::str::FromStr for PublicKey {
    type Err = hex::FromHexError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        hex::FromHex::from_hex(text).map(Self)
    }
}

/// What a host says first to `boardperf-agent serve`, which plays the part of ssh.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Knock {
    Start,
    Resume(u64),
}

/// From the host.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Request {
    /// How long the agent goes on without hearing the host. With `None` it ends with its link.
    Patience(Option<Nanoseconds>),
    /// A piece of a program to run, answered by [`Message::Stored`] or [`Message::Failed`].
    Upload {
        name: Vec<u8>,
        chunk: Chunk,
    },
    /// Answered by [`Message::Started`] and later [`Message::Finished`], or [`Message::Failed`].
    /// A session runs any number of jobs, one after another.
    Run(Box<Job>),
    /// Ends the measurement, and the command with it.
    Stop,
    /// Passes a signal to the command.
    Signal(Signal),
    /// Bytes for the command's standard input; none is its end.
    Input(#[serde(with = "serde_bytes")] Vec<u8>),
    OutputWritten {
        stream: OutputStream,
        bytes: usize,
    },
    /// Nobody reads this stream any more.
    OutputClosed(OutputStream),
    /// Opens a file, in place of the one before, and asks for its first [`Message::Fetched`].
    Fetch {
        resource: Resource,
        compress: bool,
    },
    FetchMore,
    /// Answered by [`Message::Examined`] or [`Message::Failed`].
    Examine(crate::BoardChoice),
    /// Answered by [`Message::Listing`] of these events or of all, or by [`Message::Failed`].
    List {
        board: BoardChoice,
        events: Option<String>,
    },
    Goodbye,
}

/// From the agent.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Message {
    Stored,
    /// Everything is open and the command, if any, has passed `exec`.
    Started,
    Block(Block),
    /// The next block of samples starts an epoch at this time.
    Epoch(Nanoseconds),
    Kallsyms(KallsymsKey),
    Counts(crate::Counts),
    Examined(crate::Examination),
    Output {
        stream: OutputStream,
        #[serde(with = "serde_bytes")]
        bytes: Vec<u8>,
    },
    InputWritten {
        bytes: usize,
    },
    Fetched(Result<Chunk, Problem>),
    /// What the board can count, encoded by the tables crate's types.
    Listing(#[serde(with = "serde_bytes")] Vec<u8>),
    Finished(Outcome),
    Failed(Problem),
    Syscalls(Vec<crate::SyscallNews>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum OutputStream {
    Stdout,
    Stderr,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Signal {
    Hangup,
    Interrupt,
    Quit,
    Terminate,
}

/// What the host needs to read `/proc/kallsyms`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct KallsymsKey {
    /// Changes whenever that file's text does. `None` where the file hides its addresses.
    pub fingerprint: Option<String>,
    /// By [`crate::Module::path`].
    pub module_bases: Vec<(String, u64)>,
}

/// The only files that the agent hands out.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Resource {
    /// One that a profiled process mapped.
    Module(Identity),
    Kallsyms,
    PerfMap {
        pid: u32,
    },
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Chunk {
    #[serde(with = "serde_bytes")]
    bytes: Vec<u8>,
    compressed: bool,
    pub last: bool,
}

impl Chunk {
    /// Takes up to [`CHUNK_BYTES`]; a shorter piece is the last.
    pub fn new(plain: Vec<u8>, compressed: bool) -> Self {
        let last = plain.len() < CHUNK_BYTES;
        let bytes = if compressed { crate::block::compress(&plain) } else { plain };
        Self { bytes, compressed, last }
    }

    pub fn into_bytes(self) -> Result<Vec<u8>, crate::FormatError> {
        if self.compressed { crate::block::decompress(&self.bytes) } else { Ok(self.bytes) }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outcome {
    /// `None` where there was no command, or the agent ended it.
    pub exit: Option<Exit>,
    /// How long the measurement ran.
    pub elapsed: Nanoseconds,
    /// What the command and its children used.
    pub command_cpu: Option<CpuTime>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Exit {
    Code(u8),
    Signal(u8),
}

impl Exit {
    /// The status as a shell reports it.
    pub fn status(self) -> u8 {
        match self {
            Self::Code(code) => code,
            Self::Signal(number) => number.saturating_add(128),
        }
    }
}
