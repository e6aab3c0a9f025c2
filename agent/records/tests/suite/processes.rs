//! Each sample is named by the mappings and the thread of its time.

use std::sync::Arc;

use boardperf_records::{Record, Ring, Scope, Task};
use boardperf_wire::{Frame, Loss, LossCause};

use crate::rig::{BASE, IN_FUNCTION, IN_START, Rig, STEXT, leader, read};

fn sample_start(rig: &mut Rig, task: Task) {
    rig.sample(task, BASE + IN_START, &[]);
}

#[test]
fn a_command_is_followed_from_its_exec_with_its_descendants_and_no_others() {
    let mut rig = Rig::new(Scope::Command { pid: 10, descendants: true });
    sample_start(&mut rig, leader(10));
    rig.exec(10, "/sh");
    rig.exec(99, "/foreign");
    sample_start(&mut rig, leader(99));
    rig.task_record(Record::Fork { task: leader(11), parent: leader(10) });
    sample_start(&mut rig, leader(11));
    rig.exec(11, "/ls");
    rig.task_record(Record::Exit { task: leader(11), time: 5 });
    sample_start(&mut rig, leader(11));
    sample_start(&mut rig, leader(10));
    // The pid goes to a stranger.
    rig.task_record(Record::Fork { task: leader(11), parent: leader(99) });
    sample_start(&mut rig, leader(11));
    assert_eq!(rig.stacks(), ["sh: /sh+1020 Whole", "ls: /ls+1020 Whole", "sh: /sh+1020 Whole"]);
    assert_eq!(rig.recorder.files().opened.len(), 2);
}

#[test]
fn a_running_thread_is_seeded_and_followed_alone() {
    let (chosen, sibling) = (Task { pid: 10, tid: 12 }, Task { pid: 10, tid: 13 });
    let mut rig =
        Rig::new(Scope::Tasks { pids: vec![], threads: vec![chosen], descendants: false });
    rig.recorder.seed_thread(chosen, b"worker\n");
    rig.recorder.seed_thread(sibling, b"sibling\n");
    rig.recorder.seed_process(
        10,
        b"5500001000-5500002000 r-xp 00001000 b3:02 1835      /my app (deleted)\n\
          5500002000-5500003000 rw-p 00002000 b3:02 1835      /data\n",
    );
    rig.task_record(Record::Fork { task: leader(20), parent: chosen });
    [chosen, sibling, leader(20)].into_iter().for_each(|task| sample_start(&mut rig, task));
    rig.sample(chosen, BASE + 0x2000, &[]);
    assert_eq!(
        rig.stacks(),
        ["worker: /my app+1020 Whole", "worker: [unknown]+5500002000 Unmapped"]
    );
}

#[test]
fn a_new_mapping_replaces_exactly_what_it_overlaps() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut rig = Rig::new(Scope::Everything);
    rig.recorder.shed_stacks(true);
    let (mut pages, mut expected) = (vec![None; 24], Vec::new());
    for _ in 0..300 {
        let (first, path) = (random.u64(..20), format!("/lib{}", random.u8(..3)));
        let count = random.u64(1..5);
        rig.map(1, first << 12, count << 12, &path);
        (0..count).for_each(|page| pages[(first + page) as usize] = Some((path.clone(), page)));
        for (page, mapped) in (0..).zip(&pages) {
            rig.sample(leader(1), page << 12, &[]);
            let (path, page) = mapped.clone().unwrap_or(("[unknown]".into(), page));
            expected.push(format!(":1: {path}+{:x} Shed", page << 12));
        }
    }
    assert_eq!(rig.stacks(), expected);
}

#[test]
fn kernel_frames_join_the_users_and_a_kernel_thread_is_whole() {
    let mut rig = Rig::new(Scope::Everything);
    rig.exec(1, "/app");
    let kernel = [STEXT - 0xff0, STEXT + 0x44];
    rig.sample_in_kernel(leader(1), &kernel, Some((BASE + IN_FUNCTION, &[0, BASE + IN_START])));
    rig.sample_in_kernel(leader(0), &kernel, None);
    rig.sample_in_kernel(leader(1), &kernel, None);
    let expected =
        [("app", "/app+1120 /app+101f Whole"), ("swapper", "Whole"), ("app", "NoUserState")];
    let expected =
        expected.map(|(comm, user)| format!("{comm}: [ext4]+10 [kernel.kallsyms]+43 {user}"));
    assert_eq!(rig.stacks(), expected);
}

