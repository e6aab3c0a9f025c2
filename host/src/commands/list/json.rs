//! A listing as one JSON object a line.

use std::io::{self, Write};

use boardperf_tables::{Detail, Entry, Listing, Part};
use serde_json::{Map, Value, json};

pub fn write(listing: &Listing, out: &mut impl Write) -> io::Result<()> {
    for part in &listing.parts {
        for entry in &part.entries {
            writeln!(out, "{}", Value::Object(object(part, entry)))?;
        }
    }
    Ok(())
}

fn object(part: &Part, entry: &Entry) -> Map<String, Value> {
    let mut object = Map::new();
    let mut add = |fields: Value| object.extend(fields.as_object().cloned().unwrap_or_default());
    add(json!({
        "name": entry.name,
        "pmu": part.pmu,
        "table": part.table,
        "description": entry.description,
        "supported": entry.missing.is_none(),
        "reason": entry.missing,
    }));
    match &entry.detail {
        Detail::Event { encoding: None, .. } => add(json!({"kind": "tool"})),
        Detail::Event { encoding: Some(encoding), alias, terms, flags, attributes } => {
            let [config, config1, config2] = encoding.config;
            add(json!({
                "kind": "event",
                "pmu": encoding.pmu,
                "alias": alias,
                "type": encoding.type_id,
                "config": config,
                "config1": config1,
                "config2": config2,
                "terms": terms,
                "flags": flags,
            }));
            add(attributes.iter().cloned().collect());
        }
        Detail::Metric { formula, scale, unit, groups, origin } => add(json!({
            "kind": "metric",
            "formula": formula,
            "scale": scale,
            "unit": unit,
            "groups": groups,
            "origin": origin,
            "caveat": origin.caveat(),
        })),
        Detail::Group { members } => add(json!({"kind": "metricgroup", "metrics": members})),
        Detail::Master { filter } => add(json!({"kind": "master", "filter": filter})),
        Detail::Tracepoint => add(json!({"kind": "tracepoint"})),
    }
    object.retain(|_, value| !value.is_null());
    object
}
