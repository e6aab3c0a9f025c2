//! Which function each PLT stub leads to.
//!
//! Stubs differ in size and order between linkers and with branch protection, so they are not
//! counted: each is decoded for the slot that it loads, and the slot's relocation has the name.

use std::ops::Range;

use foldhash::HashMap;
use object::{
    Architecture, Object, ObjectSection, ObjectSymbol, ObjectSymbolTable, RelocationTarget,
};

pub struct Stub {
    pub extent: Range<u64>,
    pub target: Target,
}

#[derive(Clone)]
pub enum Target {
    Named(Vec<u8>),
    /// Whichever implementation the `ifunc` resolver at this address picked.
    ResolvedBy(u64),
    /// Code that leads to the dynamic linker.
    Binder,
}

pub fn sections<'a, 'f>(
    file: &'f object::File<'a>,
) -> impl Iterator<Item = object::Section<'a, 'f>> {
    [".plt", ".plt.sec", ".plt.got", ".iplt"]
        .into_iter()
        .filter_map(|name| file.section_by_name(name))
}

/// Covers every byte of every PLT section, in order of address.
pub fn stubs(file: &object::File) -> Vec<Stub> {
    let targets = targets(file);
    let mut stubs = Vec::new();
    for section in sections(file) {
        let (base, code) = (section.address(), section.data().unwrap_or_default());
        let Some(mut end) = base.checked_add(code.len() as u64) else { continue };
        let slots = match file.architecture() {
            Architecture::Aarch64 => aarch64_slots(base, &words(code)),
            Architecture::Arm => arm_slots(base, &words(code)),
            Architecture::X86_64 => x86_64_slots(base, code),
            _ => Vec::new(),
        };
        for (start, slot) in slots.into_iter().rev() {
            if let Some(target) = targets.get(&slot) {
                stubs.push(Stub { extent: start..end, target: target.clone() });
                end = start;
            }
        }
        stubs.push(Stub { extent: base..end, target: Target::Binder });
    }
    stubs.sort_unstable_by_key(|stub| (stub.extent.start, stub.extent.end));
    stubs
}

fn targets(file: &object::File) -> HashMap<u64, Target> {
    let symbols = file.dynamic_symbol_table();
    let relocations = file.dynamic_relocations().into_iter().flatten();
    let targets = relocations.filter_map(|(slot, relocation)| {
        let target = match relocation.target() {
            RelocationTarget::Symbol(index) => {
                let symbol = symbols.as_ref()?.symbol_by_index(index).ok()?;
                Target::Named(symbol.name_bytes().ok()?.to_vec())
            }
            _ => Target::ResolvedBy(relocation.addend() as u64),
        };
        Some((slot, target))
    });
    targets.collect()
}

fn words(code: &[u8]) -> Vec<u32> {
    code.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect()
}

/// `[bti c]; adrp x16, PAGE; ldr x17, [x16, OFFSET]`
fn aarch64_slots(base: u64, words: &[u32]) -> Vec<(u64, u64)> {
    const BTI_C: u32 = 0xd503_245f;
    let slots = words.array_windows().enumerate().filter_map(|(index, &[adrp, ldr])| {
        if adrp & 0x9f00_001f != 0x9000_0010 || ldr & 0xffc0_03ff != 0xf940_0211 {
            return None;
        }
        let address = base + 4 * index as u64;
        let pages = (((adrp >> 5 & 0x7_ffff) << 2 | adrp >> 29 & 3) << 11) as i32 >> 11;
        let page = (address & !0xfff).wrapping_add_signed(i64::from(pages) << 12);
        let landing_pad = if words[..index].ends_with(&[BTI_C]) { 4 } else { 0 };
        Some((address - landing_pad, page + u64::from(ldr >> 10 & 0xfff) * 8))
    });
    slots.collect()
}

/// `[bx pc]; add ip, pc, A; add ip, ip, B; [add ip, ip, C]; ldr pc, [ip, D]!`
fn arm_slots(base: u64, words: &[u32]) -> Vec<(u64, u64)> {
    const THUMB_BX_PC: u32 = 0x4778;
    let immediate = |word: u32| (word & 0xff).rotate_right((word >> 8 & 0xf) * 2);
    let slots = (0..words.len()).filter_map(|index| {
        if words[index] >> 12 != 0xe28fc {
            return None;
        }
        let adds = 1 + words[index + 1..].iter().take_while(|&&word| word >> 12 == 0xe28cc).count();
        let load = words.get(index + adds).filter(|&&word| word >> 12 == 0xe5bcf)?;
        let address = base + 4 * index as u64;
        let terms = words[index..][..adds].iter().copied().map(immediate).chain([8, load & 0xfff]);
        let from_thumb = words[..index].last().is_some_and(|word| word & 0xffff == THUMB_BX_PC);
        let start = address - if from_thumb { 4 } else { 0 };
        Some((start, terms.fold(address as u32, u32::wrapping_add).into()))
    });
    slots.collect()
}

/// `[endbr64]; [mov r11d, INDEX]; [bnd] jmp [rip + DISPLACEMENT]`, on a multiple of 8 bytes.
fn x86_64_slots(base: u64, code: &[u8]) -> Vec<(u64, u64)> {
    let slots = (0..code.len()).step_by(8).filter_map(|start| {
        let rest = &code[start..];
        let rest = rest.trim_prefix(b"\xf3\x0f\x1e\xfa");
        let rest = if rest.starts_with(b"\x41\xbb") { rest.get(6..)? } else { rest };
        let rest = rest.trim_prefix(b"\xf2");
        let (displacement, rest) = rest.strip_prefix(b"\xff\x25")?.split_first_chunk()?;
        let next = base + (code.len() - rest.len()) as u64;
        let slot = next.wrapping_add_signed(i32::from_le_bytes(*displacement).into());
        Some((base + start as u64, slot))
    });
    slots.collect()
}
