//! 32-bit Arm with `.ARM.exidx`, which describes a function only where that makes a call.

use boardperf_wire::Arch::Arm;
use boardperf_wire::StackEnd;

use crate::image::{CODE, Image};
use crate::process::{Process, SP, Sample};

const CLONE: u64 = CODE;
const WORK: u64 = CODE + 0x100;
const IN_CLONE: u64 = CLONE + 4;
const LR: u8 = 14;
const CANNOT_UNWIND: u32 = 1;
/// vsp += 8; pop {r4, lr}
const FRAME: u32 = 0x8001_a8b0;

/// `blx r3; mov r7, #1; svc #0`, then `work` under this entry.
fn program(work: &[u8], entry: u32) -> Image {
    let clone = [0xe12f_ff33_u32, 0xe3a0_7001, 0xef00_0000].map(u32::to_le_bytes);
    let image = Image::new(Arm).code(CLONE, clone.as_flattened()).code(WORK, work);
    image.exidx(CLONE, CANNOT_UNWIND).exidx(WORK, entry)
}

pub fn thumb_program(entry: u32) -> Image {
    // push {r4, lr}; sub sp, #8; blx r3; add sp, #8; pop {r4, pc}
    program(
        [0xb510_u16, 0xb082, 0x4798, 0xb002, 0xbd10].map(u16::to_le_bytes).as_flattened(),
        entry,
    )
}

fn assert_whole_at_each_instruction(mut process: Process, size: u64) {
    let frame = [0, 0, 4, IN_CLONE];
    for (instruction, depth) in (0..).zip([0, 2, 4, 4, 2]) {
        let (pc, link) =
            (WORK + instruction * size, if instruction < 3 { IN_CLONE } else { 0xbad });
        let sample =
            Sample { pc, registers: &[(LR, link)], words: &frame[4 - depth..], chain: &[] };
        assert_eq!(process.unwind(sample), (vec![pc, IN_CLONE - 1], StackEnd::Whole));
    }
}

#[test]
fn thumb_is_whole_in_its_prologue_and_epilogue() {
    assert_whole_at_each_instruction(Process::new(Arm, thumb_program(FRAME).build()), 2);
}

#[test]
fn arm_is_whole_in_its_prologue_and_epilogue() {
    let work = [0xe92d_4010_u32, 0xe24d_d008, 0xe12f_ff33, 0xe28d_d008, 0xe8bd_8010];
    // Its neighbours tell that it is not Thumb: mov r0, r0.
    let code: Vec<u8> =
        work.into_iter().chain([0xe1a0_0000; 12]).flat_map(u32::to_le_bytes).collect();
    assert_whole_at_each_instruction(Process::new(Arm, program(&code, FRAME).build()), 4);
}

#[test]
fn only_the_last_resort_follows_code_through_calls() {
    let file = thumb_program(CANNOT_UNWIND).build();
    let sample = Sample { pc: WORK + 4, words: &[0, 0, 4, IN_CLONE], ..Sample::default() };
    assert_eq!(
        Process::new(Arm, file.clone()).unwind(sample),
        (vec![WORK + 4], StackEnd::NoTables)
    );
    assert_whole_at_each_instruction(Process::with(Arm, file, true), 2);
}

#[test]
fn a_caller_is_found_through_its_frame_register_and_saved_floats() {
    // vsp = r7; vpop {d8}; pop {r4, lr}
    let mut process = Process::new(Arm, thumb_program(0x8097_d0a8).build());
    let words = &[9, 9, 0, 0, 4, IN_CLONE];
    let sample = Sample { pc: WORK + 5, registers: &[(7, SP + 8)], words, chain: &[] };
    assert_eq!(process.unwind(sample), (vec![WORK + 5, IN_CLONE - 1], StackEnd::Whole));
}

fn last_resort(work: &[u8]) -> Process {
    Process::with(Arm, program(work, CANNOT_UNWIND).build(), true)
}

fn thumb(halfwords: &[u16]) -> Vec<u8> {
    halfwords.iter().flat_map(|it| it.to_le_bytes()).collect()
}

