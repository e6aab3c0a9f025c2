//! Keeps the published JSON Schemas in step with the types.

use std::{env, fs};

use schemars::generate::SchemaSettings;

use super::board::BoardFile;
use super::table::TableFile;

#[test]
fn published_schemas_match_the_types() {
    let generator = || SchemaSettings::draft07().into_generator();
    for (path, schema) in [
        ("../boards/board.schema.json", generator().into_root_schema_for::<BoardFile>()),
        ("table.schema.json", generator().into_root_schema_for::<TableFile>()),
    ] {
        let text = serde_json::to_string_pretty(&schema).unwrap() + "\n";
        if env::var_os("UPDATE_SCHEMAS").is_some() {
            fs::write(path, &text).unwrap();
        }
        let published = fs::read_to_string(path).unwrap();
        assert!(published == text, "{path} is stale: run this test with UPDATE_SCHEMAS=1");
    }
}
