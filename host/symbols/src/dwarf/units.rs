//! Which unit holds an address, and the names that entries borrow from other units.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use foldhash::{HashMap, HashSet};
use gimli::{AttributeValue, DebugInfoOffset, Dwarf, Unit, UnitOffset, UnitRef, constants as dw};
use parking_lot::Mutex;
use rayon::prelude::*;

use super::{Reader, within};
use crate::demangle::readable;

/// Real chains are two long: an inlined call, its definition, and the declaration of that.
const MAX_REFERENCES: usize = 16;

type Ranges = Vec<(gimli::Range, DebugInfoOffset)>;

pub struct UnitRanges {
    /// From `.debug_aranges`, which GCC writes and Clang does not.
    listed: Ranges,
    /// From the other units themselves; read only if an address is not listed.
    unlisted: OnceLock<Ranges>,
    code_start: u64,
}

/// One file's units, each parsed when first needed. Shared by the threads of one query.
pub struct Units<'a> {
    dwarf: Arc<Dwarf<Reader<'a>>>,
    supplement: Option<Box<Units<'a>>>,
    /// Every unit's start, with the unit once another has referred into it.
    all: OnceLock<Vec<(DebugInfoOffset, LazyUnit<'a>)>>,
    /// `dwz` makes thousands of units share a few tables.
    abbreviations: Mutex<HashMap<usize, Arc<gimli::Abbreviations>>>,
    /// By where the linkage name lies: many units inline the same functions.
    names: Mutex<HashMap<usize, Arc<str>>>,
}

type LazyUnit<'a> = OnceLock<Option<Box<Unit<Reader<'a>>>>>;

impl UnitRanges {
    pub fn new(dwarf: &Dwarf<Reader>, code_start: u64) -> Self {
        let mut listed = Vec::new();
        for header in dwarf.debug_aranges.headers().map_while(Result::ok) {
            let ranges = header.entries().map_while(Result::ok).map(|entry| entry.range());
            listed.extend(ranges.map(|range| (range, header.debug_info_offset())));
        }
        Self { listed, unlisted: OnceLock::new(), code_start }
    }

    /// The sorted `addresses` by unit. Of units that each describe one inline function's only
    /// copy, the first has it, as the linker kept the first.
    pub fn group(
        &self,
        units: &Units,
        addresses: &[u64],
        faults: &mut Vec<anyhow::Error>,
    ) -> Vec<(DebugInfoOffset, Vec<u64>)> {
        let mut owners = vec![None; addresses.len()];
        let claim = |owners: &mut [Option<DebugInfoOffset>], ranges: &Ranges| {
            for (range, unit) in ranges.iter().filter(|(range, _)| range.begin >= self.code_start) {
                for owner in &mut owners[within(addresses, *range)] {
                    owner.get_or_insert(*unit);
                }
            }
        };
        claim(&mut owners, &self.listed);
        if owners.contains(&None) {
            // Not `get_or_init`, which would block a pool thread that the reading may need.
            let read = self.unlisted.get().is_none().then(|| self.read_unlisted(units, faults));
            claim(&mut owners, self.unlisted.get_or_init(|| read.unwrap_or_default()));
        }
        let mut groups: BTreeMap<_, Vec<u64>> = BTreeMap::new();
        for (owner, &address) in owners.into_iter().zip(addresses) {
            owner.into_iter().for_each(|unit| groups.entry(unit).or_default().push(address));
        }
        groups.into_iter().collect()
    }

    fn read_unlisted(&self, units: &Units, faults: &mut Vec<anyhow::Error>) -> Ranges {
        let listed: HashSet<_> = self.listed.iter().map(|(_, unit)| *unit).collect();
        let read = |at| -> gimli::Result<Ranges> {
            let header = units.dwarf.unit_header(at)?;
            if !matches!(
                header.type_(),
                gimli::UnitType::Compilation | gimli::UnitType::Skeleton(_)
            ) {
                return Ok(Vec::new());
            }
            units.dwarf.unit_ranges(&units.parse(at)?)?.map(|range| Ok((range?, at))).collect()
        };
        let starts = units.all().par_iter().map(|(at, _)| *at).filter(|at| !listed.contains(at));
        let results: Vec<_> = starts.map(read).collect();
        let broken_chain = units.dwarf.units().find_map(Result::err);
        let error =
            results.iter().find_map(|result| result.as_ref().err().copied()).or(broken_chain);
        faults.extend(error.map(|error| anyhow::Error::new(error).context(".debug_info")));
        results.into_iter().flatten().flatten().collect()
    }
}

