//! Reads a capture one block at a time, as far as it is sound.

use std::io::{self, Read};

use boardperf_capture::{FILE_HEADER_BYTES, MAGIC, RECORD_HEADER_BYTES, VERSION, record_header};
use boardperf_wire::Problem;
use boardperf_wire::block::{Block, MAX_BYTES};

/// Yields every whole block, then at most one [`Damage`].
pub struct Reader<R> {
    input: R,
    blocks: u64,
    position: u64,
    stopped: bool,
}

/// Where and why a capture stops being readable.
#[derive(Debug)]
pub struct Damage {
    /// The byte at which the first unreadable record starts.
    pub position: u64,
    pub kind: DamageKind,
}

#[derive(Debug)]
pub enum DamageKind {
    Cut,
    Checksum,
    Unreadable(io::Error),
    /// The block is as it was written, but what it holds makes no sense.
    Content(boardperf_wire::FormatError),
}

impl<R: Read> Reader<R> {
    /// `name` is what errors call the input.
    pub fn new(mut input: R, name: &str) -> Result<Self, Problem> {
        let header = read_up_to(&mut input, FILE_HEADER_BYTES)
            .map_err(|error| Problem::new(format!("cannot read {name}: {error}")))?;
        let record = "make one with `boardperf record`, or name another file with -i";
        if header.is_empty() {
            return Err(Problem::new(format!("{name} is empty, not a capture")).help(record));
        }
        if header.iter().zip(MAGIC).any(|(&found, expected)| found != expected) {
            return Err(Problem::new(format!("{name} is not a capture")).help(record));
        }
        let Some(version) = header.get(MAGIC.len()..).and_then(|rest| rest.try_into().ok()) else {
            return Err(Problem::new(format!("{name} is cut short inside its header")).help(record));
        };
        match u32::from_le_bytes(version) {
            VERSION => {
                Ok(Self { input, blocks: 0, position: FILE_HEADER_BYTES as u64, stopped: false })
            }
            other => Err(Problem::new(format!("{name} is a capture of format version {other}"))
                .note(format!("this boardperf reads version {VERSION}"))
                .help("open it with a newer boardperf")),
        }
    }

    /// The byte at which the next record starts.
    pub fn offset(&self) -> u64 {
        self.position
    }

    fn read_record(&mut self) -> Result<Option<Block>, DamageKind> {
        let header = read_up_to(&mut self.input, RECORD_HEADER_BYTES)?;
        let length = match header[..] {
            [] => return Ok(None),
            [_, _, _, _, _, _, _, _, a, b, c, d, _, _, _, _] => u32::from_le_bytes([a, b, c, d]),
            _ => return Err(DamageKind::Cut),
        } as usize;
        if length > MAX_BYTES {
            return Err(DamageKind::Checksum);
        }
        let block = read_up_to(&mut self.input, length)?;
        if block.len() < length {
            return Err(DamageKind::Cut);
        }
        if header != record_header(self.blocks, &block) {
            return Err(DamageKind::Checksum);
        }
        self.blocks += 1;
        self.position += (RECORD_HEADER_BYTES + length) as u64;
        Ok(Some(Block(block)))
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Block, Damage>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.stopped {
            return None;
        }
        let record = self.read_record().map_err(|kind| Damage { position: self.position, kind });
        self.stopped = !matches!(record, Ok(Some(_)));
        record.transpose()
    }
}

impl From<io::Error> for DamageKind {
    fn from(error: io::Error) -> Self {
        Self::Unreadable(error)
    }
}

impl Damage {
    pub fn problem(&self, name: &str) -> Problem {
        let at = self.position;
        let problem = Problem::new(match &self.kind {
            DamageKind::Cut => format!("{name} is cut short in the block at byte {at}"),
            DamageKind::Checksum => format!("{name} is damaged in the block at byte {at}"),
            DamageKind::Unreadable(error) => format!("cannot read {name} past byte {at}: {error}"),
            DamageKind::Content(error) => {
                format!("{name} cannot be understood from the block at byte {at}: {error}")
            }
        })
        .note("only what comes before that is used");
        match self.kind {
            DamageKind::Content(_) => {
                problem.help("if a newer boardperf made it, open it with that")
            }
            _ => problem,
        }
    }
}

fn read_up_to(input: &mut impl Read, length: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(length);
    input.take(length as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}
