//! Feeds a capture's records to the recorder.

use std::fs;

use boardperf_records::{CallGraph, Config, FileKey, Mmap, Record, Recorder, Ring, Sample, Scope};
use boardperf_symbols::Search;
use boardperf_wire::{Arch, Board, Ending, FormatError, Frame, Nanoseconds, Origin, Problem};
use foldhash::HashMap;

use crate::Damage;
use crate::files::LocalFiles;
use crate::header::{Header, SWAPPED_MAGIC};
use crate::kernel::{self, Kernel};
use crate::names::Fileless;
use crate::sorter::{Sorter, Waiting};
use crate::stream::{Stream, kind};

pub struct Options<'a> {
    /// What messages call the file.
    pub name: &'a str,
    /// The one that will name the frames, with `trust_paths` set: a pipe holds no build IDs.
    pub search: &'a Search,
    /// The text of the recorded kernel's `/proc/kallsyms`.
    pub kallsyms: Option<Vec<u8>>,
    /// When the file was written.
    pub unix_seconds: u64,
}

/// Large enough that stacks are interned once.
const BUDGET_BYTES: usize = 256 << 20;
const FLUSH_RECORDS: u64 = 1 << 14;

/// Hands `sink` the frames of as much as is sound, and says what was wrong with the rest.
/// `progress` hears how many bytes have been read.
pub fn import(
    bytes: &[u8],
    options: Options,
    sink: &mut dyn FnMut(Frame) -> Result<(), FormatError>,
    progress: &mut dyn FnMut(u64),
) -> anyhow::Result<Option<Problem>> {
    let name = options.name;
    let (header, arch) = checked_header(bytes, name)?;
    let this_machine = is_of_this_machine(&header, arch);
    let mut files = LocalFiles::new(options.search);
    for frame in facts(&header, arch, this_machine, options.unix_seconds) {
        files.symbolizer.learn(&frame);
        sink(frame)?;
    }
    let kernel = Kernel::new(arch, this_machine, options.kallsyms);
    let mut importer = Importer::new(&header, arch, kernel, files, sink);
    let (mut stream, mut sorter) = (Stream::new(&bytes[header.records.clone()]), Sorter::default());
    let position = |stream: &Stream| header.records.end - stream.bytes_left();
    let read =
        importer.read(&mut stream, &mut sorter, &mut |stream| progress(position(stream) as u64));
    let drained = importer.take(sorter.end_round(true));
    importer.finish()?;

    let shown = "what comes before is shown";
    Ok(match read.and(drained) {
        Err(damage) => Some(
            Problem::new(format!("{name} is damaged near byte {}: {damage}", position(&stream)))
                .note(shown),
        ),
        Ok(()) if header.is_unfinished => Some(
            Problem::new(format!("{name} is cut short at byte {}", bytes.len()))
                .note(format!("perf was stopped by force, or the copy is incomplete; {shown}")),
        ),
        Ok(()) => None,
    })
}

fn checked_header<'a>(bytes: &'a [u8], name: &str) -> Result<(Header<'a>, Arch), Problem> {
    let refusal = |why: &str, help: &str| Problem::new(format!("{name} {why}")).help(help);
    let supported = "boardperf reads captures from x86-64 and little-endian Arm";
    if bytes.starts_with(SWAPPED_MAGIC) {
        return Err(refusal("was recorded on a big-endian machine", supported));
    }
    let header = Header::parse(bytes).ok_or_else(|| {
        refusal(
            "is a perf.data whose header is damaged or cut short",
            "copy it again, or record anew",
        )
    })?;
    if header.is_directory {
        return Err(refusal("is one part of a folder of perf's", "record without --threads"));
    }
    match header.arch() {
        Some(arch) => Ok((header, arch)),
        None => Err(refusal(&format!("was recorded on {}", header.machine), supported)),
    }
}

/// Only then may the workstation's own files stand for the recorded ones.
fn is_of_this_machine(header: &Header, arch: Arch) -> bool {
    let is = |file: &str, recorded: &str| {
        fs::read_to_string(format!("/proc/sys/kernel/{file}"))
            .is_ok_and(|it| it.trim_end() == recorded)
    };
    arch.name().starts_with(std::env::consts::ARCH)
        && is("hostname", &header.hostname)
        && is("osrelease", &header.release)
}

fn facts(header: &Header, arch: Arch, this_machine: bool, unix_seconds: u64) -> [Frame; 3] {
    [
        Frame::Origin(Origin {
            tool_version: format!("perf {}", header.version),
            command_line: header.command_line.clone(),
            target: (!this_machine).then(|| header.hostname.clone()),
            transport: String::new(),
            unix_seconds,
        }),
        Frame::Board(Board {
            hostname: header.hostname.clone(),
            model: String::new(),
            arch,
            kernel_release: header.release.clone(),
            boot_id: String::new(),
            online_cpus: (0..header.online_cpus).collect(),
            page_size: 0,
            memory_bytes: header.memory_bytes,
            pointer_auth_mask: 0,
        }),
        Frame::Events(header.events.iter().filter_map(|event| event.sampled()).collect()),
    ]
}

struct Importer<'a> {
    header: &'a Header<'a>,
    /// An index into the header's events, for each ID.
    events: HashMap<u64, usize>,
    /// For each of the header's events.
    rings: Vec<Ring>,
    /// The last value of each counter that samples carry, by ID and, if it is inherited, thread.
    totals: HashMap<(u64, u32), u64>,
    recorder: Recorder<LocalFiles>,
    kernel: Kernel,
    kernel_has_changed: bool,
    fileless: Fileless,
    sink: &'a mut dyn FnMut(Frame) -> Result<(), FormatError>,
    records: u64,
    last_sample: Nanoseconds,
}