impl<'a> Units<'a> {
    pub fn new(dwarf: impl Into<Arc<Dwarf<Reader<'a>>>>) -> Self {
        let dwarf = dwarf.into();
        let supplement = dwarf.sup.clone().map(|dwarf| Box::new(Self::new(dwarf)));
        let (all, abbreviations, names) = Default::default();
        Self { dwarf, supplement, all, abbreviations, names }
    }

    pub fn dwarf(&self) -> &Dwarf<Reader<'a>> {
        &self.dwarf
    }

    pub fn parse(&self, at: DebugInfoOffset) -> gimli::Result<Unit<Reader<'a>>> {
        let header = self.dwarf.unit_header(at)?;
        let key = header.debug_abbrev_offset().0;
        let known = self.abbreviations.lock().get(&key).cloned();
        let abbreviations = known.map_or_else(|| self.dwarf.abbreviations(&header), Ok)?;
        // Without `dwz` each unit has its own table, and keeping those would only cost memory.
        if let mut tables = self.abbreviations.lock()
            && tables.len() < 64
        {
            tables.insert(key, abbreviations.clone());
        }
        Unit::new_with_abbreviations(&self.dwarf, header, abbreviations)
    }

    /// The readable name of the function that `entry` is, or is a copy of.
    pub fn name(&self, unit: UnitRef<'_, Reader<'a>>, entry: UnitOffset) -> Option<Arc<str>> {
        let stored = self.stored_name(unit, entry, MAX_REFERENCES)?;
        let key = stored.as_ptr().addr();
        let known = self.names.lock().get(&key).cloned();
        let name = known.unwrap_or_else(|| readable(stored));
        Some(self.names.lock().entry(key).or_insert(name).clone())
    }

    fn stored_name(
        &self,
        unit: UnitRef<'_, Reader<'a>>,
        entry: UnitOffset,
        hops: usize,
    ) -> Option<&'a [u8]> {
        let entry = unit.entry(entry).ok()?;
        let text = |name| Some(unit.attr_string(entry.attr_value(name)?).ok()?.slice());
        let inherited = || {
            let origin = entry.attr_value(dw::DW_AT_abstract_origin);
            let (units, at) = match origin.or_else(|| entry.attr_value(dw::DW_AT_specification))? {
                AttributeValue::UnitRef(at) => {
                    return self.stored_name(unit, at, hops.checked_sub(1)?);
                }
                AttributeValue::DebugInfoRef(at) => (self, at),
                AttributeValue::DebugInfoRefSup(at) => (self.supplement.as_deref()?, at),
                _ => return None,
            };
            let unit = units.containing(at)?;
            units.stored_name(unit, at.to_unit_offset(&unit.header)?, hops.checked_sub(1)?)
        };
        text(dw::DW_AT_linkage_name)
            .or_else(|| text(dw::DW_AT_MIPS_linkage_name))
            .or_else(inherited)
            .or_else(|| text(dw::DW_AT_name))
    }

    fn containing(&self, at: DebugInfoOffset) -> Option<UnitRef<'_, Reader<'a>>> {
        let all = self.all();
        let (start, unit) = all[..all.partition_point(|(start, _)| *start <= at)].last()?;
        let unit = unit.get_or_init(|| self.parse(*start).ok().map(Box::new));
        Some(unit.as_ref()?.unit_ref(&self.dwarf))
    }

    fn all(&self) -> &[(DebugInfoOffset, LazyUnit<'a>)] {
        self.all.get_or_init(|| {
            let starts = self.dwarf.units().map_while(|header| header.ok()?.debug_info_offset());
            starts.map(|start| (start, OnceLock::new())).collect()
        })
    }
}