#[test]
fn an_entry_is_not_taken_for_the_rest_of_the_function_before() {
    // push {r4, lr}; blx r3, which never returns. Then push {r4, lr}; blx r3; pop {r4, pc}
    let mut process = last_resort(&thumb(&[0xb510, 0x4798, 0xb510, 0x4798, 0xbd10]));
    let sample = Sample { pc: WORK + 4, registers: &[(LR, IN_CLONE)], ..Sample::default() };
    assert_eq!(process.unwind(sample), (vec![WORK + 4, IN_CLONE - 1], StackEnd::Whole));
}

#[test]
fn a_nearer_return_of_another_function_is_passed_over() {
    let mut process = last_resort(&thumb(&[
        0xb510, 0x4798, 0xb108, // push {r4, lr}; blx r3; cbz r0, 1f
        0x4798, 0xbdf0, // blx r3, which never returns; pop {r4-r7, pc}
        0x4798, 0xbd10, // 1: blx r3; pop {r4, pc}
    ]));
    let sample = Sample { pc: WORK + 3, words: &[4, IN_CLONE, 0, 0, 9], ..Sample::default() };
    assert_eq!(process.unwind(sample), (vec![WORK + 3, IN_CLONE - 1], StackEnd::Whole));
}

#[test]
fn musl_starts_main_from_a_function_that_saves_nothing() {
    // blx r6; bl exit; blx r6; udf
    let code = [0xe12f_ff36_u32, 0xeb00_0040, 0xe12f_ff36, 0xe7f0_00f0].map(u32::to_le_bytes);
    let mut process = last_resort(code.as_flattened());
    let mut end = |pc| process.unwind(Sample { pc, ..Sample::default() }).1;
    assert_eq!((end(WORK + 3), end(WORK + 11)), (StackEnd::Whole, StackEnd::NoTables));
}

#[test]
fn a_constant_before_a_function_is_not_its_prologue() {
    // A constant that reads as a push; push {r4, lr}; blx r3; pop {r4, pc}
    let mut process = last_resort(&thumb(&[0xb46a, 9, 0xb510, 0x4798, 0xbd10]));
    let sample = Sample { pc: WORK + 7, words: &[4, IN_CLONE], ..Sample::default() };
    assert_eq!(process.unwind(sample), (vec![WORK + 7, IN_CLONE - 1], StackEnd::Whole));
}

#[test]
fn a_return_is_found_behind_a_switch() {
    // blx r3; tbb [pc, r0] with two cases; udf; pop {r4, pc}
    let mut process = last_resort(&thumb(&[0x4798, 0xe8df, 0xf000, 0x0201, 0xde00, 0xbd10]));
    let sample = Sample { pc: WORK + 1, words: &[4, IN_CLONE], ..Sample::default() };
    assert_eq!(process.unwind(sample), (vec![WORK + 1, IN_CLONE - 1], StackEnd::Whole));
}

#[test]
fn a_prologue_that_leads_into_llvms_switch_is_not_taken_for_done() {
    // push {r4, lr}; sub sp, #8; add pc, r4, r6 with two cases; udf; blx r3
    let work = [0xe92d_4010_u32, 0xe24d_d008, 0xe084_f006, 8, 12, 0xe7f0_00f0, 0xe12f_ff33];
    let file = program(work.map(u32::to_le_bytes).as_flattened(), FRAME).build();
    let sample = Sample { pc: WORK, registers: &[(LR, IN_CLONE)], ..Sample::default() };
    assert_eq!(Process::new(Arm, file).unwind(sample), (vec![WORK, IN_CLONE - 1], StackEnd::Whole));
}

#[test]
fn constants_that_read_as_pushes_do_not_overrule_the_return() {
    let mut process = last_resort(&thumb(&[
        0x4800, 0x4710, // ldr r0, 1f; bx r2
        0xb5c2, 0x000a, // 1: .word
        0x4798, 0xbd10, // blx r3; pop {r4, pc}
    ]));
    let sample = Sample { pc: WORK + 9, words: &[4, IN_CLONE, 0, 9], ..Sample::default() };
    assert_eq!(process.unwind(sample), (vec![WORK + 9, IN_CLONE - 1], StackEnd::Whole));
}