impl<'a> Importer<'a> {
    fn new(
        header: &'a Header<'a>,
        arch: Arch,
        kernel: Kernel,
        files: LocalFiles,
        sink: &'a mut dyn FnMut(Frame) -> Result<(), FormatError>,
    ) -> Self {
        let config = Config {
            arch,
            scope: Scope::Everything,
            call_graph: CallGraph::Auto,
            kernel: kernel.layout.clone(),
            budget_bytes: BUDGET_BYTES,
        };
        let numbered = header.events.iter().enumerate();
        let mut numbers = (0..).map(|event| Ring::Samples { event });
        let rings = header.events.iter().map(|event| event.sampled().and_then(|_| numbers.next()));
        Self {
            header,
            events: numbered
                .flat_map(|(index, it)| it.ids.iter().map(move |&id| (id, index)))
                .collect(),
            rings: rings.map(|ring| ring.unwrap_or(Ring::Tasks)).collect(),
            totals: HashMap::default(),
            recorder: Recorder::new(&config, files),
            kernel,
            kernel_has_changed: false,
            fileless: Fileless::default(),
            sink,
            records: 0,
            last_sample: 0,
        }
    }

    fn read<'f>(
        &mut self,
        stream: &mut Stream<'f>,
        sorter: &mut Sorter<'f>,
        progress: &mut dyn FnMut(&Stream),
    ) -> Result<(), Damage> {
        let events = &self.header.events;
        while let Some(record) = stream.next()? {
            let ends_round = kind(&record) == kind::FINISHED_ROUND;
            if kind(&record) < kind::ATTR {
                // The ID lies at the same place for all events. perf's own records have none.
                let id = events[0].layout.event_id(&record).filter(|_| events.len() > 1);
                let event = id.and_then(|id| self.events.get(&id).copied()).unwrap_or(0);
                match events[event].layout.time(&record) {
                    None | Some(0 | u64::MAX) => self.record(event, &record)?,
                    Some(time) => sorter.push(Waiting { time, event, record }),
                }
            }
            if ends_round || sorter.is_full() {
                self.take(sorter.end_round(false))?;
                progress(stream);
            }
        }
        Ok(())
    }

    fn take<'f>(&mut self, mut sorted: impl Iterator<Item = Waiting<'f>>) -> Result<(), Damage> {
        sorted.try_for_each(|waiting| self.record(waiting.event, &waiting.record))
    }

    fn record(&mut self, event: usize, bytes: &[u8]) -> Result<(), Damage> {
        match self.header.events[event].layout.parse(bytes)? {
            Record::Mmap(mapping) => self.map(mapping),
            Record::Sample(sample) => self.sample(event, sample),
            record => self.recorder.record(&record, Ring::Samples { event: 0 }),
        }
        self.records += 1;
        if self.records.is_multiple_of(FLUSH_RECORDS) {
            self.flush()?;
        }
        Ok(())
    }

    fn map(&mut self, mapping: Mmap) {
        let path = if mapping.path.starts_with(kernel::NAME) { kernel::NAME } else { mapping.path };
        let key = match (mapping.key, self.header.build_id_of(path)) {
            (FileKey::BuildId(_), _) | (_, None) => mapping.key,
            (_, Some(id)) => FileKey::BuildId(id),
        };
        let mapping = Mmap { key, ..mapping };
        if mapping.in_kernel {
            self.kernel.map(&mapping, &self.recorder.files().symbolizer);
            self.kernel_has_changed = true;
        } else {
            self.recorder.record(&Record::Mmap(mapping), Ring::Tasks);
        }
    }

    /// A sample that carries its group's counters stands for one of each, weighted by its growth.
    fn sample(&mut self, event: usize, sample: Sample) {
        if std::mem::take(&mut self.kernel_has_changed) {
            self.recorder.set_kernel(&self.kernel.layout);
        }
        self.last_sample = self.last_sample.max(sample.time);
        let leader = &self.header.events[event];
        let mut counters = leader.layout.counters(sample.read).peekable();
        if counters.peek().is_none() {
            return self.recorder.record(&Record::Sample(sample), self.rings[event]);
        }
        let thread = if leader.is_inherited { sample.task.tid } else { 0 };
        for (id, total) in counters {
            let Some(&event) = self.events.get(&id) else { continue };
            let period = total.saturating_sub(self.totals.insert((id, thread), total).unwrap_or(0));
            if period > 0 {
                let sample = Sample { period, ..sample.clone() };
                self.recorder.record(&Record::Sample(sample), self.rings[event]);
            }
        }
    }

    fn flush(&mut self) -> Result<(), FormatError> {
        let images = std::mem::take(&mut self.recorder.files().images);
        images.into_iter().chain(self.recorder.take_frames()).try_for_each(|frame| {
            self.fileless.learn(&frame);
            (self.sink)(frame)
        })
    }

    fn finish(mut self) -> Result<(), FormatError> {
        self.flush()?;
        let search = self.recorder.files().symbolizer.search();
        self.fileless.symbols(&mut self.kernel, search).try_for_each(&mut *self.sink)?;
        (self.sink)(Frame::Ended(Ending {
            time: self.last_sample,
            consumed: None,
            agent_cpu: 0,
            agent_memory_bytes: 0,
            ring_bytes: 0,
        }))
    }
}
