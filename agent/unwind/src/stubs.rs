//! Recognises the few instruction sequences that the kernel, C libraries and linkers supply
//! without usable tables.

use boardperf_wire::Arch;

use crate::rule::{Cfa, Rule, Step};
use crate::tables::Code;

/// A system call that never returns, so its number says what the code is.
struct Stub {
    code: &'static [u8],
    rule: Rule,
}

const fn signal(context: u16, code: &'static [u8]) -> Stub {
    Stub { code, rule: Rule::Signal { context } }
}

/// `exit` straight after a call: `clone` has run the thread's function.
const fn thread_start(code: &'static [u8]) -> Stub {
    Stub { code, rule: Rule::Outermost }
}

const LONGEST: usize = 9;

/// In the 32-bit Arm signal frame that has no `siginfo`: its first word, and the offset of `r0`.
pub(crate) const ARM_PLAIN_MARK: u64 = 0x5ac3_c35a;
pub(crate) const ARM_PLAIN_CONTEXT: u16 = 32;

// The offsets are those of the first register in the kernel's `struct rt_sigframe` and `sigframe`.
const AARCH64: &[Stub] = &[
    signal(312, b"\x68\x11\x80\xd2\x01\x00\x00\xd4"), // mov x8, #139; svc #0
    thread_start(b"\xa8\x0b\x80\xd2\x01\x00\x00\xd4"), // mov x8, #93; svc #0
];
const X86_64: &[Stub] = &[
    signal(40, b"\x48\xc7\xc0\x0f\x00\x00\x00\x0f\x05"), // mov $15, %rax; syscall
    signal(40, b"\xb8\x0f\x00\x00\x00\x0f\x05"),         // mov $15, %eax; syscall
    thread_start(b"\x89\xc7\x31\xc0\xb0\x3c\x0f\x05"),   // mov %eax, %edi; 60 to %eax; syscall
];
// `mov r7, #N; svc` in ARM, wide Thumb and narrow Thumb. The kernel's own has an operand to `svc`.
const ARM: &[Stub] = &[
    signal(ARM_PLAIN_CONTEXT, b"\x77\x70\xa0\xe3\x00\x00\x00\xef"),
    signal(ARM_PLAIN_CONTEXT, b"\x77\x70\xa0\xe3\x77\x00\x90\xef"),
    signal(ARM_PLAIN_CONTEXT, b"\x77\x70\xa0\xe3\x77\x00\x00\xef"),
    signal(ARM_PLAIN_CONTEXT, b"\x4f\xf0\x77\x07\x00\xdf"),
    signal(ARM_PLAIN_CONTEXT, b"\x77\x27\x00\xdf"),
    signal(ARM_PLAIN_CONTEXT, b"\x77\x27\x77\xdf"),
    signal(160, b"\xad\x70\xa0\xe3\x00\x00\x00\xef"),
    signal(160, b"\xad\x70\xa0\xe3\xad\x00\x90\xef"),
    signal(160, b"\xad\x70\xa0\xe3\xad\x00\x00\xef"),
    signal(160, b"\x4f\xf0\xad\x07\x00\xdf"),
    signal(160, b"\xad\x27\x00\xdf"),
    signal(160, b"\xad\x27\xad\xdf"),
    thread_start(b"\x01\x70\xa0\xe3\x00\x00\x00\xef"),
    thread_start(b"\x4f\xf0\x01\x07\x00\xdf"),
    thread_start(b"\x01\x27\x00\xdf"),
];

/// The rule for a signal trampoline or the start of a thread.
pub(crate) fn system_call(code: &mut Code, arch: Arch, address: u64) -> Option<Rule> {
    let stubs = match arch {
        Arch::Aarch64 => AARCH64,
        Arch::X86_64 => X86_64,
        Arch::Arm => ARM,
    };
    let mut buffer = [0; 2 * LONGEST + 1];
    let window = code.read_some(address.checked_sub(LONGEST as u64)?, &mut buffer)?;
    // A caller's address is one short of the stub. A sample lies anywhere up to its end.
    (0..=LONGEST + 1).find_map(|back| {
        let start = window.get(LONGEST + 1 - back..)?;
        let reaches =
            |stub: &Stub| back == 0 || stub.rule != Rule::Outermost && back <= stub.code.len() + 1;
        stubs
            .iter()
            .find(|stub| reaches(stub) && start.starts_with(stub.code))
            .map(|stub| stub.rule)
    })
}

/// x86-64 code that leaves the return address at a known depth: the PLTs of lld and mold, and the
/// end of glibc's `clone`, which is left out of the tables on purpose.
pub(crate) fn x86_64(code: &mut Code, address: u64) -> Option<Rule> {
    const ENDBR: &[u8] = b"\xf3\x0f\x1e\xfa";
    const JUMP_THROUGH_GOT: &[u8] = b"\xff\x25";
    let mut next = address;
    if code.matches(next, ENDBR) {
        next += 4;
    }
    // mold loads the symbol's number first.
    if code.matches(next, b"\x41\xbb") {
        next += 6;
    }
    if code.matches(next, b"\xf2") {
        next += 1;
    }
    let slot = address & !15;
    let is_lazy_slot = code.matches(slot, JUMP_THROUGH_GOT) && code.matches(slot + 6, b"\x68");
    let is_first_slot = code.matches(slot, b"\xff\x35") && code.matches(slot + 6, JUMP_THROUGH_GOT);
    let ends_clone = code.matches(address, b"\x48\x85\xc0\x7c")
        && code.matches(address.wrapping_add(5), b"\x74\x01\xc3");
    let pushed = match address - slot {
        0 if is_first_slot => 1,
        6 if is_first_slot => 2,
        6 if is_lazy_slot => 0,
        11 if is_lazy_slot => 1,
        _ if ends_clone || code.matches(next, JUMP_THROUGH_GOT) => 0,
        _ => return None,
    };
    let entry = Step::at_entry(Arch::X86_64);
    Some(Rule::Step(Step { cfa: Cfa::at(entry.cfa.register, 8 + 8 * pushed), ..entry }))
}
