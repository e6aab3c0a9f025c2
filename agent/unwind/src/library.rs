//! The tables of all modules, read on demand within one budget.

use std::collections::BTreeMap;
use std::ops::Index;

use boardperf_wire::StackEnd;
use foldhash::HashMap;

use crate::blocks::Blocks;
use crate::cfi::{Compiler, Found, Function};
use crate::file::SharedFile;
use crate::index::{Damaged, MAX_INDEXED};
use crate::rule::Rule;
use crate::tables::{Sources, Tables};
use crate::{follow, stubs};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct TablesId(u64);

/// Stands for a rule until [`Library::forget_rules`]. A large program has some hundreds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct RuleId(u32);

pub struct Library {
    modules: HashMap<TablesId, Module>,
    next_number: u64,
    compiled: Compiled,
}

struct Module {
    /// Or else the rule for all its addresses.
    tables: Result<Tables, Rule>,
    stretches: Stretches,
}

/// By the link address of their start.
type Stretches = BTreeMap<u64, Stretch>;

/// Addresses that share a row of their function's table. The other rows are left unread: most are
/// those of prologues and epilogues, where few samples fall.
struct Stretch {
    length: u32,
    rule: RuleId,
    ends_function: bool,
}

/// What is shared between modules.
struct Compiled {
    blocks: Blocks,
    compiler: Compiler,
    rules: Vec<Rule>,
    rule_ids: HashMap<Rule, RuleId>,
    cached_bytes: usize,
    budget_bytes: usize,
}

const MAX_RULES: usize = 7000;
/// What one takes in a half-full B-tree.
const STRETCH_BYTES: usize = 40;

impl Library {
    /// The budget covers file blocks and the rules found so far. Programs with no `.eh_frame_hdr`
    /// add 8 bytes for each function, up to 8 MB in all.
    pub fn new(budget_bytes: usize) -> Self {
        let compiled = Compiled {
            blocks: Blocks::new(budget_bytes / 3 * 2),
            compiler: Compiler::default(),
            rules: Vec::new(),
            rule_ids: HashMap::default(),
            cached_bytes: 0,
            budget_bytes: budget_bytes / 3,
        };
        Self { modules: HashMap::default(), next_number: 0, compiled }
    }

    pub fn add(&mut self, sources: Sources) -> TablesId {
        let id = TablesId(self.next_number);
        self.next_number += 2;
        self.modules
            .insert(id, Module { tables: Tables::open(sources, id.0), stretches: BTreeMap::new() });
        id
    }

    /// Reads from another copy of the same build from now on: the first may be overwritten.
    pub fn replace_file(&mut self, id: TablesId, file: SharedFile) {
        if let Some(Module { tables: Ok(tables), .. }) = self.modules.get_mut(&id) {
            tables.sources.file = file;
        }
    }

    pub fn retain(&mut self, mut keep: impl FnMut(TablesId) -> bool) {
        self.modules.retain(|&id, _| keep(id));
    }

    /// The rule for the instruction at `file_offset`. For a caller, pass the offset of the byte
    /// before the return address.
    pub fn rule(&mut self, id: TablesId, file_offset: u64) -> RuleId {
        if self.compiled.cached_bytes > self.compiled.budget_bytes {
            self.forget_stretches();
        }
        let Some(module) = self.modules.get_mut(&id) else {
            return self.intern(Rule::Missing(StackEnd::FileGone));
        };
        let tables = match &mut module.tables {
            Ok(tables) => tables,
            &mut Err(rule) => return self.intern(rule),
        };
        let indexed = tables.entries_in_memory();
        let rule = match tables.link_address(file_offset) {
            Some(address) => self.compiled.rule(tables, &mut module.stretches, address),
            None => self.compiled.intern(Rule::NO_TABLES),
        };
        if tables.entries_in_memory() > indexed {
            self.trim_indexes(id);
        }
        rule
    }

    /// For a 32-bit Arm task that has just entered the kernel at `file_offset`: the bytes to go back
    /// by, if that was a trap on a floating-point instruction, which has not run yet.
    pub fn trapped_float(&mut self, id: TablesId, file_offset: u64) -> Option<u64> {
        let tables = self.modules.get(&id)?.tables.as_ref().ok()?;
        let address = tables.link_address(file_offset)?;
        follow::trapped_float(&mut tables.code(&mut self.compiled.blocks), address)
    }

