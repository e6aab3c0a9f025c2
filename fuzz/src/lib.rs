//! What several fuzz targets share.

use boardperf_profile::{Builder, Query, Split};
use boardperf_symbols::Search;
use boardperf_wire::Frame;

/// Takes frames as `report` does, up to the first that it refuses. Without an origin, no path in
/// them is looked up on this machine.
pub fn report(frames: impl IntoIterator<Item = Frame>) {
    let mut builder = Builder::new(Search::new(Vec::new(), Vec::new()).unwrap());
    let mut frames = frames.into_iter().filter(|frame| !matches!(frame, Frame::Origin(_)));
    let _ = frames.try_for_each(|frame| builder.add(frame));
    let profile = builder.finish();
    if !profile.events.is_empty() {
        Query::default().summary(&profile, 0, Split::THREAD);
    }
}
