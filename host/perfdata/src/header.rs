//! What a capture says about itself. A file has tables before and after its records; a pipe has
//! the same facts as records of their own, at its start.

use std::ops::Range;

use boardperf_records::{Fields, record_size};
use boardperf_wire::Arch;
use foldhash::HashMap;

use crate::event::Event;
use crate::stream::{kind, payload_after};

pub(crate) const MAGIC: &[u8] = b"PERFILE2";
pub(crate) const SWAPPED_MAGIC: &[u8] = b"2ELIFREP";

const PIPE_HEADER_BYTES: usize = 16;
/// Far more than a machine has counters and tracepoints.
const MAX_EVENTS: usize = 1 << 14;

mod feature {
    pub const BUILD_ID: u64 = 2;
    pub const HOSTNAME: u64 = 3;
    pub const OS_RELEASE: u64 = 4;
    pub const VERSION: u64 = 5;
    pub const ARCH: u64 = 6;
    pub const CPUS: u64 = 7;
    pub const MEMORY: u64 = 10;
    pub const COMMAND_LINE: u64 = 11;
    pub const EVENT_NAMES: u64 = 12;
    pub const DIRECTORY: u64 = 24;
}

#[derive(Default)]
pub(crate) struct Header<'a> {
    pub events: Vec<Event>,
    pub records: Range<usize>,
    /// perf was stopped by force, or the file lost its end, and the tables there with it.
    pub is_unfinished: bool,
    /// The samples are in other files beside this one.
    pub is_directory: bool,
    /// By path. Several builds may have had one.
    pub build_ids: HashMap<&'a [u8], Vec<&'a [u8]>>,
    pub hostname: String,
    pub release: String,
    pub version: String,
    pub machine: String,
    pub command_line: Vec<String>,
    pub online_cpus: u32,
    pub memory_bytes: u64,
}

impl<'a> Header<'a> {
    pub fn parse(bytes: &'a [u8]) -> Option<Self> {
        let mut fields = Fields(bytes.strip_prefix(MAGIC)?);
        let mut header = Self::default();
        if fields.u64()? == PIPE_HEADER_BYTES as u64 {
            header.read_pipe(bytes);
        } else {
            header.read_file(bytes, fields)?;
        }
        (1..=MAX_EVENTS).contains(&header.events.len()).then_some(header)
    }

    /// Without its name, the registers that perf asked for tell the architecture. Stacks without
    /// registers are read alike on all.
    pub fn arch(&self) -> Option<Arch> {
        let masks = self.events.iter().fold(0, |all, event| all | event.layout.sample_regs_user);
        Some(match self.machine.as_str() {
            "aarch64" | "arm64" => Arch::Aarch64,
            "x86_64" => Arch::X86_64,
            arm if arm.starts_with("arm") => Arch::Arm,
            "" if masks >> 30 != 0 => Arch::Aarch64,
            "" if masks == 0xffff => Arch::Arm,
            "" => Arch::X86_64,
            _ => return None,
        })
    }

    fn read_file(&mut self, bytes: &'a [u8], mut fields: Fields) -> Option<()> {
        // An entry is an attribute, then where its IDs lie.
        let entry_bytes = usize::try_from(fields.u64()?).ok().filter(|&size| size > 16)?;
        let mut room_for_ids = bytes.len();
        for entry in section(bytes, &mut fields)?.chunks_exact(entry_bytes).take(MAX_EVENTS + 1) {
            let (attr, ids) = entry.split_at(entry_bytes - 16);
            let ids = section(bytes, &mut Fields(ids))?;
            room_for_ids = room_for_ids.checked_sub(ids.len())?;
            self.events.push(Event::new(attr, ids));
        }
        let start = usize::try_from(fields.u64()?).ok().filter(|&start| start <= bytes.len())?;
        let end = usize::try_from(fields.u64()?).ok().and_then(|size| start.checked_add(size));
        let end = end.filter(|&end| end > start && end <= bytes.len());
        self.records = start..end.unwrap_or(bytes.len());
        fields.bytes(16)?;
        let features = fields.u64()?;
        let mut table = Fields(&bytes[self.records.end..]);
        self.is_unfinished = end.is_none();
        for feature in (0..64).filter(|bit| features >> bit & 1 == 1) {
            match section(bytes, &mut table) {
                Some(data) => _ = self.feature(feature, Fields(data)),
                None => self.is_unfinished = true,
            }
        }
        Some(())
    }

