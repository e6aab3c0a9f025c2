//! Turns the addresses of one sample into locations.

use boardperf_unwind::{Chain, Cursor, Frames, Registers, Rule, Stack, Walk};
use boardperf_wire::{Arch, Location, LocationId, ModuleId, StackEnd};

use crate::address_space::{AddressSpace, Map};
use crate::batch::Batch;
use crate::modules::{Modules, Slot};
use crate::record::{Sample, UserState};
use crate::recorder::CallGraph;
use crate::tail::Unfinished;

pub(crate) struct StackBuilder<'a, 's> {
    modules: &'a mut Modules,
    batch: &'a mut Batch,
    space: &'a AddressSpace<Slot>,
    /// Innermost first.
    locations: &'a mut Vec<LocationId>,
    /// Callers are mostly in the module of their callee.
    last_map: (Map<Slot>, ModuleId),
    pub unfinished: Option<Unfinished<'s>>,
}

impl<'a, 's> StackBuilder<'a, 's> {
    pub fn new(
        modules: &'a mut Modules,
        batch: &'a mut Batch,
        space: &'a AddressSpace<Slot>,
        locations: &'a mut Vec<LocationId>,
    ) -> Self {
        locations.clear();
        Self {
            modules,
            batch,
            space,
            locations,
            last_map: (Map::default(), ModuleId(0)),
            unfinished: None,
        }
    }

    /// Only the sampled instruction.
    pub fn leaf(&mut self, sample: &Sample) {
        if sample.in_kernel {
            self.push_kernel(sample.address);
        } else if self.push(sample.address).is_none() {
            let map = Map { module: self.modules.unmapped, ..Map::default() };
            let module = self.modules.id(map.module, self.batch);
            self.push_in(map, module, sample.address);
        }
    }

    /// The whole stack, which has at least one frame.
    pub fn stack(&mut self, sample: &Sample<'s>, kernel: Arch, call_graph: CallGraph) -> StackEnd {
        if sample.in_kernel {
            self.leaf(sample);
            // With precise sampling, the chain starts at the interrupt and not at the sample.
            for &address in sample.kernel_chain.iter().skip(1) {
                self.push_kernel(u64::from_le_bytes(address).wrapping_sub(1));
            }
        }
        let kernel_frames = self.locations.len();
        let end = self.user_stack(sample, kernel, call_graph);
        if self.locations.len() > kernel_frames {
            end
        } else if !sample.in_kernel {
            self.leaf(sample);
            end
        } else if sample.kernel_chain.is_empty() {
            StackEnd::NotRecorded
        } else if self.space.maps().is_empty()
            && sample.user_chain.is_empty()
            && sample.user.is_none()
        {
            StackEnd::Whole
        } else {
            // During `exec`, the registers still point into the program that is gone.
            StackEnd::NoUserState
        }
    }

    fn user_stack(&mut self, sample: &Sample<'s>, kernel: Arch, call_graph: CallGraph) -> StackEnd {
        let user = sample.user.unwrap_or(UserState { stack_is_full: true, ..UserState::default() });
        let arch = if user.is_32_bit && kernel == Arch::Aarch64 { Arch::Arm } else { kernel };
        // 32-bit x86 has no unwinder, so its registers are of no use.
        let values = if user.is_32_bit && arch == Arch::X86_64 { &[] } else { user.registers };
        let registers = Registers::from_sample(arch, user.register_mask, values);
        let chain = Chain::of_sample(arch, &registers, sample.user_chain);
        let (mut cursor, start) = match Cursor::of_sample(arch, registers) {
            Ok(start) => start,
            Err(registers) => return self.bare_chain(sample, arch, registers),
        };
        // A 32-bit kernel turns the FPU on when a task first uses it after a switch. Its entry code
        // corrects the address only later, and a `vpush` taken for done would hide a caller.
        if kernel == Arch::Arm && sample.in_kernel && sample.kernel_chain.len() == 1 {
            cursor.address -= self.trapped_float(cursor.address).unwrap_or(0);
        }
        let limit = if user.stack_is_full { StackEnd::TooDeep } else { StackEnd::AbsentPage };
        let walk = Walk {
            stack: Stack { arch, start, bytes: user.stack, limit },
            chain,
            address_mask: self.address_mask(arch),
            frame_pointers: call_graph != CallGraph::Dwarf,
        };
        let has_no_copy = user.stack_is_full && user.stack.is_empty();
        if arch != Arch::Arm && (call_graph == CallGraph::FramePointers || has_no_copy) {
            return walk.run_chain(&mut cursor, self);
        }
        let end = walk.run(&mut cursor, self);
        if end == StackEnd::Continued {
            self.unfinished = Some(Unfinished { walk, cursor });
        }
        end
    }

    /// The kernel's chain. Of the registers, perf records at most the link register with it.
    fn bare_chain(&mut self, sample: &Sample, arch: Arch, registers: Registers) -> StackEnd {
        let [first, returns @ ..] = sample.user_chain else { return StackEnd::NotRecorded };
        let address = if sample.in_kernel { u64::from_le_bytes(*first) } else { sample.address };
        let walk = Walk {
            stack: Stack { arch, start: 0, bytes: &[], limit: StackEnd::TooDeep },
            chain: Chain { record: 0, returns },
            address_mask: self.address_mask(arch),
            frame_pointers: true,
        };
        walk.run_chain(&mut Cursor::without_stack(arch, address, registers), self)
    }

    fn trapped_float(&mut self, address: u64) -> Option<u64> {
        let map = self.space.find(address)?;
        self.modules
            .trapped_float(map.module, map.offset_of(address))
            .filter(|&back| back <= address)
    }

    fn address_mask(&self, arch: Arch) -> u64 {
        if arch == Arch::Aarch64 { self.space.address_mask() } else { u64::MAX }
    }

    fn push_kernel(&mut self, address: u64) {
        let unmapped = Map { module: self.modules.unmapped, ..Map::default() };
        let map = self.modules.kernel.find(address).copied().unwrap_or(unmapped);
        let module = self.modules.id(map.module, self.batch);
        self.push_in(map, module, address);
    }

    #[inline]
    fn push_in(&mut self, map: Map<Slot>, module: ModuleId, address: u64) -> Rule {
        let offset = map.offset_of(address);
        let site =
            self.batch.site(Location { module, offset }, || self.modules.rule(map.module, offset));
        self.locations.push(site.location);
        self.modules.library[site.rule]
    }
}

impl Frames for StackBuilder<'_, '_> {
    #[inline]
    fn push(&mut self, address: u64) -> Option<Rule> {
        if !self.last_map.0.contains(address) {
            let map = *self.space.find(address)?;
            self.last_map = (map, self.modules.id(map.module, self.batch));
        }
        Some(self.push_in(self.last_map.0, self.last_map.1, address))
    }

    fn pop(&mut self) {
        self.locations.pop();
    }
}
