//! A function's instructions and source, from the module's files or from an archive.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use boardperf_profile::{Profile, short_name};
use boardperf_symbols::{Code, Detail, Search, Texts};
use boardperf_wire::{Excerpt, Instruction, Listing, Module, ModuleKind, Problem};

use crate::source::{self, SourceFinder};
use crate::{Annotation, Sampled, SourceMap, disassembly};

/// Far above the largest real function.
const MAX_CODE_BYTES: u64 = 4 << 20;
/// How many lines are shown on each side of one that has code.
const CONTEXT_LINES: u32 = 2;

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
        let fresh = self.read(profile, function);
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

    fn read(&self, profile: &Profile, function: &Sampled) -> Listing {
        let (module, symbolizer) = (profile.module(function.module), &profile.symbolizer);
        let (start, size) = (function.extent.start, function.extent.end - function.extent.start);
        let code = symbolizer.code(module, start, size.min(MAX_CODE_BYTES));
        let decoded = code.and_then(|code| instructions(profile, module, start, &code));
        let mut notes = Vec::from_iter(decoded.is_none().then(|| no_code(module)));
        let mut instructions = decoded.unwrap_or_else(|| {
            let bare = |&offset: &u64| Instruction {
                offset,
                size: 1,
                address: offset,
                ..Instruction::default()
            };
            function.by_offset.keys().map(bare).collect()
        });

        let offsets: Vec<u64> = instructions.iter().map(|one| one.offset).collect();
        let mut texts = Texts::default();
        let mut used: BTreeMap<u32, BTreeSet<u32>> = BTreeMap::new();
        for (one, place) in
            instructions.iter_mut().zip(symbolizer.resolve(module, &offsets, Detail::Lines))
        {
            one.frames = texts.store(place.frames.as_deref().unwrap_or_default());
            for (file, line) in one.frames.iter().filter_map(|frame| frame.file.zip(frame.line)) {
                used.entry(file).or_default().insert(line);
            }
        }
        if used.is_empty() && notes.is_empty() {
            let problem = Problem::new(format!("no source lines are known for {}", function.name));
            notes.push(
                problem
                    .help("build with -g, and name the debug files with --sysroot or --debug-dir"),
            );
        }
        let mut listing = Listing {
            module: module.clone(),
            texts: texts.into_list(),
            instructions,
            excerpts: Vec::new(),
            notes,
        };
        if let Some(sources) = &self.sources {
            add_excerpts(
                &mut listing,
                &used,
                sources,
                symbolizer.own_debug_file(module).as_deref(),
            );
        }
        listing
    }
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
            // The loader fills in a kernel module's calls. Until then they point at themselves.
            let is_blank = to.wrapping_sub(address) <= one.size.into();
            if module.kind == ModuleKind::KernelModule && is_blank {
                text += "<set by the loader>";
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
        "the code of {} is not at hand, so only sampled offsets are listed",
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

/// `used` has the lines of each file that have code.
fn add_excerpts(
    listing: &mut Listing,
    used: &BTreeMap<u32, BTreeSet<u32>>,
    sources: &SourceFinder,
    own_debug_file: Option<&Path>,
) {
    let changed = |path: &Path| path.metadata().and_then(|file| file.modified()).ok();
    let built = own_debug_file.and_then(changed);
    let mut missing = Vec::new();
    for (&file, numbers) in used {
        let name = &listing.texts[file as usize];
        let found = sources.find(name, own_debug_file.is_some());
        let Some((path, text)) =
            found.and_then(|path| Some((path.clone(), source::read_lines(&path)?)))
        else {
            missing.push(name.as_str());
            continue;
        };
        // A copy elsewhere than where it was compiled has the time of its copying.
        let is_newer =
            path == Path::new(name) && built.is_some_and(|built| changed(&path) > Some(built));
        if is_newer || numbers.last().is_some_and(|&last| last as usize > text.len()) {
            let message = format!(
                "{} has changed since the build, so its lines may not match",
                path.display()
            );
            listing
                .notes
                .push(Problem::new(message).help("name the source as it was with --source-map"));
        }
        let around = |&line: &u32| {
            line.saturating_sub(CONTEXT_LINES).max(1)..=line.saturating_add(CONTEXT_LINES)
        };
        let shown: BTreeSet<u32> = numbers.iter().flat_map(around).collect();
        let lines =
            shown.into_iter().filter_map(|line| Some((line, text.get(line as usize - 1)?.clone())));
        listing.excerpts.push(Excerpt { file, lines: lines.collect() });
    }
    if let [first, others @ ..] = &missing[..] {
        let message = match others.len() {
            0 => format!("the source file {first} was not found"),
            count => format!("the source file {first} and {count} more were not found"),
        };
        listing.notes.push(
            Problem::new(message)
                .help("say where it is with --source-map BUILD_FOLDER=FOLDER_HERE"),
        );
    }
}
