//! Joins a machine to its board file and tables.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use boardperf_wire::{BoardChoice, TablesInUse};

use crate::Result;
use crate::board::Board;
use crate::file::values::Named;
use crate::library::Library;
use crate::machine::{CpuId, Machine};
use crate::pmu::{Pmu, Reach, stem};
use crate::source::Source;
use crate::table::Table;

/// Everything that one board can count.
pub struct Catalog {
    machine: Machine,
    board: Option<Board>,
    library: Library,
    /// The name of each PMU's table.
    table_names: OnceLock<Named<String>>,
    cores: OnceLock<Result<Vec<Source>>>,
    others: OnceLock<Result<Vec<Source>>>,
}

impl Catalog {
    /// Parses the board's files. Tables wait until they are used, unless the files are the user's.
    pub fn new(machine: Machine, choice: &BoardChoice) -> Result<Self> {
        Self::unchecked(machine, choice)?.checked(choice)
    }

    /// A board as its files describe it, or only one table, with no machine at hand.
    pub fn offline(choice: &BoardChoice, table: Option<&str>) -> Result<Self> {
        let catalog = Self::unchecked(Machine::new(BTreeMap::new()), choice)?;
        let (mut cores, mut others) = (Vec::new(), Vec::new());
        if let Some(name) = table {
            let table = catalog.table(name)?;
            if table.uncore { &mut others } else { &mut cores }.push(Source::of_table(table));
        } else if let Some(board) = &catalog.board {
            for (name, cpus) in board.cores.iter() {
                let table = catalog.table(name)?;
                cores.push(Source::imagined(
                    table.pmu.clone(),
                    table,
                    Reach::Cores(cpus.0.clone()),
                ));
            }
            for (pmu, name) in board.uncore.iter() {
                let table = catalog.table(name)?;
                others.push(Source::imagined(pmu.to_owned(), table, Reach::Uncore(vec![0])));
            }
        }
        Self { cores: Ok(cores).into(), others: Ok(others).into(), ..catalog }.checked(choice)
    }

    fn unchecked(machine: Machine, choice: &BoardChoice) -> Result<Self> {
        let loaded = match choice {
            BoardChoice::Recognised => {
                Board::recognise(&machine).map(Board::shipped).transpose()?
            }
            BoardChoice::Named(name) => Some(Board::shipped(name)?),
            BoardChoice::Files(files) => Some(Board::own(files)?),
        };
        let (board, library) = loaded.unzip();
        Ok(Self {
            machine,
            board,
            library: library.unwrap_or_default(),
            table_names: OnceLock::new(),
            cores: OnceLock::new(),
            others: OnceLock::new(),
        })
    }

    fn checked(self, choice: &BoardChoice) -> Result<Self> {
        if let BoardChoice::Files(_) = choice {
            self.check_own_files()?;
        }
        Ok(self)
    }

    pub fn machine(&self) -> &Machine {
        &self.machine
    }

    /// The chosen or recognised board or SoC.
    pub fn board(&self) -> Option<&Board> {
        self.board.as_ref()
    }

    /// Names the files that apply, without parsing a table.
    pub fn in_use(&self) -> TablesInUse {
        let mut tables: Vec<String> =
            self.core_tables().into_iter().map(|(name, _)| name).collect();
        for (_, name) in self.table_names().iter() {
            if !tables.contains(name) {
                tables.push(name.clone());
            }
        }
        TablesInUse { board: self.board.as_ref().map(|board| board.name.clone()), tables }
    }

    /// One for each type of core. Where the kernel has no core PMU, they come from the tables of
    /// the cores and can count nothing.
    pub fn cores(&self) -> Result<&[Source]> {
        let sources = self.cores.get_or_init(|| {
            if self.core_pmus().next().is_some() {
                return self.core_pmus().map(|pmu| self.source(pmu)).collect();
            }
            let absent = |(name, cpus): (String, _)| {
                let table = self.table(&name)?;
                Ok(Source::imagined(table.pmu.clone(), table, Reach::Cores(cpus)).absent())
            };
            self.core_tables().into_iter().map(absent).collect()
        });
        sources.as_deref().map_err(Clone::clone)
    }

