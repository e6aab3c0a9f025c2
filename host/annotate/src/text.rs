//! An annotation as plain text.

use std::io::{self, Write};

use boardperf_profile::Weight;
use boardperf_wire::printable;

use crate::{Annotation, Row, SourceFile};

/// A function of up to this many instructions is always listed whole.
const SHORT_FUNCTION: usize = 80;
/// In a longer one, how many instructions and lines are kept on each side of a hot one.
const CONTEXT_ROWS: usize = 5;
const CONTEXT_LINES: usize = 2;
/// The share of a function's samples from which an instruction or a line counts as hot.
const HOT: f64 = 0.005;

#[derive(Debug, Clone, Copy)]
pub struct Options {
    pub source: bool,
    pub instructions: bool,
    /// Keep the cold stretches of a long function.
    pub full: bool,
    /// Numbers of samples in place of percentages.
    pub samples: bool,
}

/// `all` is the weight that the function's own share is taken of.
pub fn write(
    out: &mut impl Write,
    annotation: &Annotation,
    all: Weight,
    event: &str,
    options: Options,
) -> io::Result<()> {
    let Annotation { name, module, weight, .. } = annotation;
    writeln!(out, "# {} in {}", printable(name), printable(module))?;
    let share = weight.share_of(all) * 100.0;
    writeln!(out, "# {share:.2}% of {}, {} samples", printable(event), weight.samples)?;
    for note in &annotation.notes {
        writeln!(out, "# note: {}", printable(&note.message))?;
        note.help.iter().try_for_each(|help| writeln!(out, "# help: {}", printable(help)))?;
    }
    let full = options.full || annotation.rows.len() <= SHORT_FUNCTION;
    let page = Page { annotation, options };
    if options.source {
        let has_text = |file: &&SourceFile| file.lines.iter().any(|line| line.text.is_some());
        for (index, file) in annotation.files.iter().enumerate().filter(|(_, file)| has_text(file))
        {
            page.source(out, file, options.full || full && index == 0)?;
        }
        page.bare_lines(out, annotation.files.iter().filter(|file| !has_text(file)))?;
    }
    if options.instructions {
        page.instructions(out, full)?;
    }
    writeln!(out)
}

/// `file.c:12 (in inlined_function)  the line's text`
pub fn heading(annotation: &Annotation, row: &Row, with_text: bool) -> Option<String> {
    let frame = row.frames.last()?;
    let file = frame.file.as_ref()?.rsplit('/').next()?;
    let inlined =
        if row.frames.len() > 1 { format!(" (in {})", frame.name) } else { String::new() };
    let text = annotation.line(frame).and_then(|line| line.text.as_deref());
    let text = text.filter(|_| with_text).unwrap_or_default().trim();
    Some(format!("{file}:{}{inlined}  {text}", frame.line?).trim_end().into())
}

struct Page<'a> {
    annotation: &'a Annotation,
    options: Options,
}

impl Page<'_> {
    fn source(&self, out: &mut impl Write, file: &SourceFile, full: bool) -> io::Result<()> {
        let weights: Vec<_> = file.lines.iter().map(|line| line.total).collect();
        let shown = file.lines.iter().zip(self.shown(&weights, CONTEXT_LINES, full));
        let shown =
            shown.filter(|(line, shown)| *shown && (line.text.is_some() || line.total.samples > 0));
        let mut previous = None;
        for (line, _) in shown {
            match previous.replace(line.number) {
                None => writeln!(out, "\n  Total    Self   Line  {}", printable(&file.path))?,
                Some(previous) if previous + 1 < line.number => writeln!(out, "{:>22}", "...")?,
                Some(_) => {}
            }
            let (total, own) = (self.figure(line.total), self.figure(line.own));
            let text = printable(line.text.as_deref().unwrap_or_default());
            writeln!(
                out,
                "{}",
                format!("{total:>7} {own:>7} {:>6}  {text}", line.number).trim_end()
            )?;
        }
        Ok(())
    }

    /// The hot lines of files that were not found, in one table.
    fn bare_lines<'a>(
        &self,
        out: &mut impl Write,
        files: impl Iterator<Item = &'a SourceFile>,
    ) -> io::Result<()> {
        let mut title = "\n  Total    Self  Line\n";
        for file in files {
            let weights: Vec<_> = file.lines.iter().map(|line| line.total).collect();
            let lines = file.lines.iter().zip(self.shown(&weights, 0, self.options.full));
            for (line, _) in lines.filter(|(line, shown)| *shown && line.total.samples > 0) {
                let (title, path) = (std::mem::take(&mut title), printable(&file.path));
                let (total, own) = (self.figure(line.total), self.figure(line.own));
                writeln!(out, "{title}{total:>7} {own:>7}  {path}:{}", line.number)?;
            }
        }
        Ok(())
    }

    fn instructions(&self, out: &mut impl Write, full: bool) -> io::Result<()> {
        let rows = &self.annotation.rows;
        let weights: Vec<_> = rows.iter().map(|row| row.weight).collect();
        let mut is_target = vec![false; rows.len()];
        rows.iter().filter_map(|row| row.jump).for_each(|target| is_target[target] = true);
        let width = rows.last().map_or(0, |row| format!("{:x}", row.address).len()).max(7);
        let title = if self.options.samples { "Samples" } else { "Percent" };
        writeln!(out, "\n{title}  {:>width$}    Instruction", "Address")?;

        let marked: Vec<_> =
            self.shown(&weights, CONTEXT_ROWS, full).into_iter().enumerate().collect();
        for stretch in marked.chunk_by(|a, b| a.1 == b.1) {
            let (first, is_shown) = stretch[0];
            let indices = first..first + stretch.len();
            if !is_shown && stretch.len() > 2 {
                let figure = self.figure(weights[indices].iter().copied().sum());
                writeln!(
                    out,
                    "{figure:>7}  {:>width$}    ({} instructions)",
                    "...",
                    stretch.len()
                )?;
                continue;
            }
            let mut heading = None;
            for (row, is_target) in rows[indices.clone()].iter().zip(&is_target[indices]) {
                let here = self::heading(self.annotation, row, self.options.source);
                if let Some(text) = here.as_ref().filter(|_| here != heading) {
                    writeln!(out, "{:7}  {:width$}  // {}", "", "", printable(text))?;
                }
                heading = here;
                let (figure, mark) = (self.figure(row.weight), if *is_target { '>' } else { ' ' });
                let line = format!(
                    "{figure:>7}  {:>width$x}: {mark} {}",
                    row.address,
                    printable(&row.text)
                );
                writeln!(out, "{}", line.trim_end())?;
            }
        }
        Ok(())
    }

    /// Which of these weights are hot, or within `context` of one.
    fn shown(&self, weights: &[Weight], context: usize, full: bool) -> Vec<bool> {
        let mut shown = vec![full; weights.len()];
        // Where the time is spread thin, the hottest must still be shown.
        let hottest =
            self.annotation.rows.iter().map(|row| self.share(row.weight)).fold(0.0, f64::max);
        for (index, &weight) in weights.iter().enumerate() {
            if weight.samples > 0 && self.share(weight) >= HOT.min(hottest) {
                shown[index.saturating_sub(context)..weights.len().min(index + context + 1)]
                    .fill(true);
            }
        }
        shown
    }

    fn share(&self, weight: Weight) -> f64 {
        weight.share_of(self.annotation.weight)
    }

    fn figure(&self, weight: Weight) -> String {
        match weight.samples {
            0 => String::new(),
            count if self.options.samples => count.to_string(),
            _ => format!("{:.2}", self.share(weight) * 100.0),
        }
    }
}