#[test]
fn a_computed_jump_and_the_start_of_a_function_that_never_returns_have_a_caller() {
    // and r3, r2, #56; add pc, pc, r3; mov r0, r0; bx lr
    let computed = [0xe202_3038_u32, 0xe08f_f003, 0xe1a0_0000, 0xe12f_ff1e].map(u32::to_le_bytes);
    // mov r2, r0; push {lr}; blx r3; udf
    for code in [computed.as_flattened(), &thumb(&[0x4602, 0xb500, 0x4798, 0xdeff])] {
        let sample = Sample { pc: WORK, registers: &[(LR, IN_CLONE)], ..Sample::default() };
        assert_eq!(last_resort(code).unwind(sample), (vec![WORK, IN_CLONE - 1], StackEnd::Whole));
    }
}

#[test]
fn a_computed_goto_leads_to_the_label_behind_it_and_not_to_the_next_function() {
    // orr r2, r2, #1; bx r2
    let goto_then = |next: &[u16]| last_resort(&thumb(&[&[0xf042, 0x0201, 0x4710], next].concat()));
    let sample = Sample { pc: WORK, registers: &[(LR, 9)], words: &[4, IN_CLONE], chain: &[] };
    // pop {r4, pc}
    let label = goto_then(&[0xbd10]).unwind(sample.clone());
    assert_eq!(label, (vec![WORK, IN_CLONE - 1], StackEnd::Whole));
    // push {r4, lr}; pop {r4, pc}
    assert_eq!(goto_then(&[0xb510, 0xbd10]).unwind(sample), (vec![WORK], StackEnd::NoTables));
}

#[test]
fn the_signal_frame_tells_which_of_two_adjacent_trampolines_a_task_is_in() {
    // mov r7, #119; svc #0; mov r7, #173; svc #0
    let code = [0xe3a0_7077_u32, 0xef00_0000, 0xe3a0_70ad, 0xef00_0000].map(u32::to_le_bytes);
    for (first_word, r0) in [(0x5ac3_c35a, 8), (10, 40)] {
        let mut words = [0; 60];
        (words[0], words[r0 + 13], words[r0 + 15]) = (first_word, SP + 240, IN_CLONE - 1);
        let sample = Sample { pc: WORK + 8, words: &words, ..Sample::default() };
        let (frames, _) = last_resort(code.as_flattened()).unwind(sample);
        assert_eq!(frames.get(1), Some(&(IN_CLONE - 2)), "{first_word:#x}");
    }
}

#[test]
fn a_trap_on_a_floating_point_instruction_is_told_from_a_system_call() {
    // push {r4, lr}; vpush {d8}; svc #0; bx lr
    let arm = [0xe92d_4010_u32, 0xed2d_8b02, 0xef00_0000, 0xe12f_ff1e].map(u32::to_le_bytes);
    let mut process = last_resort(arm.as_flattened());
    assert_eq!([8, 12].map(|at| process.trapped_float(WORK + at)), [Some(4), None]);
    let mut process = last_resort(&thumb(&[0xb510, 0xed2d, 0x8b02, 0xdf00, 0x4770]));
    assert_eq!([4, 8].map(|at| process.trapped_float(WORK + at)), [Some(2), None]);
}

#[test]
fn a_new_thread_does_not_take_its_creators_caller() {
    // svc 0; bx lr
    let mut process = last_resort(&thumb(&[0xdf00, 0x4770]));
    let mut frames = |result, stack| {
        let registers = &[(LR, IN_CLONE), (7, 120), (0, result), (1, stack)];
        process.unwind(Sample { pc: WORK + 2, registers, ..Sample::default() }).0.len()
    };
    assert_eq!([frames(0, SP), frames(77, SP + 0x1000), frames(0, 0)], [1, 2, 2]);
}
