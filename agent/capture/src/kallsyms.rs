//! The text of a board's `/proc/kallsyms`.

use boardperf_wire::{Module, ModuleKind, Symbol};
use foldhash::HashMap;

/// The most that is granted to a module's last function, whose end the text does not give.
const LAST_FUNCTION_BYTES: u64 = 4096;

pub struct Kallsyms {
    text: Vec<u8>,
    /// By address. The kernel's own are under the empty name, the others under `[module]`.
    owners: HashMap<Vec<u8>, Vec<Line>>,
    stext: Option<u64>,
}

#[derive(Clone, Copy)]
struct Line {
    address: u64,
    /// Where the type letter lies in the text. The name follows a space.
    letter_at: u32,
    name_length: u32,
}

impl Kallsyms {
    /// Lines read `ffff800008010000 T _stext` or `ffff800000a40000 t probe\t[module]`.
    pub fn parse(text: Vec<u8>) -> Self {
        let mut own = Vec::with_capacity(text.len() / 32);
        let mut owners: HashMap<Vec<u8>, Vec<Line>> = HashMap::default();
        let mut stext = None;
        let mut next = 0;
        let within_reach = &text[..text.len().min(u32::MAX as usize)];
        for end in memchr::memchr_iter(b'\n', within_reach).chain([within_reach.len()]) {
            let start = std::mem::replace(&mut next, end + 1);
            let row = text[start..end].trim_ascii_end();
            let (address, digits) = leading_hex(row);
            let [b' ', _, b' ', rest @ ..] = &row[digits..] else { continue };
            let split = rest.ends_with(b"]").then(|| memchr::memchr2(b'\t', b' ', rest)).flatten();
            let (name, owner) = rest.split_at(split.unwrap_or(rest.len()));
            if address == 0 || name.starts_with(b"$") || name.starts_with(b".L") {
                continue;
            }
            let letter_at = (start + digits + 1) as u32;
            let line = Line { address, letter_at, name_length: name.len() as u32 };
            if owner.is_empty() {
                stext = stext.or((name == b"_stext").then_some(address));
                own.push(line);
            } else {
                owners.entry(owner_key(owner.trim_ascii())).or_default().push(line);
            }
        }
        owners.insert(Vec::new(), own);
        owners.values_mut().for_each(|lines| lines.sort_by_key(|line| line.address));
        Self { text, owners, stext }
    }

    /// No line has an address, as when `kptr_restrict` hides them from the reader.
    pub fn is_hidden(&self) -> bool {
        self.owners.values().all(Vec::is_empty)
    }

    pub fn stext(&self) -> Option<u64> {
        self.stext
    }

    /// The functions that hold any of `offsets`, each once. `base` is a kernel module's address
    /// in `/proc/modules`; without it, its first function is taken to lie there.
    pub fn symbols(
        &self,
        module: &Module,
        base: Option<u64>,
        offsets: impl IntoIterator<Item = u64>,
    ) -> Vec<Symbol> {
        let of = |owner: &[u8]| self.owners.get(owner).map_or(&[][..], Vec::as_slice);
        let (candidates, base) = match module.kind {
            // BPF programs and trampolines are in no module, so they count as the kernel's.
            ModuleKind::Kernel => {
                let owners = [&b""[..], b"[bpf]", b"[__builtin__ftrace]", b"[__builtin__kprobes]"];
                (owners.map(of).to_vec(), self.stext)
            }
            ModuleKind::KernelModule => {
                let lines = of(&owner_key(module.path.as_bytes()));
                let first = lines.iter().find(|line| self.is_code(line));
                (vec![lines], base.or(first.map(|line| line.address)))
            }
            _ => return Vec::new(),
        };
        let Some(base) = base else { return Vec::new() };
        let found = offsets.into_iter().filter_map(|offset| {
            let address = base.wrapping_add(offset);
            candidates.iter().find_map(|lines| self.containing(lines, address))
        });
        let mut found: Vec<_> = found.collect();
        found.sort_unstable_by_key(|(line, _)| line.address);
        found.dedup_by_key(|(line, _)| line.address);
        let symbols = found.into_iter().map(|(line, size)| Symbol {
            offset: line.address.wrapping_sub(base),
            size,
            name: String::from_utf8_lossy(self.name(&line)).into_owned(),
        });
        symbols.collect()
    }

    fn containing(&self, lines: &[Line], address: u64) -> Option<(Line, u64)> {
        let (before, after) = lines.split_at(lines.partition_point(|line| line.address <= address));
        let start = before.last()?.address;
        let aliases = before.iter().rev().take_while(|line| line.address == start);
        let functions = aliases.filter(|line| self.is_code(line) && !ends_code(self.name(line)));
        let best = functions.min_by_key(|line| {
            let name = self.name(line);
            (starts_code(name), alias_rank(name, self.text[line.letter_at as usize] == b't'))
        })?;
        let size = after.first().map_or(LAST_FUNCTION_BYTES, |next| next.address - start);
        (address - start < size).then_some((*best, size))
    }

