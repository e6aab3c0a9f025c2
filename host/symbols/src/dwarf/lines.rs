//! Source positions, from one run of a unit's line program.

use std::sync::Arc;

use gimli::UnitRef;

use super::Reader;

#[derive(Clone, Copy)]
pub struct Position {
    /// An index into the unit's table of files.
    pub file: u64,
    /// 0 for code that the compiler ascribes to no line.
    pub line: u32,
}

impl Position {
    pub fn new(file: u64, line: u64) -> Self {
        Self { file, line: line.try_into().unwrap_or(0) }
    }
}

/// The position of each of the sorted `addresses`.
pub fn rows(
    unit: UnitRef<Reader>,
    addresses: &[u64],
    code_start: u64,
) -> gimli::Result<Vec<Option<Position>>> {
    let mut found = vec![None; addresses.len()];
    let Some(program) = unit.line_program.clone() else { return Ok(found) };
    let (mut rows, mut missing) = (program.rows(), addresses.len());
    // Within a sequence: the row before, and the first address not below it.
    let (mut previous, mut next) = (None, 0);
    while missing > 0
        && let Some((_, row)) = rows.next_row()?
    {
        if previous.is_none() {
            let first = addresses.partition_point(|&address| address < row.address());
            next = if row.address() < code_start { addresses.len() } else { first };
        }
        while addresses.get(next).is_some_and(|&address| address < row.address()) {
            if found[next].is_none() {
                (found[next], missing) = (previous, missing - 1);
            }
            next += 1;
        }
        let position = Position::new(row.file_index(), row.line().map_or(0, Into::into));
        previous = (!row.end_sequence()).then_some(position);
    }
    Ok(found)
}

pub fn path(unit: UnitRef<Reader>, file: u64) -> Option<Arc<str>> {
    let header = unit.line_program.as_ref()?.header();
    let file = header.file(file)?;
    let text = |value| unit.attr_string(value).ok();
    // Folder 0 is the unit's own, which must not be joined to itself.
    let folder =
        file.directory(header).filter(|_| file.directory_index() > 0 || unit.comp_dir.is_none());
    let parts = [unit.comp_dir, folder.and_then(text), Some(text(file.path_name())?)];
    Some(join(parts.iter().flatten().map(Reader::to_string_lossy)).into())
}

/// Without `.` and `..`, so that a header has one name whoever includes it.
pub fn join(parts: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let mut steps: Vec<String> = Vec::new();
    let mut root = "";
    for part in parts {
        if part.as_ref().starts_with('/') {
            steps.clear();
            root = "/";
        }
        for step in part.as_ref().split('/').filter(|step| !matches!(*step, "" | ".")) {
            if step != ".." || steps.pop_if(|last| last != "..").is_none() {
                steps.push(step.into());
            }
        }
    }
    format!("{root}{}", steps.join("/"))
}

#[cfg(test)]
mod tests {
    use super::join;

    #[test]
    fn paths_are_joined_and_tidied() {
        assert_eq!(join(["/build/out", "../src", "./a.c"]), "/build/src/a.c");
        assert_eq!(join(["/build", "/usr/include", "stdio.h"]), "/usr/include/stdio.h");
        assert_eq!(join(["./string", "../../sysdeps", "memcpy.S"]), "../sysdeps/memcpy.S");
    }
}
