# The PMU cannot filter by privilege level, and has no event for completed instructions.
description: Arm Cortex-A9
extends: arm-base
match:
  midr: {implementer: 0x41, part: 0xc09}
pmu: armv7_cortex_a9
formats:
  event: config:0-7
origin: derived

generic:
  instructions: instr_core_rename

only:
  events: [
    sw_incr, l1i_cache_refill, l1i_tlb_refill, l1d_cache_refill, l1d_cache, l1d_tlb_refill,
    ld_retired, st_retired, exc_taken, exc_return, cid_write_retired, pc_write_retired,
    br_immed_retired, unaligned_ldst_retired, br_mis_pred, br_pred
    ]
  metrics: [l1d_cache_miss_ratio]

events:
  cpu_cycles: {code: 0x11, flags: [listed]}
  r40: {code: 0x40, description: Java bytecodes decoded}
  r41: {code: 0x41, description: Java bytecodes left to software}
  r42: {code: 0x42, description: Backward branches taken in Jazelle state}
  r50: {code: 0x50, description: Line fills that missed in the other cores and went to memory}
  r51: {code: 0x51, description: Line fills served by another core's cache}
  stall_icache: {code: 0x60, description: Cycles stalled on the instruction cache}
  r61: {code: 0x61, description: Cycles stalled on the data cache}
  r62: {code: 0x62, description: Cycles stalled on a miss in the main TLB}
  r63: {code: 0x63, description: Exclusive stores that succeeded}
  r64: {code: 0x64, description: Exclusive stores that failed}
  r65: {code: 0x65, description: Data cache lines evicted by a line fill}
  stall_dispatch: {code: 0x66, description: Cycles in which no instruction was dispatched}
  r67: {code: 0x67, description: Cycles with nothing waiting to issue}
  instr_core_rename: {code: 0x68, description: Instructions that left the rename stage; stands in for those completed}
  r69: {code: 0x69, description: Data line fills on the external bus}
  r6a: {code: 0x6a, description: Line fills asked for by the prefetcher}
  r6b: {code: 0x6b, description: Hits in lines that the prefetcher brought in}
  r6e: {code: 0x6e, description: Function returns that the return stack can predict}
  r70: {code: 0x70, description: Instructions run by the main execution unit}
  r71: {code: 0x71, description: Instructions run by the second execution unit}
  r72: {code: 0x72, description: Instructions run by the load-store unit}
  r73: {code: 0x73, description: Floating-point instructions renamed}
  r74: {code: 0x74, description: NEON instructions renamed}
  r80: {code: 0x80, description: Cycles stalled with every preload slot in use}
  r81: {code: 0x81, description: Cycles stalled on writes to external memory}
  r82: {code: 0x82, description: Cycles stalled on an instruction miss in the main TLB}
  r83: {code: 0x83, description: Cycles stalled on a data miss in the main TLB}
  r84: {code: 0x84, description: Cycles stalled on a miss in the instruction micro-TLB}
  r85: {code: 0x85, description: Cycles stalled on a miss in the data micro-TLB}
  r86: {code: 0x86, description: Cycles stalled on a DMB barrier}
  r8a: {code: 0x8a, description: Cycles with the integer unit's clock on}
  r8b: {code: 0x8b, description: Cycles with the data engine's clock on}
  r8c: {code: 0x8c, description: Cycles with the NEON unit's clock on}
  r8d: {code: 0x8d, description: TLB entries allocated for instruction fetches}
  r8e: {code: 0x8e, description: TLB entries allocated for data accesses}
  r90: {code: 0x90, description: ISB barriers executed}
  r91: {code: 0x91, description: DSB barriers executed}
  r92: {code: 0x92, description: DMB barriers started}
  r93: {code: 0x93, description: External interrupts taken}
  ra0: {code: 0xa0, description: Lines that the preload engine fetched}
  ra1: {code: 0xa1, description: Lines that the preload engine skipped}
  ra2: {code: 0xa2, description: Flushes of the preload engine's queue}
  ra3: {code: 0xa3, description: Requests that the preload engine finished}
  ra4: {code: 0xa4, description: Overflows of the preload engine's queue}
  ra5: {code: 0xa5, description: Requests given to the preload engine}

metrics:
  branch_misprediction_ratio:
    formula: br_mis_pred / br_pred
