//! From frames to a profile: packing, epochs, and frames that lie.

use boardperf_profile::capture::{DamageKind, Reader, Writer};
use boardperf_profile::{Builder, Profile, Query, Sketch, Split};
use boardperf_symbols::Search;
use boardperf_wire::block::{Block, compress, decompress};
use boardperf_wire::{
    Caller, Frame, Location, LocationId, ModuleId, Node, NodeId, Sample, Samples, StackEnd,
    ThreadId,
};
use fastrand::Rng;

/// A number of any width, so that every size of varint and of column comes up.
fn any_size(rng: &mut Rng, widest: u32) -> u64 {
    rng.u64(..) >> (64 - rng.u32(1..=widest))
}

/// A batch for an epoch with one module, thread and event, and these many locations and nodes.
fn random_batch(rng: &mut Rng, first_location: u32, first_node: u32) -> Samples {
    let widest = rng.u32(1..=64);
    let locations: Vec<_> = (0..rng.u32(1..20))
        .map(|_| Location { module: ModuleId(0), offset: any_size(rng, 64) })
        .collect();
    let nodes: Vec<_> = (first_node..first_node + rng.u32(1..200))
        .map(|id| Node {
            caller: match rng.u32(..=id).checked_sub(1) {
                Some(caller) => Caller::Node(NodeId(caller)),
                None => Caller::None(StackEnd::TooDeep),
            },
            location: LocationId(rng.u32(..first_location + locations.len() as u32)),
        })
        .collect();
    let samples = (0..rng.u32(..100))
        .map(|_| Sample {
            time: any_size(rng, 64),
            thread: ThreadId(0),
            cpu: any_size(rng, widest.min(32)) as u32,
            event: 0,
            period: any_size(rng, widest),
            stack: NodeId(rng.u32(..first_node + nodes.len() as u32)),
        })
        .collect();
    Samples { first_location, locations, first_node, nodes, samples, tails: Vec::new() }
}

/// A builder that knows one module, thread and event, and no stack.
fn primed() -> Builder {
    let mut builder = Builder::new(Search::default());
    let mut frames = Sketch::default().add(1, &["main"]).frames();
    frames.retain(|frame| !matches!(frame, Frame::Samples(_)));
    frames.into_iter().for_each(|frame| builder.add(frame).unwrap());
    builder
}

fn load(blocks: &[Block]) -> (Profile, Option<DamageKind>) {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut writer = Writer::prepare(file.path()).unwrap();
    writer.start().unwrap();
    blocks.iter().for_each(|block| writer.append(block).unwrap());
    let mut builder = Builder::new(Search::default());
    let reader = Reader::new(std::fs::File::open(file.path()).unwrap(), "test").unwrap();
    let damage = reader.feed(&mut builder, |_| ());
    (builder.finish(), damage.map(|damage| damage.kind))
}

#[test]
fn packing_keeps_every_batch() {
    let mut rng = Rng::with_seed(4);
    for _ in 0..300 {
        let (locations, nodes) = (rng.u32(..1 << 20), rng.u32(..1 << 20));
        let batch = random_batch(&mut rng, locations, nodes);
        let frames = Block::encode(&[Frame::Samples(batch.pack())]).unwrap().decode().unwrap();
        let [Frame::Samples(packed)] = &frames[..] else { panic!("{frames:?}") };
        assert_eq!(packed.clone().unpack().unwrap(), batch);
    }
}

#[test]
fn the_profile_keeps_every_sample_and_stack() {
    let mut rng = Rng::with_seed(5);
    for _ in 0..30 {
        let (mut builder, mut all) = (primed(), Samples::default());
        for _ in 0..8 {
            let batch = random_batch(&mut rng, all.locations.len() as u32, all.nodes.len() as u32);
            builder.add(Frame::Samples(batch.pack())).unwrap();
            all.locations.extend(batch.locations);
            all.nodes.extend(batch.nodes);
            all.samples.extend(batch.samples);
        }
        let profile = builder.finish();
        assert_eq!(profile.samples.len(), all.samples.len());
        for (kept, sent) in profile.samples.iter().zip(&all.samples) {
            assert_eq!(Sample { stack: sent.stack, ..kept }, *sent);
            let mut expected = Caller::Node(sent.stack);
            for node in profile.stack(kept.stack) {
                let Caller::Node(id) = expected else { panic!("the stack has grown") };
                let sent = all.nodes[id.0 as usize];
                assert_eq!(
                    profile.location(node.location),
                    all.locations[sent.location.0 as usize]
                );
                expected = sent.caller;
            }
            assert_eq!(expected, Caller::None(StackEnd::TooDeep));
        }
        assert!(profile.samples.in_time_order().is_sorted_by_key(|sample| sample.time));
    }
}

