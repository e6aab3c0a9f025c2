//! Hand-built captures: the forms that the installed perf cannot write, and damaged ones.

use boardperf_perfdata::{Options, import};
use boardperf_symbols::Search;
use boardperf_wire::{Arch, Frame, Problem};

const ROUND: u32 = 68;
const TEXT: u64 = 0xc000_8000;

fn words(words: &[u64]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

fn record(kind: u32, misc: u16, body: &[u8]) -> Vec<u8> {
    let size = 8 + body.len() as u16;
    [&kind.to_le_bytes()[..], &misc.to_le_bytes(), &size.to_le_bytes(), body].concat()
}

/// A pipe from a 32-bit board, with one event whose samples hold an address, a thread and a time.
fn pipe(records: &[u8]) -> Vec<u8> {
    let attr = words(&[64 << 32 | 1, 0, 1000, 0b111, 0, 0, 0, 0, 1]);
    let arch = [&words(&[6])[..], b"\x08\0\0\0armv7l\0\0"].concat();
    let kernel =
        [&words(&[u64::MAX, TEXT, 1 << 20, TEXT])[..], b"[kernel.kallsyms]_text\0\0"].concat();
    let head = [record(64, 0, &attr), record(80, 0, &arch), record(1, 1, &kernel)];
    [b"PERFILE2", &words(&[16])[..], &head.concat(), records].concat()
}

fn sample(time: u64) -> Vec<u8> {
    record(9, 1, &words(&[TEXT + 0x1010, 0, time]))
}

fn read(bytes: &[u8], kallsyms: &str) -> anyhow::Result<(Vec<Frame>, Option<Problem>)> {
    let (search, mut frames) = (&Search::default(), Vec::new());
    let options = Options { name: "it", search, kallsyms: Some(kallsyms.into()), unix_seconds: 0 };
    let mut keep = |frame| {
        frames.push(frame);
        Ok(())
    };
    let problem = import(bytes, options, &mut keep, &mut |_| {})?;
    Ok((frames, problem))
}

fn times(frames: Vec<Frame>) -> Vec<u64> {
    let batches = frames.into_iter().filter_map(|frame| match frame {
        Frame::Samples(packed) => Some(packed.unpack().unwrap().samples),
        _ => None,
    });
    batches.flatten().map(|sample| sample.time).collect()
}

/// Samples at times 1 to 20,000, in one zstd stream that is split without regard to them.
fn compressed(kind: u32) -> Vec<u8> {
    let plain: Vec<u8> = (1..=20_000).flat_map(sample).collect();
    let mut packed = Vec::with_capacity(plain.len());
    zstd_safe::compress(&mut packed, &plain, 1).unwrap();
    let records = packed.chunks(1001).flat_map(|piece| match kind {
        81 => record(kind, 0, piece),
        _ => record(kind, 0, &[&words(&[piece.len() as u64]), piece, &[0; 7]].concat()),
    });
    pipe(&records.collect::<Vec<_>>())
}

#[test]
fn records_are_sorted_across_rounds() {
    let round = |times: &[u64]| {
        times.iter().flat_map(|&it| sample(it)).chain(record(ROUND, 0, &[])).collect()
    };
    let rounds: [Vec<u8>; 3] = [round(&[1, 4, 5, 2, 3, 7]), round(&[6, 9, 8, 11]), round(&[10])];
    let (frames, problem) = read(&pipe(&rounds.concat()), "").unwrap();
    assert_eq!((times(frames), problem), ((1..=11).collect(), None));
}

#[test]
fn both_kinds_of_zstd_record_are_read() {
    for kind in [81, 83] {
        let (frames, problem) = read(&compressed(kind), "").unwrap();
        assert_eq!((times(frames), problem), ((1..=20_000).collect(), None));
    }
}

#[test]
fn kallsyms_of_another_boot_names_the_kernel() {
    let kallsyms =
        "d0008000 T _text\r\nd0008800 T _stext\r\nd0009000 T schedule\r\nd0009100 T other\r\n";
    let (frames, _) = read(&pipe(&sample(1)), kallsyms).unwrap();
    assert!(frames.iter().any(|frame| matches!(frame, Frame::Board(it) if it.arch == Arch::Arm)));
    let named = frames.iter().find_map(|frame| match frame {
        Frame::Symbols(stated) => Some((&*stated.symbols[0].name, stated.symbols[0].offset)),
        _ => None,
    });
    assert_eq!(named, Some(("schedule", 0x800)));
}

#[test]
fn a_cut_keeps_what_comes_before_it() {
    let whole = pipe(&[sample(1), sample(2), sample(3)].concat());
    let (frames, problem) = read(&whole[..whole.len() - 5], "").unwrap();
    let expected = format!("it is damaged near byte {}: it ends inside a record", whole.len() - 32);
    assert_eq!((times(frames), problem.unwrap().message), (vec![1, 2], expected));
}

#[test]
fn no_damage_panics() {
    let mut random = fastrand::Rng::with_seed(6);
    let samples: Vec<u8> = (1..5).flat_map(sample).collect();
    // The file form: its header, one attribute, the data, and a table with the architecture.
    let end = 184 + samples.len() as u64;
    let head = words(&[104, 80, 104, 80, 184, samples.len() as u64, 0, 0, 1 << 6, 0, 0, 0]);
    let attr = words(&[64 << 32 | 1, 0, 1000, 0b111, 0, 0, 0, 0, 0, 0]);
    let file =
        [b"PERFILE2", &head[..], &attr, &samples, &words(&[end + 16, 12]), b"\x08\0\0\0aarch64\0"];
    let captures = [file.concat(), pipe(&samples), compressed(83)[..1500].to_vec()];
    let (frames, problem) = read(&captures[0], "").unwrap();
    assert_eq!((times(frames), problem), (vec![1, 2, 3, 4], None));

    let noticed = captures.iter().cycle().take(3000).filter(|&capture| {
        let mut bytes = capture.clone();
        for _ in 0..random.usize(1..4) {
            let at = random.usize(..bytes.len() - 8);
            bytes[at..][..*random.choice(&[1, 2, 8]).unwrap()].fill(random.u8(..) | random.u8(..));
        }
        !matches!(read(&bytes, ""), Ok((_, None)))
    });
    assert!(noticed.count() > 1000);
}
