//! One function's instructions and source, as lines with their weights.

use std::cmp::Reverse;

use boardperf_annotate::{Annotation, Annotator, Sampled, text};
use boardperf_profile::{FunctionId, Profile, Row, Summary, Weight};
use boardperf_wire::ModuleId;

use super::cursor::Cursor;

pub struct Code {
    function: Sampled,
    pub annotation: Annotation,
    pub lines: Vec<Line>,
    pub cursor: Cursor,
    source_only: bool,
}

#[derive(Default)]
pub struct Line {
    pub kind: Kind,
    pub weight: Weight,
    /// Without the calls inlined at a source line, which would make every loop the hottest.
    own: Weight,
    /// An address or a line number.
    pub place: String,
    pub text: String,
    /// For a heading, where its text is from.
    pub origin: String,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Kind {
    #[default]
    Heading,
    Source,
    /// With its row in the annotation.
    Instruction(usize),
}

impl Code {
    /// The function, or for an inlined one that which holds most of its samples.
    pub fn of(
        profile: &Profile,
        summary: &Summary,
        annotator: &Annotator,
        id: FunctionId,
    ) -> Option<Self> {
        let is_in_it = |row: &Row| {
            let frames = summary.names.frames(profile.node(row.stack).location);
            frames.iter().any(|frame| frame.function == id)
        };
        let holder = sampled(profile, summary, is_in_it).into_iter().next()?;
        Self::at(profile, summary, annotator, holder.module, *holder.by_offset.keys().next()?)
    }

    /// The function around an offset, if it has samples.
    pub fn at(
        profile: &Profile,
        summary: &Summary,
        annotator: &Annotator,
        module: ModuleId,
        offset: u64,
    ) -> Option<Self> {
        let function =
            find(profile, summary, |one| one.module == module && one.extent.contains(&offset))?;
        let annotation = annotator.annotate(profile, &function);
        let mut code = Self {
            function,
            annotation,
            lines: Vec::new(),
            cursor: Cursor::default(),
            source_only: false,
        };
        code.lay_out();
        code.go_to_next_hottest(0);
        Some(code)
    }

    /// The listing is read again too, as its file may have come from the board since.
    pub fn refresh(&mut self, profile: &Profile, summary: &Summary, annotator: &Annotator) {
        let Sampled { module, extent, .. } = &self.function;
        let overlaps =
            |one: &Sampled| one.extent.start < extent.end && extent.start < one.extent.end;
        match find(profile, summary, |one| one.module == *module && overlaps(one)) {
            Some(function) => self.function = function,
            None => (self.function.weight, self.function.by_offset) = Default::default(),
        }
        self.annotation = annotator.annotate(profile, &self.function);
        self.lay_out();
    }

    pub fn switch_form(&mut self) {
        self.source_only = !self.source_only && !self.annotation.files.is_empty();
        self.lay_out();
        self.go_to_next_hottest(0);
    }

    /// Steps through the lines with samples, from the hottest down. A step of 0 starts again.
    pub fn go_to_next_hottest(&mut self, step: isize) {
        let mut hot: Vec<_> =
            (0..self.lines.len()).filter(|&line| self.lines[line].own.samples > 0).collect();
        hot.sort_by_key(|&line| Reverse(self.lines[line].own));
        let here = hot.iter().position(|&line| line == self.cursor.row).filter(|_| step != 0);
        let next = here.map_or(0, |here| (here as isize + step).rem_euclid(hot.len() as isize));
        self.cursor.row = hot.get(next as usize).copied().unwrap_or(0);
    }

    /// Takes the jump under the cursor. For a call, gives its target instead.
    pub fn follow(&mut self) -> Option<(ModuleId, u64)> {
        let Kind::Instruction(row) = self.lines.get(self.cursor.row)?.kind else { return None };
        if let Some(target) = self.jump_target() {
            self.cursor.row = target;
        }
        Some((self.function.module, self.annotation.rows[row].callee?))
    }

    /// The line that the instruction under the cursor branches to.
    pub fn jump_target(&self) -> Option<usize> {
        let Kind::Instruction(row) = self.lines.get(self.cursor.row)?.kind else { return None };
        let target = Kind::Instruction(self.annotation.rows[row].jump?);
        self.lines.iter().position(|line| line.kind == target)
    }

    fn lay_out(&mut self) {
        self.lines = if self.source_only {
            source(&self.annotation)
        } else {
            instructions(&self.annotation)
        };
    }
}

fn sampled(profile: &Profile, summary: &Summary, keep: impl Fn(&Row) -> bool) -> Vec<Sampled> {
    let rows = summary.tally.rows.iter().filter(|row| keep(row));
    Sampled::all(profile, &summary.names, rows.map(|row| (row.stack, row.weight)))
}

fn find(profile: &Profile, summary: &Summary, test: impl Fn(&Sampled) -> bool) -> Option<Sampled> {
    sampled(profile, summary, |_| true).into_iter().find(test)
}

fn instructions(annotation: &Annotation) -> Vec<Line> {
    let (mut lines, mut previous) = (Vec::new(), None);
    for (index, row) in annotation.rows.iter().enumerate() {
        let here = text::heading(annotation, row, false);
        if let Some(origin) = here.clone().filter(|_| here != previous) {
            let source = row.frames.last().and_then(|frame| annotation.line(frame)?.text.as_ref());
            let text = source.map(|text| format!("{}  ", text.trim())).unwrap_or_default();
            lines.push(Line { text, origin, ..Line::default() });
        }
        previous = here;
        lines.push(Line {
            kind: Kind::Instruction(index),
            weight: row.weight,
            own: row.weight,
            place: format!("{:x}", row.address),
            text: row.text.clone(),
            ..Line::default()
        });
    }
    lines
}

fn source(annotation: &Annotation) -> Vec<Line> {
    let mut lines = Vec::new();
    for file in &annotation.files {
        lines.push(Line { text: file.path.to_string(), ..Line::default() });
        lines.extend(file.lines.iter().map(|line| Line {
            kind: Kind::Source,
            weight: line.total,
            own: line.own,
            place: line.number.to_string(),
            text: line.text.clone().unwrap_or_default(),
            ..Line::default()
        }));
    }
    lines
}