    fn read_pipe(&mut self, bytes: &'a [u8]) {
        self.records = PIPE_HEADER_BYTES..bytes.len();
        let mut rest = Fields(&bytes[PIPE_HEADER_BYTES..]);
        // Every sample follows all of this, though other records of the kernel's may not.
        while let Some(record) = record_size(rest.0).and_then(|size| rest.bytes(size as u64))
            && !matches!(kind(record), kind::SAMPLE | kind::COMPRESSED | kind::COMPRESSED2)
            && rest.bytes(payload_after(record)).is_some()
            && self.events.len() <= MAX_EVENTS
        {
            self.pipe_record(record);
        }
    }

    fn pipe_record(&mut self, record: &'a [u8]) -> Option<()> {
        const UPDATE_NAME: u64 = 2;
        let mut fields = Fields(&record[8..]);
        match kind(record) {
            kind::ATTR => {
                let (_, size) = Fields(fields.0).pair()?;
                self.events.push(Event::new(fields.bytes(size.into())?, fields.0));
            }
            kind::BUILD_ID => self.build_id(record)?,
            kind::FEATURE => self.feature(fields.u64()?, fields)?,
            kind::EVENT_UPDATE if fields.u64()? == UPDATE_NAME => {
                let id = fields.u64()?;
                let event = self.events.iter_mut().find(|event| event.ids.contains(&id))?;
                event.name = Some(String::from_utf8_lossy(fields.text()).into_owned());
            }
            _ => {}
        }
        Some(())
    }

    fn feature(&mut self, feature: u64, mut data: Fields<'a>) -> Option<()> {
        match feature {
            feature::BUILD_ID => {
                while let Some(size) = record_size(data.0) {
                    self.build_id(data.bytes(size as u64)?);
                }
            }
            feature::HOSTNAME => self.hostname = string(&mut data)?,
            feature::OS_RELEASE => self.release = string(&mut data)?,
            feature::VERSION => self.version = string(&mut data)?,
            feature::ARCH => self.machine = string(&mut data)?,
            feature::CPUS => self.online_cpus = data.pair()?.1.min(1 << 16),
            feature::MEMORY => self.memory_bytes = data.u64()?.saturating_mul(1024),
            feature::COMMAND_LINE => {
                self.command_line = (0..data.u32()?).map_while(|_| string(&mut data)).collect();
            }
            feature::EVENT_NAMES => {
                let (count, attr_bytes) = data.pair()?;
                for event in self.events.iter_mut().take(count as usize) {
                    data.bytes(attr_bytes.into())?;
                    let ids = data.u32()?;
                    event.name = Some(string(&mut data)?);
                    data.words(ids.into())?;
                }
            }
            feature::DIRECTORY => self.is_directory = true,
            _ => {}
        }
        Some(())
    }

    fn build_id(&mut self, record: &'a [u8]) -> Option<()> {
        const STATES_SIZE: u32 = 1 << 15;
        let mut fields = Fields(record);
        let (_, misc) = fields.pair()?;
        let _pid = fields.u32()?;
        let (id, size) = (fields.bytes(20)?, fields.u32()? as u8);
        // An older perf pads a shorter ID with zeros.
        let padded = || id.as_chunks::<4>().0.iter().rposition(|it| *it != [0; 4]);
        let size = if misc & STATES_SIZE != 0 { size.into() } else { 4 * padded()? + 4 };
        let id = id.get(..size).filter(|id| !id.is_empty())?;
        let ids = self.build_ids.entry(fields.text()).or_default();
        if ids.len() < 2 && !ids.contains(&id) {
            ids.push(id);
        }
        Some(())
    }

    /// The build that had this path, unless several did.
    pub fn build_id_of(&self, path: &[u8]) -> Option<&'a [u8]> {
        match self.build_ids.get(path)?[..] {
            [only] => Some(only),
            _ => None,
        }
    }
}

/// Takes an offset and a size, and gives those bytes of the file.
fn section<'a>(file: &'a [u8], fields: &mut Fields) -> Option<&'a [u8]> {
    let (offset, size) = (fields.u64()?, fields.u64()?);
    Fields(file.get(usize::try_from(offset).ok()?..)?).bytes(size)
}

fn string(fields: &mut Fields) -> Option<String> {
    let size = fields.u32()?;
    Some(String::from_utf8_lossy(Fields(fields.bytes(size.into())?).text()).into_owned())
}
