//! Eight bytes that choose a layout, then the records of a ring.
#![no_main]

use boardperf_records::{
    CallGraph, Config, Files, KernelLayout, Layout, Mmap, OpenFile, Recorder, Ring, Scope,
    record_size, register_mask,
};
use boardperf_wire::{Arch, Frame, Identity};

struct NoFiles;

impl Files for NoFiles {
    fn open(&mut self, _: &Mmap, _: &[u8]) -> Option<OpenFile> {
        None
    }

    fn vdso(&mut self, _: &Mmap) -> Option<OpenFile> {
        None
    }
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&[a, b, c, read_format, arch, mode, id_all, _], mut rest)) = data.split_first_chunk()
    else {
        return;
    };
    let arch = [Arch::Aarch64, Arch::X86_64, Arch::Arm][usize::from(arch % 3)];
    let modes = [CallGraph::Auto, CallGraph::Dwarf, CallGraph::FramePointers, CallGraph::None];
    let layout = Layout {
        sample_type: u32::from_le_bytes([a, b, c, 0]).into(),
        read_format: read_format.into(),
        sample_regs_user: register_mask(arch),
        sample_id_all: id_all & 1 == 1,
        ..Layout::default()
    };
    let kernel = KernelLayout {
        text_start: u64::MAX << 47,
        identity: Identity::Unknown,
        modules: Vec::new(),
    };
    let call_graph = modes[usize::from(mode % 4)];
    let config = Config { arch, scope: Scope::Everything, call_graph, kernel, budget_bytes: 0 };
    let mut recorder = Recorder::new(&config, NoFiles);
    while let Some((bytes, after)) = record_size(rest).and_then(|size| rest.split_at_checked(size))
    {
        let _ = (layout.time(bytes), layout.event_id(bytes));
        if let Ok(record) = layout.parse(bytes) {
            recorder.record(&record, Ring::Samples { event: 0 });
        }
        rest = after;
    }
    // Whatever the kernel wrote, the host must be able to read what comes of it.
    for frame in recorder.take_frames() {
        if let Frame::Samples(batch) = frame {
            batch.unpack().unwrap();
        }
    }
});
