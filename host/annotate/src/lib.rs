//! The source and the instructions of sampled functions, with each one's share of the samples.
//!
//! ```text
//! stacks and weights -> Sampled -> Listing -> Annotation
//! ```
//! A listing holds no weights, so an archive can store it and any selection of samples can be
//! laid over it.

mod annotation;
mod disassembly;
mod excerpts;
mod listing;
mod sampled;
mod source;
pub mod text;

pub use annotation::{Annotation, Row, SourceFile, SourceLine};
pub use listing::Annotator;
pub use sampled::Sampled;
pub use source::SourceMap;