    fn is_code(&self, line: &Line) -> bool {
        matches!(self.text[line.letter_at as usize], b't' | b'T' | b'w' | b'W')
    }

    fn name(&self, line: &Line) -> &[u8] {
        &self.text[line.letter_at as usize + 2..][..line.name_length as usize]
    }
}

/// Lower is more public: `malloc` before `__libc_malloc` before the local `__GI___libc_malloc`.
pub fn alias_rank(name: &[u8], is_local: bool) -> impl Ord + '_ {
    let bare = name.split(|&byte| byte == b'@').next().unwrap_or(name);
    let underscores = bare.iter().take_while(|&&byte| byte == b'_').count();
    (is_local, underscores, bare.len(), bare)
}

/// The linker script's marks, which are no functions.
fn ends_code(name: &[u8]) -> bool {
    matches!(name, b"_etext" | b"_einittext" | b"__init_end") || name.ends_with(b"_text_end")
}

fn starts_code(name: &[u8]) -> bool {
    matches!(name, b"_text" | b"_stext" | b"_sinittext") || name.ends_with(b"_text_start")
}

/// A module's file may have dashes where the kernel has underscores.
fn owner_key(name: &[u8]) -> Vec<u8> {
    name.iter().map(|&byte| if byte == b'-' { b'_' } else { byte }).collect()
}

/// The number at the start of `row`, and how many digits it has.
fn leading_hex(row: &[u8]) -> (u64, usize) {
    // A table, because branching on digit or letter mispredicts two million times in one file.
    const VALUES: [u8; 256] = {
        let (mut values, mut byte) = ([u8::MAX; 256], 0);
        while byte < 128 {
            if let Some(value) = (byte as u8 as char).to_digit(16) {
                values[byte] = value as u8;
            }
            byte += 1;
        }
        values
    };
    let digits = row.iter().map(|&byte| VALUES[usize::from(byte)]).take_while(|&value| value < 16);
    digits.fold((0, 0), |(number, count), value| (number << 4 | u64::from(value), count + 1))
}

#[cfg(test)]
mod tests {
    use boardperf_wire::Identity;

    use super::*;

    const TEXT: &str = "\
ffff800008000000 T _text\r
ffff800008010000 T _stext
ffff800008010000 t gic_handle_irq
ffff800008010100 T __memcpy
ffff800008010100 W memcpy
ffff800008010180 t $d
ffff800008010200 T _etext
ffff800008020000 D jiffies
ffff800000a40080 t ddr_read\t[fsl_imx8_ddr_perf]
ffff800000a40000 t ddr_probe\t[fsl_imx8_ddr_perf]
ffff800000b00000 t bpf_prog_1\t[bpf]";

    fn names(kind: ModuleKind, path: &str, offsets: &[u64]) -> Vec<(u64, u64, String)> {
        let module = Module { kind, path: path.into(), identity: Identity::Unknown };
        let symbols = Kallsyms::parse(TEXT.into()).symbols(&module, None, offsets.iter().copied());
        symbols.into_iter().map(|symbol| (symbol.offset, symbol.size, symbol.name)).collect()
    }

    #[test]
    fn kernel_functions_end_with_the_text() {
        assert_eq!(
            names(ModuleKind::Kernel, "[kernel.kallsyms]", &[0x190, 4, 8, 0x200, 0x1_0004]),
            [(0, 0x100, "gic_handle_irq".into()), (0x100, 0x100, "memcpy".into())]
        );
    }

    #[test]
    fn offsets_wrap_below_stext() {
        let offset = 0xffff_8000_00b0_0000_u64.wrapping_sub(0xffff_8000_0801_0000);
        assert_eq!(names(ModuleKind::Kernel, "", &[offset + 4])[0].2, "bpf_prog_1");
    }

    #[test]
    fn a_module_has_only_its_own_functions() {
        assert_eq!(
            names(ModuleKind::KernelModule, "[fsl-imx8-ddr-perf]", &[0x84, 0xc_0000]),
            [(0x80, LAST_FUNCTION_BYTES, "ddr_read".into())]
        );
    }

    #[test]
    fn zero_addresses_are_noticed() {
        assert!(Kallsyms::parse("00000000 T _stext\n00000000 t idle\n".into()).is_hidden());
        assert!(!Kallsyms::parse(TEXT.into()).is_hidden());
    }

    #[test]
    fn damaged_text_gives_only_symbols_that_cover_the_offset() {
        let mut random = fastrand::Rng::with_seed(1);
        let module =
            Module { kind: ModuleKind::Kernel, path: String::new(), identity: Identity::Unknown };
        for _ in 0..2000 {
            let mut text = TEXT.as_bytes()[..random.usize(1..=TEXT.len())].to_vec();
            let at = random.usize(..text.len());
            text[at] = random.choice(*b"\n\t ]f0\xff").unwrap();
            let offset = random.u64(..0x300);
            for symbol in Kallsyms::parse(text).symbols(&module, None, [offset]) {
                assert!(offset.wrapping_sub(symbol.offset) < symbol.size);
            }
        }
    }
}
