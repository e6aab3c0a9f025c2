//! A board with everything that it inherits, and how it is chosen.

use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

use boardperf_wire::{BoardChoice, Problem};

use crate::Result;
use crate::ddr::Memory;
use crate::file::board::{BoardFile, BoardRule};
use crate::file::values::{List, Named};
use crate::file::yaml::{Document, LARGEST_FILE, Place};
use crate::library::{BOARDS, Library, OwnTable, Shipped, board_names, check_chain};
use crate::machine::Machine;
use crate::suggest::unknown;
use crate::table::{Metrics, add_metrics};

/// How many tables the files of one board may define. Each holds a copy of what it inherits.
const MOST_TABLES: usize = 32;

#[derive(Debug, Clone, Default)]
pub struct Board {
    /// A shipped name, or the path of the user's file.
    pub name: String,
    pub description: String,
    pub ddr: Memory,
    pub(crate) cores: Named<List>,
    pub(crate) uncore: Named<String>,
    pub(crate) metrics: Metrics,
    /// The `ddr` key of each file, oldest first.
    pub(crate) ddr_sections: Vec<(Memory, Place)>,
}

/// Turns the value of `--board` into a choice that holds the user's file and those it extends.
pub fn load_board_choice<R: Read>(
    argument: &str,
    mut open: impl FnMut(&Path) -> io::Result<R>,
) -> Result<BoardChoice> {
    if !is_path(argument)
        && (Shipped::find(BOARDS, argument).is_some() || open(argument.as_ref()).is_err())
    {
        return Ok(BoardChoice::Named(shipped(argument)?.name.to_owned()));
    }
    let mut files: Vec<(String, String)> = Vec::new();
    let mut path = tidy(argument.as_ref());
    let mut wanted_at: Option<Place> = None;
    loop {
        let name = path.display().to_string();
        let text = (|| {
            let chain = || files.iter().map(|(name, _)| name.as_str());
            check_chain(chain(), &name, chain().any(|earlier| flatten(earlier) == flatten(&name)))?;
            read_text(&name, open(&path))
        })();
        let text = text.map_err(|problem| match &wanted_at {
            Some(place) => place.blame(problem),
            None => problem,
        })?;
        files.push((name, text));
        let (file, place) = parse_own(&files[files.len() - 1])?;
        let Some(parent) = file.extends.filter(|parent| is_path(parent)) else {
            return Ok(BoardChoice::Files(files));
        };
        path = tidy(&path.with_file_name(parent));
        wanted_at = Some(place.key("extends"));
    }
}

impl Board {
    /// The shipped file for the most specific `compatible` that has one, or else for the SoC.
    pub(crate) fn recognise(machine: &Machine) -> Option<&'static str> {
        let find = |id: &String, listed: fn(&BoardRule, &str) -> bool| {
            let id = id.to_ascii_lowercase();
            BOARDS.iter().find(|file| file.rule(&id).is_some_and(|rule| listed(&rule, &id)))
        };
        let by_tree = |id: &String| find(id, |rule, id| rule.compatible.contains(id));
        let by_soc = |id: &String| find(id, |rule, id| rule.soc_id.contains(id));
        let file = machine.compatible().iter().find_map(by_tree);
        Some(file.or_else(|| machine.soc_ids().iter().find_map(by_soc))?.name)
    }

    pub(crate) fn shipped(name: &str) -> Result<(Self, Library)> {
        let file = shipped(name)?;
        Self::build(file.name, vec![parse_shipped(file)?])
    }

    /// Each file extends the next.
    pub(crate) fn own(files: &[(String, String)]) -> Result<(Self, Library)> {
        let name = files.first().map_or("", |(name, _)| name);
        Self::build(name, files.iter().map(parse_own).collect::<Result<_>>()?)
    }

    fn build(name: &str, mut chain: Vec<(BoardFile, Place)>) -> Result<(Self, Library)> {
        while let Some((BoardFile { extends: Some(parent), .. }, place)) = chain.last() {
            let parent = shipped(parent).map_err(|problem| place.key("extends").blame(problem))?;
            chain.push(parse_shipped(parent)?);
        }
        chain.reverse();
        let mut tables = Vec::new();
        for (file, place) in &mut chain {
            for (name, file) in file.tables.0.drain(..) {
                let place = place.key("tables").key(&name);
                if tables.len() == MOST_TABLES {
                    return Err(
                        place.mistake(format!("a board can define {MOST_TABLES} tables at most"))
                    );
                }
                tables.push(OwnTable { name, file, place });
            }
        }
        let library = Library::new(tables);
        let mut board = Self { name: name.to_owned(), ..Self::default() };
        for (file, place) in chain {
            for (table, _) in file.cores.iter().flat_map(Named::iter) {
                library.check_name(table).map_err(|p| place.key("cores").key(table).blame(p))?;
            }
            for (pmu, table) in file.uncore.iter() {
                library.check_name(table).map_err(|p| place.key("uncore").key(pmu).blame(p))?;
            }
            board.description = file.description.unwrap_or(board.description);
            board.cores = file.cores.unwrap_or(board.cores);
            board.uncore.update(&file.uncore);
            board.ddr.update(&file.ddr);
            add_metrics(&mut board.metrics, &file.metrics, &place)?;
            board.ddr_sections.push((file.ddr, place.key("ddr")));
        }
        Ok((board, library))
    }
}

fn shipped(name: &str) -> Result<&'static Shipped> {
    Shipped::find(BOARDS, name).ok_or_else(|| {
        let help = "`boardperf list --boards` shows the boards; a file's name ends in .yaml";
        unknown(format!("unknown board `{name}`"), name, board_names(), help)
    })
}

fn parse_shipped(file: &Shipped) -> Result<(BoardFile, Place)> {
    let document = file.document();
    Ok((document.parse()?, Place::top(&document)))
}

fn parse_own((name, text): &(String, String)) -> Result<(BoardFile, Place)> {
    let document = Document::new(name.clone(), text);
    document.check_limits()?;
    Ok((document.parse()?, Place::top(&document)))
}

fn read_text(name: &str, file: io::Result<impl Read>) -> Result<String> {
    let mut bytes = Vec::new();
    file.and_then(|file| file.take(LARGEST_FILE as u64 + 1).read_to_end(&mut bytes))
        .map_err(|error| Problem::new(format!("cannot read {name}: {error}")))?;
    if bytes.len() > LARGEST_FILE {
        return Err(Problem::new(format!("{name} is larger than the limit of 256 KiB")));
    }
    String::from_utf8(bytes).ok().filter(|text| !text.contains('\0')).ok_or_else(|| {
        Problem::new(format!("{name} is not UTF-8 text")).help("save it with the encoding UTF-8")
    })
}

/// Whether a board is named by its file.
fn is_path(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    name.contains(['/', '\\']) || name.ends_with(".yaml") || name.ends_with(".yml")
}

/// Takes each `..` as undoing a folder. Good for seeing a cycle, but not for opening a file.
fn flatten(path: &str) -> Vec<Component<'_>> {
    let mut parts = Vec::new();
    for part in Path::new(path).components() {
        match (part, parts.last()) {
            (Component::ParentDir, Some(Component::Normal(_))) => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    parts
}

/// Drops `./`.
fn tidy(path: &Path) -> PathBuf {
    path.components().filter(|part| *part != Component::CurDir).collect()
}
