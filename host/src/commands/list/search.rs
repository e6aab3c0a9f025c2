//! Narrows a listing to what the user's words ask for.

use boardperf_tables::{
    Detail, Entry, Listing, Part, TYPE_HARDWARE, TYPE_HW_CACHE, TYPE_SOFTWARE, glob_matches,
    nearest_names,
};
use boardperf_wire::Problem;

pub fn narrow(
    listing: &mut Listing,
    words: &[String],
    only_supported: bool,
) -> Result<(), Problem> {
    let is_wanted = |pmu: &str, entry: &Entry| {
        words.iter().all(|word| matches(word, pmu, entry))
            && !(only_supported && entry.missing.is_some())
    };
    let has_wanted = |part: &Part| part.entries.iter().any(|entry| is_wanted(&part.pmu, entry));
    if !words.is_empty() && !listing.parts.iter().any(has_wanted) {
        let typed = words.join(" ");
        let names = listing.parts.iter().flat_map(|part| &part.entries).map(|entry| &*entry.name);
        let help = match nearest_names(&typed, names).as_slice() {
            [] => "leave out a word to see more".to_owned(),
            near => format!("did you mean `{}`?", near.join("`, `")),
        };
        return Err(Problem::new(format!("nothing matches `{typed}`")).help(help));
    }
    for part in &mut listing.parts {
        part.entries.retain(|entry| is_wanted(&part.pmu, entry));
    }
    listing.parts.retain(|part| !part.entries.is_empty());
    Ok(())
}

/// A word with wildcards must match a whole text, any other a piece of one.
pub fn mentions<'a>(word: &str, texts: impl IntoIterator<Item = &'a str>) -> bool {
    let word = word.to_ascii_lowercase();
    texts.into_iter().map(str::to_ascii_lowercase).any(|text| match word.contains(['*', '?']) {
        true => glob_matches(&word, &text),
        false => text.contains(&word),
    })
}

fn matches(word: &str, pmu: &str, entry: &Entry) -> bool {
    let (type_id, other_names) = match &entry.detail {
        Detail::Event { encoding, alias, .. } => {
            (encoding.as_ref().map(|e| e.type_id), alias.as_slice())
        }
        Detail::Metric { groups, .. } => (None, &groups[..]),
        Detail::Group { .. } | Detail::Master { .. } | Detail::Tracepoint => (None, &[][..]),
    };
    match word.to_ascii_lowercase().as_str() {
        "event" | "events" => matches!(entry.detail, Detail::Event { .. } | Detail::Tracepoint),
        "metric" | "metrics" => matches!(entry.detail, Detail::Metric { .. }),
        "metricgroup" | "metricgroups" => matches!(entry.detail, Detail::Group { .. }),
        "master" | "masters" => matches!(entry.detail, Detail::Master { .. }),
        "hw" | "hardware" => matches!(type_id, Some(TYPE_HARDWARE | TYPE_HW_CACHE)),
        "sw" | "software" => type_id == Some(TYPE_SOFTWARE),
        _ => {
            let names =
                [&*entry.name, pmu].into_iter().chain(other_names.iter().map(String::as_str));
            let prose = (!word.contains(['*', '?'])).then_some(&*entry.description);
            mentions(word, names.chain(prose))
        }
    }
}
