//! Assembles a small ELF file. It has one segment, in which an address equals its file offset.

use boardperf_wire::Arch;

pub const CODE: u64 = 0x1000;
const TABLES: u64 = 0x8000;

/// Call-frame instructions for AArch64. Offsets are in words, below the canonical frame address.
pub mod cfi {
    /// `stp x29, x30, [sp, #-32]!` as the first instruction.
    pub const FRAME_OF_32: &[u8] = &[0x44, 0x0e, 32, 0x80 | 29, 4, 0x80 | 30, 3];
    pub const OUTERMOST: &[u8] = &[0x07, 30];
}

pub struct Image {
    arch: Arch,
    bytes: Vec<u8>,
    /// Start, length and call-frame instructions.
    functions: Vec<(u64, u32, Vec<u8>)>,
    /// Start and second word of each entry in `.ARM.exidx`.
    exidx: Vec<(u64, u32)>,
}

impl Image {
    pub fn new(arch: Arch) -> Self {
        Self { arch, bytes: vec![0; TABLES as usize], functions: Vec::new(), exidx: Vec::new() }
    }

    /// Functions are 256 bytes long, and must be added in order.
    pub fn function(mut self, start: u64, instructions: &[u8]) -> Self {
        self.functions.push((start, 0x100, instructions.to_vec()));
        self
    }

    pub fn code(mut self, start: u64, code: &[u8]) -> Self {
        self.bytes[start as usize..][..code.len()].copy_from_slice(code);
        self
    }

    pub fn exidx(mut self, start: u64, word: u32) -> Self {
        self.exidx.push((start, word));
        self
    }

    pub fn build(mut self) -> Vec<u8> {
        let (kind, start) = match self.arch {
            Arch::Arm => (0x7000_0001, self.write_exidx()),
            _ => (0x6474_e550, self.write_eh_frame()),
        };
        let end = self.bytes.len() as u64;
        let (class, machine, word) = match self.arch {
            Arch::Aarch64 => (2, 183, 8),
            Arch::X86_64 => (2, 62, 8),
            Arch::Arm => (1, 40, 4),
        };
        let mut head = vec![0x7f, b'E', b'L', b'F', class, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0];
        let mut put = |size: usize, values: &[u64]| {
            values.iter().for_each(|value| head.extend(&value.to_le_bytes()[..size]));
        };
        let header_size = 40 + 3 * word as u64;
        put(2, &[3, machine, 1, 0]);
        put(word, &[0, header_size, 0]);
        put(2, &[0, 0, header_size, 8 + 6 * word as u64, 2, 0, 0, 0]);
        for (kind, start) in [(1, 0), (kind, start)] {
            if word == 8 {
                put(4, &[kind, 5]);
                put(8, &[start, start, start, end - start, end - start, 4]);
            } else {
                put(4, &[kind, start, start, start, end - start, end - start, 5, 4]);
            }
        }
        self.code(0, &head).bytes
    }

    fn write_exidx(&mut self) -> u64 {
        for &(start, word) in &self.exidx {
            let distance = start.wrapping_sub(self.bytes.len() as u64) as u32 & 0x7fff_ffff;
            self.bytes.extend([distance, word].map(u32::to_le_bytes).as_flattened());
        }
        TABLES
    }

    /// Gives the address of `.eh_frame_hdr`.
    fn write_eh_frame(&mut self) -> u64 {
        let distance = |from: u64, to: u64| (to.wrapping_sub(from) as u32).to_le_bytes();
        let mut entry = |body: &dyn Fn(u64) -> Vec<u8>| {
            let at = self.bytes.len() as u64;
            let body = body(at);
            self.bytes.extend((body.len() as u32).to_le_bytes().into_iter().chain(body));
            at
        };
        let common: &[u8] = match self.arch {
            Arch::X86_64 => &[16, 1, 0x1b, 0x0c, 7, 8, 0x80 | 16, 1],
            _ => &[30, 1, 0x1b, 0x0c, 31, 0],
        };
        entry(&|_| [b"\0\0\0\0\x01zR\0\x01\x78", common].concat());
        let mut table = Vec::new();
        for (start, length, instructions) in &self.functions {
            let at = entry(&|at| {
                let fields =
                    [distance(TABLES, at + 4), distance(at + 8, *start), length.to_le_bytes()];
                [fields.as_flattened(), &[0], instructions].concat()
            });
            table.extend([*start, at]);
        }
        let header = self.bytes.len() as u64;
        let count = self.functions.len() as u32;
        self.bytes.extend(
            [[1, 0x1b, 3, 0x3b], distance(header + 4, TABLES), count.to_le_bytes()].concat(),
        );
        self.bytes.extend(table.into_iter().flat_map(|address| distance(header, address)));
        header
    }
}
