//! Numbers the series of all instruments.

use std::sync::atomic::{AtomicU32, Ordering};

use boardperf_wire::{Series, SeriesId, SeriesKind};

/// A series with an ID of its own, no peak and no members.
pub fn new(kind: SeriesKind, name: &str, unit: &str) -> Series {
    static NEXT: AtomicU32 = AtomicU32::new(0);
    let id = SeriesId(NEXT.fetch_add(1, Ordering::Relaxed));
    Series { id, kind, name: name.into(), unit: unit.into(), peak: None, members: Vec::new() }
}