    pub fn intern(&mut self, rule: Rule) -> RuleId {
        self.compiled.intern(rule)
    }

    /// Whether it is time for [`Self::forget_rules`].
    pub fn has_too_many_rules(&self) -> bool {
        self.compiled.rules.len() > MAX_RULES
    }

    /// Makes every [`RuleId`] void.
    pub fn forget_rules(&mut self) {
        self.forget_stretches();
        self.compiled.rules.clear();
        self.compiled.rule_ids.clear();
    }

    fn forget_stretches(&mut self) {
        self.modules.values_mut().for_each(|module| module.stretches.clear());
        self.compiled.cached_bytes = 0;
    }

    fn trim_indexes(&mut self, newest: TablesId) {
        let mut room = MAX_INDEXED;
        for (&id, module) in &mut self.modules {
            if let Ok(tables) = &mut module.tables
                && id != newest
            {
                match room.checked_sub(tables.entries_in_memory()) {
                    Some(rest) => room = rest,
                    None => tables.forget_indexes(),
                }
            }
        }
    }
}

impl Index<RuleId> for Library {
    type Output = Rule;

    #[inline]
    fn index(&self, id: RuleId) -> &Rule {
        &self.compiled.rules[id.0 as usize]
    }
}

impl Compiled {
    fn intern(&mut self, rule: Rule) -> RuleId {
        *self.rule_ids.entry(rule).or_insert_with(|| {
            self.rules.push(rule);
            RuleId(self.rules.len() as u32 - 1)
        })
    }

    fn rule(&mut self, tables: &mut Tables, stretches: &mut Stretches, address: u64) -> RuleId {
        let rule = match self.dwarf_rule(tables, stretches, address) {
            Ok(Some((id, ends_function))) => {
                let rule = self.rules[id.0 as usize];
                match tables.correction(&mut self.blocks, rule, address, ends_function) {
                    Some(rule) => rule,
                    None => return id,
                }
            }
            Ok(None) => tables
                .rule_without_dwarf(&mut self.blocks, address)
                .or_else(|| {
                    let entry = tables.entry_point_near(address)?;
                    let is_bare = matches!(self.dwarf_rule(tables, stretches, entry), Ok(None));
                    is_bare.then_some(Rule::Outermost)
                })
                .or_else(|| tables.last_resort(&mut self.blocks, address))
                .unwrap_or(Rule::NO_TABLES),
            Err(Damaged) => {
                tables.last_resort(&mut self.blocks, address).unwrap_or(Rule::BAD_TABLES)
            }
        };
        self.intern(rule)
    }

    /// With whether `address` is the last of its function.
    fn dwarf_rule(
        &mut self,
        tables: &mut Tables,
        stretches: &mut Stretches,
        address: u64,
    ) -> Result<Option<(RuleId, bool)>, Damaged> {
        if let Some((start, stretch)) = stretches.range(..=address).next_back()
            && let Some(left @ 1..) = u64::from(stretch.length).checked_sub(address - start)
        {
            return Ok(Some((stretch.rule, stretch.ends_function && left == 1)));
        }
        let Some(Function { range, is_signal_trampoline, found: Some(Found { rule, stretch }) }) =
            tables.compile(&mut self.blocks, &mut self.compiler, address)?
        else {
            return Ok(None);
        };
        let is_last = address + 1 == range.end;
        if is_signal_trampoline {
            let stub = stubs::system_call(&mut tables.code(&mut self.blocks), tables.arch, address);
            return Ok(Some((self.intern(stub.unwrap_or(rule)), is_last)));
        }
        let length = u32::try_from(stretch.end - stretch.start).map_err(|_| Damaged)?;
        let (rule, ends_function) = (self.intern(rule), stretch.end == range.end);
        self.cached_bytes += STRETCH_BYTES;
        stretches.insert(stretch.start, Stretch { length, rule, ends_function });
        Ok(Some((rule, is_last)))
    }
}
