//! Machine code as text.

use boardperf_symbols::{Code, Content};
use boardperf_wire::Arch;
use capstone::arch::{arm, arm64, x86};
use capstone::prelude::*;
use capstone::{Insn, InsnGroupType};

#[derive(Debug, PartialEq, Eq)]
pub struct Decoded {
    /// From the start of the code.
    pub position: usize,
    pub size: u8,
    /// For a direct branch or call, without its last operand, which is `target`.
    pub text: String,
    pub target: Option<u64>,
}

/// Covers every byte: what is no instruction is shown as data.
pub fn decode(code: &Code) -> CsResult<Vec<Decoded>> {
    let unmarked = if code.arch == Arch::Arm && looks_like_thumb(code) {
        Content::Thumb
    } else {
        Content::Code
    };
    let starts = [(0, unmarked)].into_iter().chain(code.marks.iter().copied());
    let ends = code.marks.iter().map(|mark| mark.0).chain([code.bytes.len()]);
    let mut decoded = Vec::new();
    for ((mut position, content), end) in starts.zip(ends).filter(|((start, _), end)| start < end) {
        let decoder =
            (content != Content::Data).then(|| decoder(code.arch, content)).transpose()?;
        let unit = match (code.arch, content) {
            (Arch::X86_64, _) => 1,
            (_, Content::Thumb) => 2,
            _ => 4,
        };
        while position < end {
            if let Some(decoder) = &decoder {
                let address = code.address.wrapping_add(position as u64);
                let mut instructions = decoder.disasm_iter(&code.bytes[position..end], address)?;
                while let Some(instruction) = instructions.next() {
                    decoded.push(describe(decoder, &instruction, position));
                    position += instruction.len();
                }
            }
            if position < end {
                let bytes = &code.bytes[position..end.min(position + unit)];
                decoded.push(data(bytes, position));
                position += bytes.len();
            }
        }
    }
    Ok(decoded)
}

fn decoder(arch: Arch, content: Content) -> CsResult<Capstone> {
    let new = Capstone::new();
    match (arch, content) {
        (Arch::Aarch64, _) => new.arm64().mode(arm64::ArchMode::Arm).detail(true).build(),
        (Arch::Arm, Content::Thumb) => new.arm().mode(arm::ArchMode::Thumb).detail(true).build(),
        (Arch::Arm, _) => new.arm().mode(arm::ArchMode::Arm).detail(true).build(),
        (Arch::X86_64, _) => {
            new.x86().mode(x86::ArchMode::Mode64).syntax(x86::ArchSyntax::Att).detail(true).build()
        }
    }
}

/// Stripping removes the marks. Most ARM instructions are unconditional, so start with 0xe.
fn looks_like_thumb(code: &Code) -> bool {
    let words = code.bytes.as_chunks::<4>().0;
    let unconditional = words.iter().filter(|word| word[3] >> 4 == 0xe).count();
    !code.address.is_multiple_of(4) || unconditional * 2 < words.len()
}

fn describe(decoder: &Capstone, instruction: &Insn, position: usize) -> Decoded {
    let (mnemonic, operands) =
        (instruction.mnemonic().unwrap_or(""), instruction.op_str().unwrap_or(""));
    let is_direct = decoder.insn_detail(instruction).is_ok_and(|detail| {
        detail
            .groups()
            .iter()
            .any(|group| u32::from(group.0) == InsnGroupType::CS_GRP_BRANCH_RELATIVE)
    });
    let (others, last) = operands.split_at(operands.rfind(' ').map_or(0, |space| space + 1));
    let last = last.trim_start_matches('#');
    let target = u64::from_str_radix(last.trim_start_matches("0x"), 16).ok().filter(|_| is_direct);
    let text = format!("{mnemonic:7} {}", if target.is_some() { others } else { operands });
    Decoded { position, size: instruction.len() as u8, text, target }
}

fn data(bytes: &[u8], position: usize) -> Decoded {
    let directive = match bytes.len() {
        1 => ".byte",
        2 => ".short",
        _ => ".word",
    };
    let value = bytes.iter().rev().fold(0, |value, &byte| value << 8 | u32::from(byte));
    Decoded {
        position,
        size: bytes.len() as u8,
        text: format!("{directive:7} {value:#x}"),
        target: None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn texts(arch: Arch, bytes: &[u8], marks: &[(usize, Content)]) -> Vec<String> {
        let code = Code {
            arch,
            address: 0x1000,
            bytes: bytes.into(),
            marks: marks.into(),
            blanks: Vec::new(),
        };
        let texts = decode(&code).unwrap().into_iter().map(|decoded| {
            let target = decoded.target.map_or(String::new(), |target| format!("-> {target:x}"));
            (decoded.text + &target).split_whitespace().collect::<Vec<_>>().join(" ")
        });
        texts.collect()
    }

    #[test]
    fn aarch64_branches_have_targets_and_constants_do_not() {
        let words = [0xd503_233f_u32, 0x9100_4000, 0xb5ff_ffe0, 0x9400_0010, 0xffff_ffff];
        assert_eq!(
            texts(Arch::Aarch64, words.map(u32::to_le_bytes).as_flattened(), &[]),
            ["paciasp", "add x0, x0, #0x10", "cbnz x0, -> 1004", "bl -> 104c", ".word 0xffffffff"]
        );
    }

    #[test]
    fn marks_choose_between_arm_thumb_and_data() {
        let bytes = [0x01, 0x30, 0x70, 0x47, 0x01, 0x30, 0x70, 0x47, 0x1e, 0xff, 0x2f, 0xe1];
        let marks = [(0, Content::Thumb), (4, Content::Data), (8, Content::Code)];
        assert_eq!(
            texts(Arch::Arm, &bytes, &marks),
            ["adds r0, #1", "bx lr", ".word 0x47703001", "bx lr"]
        );
        assert_eq!(texts(Arch::Arm, &bytes[..4], &[]), ["adds r0, #1", "bx lr"]);
        assert_eq!(texts(Arch::Arm, &bytes[8..], &[]), ["bx lr"]);
    }

    #[test]
    fn x86_goes_on_after_a_bad_byte() {
        let bytes = [0xe8, 0x10, 0, 0, 0, 0x06, 0x48, 0x01, 0xd8, 0x75, 0xfb];
        assert_eq!(
            texts(Arch::X86_64, &bytes, &[]),
            ["callq -> 1015", ".byte 0x6", "addq %rbx, %rax", "jne -> 1006"]
        );
    }
}
