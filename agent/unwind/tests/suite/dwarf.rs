//! AArch64 and x86-64.

use boardperf_wire::Arch::{Aarch64, X86_64};
use boardperf_wire::StackEnd::{self, Whole};

use crate::image::{CODE, Image, cfi};
use crate::process::{Process, SP, Sample};

const START: u64 = CODE;
const MAIN: u64 = CODE + 0x100;
const WORK: u64 = CODE + 0x200;
const LEAF: u64 = CODE + 0x300;
/// No table covers this.
const BARE: u64 = CODE + 0x500;

const IN_START: u64 = START + 0x20;
const IN_MAIN: u64 = MAIN + 0x20;
const IN_WORK: u64 = WORK + 0x20;

const FP: u8 = 29;
const LR: u8 = 30;
/// The frame of `MAIN`.
const OUTER: [u64; 4] = [0, IN_START, 0, 0];

/// `WORK` signs its return address, and takes its frame down at offset 0x3c.
pub fn aarch64() -> Image {
    let work = [&[0x2d], cfi::FRAME_OF_32, &[0x7c, 0xc0 | 29, 0xc0 | 30, 0x0e, 0]].concat();
    Image::new(Aarch64)
        .function(START, cfi::OUTERMOST)
        .function(MAIN, cfi::FRAME_OF_32)
        .function(WORK, &work)
        .function(LEAF, &[])
}

fn with_code(words: &[u32]) -> Process {
    let code: Vec<u8> = words.iter().flat_map(|word| word.to_le_bytes()).collect();
    Process::new(Aarch64, aarch64().code(BARE, &code).build())
}

fn whole_from(pc: u64) -> (Vec<u64>, StackEnd) {
    (vec![pc, IN_MAIN - 1, IN_START - 1], Whole)
}

#[test]
fn the_caller_appears_once_from_a_leaf_a_prologue_a_body_and_an_epilogue() {
    let mut process = with_code(&[]);
    for pc in [LEAF + 8, WORK, WORK + 0x40] {
        let sample = Sample { pc, registers: &[(LR, IN_MAIN)], words: &OUTER, chain: &[] };
        assert_eq!(process.unwind(sample), whole_from(pc));
    }
    let words = &[[0, IN_MAIN, 0, 0], OUTER].concat();
    let sample = Sample { pc: WORK + 0x30, registers: &[(LR, IN_WORK)], words, chain: &[] };
    assert_eq!(process.unwind(sample), whole_from(WORK + 0x30));
}

#[test]
fn signatures_are_stripped_down_to_the_address_size() {
    let words = &[[0, IN_MAIN | 0x7f_ff80 << 32, 0, 0], OUTER].concat();
    let sample = Sample { pc: IN_WORK, words, ..Sample::default() };
    assert_eq!(with_code(&[]).unwind(sample), whole_from(IN_WORK));
}

#[test]
fn each_early_stop_has_its_reason() {
    let mut process = with_code(&[]);
    let mut end = |pc, words| process.unwind(Sample { pc, words, ..Sample::default() });
    assert_eq!(end(IN_WORK, &[0]), (vec![IN_WORK], StackEnd::AbsentPage));
    assert_eq!(end(IN_WORK, &[0, 1 << 30]), (vec![IN_WORK], StackEnd::Unmapped));
    assert_eq!(end(IN_WORK, &[0, BARE + 4]), (vec![IN_WORK, BARE + 3], StackEnd::NoTables));
    assert_eq!(end(IN_WORK, &[0, LEAF + 4]), (vec![IN_WORK, LEAF + 3], StackEnd::BadTables));
}

#[test]
fn the_kernels_chain_goes_on_past_an_absent_page_only_if_it_joins() {
    let mut process = with_code(&[]);
    let chain = &[IN_MAIN, IN_START];
    let joined = Sample { pc: IN_WORK, registers: &[(FP, SP)], words: &[SP + 32, IN_MAIN], chain };
    assert_eq!(process.unwind(joined.clone()), whole_from(IN_WORK));
    // `MAIN` did not link its frame, so the next record is some outer function's.
    let apart = Sample { words: &[SP + 96, IN_MAIN], ..joined };
    assert_eq!(process.unwind(apart), (vec![IN_WORK, IN_MAIN - 1], StackEnd::AbsentPage));
}

#[test]
fn frame_pointers_bridge_code_without_tables() {
    let words = &[[SP + 32, BARE + 4, 0, 0], [SP + 64, IN_MAIN, 0, 0], OUTER].concat();
    let (frames, end) = with_code(&[]).unwind(Sample { pc: IN_WORK, words, ..Sample::default() });
    assert_eq!((frames, end), (vec![IN_WORK, BARE + 3, IN_MAIN - 1, IN_START - 1], Whole));
}

