//! The source and instructions of the hottest functions. The script lays the chosen samples over them.

use boardperf_annotate::{Annotation, Annotator, Sampled};
use boardperf_profile::{Interner, Timeline, Weight};
use boardperf_wire::{Location, Problem};
use foldhash::HashMap;
use serde::Serialize;

use crate::columns::{Blobs, Stored};
use crate::stacks::StackList;
use crate::{problem, text};

/// These keep the file small. `boardperf annotate` shows any other function.
const MAX_FUNCTIONS: usize = 200;
const MAX_CODE_BYTES: u64 = 256 << 10;

#[derive(Serialize)]
pub struct Listings {
    functions: Vec<Listing>,
    /// For each stack, the instruction that it ends in, counted from 1 through all listings; or 0.
    instruction: Stored,
}

#[derive(Serialize)]
struct Listing {
    name: String,
    module: String,
    /// The number of its first instruction.
    first: u32,
    instructions: Vec<Instruction>,
    files: Vec<String>,
    /// File by file.
    lines: Vec<Line>,
    notes: Vec<Problem>,
}

#[derive(Serialize)]
struct Instruction {
    /// In hexadecimal, as the script's numbers hold only 53 bits.
    address: String,
    text: String,
    jump: Option<usize>,
    /// The line in the function itself, then that in each inlined call.
    lines: Vec<u32>,
}

#[derive(Serialize)]
struct Line {
    file: usize,
    number: u32,
    text: Option<String>,
}

impl Listings {
    pub fn new(
        timeline: &Timeline,
        list: &StackList,
        annotator: &Annotator,
        blobs: &mut Blobs,
    ) -> Self {
        let Timeline { profile, names, .. } = timeline;
        // Periods of different events do not add up, so samples decide what is hot.
        let weights = list
            .samples
            .iter()
            .map(|&count| Weight { period: count.into(), samples: count.into() });
        let stacks = || list.stacks.iter().map(|&(_, stack)| stack);
        let mut numbers = HashMap::default();
        let (mut functions, mut first) = (Vec::new(), 1);
        let hot = hottest(Sampled::all(profile, names, stacks().zip(weights)));
        for (function, listing) in hot.iter().zip(annotator.listings(profile, &hot)) {
            let annotation = Annotation::new(function, &listing);
            for &offset in function.by_offset.keys() {
                let after = annotation.rows.partition_point(|row| row.offset <= offset);
                let number = after.checked_sub(1).map_or(0, |row| first + row as u32);
                numbers.insert(Location { module: function.module, offset }, number);
            }
            functions.push(Listing::new(&annotation, first));
            first += annotation.rows.len() as u32;
        }
        let number = |stack| numbers.get(&profile.location(profile.node(stack).location)).copied();
        Self {
            functions,
            instruction: blobs.column(stacks().map(|stack| number(stack).unwrap_or(0))),
        }
    }
}

/// Takes functions, heaviest first, until a limit is passed.
fn hottest(functions: Vec<Sampled>) -> Vec<Sampled> {
    let mut bytes = 0u64;
    let has_room = |function: &Sampled| {
        let had_room = bytes < MAX_CODE_BYTES;
        bytes = bytes.saturating_add(function.extent.end - function.extent.start);
        had_room
    };
    functions.into_iter().take(MAX_FUNCTIONS).take_while(has_room).collect()
}

impl Listing {
    fn new(annotation: &Annotation, first: u32) -> Self {
        let (mut lines, mut numbers) = (Vec::new(), Interner::default());
        for (index, file) in annotation.files.iter().enumerate() {
            for line in &file.lines {
                numbers.intern((&file.path, line.number));
                lines.push(Line {
                    file: index,
                    number: line.number,
                    text: line.text.as_deref().map(text),
                });
            }
        }
        let instructions = annotation.rows.iter().map(|row| Instruction {
            address: format!("{:x}", row.address),
            text: text(&row.text),
            jump: row.jump,
            lines: (row.frames.iter().filter_map(|frame| frame.file.as_ref().zip(frame.line)))
                .map(|line| numbers.intern(line))
                .collect(),
        });
        Self {
            name: text(&annotation.name),
            module: text(&annotation.module),
            first,
            instructions: instructions.collect(),
            files: annotation.files.iter().map(|file| text(&file.path)).collect(),
            lines,
            notes: annotation.notes.iter().map(problem).collect(),
        }
    }
}
