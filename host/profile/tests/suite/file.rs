//! The capture file: writing it safely, and reading it however it was hurt.

use std::fs;
use std::path::Path;

use boardperf_profile::capture::{Reader, Writer};
use boardperf_wire::block::Block;

fn write(path: &Path, blocks: &[Block]) {
    let mut writer = Writer::prepare(path).unwrap();
    for block in blocks {
        writer.append(block).unwrap();
        writer.start().unwrap();
    }
    assert_eq!(writer.bytes(), fs::metadata(path).unwrap().len());
}

/// The whole blocks, and the position of the damage after them.
fn read(bytes: &[u8]) -> (Vec<Block>, Option<u64>) {
    let (mut blocks, mut damage) = (Vec::new(), None);
    for record in Reader::new(bytes, "test").unwrap() {
        match record {
            Ok(block) => blocks.push(block),
            Err(found) => damage = Some(found.position),
        }
    }
    (blocks, damage)
}

/// A file of random blocks, and the position of each record and of the end.
fn random_file(rng: &mut fastrand::Rng) -> (Vec<Block>, Vec<u8>, Vec<usize>) {
    let mut block = || Block((0..rng.usize(..200)).map(|_| rng.u8(..)).collect());
    let blocks: Vec<_> = (0..20).map(|_| block()).collect();
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("capture");
    write(&path, &blocks);
    let mut starts = vec![12];
    for block in &blocks {
        starts.push(starts[starts.len() - 1] + 16 + block.0.len());
    }
    (blocks, fs::read(path).unwrap(), starts)
}

#[test]
fn a_file_cut_at_any_byte_opens_up_to_the_cut() {
    let (blocks, bytes, starts) = random_file(&mut fastrand::Rng::with_seed(1));
    for cut in 12..=bytes.len() {
        let whole = starts.partition_point(|&start| start <= cut) - 1;
        let damage = (starts[whole] != cut).then_some(starts[whole] as u64);
        assert_eq!(read(&bytes[..cut]), (blocks[..whole].to_vec(), damage));
    }
}

#[test]
fn a_file_damaged_at_any_byte_opens_up_to_the_damage() {
    let mut rng = fastrand::Rng::with_seed(2);
    let (blocks, bytes, starts) = random_file(&mut rng);
    for at in 12..bytes.len() {
        let mut damaged = bytes.clone();
        damaged[at] ^= rng.u8(1..);
        let whole = starts.partition_point(|&start| start <= at) - 1;
        assert_eq!(read(&damaged), (blocks[..whole].to_vec(), Some(starts[whole] as u64)));
    }
}

#[test]
fn a_missing_block_is_noticed() {
    let (blocks, mut bytes, starts) = random_file(&mut fastrand::Rng::with_seed(3));
    bytes.drain(starts[4]..starts[5]);
    assert_eq!(read(&bytes), (blocks[..4].to_vec(), Some(starts[4] as u64)));
}

#[test]
fn other_files_are_refused_by_name() {
    let refusal = |bytes: &[u8]| Reader::new(bytes, "x").err().unwrap().message;
    assert_eq!(refusal(b""), "x is empty, not a capture");
    assert_eq!(refusal(b"\x7fELF and so on"), "x is not a capture");
    assert_eq!(refusal(b"BRDPERF\n\x01"), "x is cut short inside its header");
    assert_eq!(refusal(b"BRDPERF\n\x02\0\0\0"), "x is a capture of format version 2");
}

#[test]
fn earlier_captures_move_only_once_recording_starts() {
    let folder = tempfile::tempdir().unwrap();
    let (path, old) = (folder.path().join("a.data"), folder.path().join("a.data.old"));
    let blocks_in = |path: &Path| read(&fs::read(path).unwrap()).0;
    write(&path, &[Block(vec![1])]);
    write(&path, &[Block(vec![2])]);

    let mut failed = Writer::prepare(&path).unwrap();
    failed.append(&Block(vec![3])).unwrap();
    drop(failed);

    assert_eq!(blocks_in(&old), [Block(vec![1])]);
    assert_eq!(blocks_in(&path), [Block(vec![2])]);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
}

#[test]
fn a_bad_place_is_refused_before_recording() {
    let folder = tempfile::tempdir().unwrap();
    let refusal = |path: &Path| Writer::prepare(path).err().unwrap().message;
    assert!(refusal(&folder.path().join("no/a.data")).ends_with("its folder does not exist"));
    assert!(refusal(folder.path()).starts_with("cannot write"));
}

#[cfg(target_os = "linux")]
#[test]
fn captures_are_private_and_a_full_device_stays_a_device() {
    use std::os::unix::fs::{FileTypeExt, PermissionsExt};
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.data");
    write(&path, &[Block(vec![1])]);
    assert_eq!(fs::metadata(path).unwrap().permissions().mode() & 0o777, 0o600);

    let full = Writer::prepare(Path::new("/dev/full")).unwrap().start().unwrap_err();
    assert_eq!(full.message, "cannot write /dev/full: the disk is full");
    assert!(fs::metadata("/dev/full").unwrap().file_type().is_char_device());
}