#[test]
fn the_chain_of_frame_pointers_regains_the_caller_of_a_leaf() {
    let mut process = with_code(&[]);
    let mut by_chain = |sample| process.walk(sample, |walk, at, frames| walk.run_chain(at, frames));
    let registers = &[(FP, SP), (LR, IN_MAIN)];
    let leaf = Sample { pc: LEAF, registers, words: &OUTER, chain: &[IN_START] };
    assert_eq!(by_chain(leaf.clone()), whole_from(LEAF));
    let linked = Sample { pc: IN_WORK, words: &[0, IN_MAIN], chain: &[IN_MAIN, IN_START], ..leaf };
    assert_eq!(by_chain(linked), whole_from(IN_WORK));
}

#[test]
fn a_plt_stub_and_assembly_need_no_tables() {
    let sample = Sample { pc: BARE, registers: &[(LR, IN_MAIN)], words: &OUTER, chain: &[] };
    // adrp x16; ldr x17, [x16]; add x16, x16, #0; br x17
    let mut plt = with_code(&[0x9000_0010, 0xf940_0211, 0x9100_0210, 0xd61f_0220]);
    assert_eq!(plt.unwind(sample.clone()), whole_from(BARE));
    // 1: subs w0, w0, #1; b.ne 1b; ldr x30, [sp], #16; ret
    let mut assembly = with_code(&[0x7100_0400, 0x54ff_ffe1, 0xf841_07fe, 0xd65f_03c0]);
    let words = &[&[IN_MAIN, 0], &OUTER[..]].concat();
    assert_eq!(assembly.unwind(Sample { registers: &[], words, ..sample }), whole_from(BARE));
}

#[test]
fn a_signal_frame_restores_the_interrupted_leaf() {
    // The kernel's frame: `siginfo`, then a context with x0 to x30, sp and pc from word 39 on.
    let mut frame = [0; 80];
    (frame[39 + 30], frame[39 + 31], frame[39 + 32]) = (IN_MAIN, SP + 32 + 640, LEAF);
    let words = &[&[0, BARE, 0, 0], &frame[..], &OUTER].concat();
    let mut process = with_code(&[0xd280_1168, 0xd400_0001]);
    let (frames, end) = process.unwind(Sample { pc: IN_WORK, words, ..Sample::default() });
    assert_eq!((frames, end), (vec![IN_WORK, BARE, LEAF, IN_MAIN - 1, IN_START - 1], Whole));
}

#[test]
fn a_thread_of_musl_starts_where_exit_follows_the_call() {
    // blr x1; mov x8, #93; svc #0
    let mut process = with_code(&[0xd63f_0020, 0xd280_0ba8, 0xd400_0001]);
    let sample = Sample { pc: IN_WORK, words: &[0, BARE + 4], ..Sample::default() };
    assert_eq!(process.unwind(sample), (vec![IN_WORK, BARE + 3], Whole));
}

/// `MAIN` has only its return address on the stack.
pub fn x86_64(work: &[u8]) -> Image {
    Image::new(X86_64).function(START, &[0x07, 16]).function(MAIN, &[]).function(WORK, work)
}

#[test]
fn an_x86_plt_is_unwound_with_or_without_its_expression() {
    // rsp + 8 + (((rip & 15) >= 11) << 3)
    let expression = [0x0f, 11, 0x77, 8, 0x80, 0, 0x3f, 0x1a, 0x3b, 0x2a, 0x33, 0x24, 0x22];
    let slot = b"\xff\x25\0\0\0\0\x68\0\0\0\0\xe9\0\0\0\0";
    let mut process = Process::new(X86_64, x86_64(&expression).code(BARE, slot).build());
    for plt in [WORK, BARE] {
        for (pc, pushed) in [(plt, 0), (plt + 11, 1), (plt + 6, 0)] {
            let words = &[7, IN_MAIN, IN_START][1 - pushed..];
            assert_eq!(process.unwind(Sample { pc, words, ..Sample::default() }), whole_from(pc));
        }
    }
}

#[test]
fn a_realigned_frame_is_found_through_its_saved_stack_pointer() {
    // The frame address is the word at rbp - 8, and rbp is saved where it points.
    let realigned = [0x0f, 3, 0x76, 0x78, 0x06, 0x10, 6, 2, 0x76, 0];
    let words = &[SP + 40, 0, 0, 0, IN_MAIN, IN_START];
    let sample = Sample { pc: IN_WORK, registers: &[(6, SP + 8)], words, chain: &[] };
    assert_eq!(
        Process::new(X86_64, x86_64(&realigned).build()).unwind(sample),
        whole_from(IN_WORK)
    );
}
