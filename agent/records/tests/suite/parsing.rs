//! Raw records, for any choice of fields.

use boardperf_records::sample_type::*;
use boardperf_records::{FileKey, Layout, Record, Task, record_size};

fn record(kind: u64, misc: u64, words: &[u64]) -> Vec<u8> {
    let header = kind | misc << 32 | (8 + 8 * words.len() as u64) << 48;
    [header].iter().chain(words).flat_map(|word| word.to_le_bytes()).collect()
}

fn chosen(layout: &Layout, fields: &[(u64, &[u64])]) -> Vec<u64> {
    let fields = fields.iter().filter(|field| layout.sample_type & field.0 != 0);
    fields.flat_map(|field| field.1).copied().collect()
}

fn random_layout(random: &mut fastrand::Rng) -> Layout {
    Layout {
        sample_type: random.u64(..) & 0x1_3fff,
        // The ID and both times, alone or in a group.
        read_format: 0b111 | random.u64(..) & 8,
        branch_sample_type: 0,
        sample_regs_user: 0b101,
        sample_id_all: true,
        fixed_period: 77,
    }
}

fn sample(layout: &Layout) -> Vec<u8> {
    let read: &[u64] =
        if layout.read_format & 8 == 0 { &[50, 0, 0, 9] } else { &[2, 0, 0, 50, 9, 60, 8] };
    let fields: &[(u64, &[u64])] = &[
        (IDENTIFIER, &[9]),
        (IP, &[0x1234]),
        (TID, &[2 << 32 | 1]),
        (TIME, &[1000]),
        (ADDR, &[0]),
        (ID, &[9]),
        (STREAM_ID, &[0]),
        (CPU, &[3]),
        (PERIOD, &[500]),
        (READ, read),
        (CALLCHAIN, &[5, -128i64 as u64, 11, -512i64 as u64, 21, 22]),
        (RAW, &[4]),
        (BRANCH_STACK, &[1, 0, 0, 0]),
        (REGS_USER, &[1, 31, 32]),
        (STACK_USER, &[16, 41, 42, 8]),
    ];
    record(9, 1, &chosen(layout, fields))
}

#[test]
fn a_sample_parses_with_any_choice_of_fields() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..2000 {
        let layout = random_layout(&mut random);
        let (bytes, has) = (sample(&layout), |field| layout.sample_type & field != 0);
        let Ok(Record::Sample(sample)) = layout.parse(&bytes) else { panic!("{layout:?}") };
        assert_eq!(record_size(&bytes), Some(bytes.len()));
        assert_eq!(layout.time(&bytes), has(TIME).then_some(1000));
        assert_eq!(layout.event_id(&bytes), has(ID | IDENTIFIER).then_some(9));
        assert_eq!(sample.task == Task { pid: 1, tid: 2 }, has(TID));
        assert_eq!(sample.period, if has(PERIOD) { 500 } else { 77 });
        assert_eq!((sample.kernel_chain.len(), sample.user_chain.len()) == (1, 2), has(CALLCHAIN));
        let counters = if has(READ) { 1 + layout.read_format as usize / 8 } else { 0 };
        assert_eq!(
            layout.counters(sample.read).collect::<Vec<_>>(),
            [(9, 50), (8, 60)][..counters]
        );
        assert_eq!(sample.user.is_some_and(|user| user.is_32_bit), has(REGS_USER));
        let is_cut =
            sample.user.is_some_and(|it| it.stack == 41u64.to_le_bytes() && !it.stack_is_full);
        assert_eq!(is_cut, has(REGS_USER) && has(STACK_USER));
    }
}

#[test]
fn a_mapping_has_its_time_at_its_end() {
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..200 {
        let layout = random_layout(&mut random);
        let trailer: &[(u64, &[u64])] = &[
            (TID, &[0]),
            (TIME, &[1000]),
            (ID, &[9]),
            (STREAM_ID, &[0]),
            (CPU, &[0]),
            (IDENTIFIER, &[9]),
        ];
        let fields =
            [1, 0x1000, 0x2000, 0, 0xbbaa << 32 | 2, 0, 0, 0, u64::from_le_bytes(*b"/bin/sh\0")];
        let bytes = record(10, 2 | 1 << 14, &[&fields[..], &chosen(&layout, trailer)].concat());
        let Ok(Record::Mmap(mmap)) = layout.parse(&bytes) else { panic!("{layout:?}") };
        assert_eq!((mmap.path, mmap.key), (&b"/bin/sh"[..], FileKey::BuildId(&[0xaa, 0xbb])));
        assert_eq!(layout.time(&bytes), (layout.sample_type & TIME != 0).then_some(1000));
        assert_eq!(
            layout.event_id(&bytes),
            (layout.sample_type & (ID | IDENTIFIER) != 0).then_some(9)
        );
    }
}

#[test]
fn damaged_records_are_refused_without_a_panic() {
    let mut random = fastrand::Rng::with_seed(3);
    let refusals = (0..20_000).filter(|_| {
        let layout = random_layout(&mut random);
        let mut bytes = sample(&layout);
        let at = random.usize(..bytes.len() / 8) * 8;
        bytes[at..at + 8].fill(*random.choice(&[1, 0x7f, 0xff]).unwrap());
        bytes[..4].copy_from_slice(&random.u32(..12).to_le_bytes());
        bytes.truncate(random.usize(..2 * bytes.len()));
        let _ = (layout.time(&bytes), layout.event_id(&bytes));
        layout.parse(&bytes).is_err()
    });
    assert!(refusals.count() > 1000);
}
