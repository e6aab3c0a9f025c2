//! The names nearest to a mistyped one.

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
