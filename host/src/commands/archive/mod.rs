//! `boardperf archive`: a capture that carries its own names, code and source.

mod frames;

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use boardperf_annotate::{Annotator, Sampled};
use boardperf_profile::capture::Writer;
use boardperf_profile::{Names, Profile, Wanted, Weight};
use boardperf_wire::block::Block;
use boardperf_wire::{FormatError, Frame, Listing, Problem};

use super::annotate::SourceArgs;
use crate::diagnostics;
use crate::reading::{InputArgs, Progress};

/// The hottest functions are listed until their code adds up to this.
const MAX_LISTED_BYTES: u64 = 8 << 20;

#[derive(clap::Args)]
pub struct Args {
    /// The archive to write
    #[arg(short, long, value_name = "FILE", default_value = "boardperf.archive")]
    output: PathBuf,
    /// Leave out the source text of the sampled functions
    #[arg(long)]
    no_source: bool,
    /// Leave out their instructions too, and keep only names and line numbers
    #[arg(long)]
    no_code: bool,
    #[command(flatten)]
    sources: SourceArgs,
    #[command(flatten)]
    input: InputArgs,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    check_output(&args.input.input, &args.output)?;
    let mut writer = Writer::prepare(&args.output)?;
    let profile = args.input.open()?;
    let places = Progress::during("finding names", || frames::places(&profile));
    let unnamed =
        places.iter().flat_map(|of| &of.places).filter(|place| place.frames.is_empty()).count();
    let listings = Progress::during("listing functions", || args.listings(&profile));
    let contents = contents(&profile, &listings);

    writer.start()?;
    let mut append = |frames: &[Frame]| Ok(writer.append(&Block::encode(frames)?)?);
    frames::write(&profile, places, &mut append)?;
    for listing in listings {
        match append(&[Frame::Listing(listing)]) {
            // Such a function keeps its names and lines, like those past the limit.
            Err(error) if matches!(error.downcast_ref(), Some(FormatError::TooLarge { .. })) => {}
            result => result?,
        }
    }
    append(&Vec::from_iter(profile.ended.clone().map(Frame::Ended)))?;

    for warning in profile.symbolizer.warnings() {
        diagnostics::warn(&warning);
    }
    if unnamed > 0 {
        let message = format!("{unnamed} of {} addresses have no name", profile.locations.len());
        diagnostics::warn(
            &Problem::new(message)
                .help("`boardperf explain` says why; archive again once they have"),
        );
    }
    let (path, size) = (args.output.display(), indicatif::HumanBytes(writer.bytes()));
    eprintln!(
        "wrote {path} ({size}): {contents}\nopen it anywhere with: boardperf report -i {path}"
    );
    Ok(ExitCode::SUCCESS)
}

fn check_output(input: &Path, output: &Path) -> Result<(), Problem> {
    let is_input = output
        .canonicalize()
        .is_ok_and(|output| input.canonicalize().is_ok_and(|input| input == output));
    let message = match output {
        _ if output == "-" => "an archive is written to a file".into(),
        _ if is_input => format!("{} is the capture that is being read", output.display()),
        _ => return Ok(()),
    };
    Err(Problem::new(message).help("give the archive a name of its own with -o FILE"))
}

impl Args {
    fn listings(&self, profile: &Profile) -> Vec<Listing> {
        if self.no_code {
            return Vec::new();
        }
        let stacks = || profile.samples.iter().map(|sample| sample.stack);
        let names = Names::new(profile, stacks(), Wanted::default());
        // Periods of different events do not add up, so each sample counts as one.
        let mut functions = Sampled::all(
            profile,
            &names,
            stacks().map(|stack| (stack, Weight { period: 1, samples: 1 })),
        );
        let mut room = MAX_LISTED_BYTES;
        functions.retain(|function| {
            room.checked_sub(function.extent.end - function.extent.start)
                .map(|left| room = left)
                .is_some()
        });
        let annotator = if self.no_source {
            Annotator::without_source()
        } else {
            self.sources.annotator(profile)
        };
        let mut listings = annotator.listings(profile, &functions);
        listings.retain(|listing| has_code(listing) || !listing.excerpts.is_empty());
        listings
    }
}

fn has_code(listing: &Listing) -> bool {
    listing.instructions.iter().any(|instruction| !instruction.text.is_empty())
}

/// What the sender is about to share.
fn contents(profile: &Profile, listings: &[Listing]) -> String {
    let files = listings.iter().flat_map(|listing| {
        listing.excerpts.iter().map(|excerpt| listing.texts.get(excerpt.file as usize))
    });
    let (functions, files) =
        (listings.iter().filter(|one| has_code(one)).count(), files.collect::<HashSet<_>>().len());
    let counted = |count, noun| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
    let mut parts = vec![counted(profile.samples.len(), "sample")];
    parts
        .extend((functions > 0).then(|| format!("the code of {}", counted(functions, "function"))));
    parts
        .extend((files > 0).then(|| {
            format!("source from {} (--no-source leaves it out)", counted(files, "file"))
        }));
    parts.join(", ")
}
