//! A capture of format version 1, with every frame and every variant, which must always open.
//! `version1.hex` is never made again: a later format adds a file of its own.

use boardperf_profile::capture::Reader;
use boardperf_wire::*;

fn text<const N: usize>(words: [&str; N]) -> Vec<String> {
    words.map(String::from).into()
}

fn module(kind: ModuleKind, identity: Identity) -> Module {
    Module { kind, path: "/usr/bin/app".into(), identity }
}

fn of_the_run() -> Vec<Frame> {
    let origin = Origin {
        tool_version: "0.1.0".into(),
        command_line: text(["boardperf", "record"]),
        target: Some("root@evk".into()),
        transport: "quic".into(),
        unix_seconds: 1_800_000_000,
    };
    let board = |arch| Board {
        hostname: "evk".into(),
        model: "EVK".into(),
        arch,
        kernel_release: "6.6".into(),
        boot_id: "b".into(),
        online_cpus: vec![0, 2],
        page_size: 4096,
        memory_bytes: 1 << 31,
        pointer_auth_mask: 0x7f << 48,
    };
    let event = |name: &str, rate, is_clock| SampledEvent { name: name.into(), rate, is_clock };
    let mut frames = vec![
        Frame::Origin(origin),
        Frame::Tables(TablesInUse { board: Some("evk".into()), tables: text(["cortex-a53"]) }),
        Frame::Events(vec![
            event("cycles", Rate::Frequency(999), false),
            event("cpu-clock", Rate::Period(5), true),
        ]),
        Frame::Started(11),
        Frame::Note(Problem::new("what").note("why").help("how")),
        Frame::Ended(Ending {
            time: 99,
            consumed: Some(CpuTime { user: 1, kernel: 2 }),
            agent_cpu: 3,
            agent_memory_bytes: 4,
            ring_bytes: 5,
        }),
    ];
    frames.extend([Arch::Aarch64, Arch::X86_64, Arch::Arm].map(board).map(Frame::Board));
    use LossCause::*;
    let loss = |cause| Frame::Lost(Loss { time: 12, cause, count: 13 });
    frames.extend([RingFull, LinkBehind, TaskRecords, Throttled].map(loss));
    frames
}

fn samples() -> Samples {
    use StackEnd::*;
    let ends = [
        Whole,
        NotRecorded,
        Continued,
        TooDeep,
        AbsentPage,
        NoTables,
        BadTables,
        FileGone,
        Unmapped,
        FramePointer,
        Shed,
        NoUserState,
    ];
    let callers = ends.map(Caller::None).into_iter().chain([Caller::Node(NodeId(8))]);
    let sample = |time, stack| Sample {
        time,
        thread: ThreadId(1),
        cpu: 2,
        event: 3,
        period: 1000 - time,
        stack: NodeId(stack),
    };
    Samples {
        first_location: 4,
        locations: vec![Location { module: ModuleId(5), offset: 0x1234 }],
        first_node: 6,
        nodes: callers.map(|caller| Node { caller, location: LocationId(4) }).collect(),
        samples: vec![sample(20, 18), sample(15, 2)],
        tails: vec![7, 8],
    }
}

fn of_code() -> Vec<Frame> {
    use ModuleKind::*;
    let file = module(File, Identity::BuildId(vec![1, 2]));
    let frame = StoredFrame { name: 0, file: Some(1), line: Some(2) };
    let mapping = Mapping { start: 1, length: 2, offset: 3, module: ModuleId(4) };
    let symbol = Symbol { offset: 1, size: 2, name: "main".into() };
    let place = StoredPlace { offset: 3, start: 1, size: 4, frames: vec![frame] };
    let instruction = Instruction {
        offset: 1,
        size: 4,
        address: 9,
        text: "ret".into(),
        target: Some(5),
        frames: vec![frame],
    };
    let mut frames = vec![
        Frame::Epoch,
        Frame::Thread(Thread { pid: 1, tid: 2, comm: "app".into() }),
        Frame::Mappings(Mappings { pid: 5, mappings: vec![mapping] }),
        Frame::Symbols(Symbols { module: file.clone(), symbols: vec![symbol] }),
        Frame::Image(Image { identity: Identity::Content([9; 16]), bytes: vec![0x7f] }),
        Frame::Places(Places {
            module: file.clone(),
            texts: text(["main", "a.c"]),
            places: vec![place],
        }),
        Frame::Listing(Listing {
            module: file,
            texts: text(["main", "a.c"]),
            instructions: vec![instruction],
            excerpts: vec![Excerpt { file: 1, lines: vec![(2, "return;".into())] }],
            notes: vec![Problem::new("doubt")],
        }),
        Frame::Samples(samples().pack()),
    ];
    let kinds = [File, Vdso, Kernel, KernelModule, Anonymous { pid: 6 }, Unmapped];
    frames.extend(kinds.map(|kind| Frame::Module(module(kind, Identity::Unknown))));
    frames
}

fn of_time() -> Vec<Frame> {
    use {Leaving::*, SeriesKind::*};
    let series = |kind| Series {
        id: SeriesId(1),
        kind,
        name: "camera".into(),
        unit: "Hz".into(),
        peak: Some(2.5),
        members: text(["isp"]),
    };
    let reading = Reading {
        series: SeriesId(1),
        value: Some(1.5),
        coverage: 0.5,
        uncertainty: 0.25,
        implausible: true,
    };
    let switches =
        [Preempted, Sleeps, Blocks, Exits].map(|why| Step::Switch { from: 1, why, to: 2 });
    let others = [
        Step::Wake { thread: 3, waker: Some(4) },
        Step::InterruptBegins(5),
        Step::SoftInterruptBegins(6),
        Step::InterruptEnds,
        Step::Lost(7),
    ];
    let thread = Thread { pid: 1, tid: 2, comm: "app".into() };
    let mut frames = vec![
        Frame::Readings(Readings { start: 1, end: 2, readings: vec![reading] }),
        Frame::Tracepoint(Tracepoint { event: 1, format: "name: x".into() }),
        Frame::Payloads(Payloads { lengths: vec![0, 300], bytes: vec![1, 2] }),
        Frame::Schedule(ScheduleBatch {
            threads: vec![ScheduledThread { thread, followed: true }],
            interrupts: vec![(30, "eth0".into())],
            steps: switches.into_iter().chain(others).map(|step| (-8, 9, step)).collect(),
        }),
        Frame::BlockedStacks { event: 2 },
        Frame::Marks(vec![Mark { time: 1, tid: 2, text: "frame".into() }]),
    ];
    let kinds = [
        DdrRead,
        DdrWrite,
        DdrReadWrite,
        Metric,
        CpuFrequency,
        DdrFrequency,
        Temperature,
        Throttling,
    ];
    frames.extend(kinds.map(series).map(Frame::Series));
    frames
}

#[test]
fn a_capture_of_version_1_means_what_it_did() {
    let bytes = hex::decode(include_str!("version1.hex").split_whitespace().collect::<String>());
    let blocks = Reader::new(std::io::Cursor::new(bytes.unwrap()), "version 1").unwrap();
    let found: Vec<_> = blocks.map(|block| block.unwrap().decode().unwrap()).collect();
    let hotplug = ScheduleBatch { steps: vec![(1, 3, Step::CameOnline)], ..Default::default() };
    assert_eq!(found, [of_the_run(), of_code(), of_time(), vec![Frame::Schedule(hotplug)]]);
    let Frame::Samples(packed) = found[1][7].clone() else { panic!("{:?}", found[1][7]) };
    assert_eq!(packed.unpack().unwrap(), samples());
}
