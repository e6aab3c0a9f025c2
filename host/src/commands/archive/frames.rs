//! A profile as frames again, in one epoch. Its stacks are already finished, so the stack bytes
//! that the capture may hold are not among them.

use std::collections::BTreeMap;

use anyhow::Result;
use boardperf_profile::{Profile, Track};
use boardperf_wire::{Caller, Frame, Node, Payloads, Places, Readings, Samples, StackEnd};

/// How many rows of a table go into one block, and how many small frames.
const ROWS: usize = 1 << 16;
const FRAMES: usize = 256;

/// The names, inlines and lines of every location.
pub fn places(profile: &Profile) -> Vec<Places> {
    let mut offsets = vec![Vec::new(); profile.modules.len()];
    for location in profile.locations.iter() {
        offsets[location.module.0 as usize].push(location.offset);
    }
    offsets.iter_mut().for_each(|offsets| offsets.sort_unstable());
    let batches = profile.modules.iter().zip(offsets.iter().map(Vec::as_slice));
    profile.symbolizer.pack(&batches.filter(|(_, offsets)| !offsets.is_empty()).collect::<Vec<_>>())
}

/// Gives `append` one block's frames at a time: all but the ending.
pub fn write(
    profile: &Profile,
    places: Vec<Places>,
    append: &mut impl FnMut(&[Frame]) -> Result<()>,
) -> Result<()> {
    // No `..`: whatever the profile gains must get its frames here.
    let Profile {
        origin,
        board,
        tables,
        events,
        started,
        ended: _,
        modules,
        threads,
        locations,
        nodes,
        samples,
        symbolizer: _,
        losses,
        notes,
        tracks,
        tracepoints,
        payloads,
        schedule,
        marks,
    } = profile;

    let small: Vec<Frame> = (origin.iter().cloned().map(Frame::Origin))
        .chain(board.clone().map(Frame::Board))
        .chain(tables.clone().map(Frame::Tables))
        .chain([Frame::Events(events.clone())])
        .chain(tracepoints.iter().cloned().map(Frame::Tracepoint))
        .chain(started.map(Frame::Started))
        .chain(notes.iter().cloned().map(Frame::Note))
        .chain([Frame::Epoch])
        .chain(modules.iter().cloned().map(Frame::Module))
        .chain(threads.iter().cloned().map(Frame::Thread))
        .chain(losses.iter().copied().map(Frame::Lost))
        .chain(track_frames(tracks))
        .collect();
    small.chunks(FRAMES).try_for_each(&mut *append)?;
    places.into_iter().try_for_each(|places| append(&[Frame::Places(places)]))?;

    schedule.batches().try_for_each(|batch| append(&[Frame::Schedule(batch)]))?;
    marks.chunks(FRAMES).try_for_each(|some| append(&[Frame::Marks(some.to_vec())]))?;

    let (mut batch, mut fields) = (Samples::default(), Payloads::default());
    let mut send = |batch: &mut Samples, fields: &mut Payloads| {
        let fields = Some(std::mem::take(fields)).filter(|fields| !fields.bytes.is_empty());
        append(&Vec::from_iter(
            [Frame::Samples(batch.pack())].into_iter().chain(fields.map(Frame::Payloads)),
        ))?;
        batch.first_location += batch.locations.drain(..).len() as u32;
        batch.first_node += batch.nodes.drain(..).len() as u32;
        batch.samples.clear();
        anyhow::Ok(())
    };
    for some in locations.chunks(ROWS) {
        batch.locations.extend(some);
        send(&mut batch, &mut fields)?;
    }
    for some in nodes.chunks(ROWS) {
        batch.nodes.extend(some.iter().copied().map(without_tail));
        send(&mut batch, &mut fields)?;
    }
    for row in samples.rows_in_time_order() {
        batch.samples.push(samples.get(row));
        fields.lengths.push(payloads.get(row).len() as u16);
        fields.bytes.extend_from_slice(payloads.get(row));
        if batch.samples.len() + fields.bytes.len() / 16 >= ROWS {
            send(&mut batch, &mut fields)?;
        }
    }
    send(&mut batch, &mut fields)
}

/// A stack that could not be finished here never will be.
fn without_tail(node: Node) -> Node {
    match node.caller {
        Caller::None(StackEnd::Continued) => {
            Node { caller: Caller::None(StackEnd::NoTables), ..node }
        }
        _ => node,
    }
}

fn track_frames(tracks: &[Track]) -> impl Iterator<Item = Frame> {
    let mut intervals: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for point in tracks.iter().flat_map(|track| &track.points) {
        intervals.entry((point.start, point.end)).or_default().push(point.reading);
    }
    let readings =
        intervals.into_iter().map(|((start, end), readings)| Readings { start, end, readings });
    tracks
        .iter()
        .map(|track| Frame::Series(track.series.clone()))
        .chain(readings.map(Frame::Readings))
}