#[test]
fn epochs_that_number_things_differently_are_merged() {
    let first = Sketch::default().add(3, &["main", "work"]).frames();
    let mut second = Sketch::default();
    let usual = std::mem::take(&mut second.thread.comm);
    second.add(1, &["main"]).thread.comm = usual;
    second.add(2, &["main", "work"]);
    // Enough blocks that several decoders take turns.
    let pair = [Block::encode(&first).unwrap(), Block::encode(&second.frames()).unwrap()];
    let (profile, damage) = load(&vec![pair; 1000].concat());
    assert!(damage.is_none());
    assert_eq!((profile.modules.len(), profile.threads.len(), profile.nodes.len()), (1, 2, 2));
    let threads: Vec<_> = profile.samples.iter().map(|sample| sample.thread.0).collect();
    assert_eq!(threads, [0, 0, 0, 1, 0, 0].repeat(1000));
}

#[test]
fn a_batch_that_points_at_nothing_is_refused() {
    let lies: [fn(&mut Samples); 6] = [
        |batch| batch.first_node = 1,
        |batch| batch.locations[0].module = ModuleId(1),
        |batch| batch.nodes[0].caller = Caller::Node(NodeId(0)),
        |batch| batch.samples[0].thread = ThreadId(1),
        |batch| batch.samples[0].event = 1,
        |batch| batch.samples[0].stack = NodeId(1000),
    ];
    for lie in lies {
        let (mut builder, mut batch) = (primed(), random_batch(&mut Rng::with_seed(6), 0, 0));
        lie(&mut batch);
        assert!(builder.add_samples(batch).is_err());
        assert!(builder.profile().samples.is_empty());
    }
}

#[test]
fn a_senseless_block_with_a_good_checksum_costs_only_what_follows() {
    let good =
        Block::encode(&Sketch::default().add(5, &["a", "b"]).add(2, &["a"]).frames()).unwrap();
    let (mut rng, mut refused) = (Rng::with_seed(7), 0);
    for _ in 0..500 {
        let mut plain = decompress(&good.0).unwrap();
        let at = rng.usize(..plain.len());
        plain[at] = rng.u8(..);
        let (profile, damage) = load(&[good.clone(), Block(compress(&plain))]);
        refused += usize::from(matches!(damage, Some(DamageKind::Content(_))));
        assert!(Query::default().summary(&profile, 0, Split::THREAD).tree.total().samples >= 7);
    }
    assert!(refused > 100, "only {refused} were refused");
}

#[test]
fn a_sliding_window_holds_only_what_it_needs_and_its_epoch_goes_on() {
    let mut builder = Builder::new(Search::default());
    for round in 0..50 {
        let mut sketch = Sketch::default();
        sketch.thread.tid = round;
        sketch.add(1, &[&format!("lib{round}.so!main"), "old"]).add(2, &["new"]);
        sketch.frames().into_iter().for_each(|frame| builder.add(frame).unwrap());
        let is_last = round == 49;
        builder.retain(&if is_last { 1_001_000_000..u64::MAX } else { 0..0 });
    }
    let profile = builder.profile();
    assert_eq!((profile.samples.len(), profile.threads.len()), (2, 1));
    assert_eq!((profile.nodes.len(), profile.locations.len()), (3, 3));

    let late = Sample { thread: ThreadId(0), stack: NodeId(1), ..profile.samples.get(0) };
    let batch = Samples { first_location: 3, first_node: 3, samples: vec![late], ..<_>::default() };
    builder.add(Frame::Samples(batch.pack())).unwrap();
    let summary = Query::default().summary(builder.profile(), 0, Split::NONE);
    let nodes = summary.tree.walk().map(|(id, _)| summary.tree.node(id));
    let found = nodes.map(|node| {
        format!("{} {}", summary.tree.name(node.label, &summary.names), node.total.samples)
    });
    assert_eq!(found.collect::<Vec<_>>(), ["all 3", "new 2", "main 1", "old 1"]);
}
