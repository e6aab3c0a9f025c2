//! A function's instructions and source, from the module's files or from an archive.

use boardperf_profile::{Profile, short_name};
use boardperf_symbols::{Code, Detail, Place, Search, Texts};
use boardperf_wire::{Instruction, Listing, Module, ModuleKind, Problem};

use crate::excerpts::{self, SourceTexts, UsedLines};
use crate::source::SourceFinder;
use crate::{Annotation, Sampled, SourceMap, disassembly};

/// Far above the largest real function.
const MAX_CODE_BYTES: u64 = 4 << 20;

pub struct Annotator {
    sources: Option<SourceFinder>,
}

impl Annotator {
    pub fn new(search: &Search, source_maps: Vec<SourceMap>) -> Self {
        Self { sources: Some(SourceFinder::new(source_maps, search)) }
    }

    /// Gives file names and line numbers, and no source text.
    pub fn without_source() -> Self {
        Self { sources: None }
    }

    /// Never fails: what is missing is left out, and said in the notes.
    pub fn annotate(&self, profile: &Profile, function: &Sampled) -> Annotation {
        Annotation::new(function, &self.listing(profile, function))
    }

    pub fn listing(&self, profile: &Profile, function: &Sampled) -> Listing {
        self.listings(profile, std::slice::from_ref(function)).remove(0)
    }

    /// Quicker than one at a time, as each module's debug information is read once.
    pub fn listings(&self, profile: &Profile, functions: &[Sampled]) -> Vec<Listing> {
        let mut listings: Vec<_> =
            functions.iter().map(|function| disassemble(profile, function)).collect();
        let mut offsets = vec![Vec::new(); profile.modules.len()];
        for (function, listing) in functions.iter().zip(&listings) {
            offsets[function.module.0 as usize]
                .extend(listing.instructions.iter().map(|one| one.offset));
        }
        let batches: Vec<_> =
            profile.modules.iter().zip(offsets.iter().map(Vec::as_slice)).collect();
        let places = profile.symbolizer.resolve_all(&batches, Detail::Lines);
        let mut places: Vec<_> = places.into_iter().map(Vec::into_iter).collect();
        let mut files = SourceTexts::default();
        for (function, listing) in functions.iter().zip(&mut listings) {
            let used = add_frames(listing, &function.name, &mut places[function.module.0 as usize]);
            if let Some(sources) = &self.sources {
                let debug_file = profile.symbolizer.own_debug_file(&listing.module);
                excerpts::add(listing, &used, sources, debug_file.as_deref(), &mut files);
            }
        }
        let both = functions.iter().zip(listings);
        both.map(|(function, fresh)| self.or_archived(profile, function, fresh)).collect()
    }

    fn or_archived(&self, profile: &Profile, function: &Sampled, fresh: Listing) -> Listing {
        let first_sampled = function.by_offset.keys().next().copied().unwrap_or_default();
        let archived = profile.symbolizer.listing(&fresh.module, first_sampled);
        let worth = |listing: &Listing| {
            let has = |test: fn(&Instruction) -> bool| listing.instructions.iter().any(test);
            let has_lines = has(|one| one.frames.iter().any(|frame| frame.line.is_some()));
            (has(|one| !one.text.is_empty()), has_lines, listing.excerpts.len())
        };
        let mut listing =
            archived.filter(|archived| worth(archived) >= worth(&fresh)).cloned().unwrap_or(fresh);
        listing.excerpts.retain(|_| self.sources.is_some());
        listing
    }
}

/// With no names or source yet.
fn disassemble(profile: &Profile, function: &Sampled) -> Listing {
    let module = profile.module(function.module);
    let (start, size) = (function.extent.start, function.extent.end - function.extent.start);
    let code = profile.symbolizer.code(module, start, size.min(MAX_CODE_BYTES));
    let decoded = code.and_then(|code| instructions(profile, module, start, &code));
    let notes = Vec::from_iter(decoded.is_none().then(|| no_code(module)));
    let instructions = decoded.unwrap_or_else(|| {
        let bare = |&offset: &u64| Instruction {
            offset,
            size: 1,
            address: offset.wrapping_sub(start),
            ..Instruction::default()
        };
        function.by_offset.keys().map(bare).collect()
    });
    Listing { module: module.clone(), texts: Vec::new(), instructions, excerpts: Vec::new(), notes }
}

/// Takes one of `places` for each instruction, and gives the lines that they come from.
fn add_frames(
    listing: &mut Listing,
    name: &str,
    places: &mut impl Iterator<Item = Place>,
) -> UsedLines {
    let (mut texts, mut used) = (Texts::default(), UsedLines::new());
    for (one, place) in listing.instructions.iter_mut().zip(places) {
        one.frames = texts.store(place.frames.as_deref().unwrap_or_default());
        for (file, line) in one.frames.iter().filter_map(|frame| frame.file.zip(frame.line)) {
            used.entry(file).or_default().insert(line);
        }
    }
    listing.texts = texts.into_list();
    if used.is_empty() && listing.notes.is_empty() {
        let problem = Problem::new(format!("no source lines are known for {name}"));
        listing.notes.push(
            problem.help("build with -g, and name the debug files with --sysroot or --debug-dir"),
        );
    }
    used
}

fn instructions(
    profile: &Profile,
    module: &Module,
    start: u64,
    code: &Code,
) -> Option<Vec<Instruction>> {
    let decoded = disassembly::decode(code).ok()?;
    let to_offset = |address: u64| address.wrapping_sub(code.address).wrapping_add(start);
    let targets: Vec<u64> = decoded.iter().filter_map(|one| one.target).map(to_offset).collect();
    let mut places = profile.symbolizer.resolve(module, &targets, Detail::Names).into_iter();
    let instructions = decoded.into_iter().map(|one| {
        let (mut text, mut target) = (one.text, one.target.map(to_offset));
        let address = code.address.wrapping_add(one.position as u64);
        if let Some(to) = one.target
            && let Some(place) = places.next()
        {
            let blanks =
                &code.blanks[code.blanks.partition_point(|blank| blank.0 < one.position)..];
            if let Some((_, name)) =
                blanks.first().filter(|blank| blank.0 < one.position + usize::from(one.size))
            {
                text += &format!("<{}>", if name.is_empty() { "set by the loader" } else { name });
                target = None;
            } else {
                text += &match (place.frames, to_offset(to).wrapping_sub(place.start)) {
                    (Ok(frames), 0) => format!("{to:x} <{}>", frames[0].name),
                    (Ok(frames), _) if place.start == start && frames.len() == 1 => {
                        format!("{to:x}")
                    }
                    (Ok(frames), within) => format!("{to:x} <{}+{within:#x}>", frames[0].name),
                    (Err(_), _) => format!("{to:x}"),
                };
            }
        }
        let (offset, text) = (to_offset(address), text.trim_end().into());
        Instruction { offset, size: one.size, address, text, target, frames: Vec::new() }
    });
    Some(instructions.collect())
}

fn no_code(module: &Module) -> Problem {
    let problem = Problem::new(format!(
        "the code of {} is not at hand, so only the sampled offsets into the function are listed",
        short_name(module)
    ));
    match module.kind {
        ModuleKind::Kernel => problem.help("name the kernel's vmlinux with --debug-dir"),
        ModuleKind::KernelModule => {
            problem.help("name the folder of its .ko file with --debug-dir")
        }
        ModuleKind::File => problem.help("name a copy of it with --sysroot or --debug-dir"),
        _ => problem,
    }
}
