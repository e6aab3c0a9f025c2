//! Stacks that the host finishes.

use boardperf_records::{Scope, Task};
use boardperf_wire::{Frame, Samples};

use crate::rig::{BASE, IN_FUNCTION, IN_START, Rig, SP, leader, read};

const BARE: u64 = BASE + 0x10_0000;

/// A program with tables, and a library that has them only on the host.
fn rig() -> Rig {
    let mut rig = Rig::new(Scope::Everything);
    rig.exec(1, "/app");
    rig.map(1, BARE, 0x8000, "/bare");
    rig
}

fn batches(frames: &[Frame]) -> impl Iterator<Item = Samples> {
    frames.iter().filter_map(|frame| match frame {
        Frame::Samples(packed) => packed.clone().unpack().ok(),
        _ => None,
    })
}

fn random_run(seed: u64, samples: usize) -> (Vec<Frame>, Vec<String>) {
    let (mut rig, mut random) = (rig(), fastrand::Rng::with_seed(seed));
    let (mut frames, mut expected, mut library) = (Vec::new(), Vec::new(), BARE);
    for _ in 0..samples {
        match random.u8(..40) {
            0 => rig.recorder.start_epoch(),
            1 => frames.extend(rig.recorder.take_frames()),
            2 => {
                library += 0x4000;
                rig.map(1, library, 0x8000, "/bare");
            }
            _ => {}
        }
        let (mut stack, mut names) = (Vec::new(), String::new());
        for _ in 0..random.usize(..12) {
            let (base, path) = if random.bool() { (BASE, "/app") } else { (library, "/bare") };
            let offset = IN_FUNCTION + 4 * random.u64(..4);
            stack.extend([SP + 8 * random.u64(..99), base + offset, random.u64(..), 0]);
            names += &format!("{path}+{:x} ", offset - 1);
        }
        stack.extend([0, BASE + IN_START]);
        rig.sample(Task { pid: 1, tid: random.u32(1..200) }, BASE + IN_FUNCTION, &stack);
        expected.push(format!("app: /app+1120 {names}/app+101f Whole"));
    }
    frames.extend(rig.recorder.take_frames());
    (frames, expected)
}

#[test]
fn stacks_are_whole_across_threads_batches_epochs_and_new_mappings() {
    let (frames, expected) = random_run(3, 3000);
    assert_eq!(read(frames, true).unwrap(), expected);
}

#[test]
fn data_stays_on_the_board_and_a_repeated_stack_costs_a_few_bytes() {
    let tails = |secret: u64| {
        let mut stack = vec![secret; 3000];
        stack[1] = BASE + IN_START;
        let mut rig = rig();
        (0..10).for_each(|_| rig.sample(leader(1), BARE + IN_FUNCTION, &stack));
        batches(&rig.recorder.take_frames()).flat_map(|batch| batch.tails).collect::<Vec<_>>()
    };
    assert_eq!(tails(u64::from_le_bytes(*b"password")), tails(0));
    assert!((10..250).contains(&tails(0).len()));
}

#[test]
fn with_no_sysroot_frame_pointers_go_as_far_as_they_can() {
    let mut rig = rig();
    for record in [SP + 32, 0] {
        let stack = [record, BARE + IN_FUNCTION, 0, 0, 0, BARE + IN_START];
        rig.sample(leader(1), BASE + IN_FUNCTION, &stack);
    }
    let expected =
        ["app: /app+1120 /bare+111f /bare+101f NoTables", "app: /app+1120 /bare+111f NoTables"];
    assert_eq!(read(rig.recorder.take_frames(), false).unwrap(), expected);
}

#[test]
fn damaged_tails_are_refused_or_cut() {
    let ((frames, _), mut random) = (random_run(4, 12), fastrand::Rng::with_seed(4));
    let refusals = (0..400).filter(|_| {
        let damaged =
            frames.iter().map(|frame| match batches(std::slice::from_ref(frame)).next() {
                Some(mut batch) if !batch.tails.is_empty() => {
                    let at = random.usize(..batch.tails.len());
                    batch.tails.splice(at..=at, vec![random.u8(..); random.usize(..10)]);
                    Frame::Samples(batch.pack())
                }
                _ => frame.clone(),
            });
        read(damaged.collect(), true).is_none()
    });
    assert!(refusals.count() > 100);
}

#[test]
fn captures_keep_this_encoding() {
    let mut rig = rig();
    for link in [SP + 32, 0] {
        rig.sample(leader(1), BARE + IN_FUNCTION, &[link, BASE + IN_START]);
    }
    let tails: Vec<u8> = batches(&rig.recorder.take_frames()).flat_map(|it| it.tails).collect();
    let (registers, place) = ([128, 128, 128, 128, 24, 1, 2, 160, 34], [2, 2, 160, 34]);
    let first = [
        &[0, 1, 1, 12, 128, 128, 128, 128, 224, 31][..],
        &place,
        &registers,
        &[1, 129, 1, 1, 4, 160, 32, 0, 0],
    ];
    let second = [&[1, 1, 1, 12, 0][..], &place, &registers, &[1, 0, 0, 0]];
    assert_eq!(tails, [first.concat(), second.concat()].concat());
}
