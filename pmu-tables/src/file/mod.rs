//! The YAML files as they are written. Their doc comments become the JSON Schema.

pub mod board;
#[cfg(test)]
mod schema;
pub mod table;
pub mod values;
pub mod yaml;