#[test]
fn a_file_that_is_gone_is_the_reason() {
    let mut rig = Rig::new(Scope::Everything);
    rig.exec(1, "/gone");
    sample_start(&mut rig, leader(1));
    assert_eq!(rig.stacks(), ["gone: /gone+1020 FileGone"]);
}

#[test]
fn files_of_processes_that_ended_are_let_go() {
    let mut rig = Rig::new(Scope::Everything);
    rig.exec(1, "/init");
    for pid in 2..1500 {
        rig.task_record(Record::Fork { task: leader(pid), parent: leader(1) });
        rig.exec(pid, &format!("/program{pid}"));
        rig.task_record(Record::Exit { task: leader(pid), time: u64::from(pid) * 100_000_000 });
    }
    let held =
        rig.recorder.files().opened.iter().filter(|file| Arc::strong_count(file) > 1).count();
    assert!(held < 300, "{held}");
    sample_start(&mut rig, leader(1));
    assert_eq!(rig.stacks(), ["init: /init+1020 Whole"]);
}

#[test]
fn full_tables_start_an_epoch_that_stands_alone() {
    let mut random = fastrand::Rng::with_seed(2);
    let mut rig = Rig::new(Scope::Everything);
    rig.exec(1, "/app");
    let mut expected = Vec::new();
    for _ in 0..2000 {
        let calls: Vec<_> =
            (0..6).map(|_| IN_FUNCTION + 4 * random.u64(..32)).chain([IN_START]).collect();
        let stack: Vec<_> = calls.iter().flat_map(|call| [0, BASE + call, 0, 0]).collect();
        rig.sample(leader(1), BASE + IN_FUNCTION, &stack);
        let callers: String = calls.iter().map(|call| format!("/app+{:x} ", call - 1)).collect();
        expected.push(format!("app: /app+1120 {callers}Whole"));
    }
    let frames = rig.recorder.take_frames();
    let last_epoch = frames.iter().rposition(|frame| *frame == Frame::Epoch).unwrap();
    assert!(expected.ends_with(&read(frames[last_epoch..].to_vec(), false).unwrap()));
    assert_eq!(read(frames, false).unwrap(), expected);
}

#[test]
fn losses_are_summed_by_the_kind_of_ring() {
    let mut rig = Rig::new(Scope::Everything);
    for ring in [Ring::Samples { event: 0 }, Ring::Tasks, Ring::Samples { event: 1 }] {
        rig.recorder.record(&Record::Lost { count: 4, time: 7 }, ring);
    }
    let lost = |cause, count| Frame::Lost(Loss { time: 7, cause, count });
    assert_eq!(
        rig.recorder.take_frames(),
        [lost(LossCause::RingFull, 8), lost(LossCause::TaskRecords, 4)]
    );
}

#[test]
fn records_in_any_order_keep_every_sample() {
    let mut random = fastrand::Rng::with_seed(7);
    let (mut rig, mut samples) = (Rig::new(Scope::Everything), 0);
    for step in 0..20_000 {
        let [task, parent] = [(); 2].map(|()| Task { pid: random.u32(..6), tid: random.u32(..6) });
        match random.u8(..5) {
            0 => rig.task_record(Record::Fork { task, parent }),
            1 => rig.task_record(Record::Exit { task, time: step * 100_000_000 }),
            2 => rig.task_record(Record::Comm { task, name: b"it", is_exec: random.bool() }),
            3 => rig.map(
                task.pid,
                random.u64(..) >> random.u8(..64),
                random.u64(..) >> random.u8(..64),
                "//anon",
            ),
            _ => {
                rig.sample(task, random.u64(..) >> random.u8(..64), &[]);
                samples += 1;
            }
        }
    }
    assert_eq!(rig.stacks().len(), samples);
}
