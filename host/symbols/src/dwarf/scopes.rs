//! The function and the inlined calls that hold each address, from one walk over a unit.

use gimli::{Abbreviation, AttributeValue, EntriesRaw, UnitOffset, UnitRef, constants as dw};

use super::lines::Position;
use super::{Reader, within};

#[derive(Clone, Copy)]
pub struct Scope {
    pub entry: UnitOffset,
    pub call_site: Option<Position>,
    depth: isize,
}

/// For each of the sorted `addresses`, its scopes from the function inwards.
pub fn find(
    unit: UnitRef<Reader>,
    addresses: &[u64],
    code_start: u64,
) -> gimli::Result<Vec<Vec<Scope>>> {
    let mut walk = Walk { unit, addresses, code_start, found: Vec::new(), has_leapt: false };
    // GCC says where each entry's children end, and puts nearly all functions at the top level.
    // The exceptions, such as lambdas, take a second walk that visits everything.
    if !walk.run(true)? && walk.has_leapt {
        walk.run(false)?;
    }
    Ok(walk.found)
}

struct Walk<'u, 'a> {
    unit: UnitRef<'u, Reader<'a>>,
    addresses: &'u [u64],
    code_start: u64,
    found: Vec<Vec<Scope>>,
    has_leapt: bool,
}

/// The attributes of a function or an inlined call that matter here.
#[derive(Default)]
struct Code {
    low: Option<u64>,
    high: Option<u64>,
    size: Option<u64>,
    ranges: Option<gimli::RangeListsOffset>,
    call_file: Option<u64>,
    call_line: u64,
    sibling: Option<UnitOffset>,
}

impl<'a> Walk<'_, 'a> {
    /// Whether every address found its function.
    fn run(&mut self, may_leap: bool) -> gimli::Result<bool> {
        self.found = vec![Vec::new(); self.addresses.len()];
        let mut homeless = self.addresses.len();
        // The functions around the current entry that hold an address, innermost last.
        let mut open: Vec<Scope> = Vec::new();
        let unit = self.unit.unit;
        let (mut entries, mut base_depth) = (unit.entries_raw(None)?, 0);
        while !entries.is_empty() {
            let (entry, depth) = (entries.next_offset(), base_depth + entries.next_depth());
            while open.pop_if(|function| function.depth >= depth).is_some() {}
            if homeless == 0 && open.is_empty() {
                break;
            }
            let Some(shape) = entries.read_abbreviation()? else { continue };
            let is_function = shape.tag() == dw::DW_TAG_subprogram;
            let is_call = shape.tag() == dw::DW_TAG_inlined_subroutine && !open.is_empty();
            let sibling = if is_function && has_code(shape) || is_call {
                let code = self.read_code(&mut entries, shape)?;
                let call_site = code.call_file.map(|file| Position::new(file, code.call_line));
                let scope = Scope { entry, call_site, depth };
                let entered = self.enter(&code, scope, open.last().filter(|_| is_call))?;
                if is_function && entered > 0 {
                    homeless -= entered;
                    open.push(scope);
                }
                code.sibling.filter(|_| entered == 0)
            } else if shape.has_children()
                && may_leap
                && depth > 0
                && (open.is_empty() || is_function)
            {
                read_sibling(&mut entries, shape)?
            } else {
                entries.skip_attributes(shape.attributes())?;
                None
            };
            if let Some(sibling) = sibling.filter(|&at| may_leap && at > entries.next_offset())
                && let Ok(later) = unit.entries_raw(Some(sibling))
            {
                (entries, base_depth, self.has_leapt) = (later, depth, true);
            }
        }
        Ok(homeless == 0)
    }

    /// Adds `scope` to the addresses that `code` holds, and counts them. `function` is the one
    /// that an inlined call lies in.
    fn enter(
        &mut self,
        code: &Code,
        scope: Scope,
        function: Option<&Scope>,
    ) -> gimli::Result<usize> {
        let mut entered = 0;
        let mut enter = |range: gimli::Range| {
            if range.begin < self.code_start {
                return;
            }
            for scopes in &mut self.found[within(self.addresses, range)] {
                let is_nested = scopes.last().is_none_or(|outer| outer.depth < scope.depth);
                if is_nested && scopes.first().map(|own| own.entry) == function.map(|own| own.entry)
                {
                    scopes.push(scope);
                    entered += 1;
                }
            }
        };
        if let Some(list) = code.ranges {
            for range in self.unit.ranges(list)? {
                enter(range?);
            }
        } else if let Some(begin) = code.low
            && let Some(end) = code.high.or_else(|| begin.checked_add(code.size?))
        {
            enter(gimli::Range { begin, end });
        }
        Ok(entered)
    }

    fn read_code(
        &self,
        entries: &mut EntriesRaw<Reader<'a>>,
        shape: &Abbreviation,
    ) -> gimli::Result<Code> {
        let mut code = Code::default();
        for &spec in shape.attributes() {
            let attribute = entries.read_attribute_inline(spec)?;
            match spec.name() {
                dw::DW_AT_low_pc => code.low = self.unit.attr_address(attribute.value())?,
                dw::DW_AT_high_pc => {
                    code.high = self.unit.attr_address(attribute.value())?;
                    code.size = attribute.udata_value();
                }
                dw::DW_AT_ranges => {
                    code.ranges = self.unit.attr_ranges_offset(attribute.value())?
                }
                dw::DW_AT_call_file => code.call_file = attribute.udata_value(),
                dw::DW_AT_call_line => code.call_line = attribute.udata_value().unwrap_or(0),
                dw::DW_AT_sibling => code.sibling = reference(attribute.raw_value()),
                _ => {}
            }
        }
        Ok(code)
    }
}

fn has_code(shape: &Abbreviation) -> bool {
    shape.attributes().iter().any(|spec| matches!(spec.name(), dw::DW_AT_low_pc | dw::DW_AT_ranges))
}

fn read_sibling(
    entries: &mut EntriesRaw<Reader>,
    shape: &Abbreviation,
) -> gimli::Result<Option<UnitOffset>> {
    match shape.attributes() {
        [before @ .., last] if last.name() == dw::DW_AT_sibling => {
            entries.skip_attributes(before)?;
            Ok(reference(entries.read_attribute(*last)?.raw_value()))
        }
        all => entries.skip_attributes(all).map(|()| None),
    }
}

fn reference(value: AttributeValue<Reader>) -> Option<UnitOffset> {
    if let AttributeValue::UnitRef(at) = value { Some(at) } else { None }
}
