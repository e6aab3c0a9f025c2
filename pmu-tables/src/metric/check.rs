//! Finds the mistakes in a user's files at once, and not only when a metric is asked for.

use super::bind::Scope;
use crate::suggest::unknown;
use crate::{Catalog, Result, Source};

impl Catalog {
    pub(crate) fn check_own_files(&self) -> Result<()> {
        let Some(board) = self.board() else { return Ok(()) };
        // A table that is not in use on this machine is checked as if it were.
        let present: Vec<_> = self.cores()?.iter().chain(self.others()?).cloned().collect();
        let has = |source: &Source, name: &str| {
            source.table.as_ref().is_some_and(|table| table.name.eq_ignore_ascii_case(name))
        };
        let own = || self.library().own().iter().map(|own| own.name.as_str());
        let listed = board.cores.iter().map(|(table, _)| table);
        let listed = listed.chain(board.uncore.iter().map(|(_, table)| table.as_str()));
        let mut sources = present;
        for name in own().chain(listed) {
            if !sources.iter().any(|source| has(source, name)) {
                sources.push(Source::of_table(self.table(name)?));
            }
        }
        let with_ddr = |s: &Source| s.table.as_ref().is_some_and(|table| table.ddr.is_some());
        if let Some((_, place)) = board
            .ddr_sections
            .iter()
            .find(|(ddr, _)| !ddr.groups.0.is_empty() || !ddr.masters.0.is_empty())
            && !sources.iter().any(with_ddr)
        {
            let problem = place.mistake("masters need a DDR controller, and this board has none");
            return Err(problem.help("extend a SoC, or name the controller's table under `uncore`"));
        }
        let useful = sources.iter().filter(|source| source.pmu.is_core() || source.table.is_some());
        let scopes: Vec<_> =
            useful.map(Some).chain([None]).map(|s| Scope::new(self, s, false)).collect();
        for scope in scopes
            .iter()
            .filter(|scope| scope.source.is_some_and(|s| own().any(|name| has(s, name))))
        {
            for name in scope.metrics.keys().filter(|name| !board.metrics.contains_key(name)) {
                scope.bind(name)?;
            }
        }
        for own in self.library().own() {
            let table = self.table(&own.name)?;
            let mut roots = own.file.topdown.iter().flatten().flat_map(|tree| tree.roots.iter());
            if let Some(typed) = roots.find(|root| !table.metrics.contains_key(root)) {
                let problem = unknown(
                    format!("unknown metric `{typed}`"),
                    typed,
                    table.metrics.keys(),
                    "remove it",
                );
                return Err(own.place.key("topdown").blame(problem));
            }
        }
        for name in board.metrics.keys() {
            if scopes.iter().all(|scope| scope.bind(name).is_err()) {
                scopes[0].bind(name)?;
            }
        }
        Ok(())
    }
}
