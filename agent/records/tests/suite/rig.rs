//! A recorder with a few made-up files, and a reader of what it gives.

use std::sync::Arc;

use boardperf_records::{
    CallGraph, Config, FileKey, Files, Finisher, KernelLayout, KernelModule, Mmap, OpenFile,
    Record, Recorder, Ring, Sample, Scope, Task, UserState,
};
use boardperf_unwind::Sources;
use boardperf_wire::{Arch, Caller, Frame, Identity, Location, Module, StackEnd};

use crate::image::{CODE, Image, cfi};

pub const SP: u64 = 0x7f_0000_0000;
pub const BASE: u64 = 0x55_0000_0000;
pub const STEXT: u64 = 0xffff_8000_0001_0000;
/// Offsets in every file: in `_start`, and in a function with a frame of four words.
pub const IN_START: u64 = CODE + 0x20;
pub const IN_FUNCTION: u64 = CODE + 0x120;

fn with_tables() -> Vec<u8> {
    let image = Image::new(Arch::Aarch64).function(CODE, cfi::OUTERMOST);
    image.function(CODE + 0x100, cfi::FRAME_OF_32).build()
}

/// `/bare` has no tables here, and `/gone` cannot be opened.
#[derive(Default)]
pub struct Board {
    pub opened: Vec<Arc<Vec<u8>>>,
}

impl Files for Board {
    fn open(&mut self, _: &Mmap, path: &[u8]) -> Option<OpenFile> {
        let file = Arc::new(match path {
            b"/gone" => return None,
            b"/bare" => Image::new(Arch::Aarch64).build(),
            _ => with_tables(),
        });
        self.opened.push(file.clone());
        Some(OpenFile { file, identity: Identity::BuildId(path.to_vec()) })
    }

    fn vdso(&mut self, _: &Mmap) -> Option<OpenFile> {
        None
    }
}

pub struct Rig {
    pub recorder: Recorder<Board>,
    time: u64,
}

pub fn leader(pid: u32) -> Task {
    Task { pid, tid: pid }
}

impl Rig {
    pub fn new(scope: Scope) -> Self {
        let (identity, name) = (Identity::Unknown, "ext4".to_owned());
        let module = KernelModule { name, start: STEXT - 0x1000, size: 0x100, identity };
        let kernel =
            KernelLayout { text_start: STEXT, identity: Identity::Unknown, modules: vec![module] };
        let (arch, call_graph) = (Arch::Aarch64, CallGraph::Auto);
        let config = Config { arch, scope, call_graph, kernel, budget_bytes: 0 };
        Self { recorder: Recorder::new(&config, Board::default()), time: 0 }
    }

    pub fn task_record(&mut self, record: Record) {
        self.recorder.record(&record, Ring::Tasks);
    }

    /// Starts a program, with its file at [`BASE`].
    pub fn exec(&mut self, pid: u32, path: &str) {
        self.task_record(Record::Comm {
            task: leader(pid),
            name: &path.as_bytes()[1..],
            is_exec: true,
        });
        self.map(pid, BASE, 0x8000, path);
    }

    pub fn map(&mut self, pid: u32, start: u64, length: u64, path: &str) {
        self.task_record(Record::Mmap(Mmap {
            task: leader(pid),
            start,
            length,
            file_offset: 0,
            is_executable: true,
            in_kernel: false,
            key: FileKey::Unknown,
            path: path.as_bytes(),
        }));
    }

    pub fn sample(&mut self, task: Task, pc: u64, stack: &[u64]) {
        self.sample_in_kernel(task, &[], Some((pc, stack)));
    }

    pub fn sample_in_kernel(&mut self, task: Task, kernel: &[u64], user: Option<(u64, &[u64])>) {
        let bytes = |words: &[u64]| words.iter().map(|word| word.to_le_bytes()).collect::<Vec<_>>();
        let (pc, stack) = user.unwrap_or_default();
        let (kernel_chain, registers, stack) = (&bytes(kernel), &bytes(&[SP, pc]), bytes(stack));
        self.time += 1;
        let sample = Sample {
            in_kernel: !kernel.is_empty(),
            address: *kernel.first().unwrap_or(&pc),
            task,
            time: self.time,
            kernel_chain,
            user: user.map(|_| UserState {
                register_mask: 0b11 << 31,
                registers,
                stack: stack.as_flattened(),
                ..UserState::default()
            }),
            ..Sample::default()
        };
        self.recorder.record(&Record::Sample(sample), Ring::Samples { event: 0 });
    }

    /// Each sample, as `comm: leaf+offset caller+offset ... End`.
    pub fn stacks(&mut self) -> Vec<String> {
        read(self.recorder.take_frames(), true).unwrap()
    }
}

/// As the host does. With `has_sysroot`, it has tables for every file.
pub fn read(frames: Vec<Frame>, has_sysroot: bool) -> Option<Vec<String>> {
    let (mut finisher, mut stacks) = (Finisher::default(), Vec::new());
    let (mut modules, mut threads, mut locations, mut nodes) =
        <(Vec<_>, Vec<_>, Vec<_>, Vec<_>)>::default();
    for frame in frames {
        finisher.learn(&frame);
        match frame {
            Frame::Epoch => (modules, threads, locations, nodes) = Default::default(),
            Frame::Module(module) => modules.push(module),
            Frame::Thread(thread) => threads.push(thread),
            Frame::Samples(packed) => {
                let batch = packed.unpack().ok()?;
                assert_eq!(
                    (batch.first_location, batch.first_node),
                    (locations.len() as u32, nodes.len() as u32)
                );
                locations.extend(batch.locations);
                nodes.extend(batch.nodes);
                let mut rests = vec![None; batch.samples.len()];
                let find = |_: &Module| has_sysroot.then(|| Sources::of(Arc::new(with_tables())));
                let finished = finisher.finish(&batch.tails, find, |outer| {
                    if let Some(rest) = rests.get_mut(outer.sample) {
                        *rest = Some((outer.callers.to_vec(), outer.end));
                    }
                    Ok(())
                });
                finished.ok()?;
                for (sample, rest) in batch.samples.iter().zip(rests) {
                    let (mut stack, mut caller) = (Vec::new(), Caller::Node(sample.stack));
                    let end: StackEnd = loop {
                        let node = match caller {
                            Caller::Node(id) => nodes[id.0 as usize],
                            Caller::None(end) => break end,
                        };
                        stack.push(locations[node.location.0 as usize]);
                        caller = node.caller;
                    };
                    let (outer, end) = rest.unwrap_or((Vec::new(), end));
                    let name = |it: &Location| {
                        format!("{}+{:x} ", modules[it.module.0 as usize].path, it.offset)
                    };
                    let names: String = stack.iter().chain(&outer).map(name).collect();
                    stacks.push(format!(
                        "{}: {names}{end:?}",
                        threads[sample.thread.0 as usize].comm
                    ));
                }
            }
            _ => {}
        }
    }
    Some(stacks)
}
