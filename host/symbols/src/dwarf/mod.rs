//! Inlined functions and source lines for a batch of addresses.
//!
//! A profile touches a sliver of a large program's DWARF, and all its addresses are known at
//! once. So nothing is indexed below the unit: each unit that holds an address is walked once,
//! in parallel with the others, leaping over what cannot hold one.

mod lines;
mod memo;
mod scopes;
mod sections;
mod split;
mod units;

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use anyhow::Context;
use foldhash::HashMap;
use gimli::{DebugInfoOffset, UnitRef};
use object::{Object, ObjectSection};
use rayon::prelude::*;

pub use memo::Memo;
pub use split::package_paths;

use crate::elf::{self, Elf, layout};
use crate::search::Finder;
use crate::{Detail, SourceFrame};
use sections::Sections;
use units::{UnitRanges, Units};

type Reader<'a> = gimli::EndianSlice<'a, gimli::RunTimeEndian>;

/// A function and those inlined into it, outermost first. The function's own name is empty
/// where the symbol table has it.
pub type Chain = Vec<SourceFrame>;

pub struct DebugInfo {
    sections: Sections,
    /// The file into which `dwz` moved what several debug files share.
    supplement: Option<anyhow::Result<Sections>>,
    /// The `.dwp` file of split DWARF.
    package: OnceLock<Option<Sections>>,
    ranges: UnitRanges,
    /// Linkers leave the DWARF of discarded functions in place, at addresses near 0.
    code_start: u64,
}

/// What could be read, and what kept the rest from being read.
#[derive(Default)]
pub struct Answer {
    pub chains: Vec<(u64, Chain)>,
    pub faults: Vec<anyhow::Error>,
}

struct Query<'a> {
    info: &'a DebugInfo,
    units: Units<'a>,
    detail: Detail,
    /// The module's files, beside which split DWARF may lie.
    files: &'a [Arc<Elf>],
    finder: &'a Finder,
}

impl DebugInfo {
    pub fn load(elf: &Arc<Elf>, finder: &Finder) -> anyhow::Result<Self> {
        let file = elf.parse()?;
        let supplement = file.gnu_debugaltlink()?.map(|(path, id)| {
            let path = String::from_utf8_lossy(path);
            let found = finder.supplement(elf, &path, id);
            Sections::load(found.with_context(|| format!("its dwz file {path} was not found"))?)
        });
        let bases = layout::section_bases(&file);
        let code = file.sections().filter(elf::is_code);
        let starts = code.map(|section| section.address().wrapping_add(bases[section.index().0]));
        let code_start = starts.min().unwrap_or(0).max(1);
        let sections = Sections::load(elf.clone())?;
        let ranges = UnitRanges::new(&sections.dwarf(), code_start);
        Ok(Self { sections, supplement, package: OnceLock::new(), ranges, code_start })
    }

    /// `addresses` are sorted and distinct. Those that no unit describes are left out.
    pub fn look_up(
        &self,
        addresses: &[u64],
        detail: Detail,
        files: &[Arc<Elf>],
        finder: &Finder,
    ) -> Answer {
        let mut answer = Answer::default();
        let mut dwarf = self.sections.dwarf();
        match &self.supplement {
            Some(Ok(sections)) => dwarf.set_sup(sections.dwarf()),
            Some(Err(error)) => answer.faults.push(anyhow::anyhow!("{error:#}")),
            None => {}
        }
        let query = Query { info: self, units: Units::new(dwarf), detail, files, finder };
        let by_unit = self.ranges.group(&query.units, addresses, &mut answer.faults);
        let parts = by_unit.par_iter().with_max_len(1).map(|(unit, addresses)| {
            let mut part = Answer::default();
            if let Err(error) = query.in_unit(*unit, addresses, &mut part) {
                part.faults.push(error.context(format!("the DWARF unit at {:#x}", unit.0)));
            }
            part
        });
        for part in parts.collect::<Vec<_>>() {
            answer.chains.extend(part.chains);
            answer.faults.extend(part.faults);
        }
        answer
    }
}

impl Query<'_> {
    fn in_unit(
        &self,
        at: DebugInfoOffset,
        addresses: &[u64],
        answer: &mut Answer,
    ) -> anyhow::Result<()> {
        let unit = self.units.parse(at)?;
        let unit = unit.unit_ref(self.units.dwarf());
        let split = unit.dwo_id.map(|id| split::find(self, unit, id)).transpose();
        let split = split.unwrap_or_else(|missing| {
            answer.faults.push(missing);
            None
        });
        let calls = match &split {
            Some(split) => {
                let (units, mut split_unit) = split.open()?;
                (split_unit.low_pc, split_unit.addr_base) = (unit.low_pc, unit.addr_base);
                if unit.encoding().version < 5 {
                    split_unit.rnglists_base = unit.rnglists_base;
                }
                self.calls(&units, split_unit.unit_ref(units.dwarf()), addresses)?
            }
            None => self.calls(&self.units, unit, addresses)?,
        };

        let with_lines = self.detail == Detail::Lines;
        let rows = if with_lines {
            lines::rows(unit, addresses, self.info.code_start)?
        } else {
            Vec::new()
        };
        let mut paths = HashMap::default();
        for (index, (&address, calls)) in addresses.iter().zip(calls).enumerate() {
            // Each function is where it calls the next, and the last is at the instruction.
            let positions = calls.iter().skip(1).map(|call| call.site);
            let positions = positions.chain([rows.get(index).copied().flatten()]);
            let named = calls.iter().zip(positions).map_while(|(call, position)| {
                let position = position.filter(|_| with_lines);
                let file = position.and_then(|at| {
                    paths.entry(at.file).or_insert_with(|| lines::path(unit, at.file)).clone()
                });
                let line = position.map(|at| at.line).filter(|&line| line > 0);
                Some(SourceFrame { name: call.name.clone()?, file, line })
            });
            answer.chains.push((address, named.collect()));
        }
        Ok(())
    }

    /// For each address, its function and the calls inlined there.
    fn calls<'a>(
        &self,
        units: &Units<'a>,
        unit: UnitRef<'_, Reader<'a>>,
        addresses: &[u64],
    ) -> gimli::Result<Vec<Vec<Call>>> {
        let has_symtab = self.files.iter().any(|file| file.contents().symtab);
        let mut names = HashMap::default();
        let mut name =
            |entry| names.entry(entry).or_insert_with(|| units.name(unit, entry)).clone();
        let nameless: Arc<str> = Arc::default();
        let chains =
            scopes::find(unit, addresses, self.info.code_start)?.into_iter().map(|scopes| {
                let own_name =
                    scopes.first().filter(|_| !has_symtab).and_then(|own| name(own.entry));
                let own = Call { name: own_name.or(Some(nameless.clone())), site: None };
                let inlined =
                    scopes.iter().skip(1).map(|s| Call { name: name(s.entry), site: s.call_site });
                [own].into_iter().chain(inlined).collect()
            });
        Ok(chains.collect())
    }
}

struct Call {
    name: Option<Arc<str>>,
    site: Option<lines::Position>,
}

/// The positions of the sorted `addresses` that lie in `range`.
fn within(addresses: &[u64], range: gimli::Range) -> Range<usize> {
    let first = addresses.partition_point(|&address| address < range.begin);
    first..first + addresses[first..].partition_point(|&address| address < range.end)
}
