//! From raw counter readings to the figures that users see. No I/O.
//!
//! ```text
//! Counts messages -> Feed -> a Tally for each interval -> a Sheet for each CPU, thread or whole
//!                                                          -> event rows, metric rows
//! ```

mod advice;
mod count;
mod derived;
mod feed;
mod layout;
mod metrics;
mod repeats;
mod sheet;
mod split;
mod tally;

pub use advice::Suggestion;
pub use count::Count;
pub use derived::Derived;
pub use feed::Feed;
pub use layout::{CountedEvent, Counter, CpuPlace, Layout, Slot};
pub use metrics::MetricRow;
pub use repeats::Repeats;
pub use sheet::{EventRow, RowId, Sheet, Value, qualified};
use split::Partition;
pub use split::Split;
pub use tally::{Part, Tally};