    /// Every PMU that is not a core's. Those that the board file names but the kernel lacks are
    /// included, and can count nothing.
    pub fn others(&self) -> Result<&[Source]> {
        let sources = self.others.get_or_init(|| {
            let pmus = self.machine.pmus();
            let present = pmus.iter().filter(|pmu| !pmu.is_core());
            let mut sources = present.map(|pmu| self.source(pmu)).collect::<Result<Vec<_>>>()?;
            for (name, table) in self.board.iter().flat_map(|board| board.uncore.iter()) {
                if !pmus.iter().any(|pmu| stem(pmu.name()) == stem(name)) {
                    let reach = Reach::Uncore(vec![0]);
                    sources.push(Source::imagined(name.into(), self.table(table)?, reach).absent());
                }
            }
            Ok(sources)
        });
        sources.as_deref().map_err(Clone::clone)
    }

    pub(crate) fn core_pmus(&self) -> impl Iterator<Item = &Arc<Pmu>> {
        // A cluster whose CPUs are all offline has an empty list.
        let usable = |pmu: &&Arc<Pmu>| pmu.is_core() && *pmu.reach() != Reach::Cores(Vec::new());
        self.machine.pmus().iter().filter(usable)
    }

    pub(crate) fn library(&self) -> &Library {
        &self.library
    }

    /// The core that a PMU belongs to.
    pub(crate) fn cpu_id(&self, pmu: &Pmu) -> Option<CpuId> {
        self.cpus_of(pmu).into_iter().find_map(|cpu| self.machine.cpu_id(cpu))
    }

    fn cpus_of(&self, pmu: &Pmu) -> Vec<u32> {
        match pmu.reach() {
            Reach::Cores(cpus) => cpus.clone(),
            _ => vec![0],
        }
    }

    fn source(&self, pmu: &Arc<Pmu>) -> Result<Source> {
        let table = self.table_names().get(pmu.name()).map(|name| self.table(name));
        Ok(Source::new(pmu.clone(), table.transpose()?))
    }

    /// A table with the board's additions.
    pub fn table(&self, name: &str) -> Result<Arc<Table>> {
        let table = self.library.table(name)?;
        let (Some(mut ddr), Some(board)) = (table.ddr.clone(), &self.board) else {
            return Ok(table);
        };
        for (memory, place) in &board.ddr_sections {
            ddr.add_board(memory, place, |term, value| table.check_term(term, value))?;
        }
        Ok(Arc::new(Table { ddr: Some(ddr), ..Table::clone(&table) }))
    }

    fn table_names(&self) -> &Named<String> {
        self.table_names.get_or_init(|| {
            let named = |pmu: &Arc<Pmu>| {
                let table = match pmu.reach() {
                    _ if pmu.is_core() => self.core_table(*self.cpus_of(pmu).first()?, pmu.name()),
                    Reach::Uncore(_) => self.uncore_table(pmu),
                    _ => None,
                };
                Some((pmu.name().to_owned(), table?))
            };
            Named(self.machine.pmus().iter().filter_map(named).collect())
        })
    }

    /// The table of each type of core, with its CPUs.
    fn core_tables(&self) -> Vec<(String, Vec<u32>)> {
        let mut tables = Named::<Vec<u32>>::default();
        let mut add = |name: String, cpus: &[u32]| {
            let all = [tables.get(&name).map_or(&[][..], Vec::as_slice), cpus].concat();
            tables.update(&Named(vec![(name, all)]));
        };
        if self.core_pmus().next().is_none() {
            for cpu in self.machine.online_cpus() {
                self.core_table(cpu, "").into_iter().for_each(|name| add(name, &[cpu]));
            }
        }
        for pmu in self.core_pmus() {
            let name = self.table_names().get(pmu.name());
            name.into_iter().for_each(|name| add(name.clone(), &self.cpus_of(pmu)));
        }
        tables.0
    }
}
