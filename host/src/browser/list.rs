//! The list of functions, each of which opens into a tree of its callers or its callees.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::rc::Rc;

use boardperf_profile::{
    Branch, CodeFilter, Entry, FunctionId, Label, Owner, Profile, Summary, Weight, short_name,
};
use boardperf_wire::ModuleId;
use ratatui::crossterm::event::KeyCode;

use super::cursor::Cursor;

/// What the list shows. Shares stay those of all samples, whatever is left out.
#[derive(Default)]
pub struct Choices {
    pub by_total: bool,
    pub callees: bool,
    pub idle: bool,
    pub hidden: Option<Privilege>,
    pub comm: Option<Rc<str>>,
    pub module: Option<ModuleId>,
    pub search: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Privilege {
    User,
    Kernel,
}

/// Made from names, so that it outlasts a refresh.
type RowId = u64;

pub struct Row {
    id: RowId,
    /// 0 for an entry of the list itself.
    pub depth: usize,
    /// A chain without forks stays in one column.
    pub indent: usize,
    pub fold: Fold,
    pub comm: Rc<str>,
    pub label: Label,
    pub function: Option<FunctionId>,
    pub total: Weight,
    pub own: Weight,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fold {
    Closed,
    Open,
    /// It ends a chain, or only one row follows from it.
    Fixed,
}

#[derive(Default)]
pub struct List {
    pub rows: Vec<Row>,
    pub cursor: Cursor,
    /// Of the idle task, shown or not.
    pub idle: Weight,
    open: HashSet<RowId>,
    /// The cursor follows its row as the order changes, once the user has touched it.
    followed: Option<RowId>,
    hasher: RandomState,
}

impl Choices {
    pub fn toggle_hidden(&mut self, privilege: Privilege) {
        self.hidden = (self.hidden != Some(privilege)).then_some(privilege);
    }

    pub fn clear_filters(&mut self) {
        (self.hidden, self.comm, self.module, self.search) = Default::default();
    }
}

impl List {
    pub fn selected(&self) -> Option<&Row> {
        self.rows.get(self.cursor.row)
    }

    /// False if the key is not one that scrolls.
    pub fn scroll(&mut self, key: KeyCode) -> bool {
        let has_moved = self.cursor.scroll(key, self.rows.len());
        if has_moved {
            self.follow(self.cursor.row);
        }
        has_moved
    }

    pub fn go_to_top(&mut self) {
        (self.cursor.row, self.followed) = (0, None);
    }

    pub fn toggle(&mut self) {
        let Some(&Row { id, .. }) = self.selected() else { return };
        if !self.open.remove(&id) {
            self.open.insert(id);
        }
        self.followed = Some(id);
    }

    pub fn go_in(&mut self) {
        match self.selected() {
            Some(row) if row.fold == Fold::Closed => self.toggle(),
            _ => self.follow(self.cursor.row + 1),
        }
    }

    pub fn go_out(&mut self) {
        let Some(&Row { fold, depth, .. }) = self.selected() else { return };
        let is_parent = |above: &Row| above.depth < depth && above.fold == Fold::Open;
        if fold == Fold::Open {
            self.toggle();
        } else if let Some(parent) = self.rows[..self.cursor.row].iter().rposition(is_parent) {
            self.follow(parent);
        }
    }

