//! The masters and groups that the user asked for, and the filters that they need.

use boardperf_ddr::Filter;
use boardperf_tables::nearest_names;
use boardperf_wire::{Problem, Series};

use super::Controller;

#[derive(Debug, Default)]
pub struct Selection {
    /// Each once, in the order of the plan's masters.
    pub filters: Vec<Filter>,
    pub rows: Vec<Row>,
    /// The user named them, so they are shown even while idle.
    pub is_explicit: bool,
}

/// A master or a group.
#[derive(Debug)]
pub struct Row {
    pub name: String,
    /// Indices of the filters whose counts add up to it.
    pub parts: Vec<usize>,
    pub members: Vec<String>,
}

impl Selection {
    pub fn new(controller: &Controller, names: Option<&[String]>) -> Result<Self, Problem> {
        let ddr = &controller.ddr;
        let masters = || {
            ddr.masters
                .iter()
                .filter(|(name, master)| *name != Series::TOTAL && controller.has_terms(master))
        };
        let known = || masters().map(|it| it.0).chain(ddr.groups.iter().map(|it| it.0));
        let mut selection = Self { is_explicit: names.is_some(), ..Self::default() };
        match (names, controller.filter_or_reason()) {
            (Some([]), _) | (None, Err(_)) => {}
            (None, Ok(_)) => known().try_for_each(|name| selection.add(controller, name))?,
            (Some(_), Err(reason)) => {
                let help = reason.help.unwrap_or("leave out --masters to count the total".into());
                return Err(Problem { help: Some(help), ..reason });
            }
            (Some(names), Ok(_)) => {
                for typed in names {
                    let name = known().find(|name| name.eq_ignore_ascii_case(typed));
                    selection
                        .add(controller, name.ok_or_else(|| unknown(typed, known().collect()))?)?;
                }
            }
        }
        Ok(selection)
    }

    fn add(&mut self, controller: &Controller, name: &str) -> Result<(), Problem> {
        if self.rows.iter().any(|row| row.name == name) {
            return Ok(());
        }
        let mut row = Row { name: name.into(), parts: Vec::new(), members: Vec::new() };
        if let Some(master) = controller.ddr.masters.get(name) {
            row.members = master.includes.0.clone();
            for terms in &master.filters {
                let filter = controller.read_filter(terms)?;
                let known = self.filters.iter().position(|it| *it == filter);
                row.parts.push(known.unwrap_or(self.filters.len()));
                self.filters.extend(known.is_none().then_some(filter));
            }
        } else {
            let members =
                controller.ddr.groups.get(name).into_iter().flat_map(|names| names.iter());
            for member in members.filter(|member| controller.ddr.masters.get(member).is_some()) {
                self.add(controller, member)?;
                row.parts.extend(
                    self.rows.iter().filter(|it| it.name == member).flat_map(|it| &it.parts),
                );
                row.members.push(member.into());
            }
        }
        row.parts.sort_unstable();
        row.parts.dedup();
        self.rows.push(row);
        Ok(())
    }
}

fn unknown(typed: &str, known: Vec<&str>) -> Problem {
    let problem = Problem::new(format!("unknown bus master `{typed}`"));
    let lines: Vec<_> = known.chunks(8).map(|names| names.join(", ")).collect();
    problem.note(format!("this board has:\n{}", lines.join(",\n"))).help(
        match &nearest_names(typed, known)[..] {
            [] => "choose among them, or leave out --masters to see all that are busy".into(),
            near => format!("did you mean `{}`?", near.join("`, `")),
        },
    )
}
