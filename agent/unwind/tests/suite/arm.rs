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