    pub fn rebuild(
        &mut self,
        profile: &Profile,
        summary: &Summary,
        filter: &CodeFilter,
        choices: &Choices,
    ) {
        let Summary { tree, names, tally, .. } = summary;
        let comms: Vec<Rc<str>> = tree.tasks.iter().map(|task| task.name().into()).collect();
        let idlers: HashSet<_> =
            profile.threads.iter().filter(|it| it.tid == 0).map(|it| &*it.comm).collect();
        let is_idle: Vec<_> = comms.iter().map(|comm| idlers.contains(&**comm)).collect();
        self.idle =
            tally.rows.iter().filter(|row| is_idle[row.task as usize]).map(|row| row.weight).sum();

        let search = choices.search.to_lowercase();
        let mut entries = tree.flat(names, Owner::Outer, |task, frame| {
            (filter.is_empty() || filter.passes(profile, names, frame))
                .then_some((task as usize, frame.function))
        });
        entries.retain(|entry| {
            let (comm, function) = (&comms[entry.key.0], names.function(entry.key.1));
            let privilege =
                if profile.is_kernel(function) { Privilege::Kernel } else { Privilege::User };
            let texts = [&function.name, short_name(profile.module(function.module)), comm];
            (choices.idle || !is_idle[entry.key.0])
                && choices.hidden != Some(privilege)
                && choices.comm.as_ref().is_none_or(|chosen| chosen == comm)
                && choices.module.is_none_or(|chosen| chosen == function.module)
                && (search.is_empty()
                    || texts.iter().any(|text| text.to_lowercase().contains(&search)))
        });
        // Of two with the same total, the one with less self time is the caller.
        entries.sort_by_key(|entry| {
            let first = if choices.by_total { Weight::default() } else { entry.own };
            (Reverse((first, entry.total)), entry.own, &names.function(entry.key.1).name)
        });

        self.rows.clear();
        for entry in &entries {
            self.add(summary, entry, &comms[entry.key.0], choices.callees);
        }
        let followed = self.rows.iter().position(|row| Some(row.id) == self.followed);
        self.cursor.row =
            followed.unwrap_or(self.cursor.row).min(self.rows.len().saturating_sub(1));
    }

    fn add(
        &mut self,
        Summary { tree, names, .. }: &Summary,
        entry: &Entry<(usize, FunctionId)>,
        comm: &Rc<str>,
        callees: bool,
    ) {
        let name_of = |parent: RowId, function: Option<FunctionId>| {
            self.hasher.hash_one((parent, comm, function.map(|id| names.function(id))))
        };
        let (function, id) = (Some(entry.key.1), name_of(0, Some(entry.key.1)));
        let label =
            Label::Code(boardperf_profile::SourceFrame { function: entry.key.1, line: None });
        let fold = if self.open.contains(&id) { Fold::Open } else { Fold::Closed };
        let Entry { total, own, .. } = *entry;
        self.rows.push(Row {
            id,
            depth: 0,
            indent: 0,
            fold,
            comm: comm.clone(),
            label,
            function,
            total,
            own,
        });
        if fold == Fold::Closed {
            return;
        }

        let next =
            |branch: &Branch| if callees { branch.callees(tree) } else { branch.callers(tree) };
        let first: Vec<_> = entry.branches(tree).iter().flat_map(next).collect();
        let mut pending: Vec<_> =
            first.into_iter().rev().map(|branch| (branch, id, 1, 1, true)).collect();
        while let Some((branch, parent, depth, indent, starts_chain)) = pending.pop() {
            let function = match branch.label {
                Label::Code(frame) => Some(frame.function),
                _ => None,
            };
            let (id, further) = (name_of(parent, function), next(&branch));
            let fold = match further.len() {
                0 => Fold::Fixed,
                1 if !starts_chain => Fold::Fixed,
                // The only way on needs no key; a key then closes it.
                _ if self.open.contains(&id) != (branch.weight == total && further.len() == 1) => {
                    Fold::Open
                }
                _ => Fold::Closed,
            };
            let own = if callees { branch.own(tree) } else { Weight::default() };
            let (label, total) = (branch.label, branch.weight);
            self.rows.push(Row {
                id,
                depth,
                indent,
                fold,
                comm: comm.clone(),
                label,
                function,
                total,
                own,
            });
            if fold != Fold::Closed {
                let forks = further.len() > 1;
                let indent = indent + usize::from(forks);
                pending.extend(
                    further.into_iter().rev().map(|branch| (branch, id, depth + 1, indent, forks)),
                );
            }
        }
    }

    fn follow(&mut self, row: usize) {
        if let Some(followed) = self.rows.get(row) {
            (self.cursor.row, self.followed) = (row, Some(followed.id));
        }
    }
}
