//! Shows users their mistake: the names nearest to a mistyped one, and the place in a line.

use boardperf_wire::Problem;

/// Up to three of `known`, best first.
pub fn nearest_names<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
    let plain = |name: &str| name.to_ascii_lowercase().replace(['-', '.'], "_");
    let typed = plain(typed);
    let mut near: Vec<(usize, &str)> = Vec::new();
    for name in known {
        let candidate = plain(name);
        let longer_by = candidate.len().abs_diff(typed.len());
        let allowed = (typed.len() / 3).clamp(1, 4);
        let edits = (longer_by <= allowed).then(|| strsim::osa_distance(&typed, &candidate));
        match edits {
            Some(edits) if edits <= allowed => near.push((edits, name)),
            _ if typed.len() > 2 && candidate.contains(&typed) => near.push((5 + longer_by, name)),
            _ => {}
        }
    }
    near.sort_unstable();
    near.dedup();
    near.into_iter().take(3).map(|(_, name)| name).collect()
}

/// `message`, with the nearest names as its help, or else `otherwise`.
pub(crate) fn unknown<'a>(
    message: String,
    typed: &str,
    known: impl IntoIterator<Item = &'a str>,
    otherwise: &str,
) -> Problem {
    Problem::new(message).help(match nearest_names(typed, known).as_slice() {
        [] => otherwise.to_owned(),
        near => format!("did you mean `{}`?", near.join("`, `")),
    })
}

/// The text around a byte offset, and under it a line that points there.
pub(crate) fn point_at(text: &str, offset: usize) -> String {
    const AROUND: usize = 48;
    let flat = |c: char| if c.is_whitespace() { ' ' } else { c };
    let hidden = text[..offset].chars().count().saturating_sub(AROUND);
    let before: String = text[..offset].chars().skip(hidden).map(flat).collect();
    let after: String = text[offset..].chars().take(AROUND).map(flat).collect();
    format!("{before}{after}\n{:1$}^", "", before.chars().count())
}
