//! The shipped files and the user's tables: finds them, and builds each table once.

use std::sync::Arc;

use boardperf_wire::Problem;
use parking_lot::Mutex;
use serde::de::DeserializeOwned;

use crate::Result;
use crate::file::table::{TableFile, TableRule};
use crate::file::yaml::{Document, Place};
use crate::suggest::unknown;
use crate::table::Table;

pub(crate) static TABLES: &[Shipped] = include!(concat!(env!("OUT_DIR"), "/tables.rs"));
pub(crate) static BOARDS: &[Shipped] = include!(concat!(env!("OUT_DIR"), "/boards.rs"));

/// How many files or tables may extend one another in a row.
pub(crate) const LONGEST_CHAIN: usize = 16;

pub fn table_names() -> impl Iterator<Item = &'static str> {
    TABLES.iter().map(|file| file.name)
}

/// Boards, then SoCs.
pub fn board_names() -> impl Iterator<Item = &'static str> {
    BOARDS.iter().map(|file| file.name)
}

/// A YAML file that the build script embedded.
pub(crate) struct Shipped {
    pub name: &'static str,
    folder: &'static str,
    /// The text under its `match` key.
    rule: &'static str,
    packed: &'static [u8],
}

impl Shipped {
    pub fn find(files: &'static [Self], name: &str) -> Option<&'static Self> {
        files.iter().find(|file| file.name.eq_ignore_ascii_case(name))
    }

    pub fn document(&self) -> Arc<Document> {
        let text = miniz_oxide::inflate::decompress_to_vec(self.packed)
            .expect("the build script compressed it");
        Document::new(self.path(), &String::from_utf8_lossy(&text))
    }

    /// Its `match` key, unless that lacks the lower-case `hint` and so is not worth parsing.
    pub fn rule<T: DeserializeOwned>(&self, hint: &str) -> Option<T> {
        let mentioned = !self.rule.is_empty() && self.rule.to_ascii_lowercase().contains(hint);
        mentioned.then(|| Document::new(self.path(), self.rule).parse().ok())?
    }

    fn path(&self) -> String {
        format!("{}/{}.yaml", self.folder, self.name)
    }
}

/// A table in a board file.
pub(crate) struct OwnTable {
    pub name: String,
    pub file: TableFile,
    pub place: Place,
}

#[derive(Default)]
pub(crate) struct Library {
    /// Later ones extend earlier ones of the same name.
    own: Vec<OwnTable>,
    built: Mutex<Vec<(Version, Arc<Table>)>>,
}

/// A table's name, and its index in `own` unless it is the shipped one.
type Version = (String, Option<usize>);

impl Library {
    pub fn new(own: Vec<OwnTable>) -> Self {
        Self { own, ..Self::default() }
    }

    pub fn own(&self) -> &[OwnTable] {
        &self.own
    }

    /// The first table whose `match` applies, the user's before the shipped ones. Of those, only
    /// rules that mention `hint` are looked at.
    pub fn matching(&self, hint: &str, applies: &dyn Fn(&TableRule) -> bool) -> Option<&str> {
        let own = self.own.iter().rev().find(|own| applies(&own.file.rule));
        let hint = hint.to_ascii_lowercase();
        let shipped =
            || TABLES.iter().find(|file| file.rule(&hint).is_some_and(|rule| applies(&rule)));
        own.map(|own| own.name.as_str()).or_else(|| Some(shipped()?.name))
    }

    /// Refuses a name that no table has.
    pub fn check_name(&self, name: &str) -> Result<()> {
        self.find(name, self.own.len()).map(drop)
    }

    pub fn table(&self, name: &str) -> Result<Arc<Table>> {
        self.build(self.find(name, self.own.len())?, &mut Vec::new())
    }

    /// The newest version of a table among the shipped ones and the first `visible` of `own`.
    fn find(&self, name: &str, visible: usize) -> Result<Version> {
        let name = name.to_ascii_lowercase();
        let own = self.own[..visible].iter().rposition(|own| own.name == name);
        if own.is_none() && Shipped::find(TABLES, &name).is_none() {
            let known = TABLES.iter().map(|f| f.name).chain(self.own.iter().map(|own| &*own.name));
            let help = "`boardperf list --tables` shows the tables";
            return Err(unknown(format!("unknown table `{name}`"), &name, known, help));
        }
        Ok((name, own))
    }

    /// `chain` holds the tables that are waiting for this one.
    fn build(&self, version: Version, chain: &mut Vec<Version>) -> Result<Arc<Table>> {
        let built = || self.built.lock();
        if let Some((_, table)) = built().iter().find(|(built, _)| *built == version) {
            return Ok(table.clone());
        }
        let name = version.0.as_str();
        let shipped;
        let (file, place, visible) = match (version.1, Shipped::find(TABLES, name)) {
            (Some(index), _) => (&self.own[index].file, &self.own[index].place, self.own.len()),
            (None, found) => {
                let document = found.expect("`find` checked the name").document();
                shipped = (document.parse::<TableFile>()?, Place::top(&document));
                (&shipped.0, &shipped.1, 0)
            }
        };
        let blame = |problem| place.key("extends").blame(problem);
        let mut wanted = Vec::from_iter(version.1.and_then(|index| self.find(name, index).ok()));
        let amends = !wanted.is_empty();
        for parent in file.extends.iter().filter(|&parent| !(amends && parent == name)) {
            let parent = self.find(parent, visible).map_err(blame)?;
            if !wanted.contains(&parent) {
                wanted.push(parent);
            }
        }
        chain.push(version.clone());
        let mut parents = Vec::new();
        for parent in wanted {
            let names = chain.iter().map(|(name, _)| name.as_str());
            check_chain(names, &parent.0, chain.contains(&parent)).map_err(blame)?;
            parents.push(self.build(parent, chain)?);
        }
        chain.pop();
        let table = Arc::new(Table::new(name, &parents, file, place)?);
        built().push((version, table.clone()));
        Ok(table)
    }
}

/// Refuses to add `next` to a chain of `extends` that it closes or makes too long.
pub(crate) fn check_chain<'a>(
    chain: impl Iterator<Item = &'a str>,
    next: &'a str,
    closes: bool,
) -> Result<()> {
    let names: Vec<_> = chain.chain([next]).collect();
    if closes {
        let problem = Problem::new(format!("`extends` forms a cycle: {}", names.join(" -> ")));
        return Err(problem.help("remove one of these `extends`"));
    }
    if names.len() > LONGEST_CHAIN {
        return Err(Problem::new(format!("`extends` goes more than {LONGEST_CHAIN} deep")));
    }
    Ok(())
}
