# The core has no stall_frontend or stall_backend. Its own nine stall events stand in, and need two
# groups with the cycles. Their sum can exceed the stalled cycles, as a cycle may count on both
# sides.
description: Arm Cortex-A53
extends: arm-base
match:
  midr: {implementer: 0x41, part: 0xd03}
pmu: armv8_cortex_a53
origin: borrowed

only:
  events: [
    sw_incr, l1i_cache_refill, l1i_tlb_refill, l1d_cache_refill, l1d_cache, l1d_tlb_refill,
    ld_retired, st_retired, inst_retired, exc_taken, exc_return, cid_write_retired,
    pc_write_retired, br_immed_retired, br_return_retired, unaligned_ldst_retired, br_mis_pred,
    cpu_cycles, br_pred, mem_access, l1i_cache, l1d_cache_wb, l2d_cache, l2d_cache_refill,
    l2d_cache_wb, bus_access, memory_error, bus_cycles, chain, bus_access_rd, bus_access_wr,
    br_indirect_spec, exc_irq, exc_fiq
    ]
  metrics: [
    ipc, l1d_tlb_mpki, l1i_tlb_mpki, l1d_cache_miss_ratio, l1d_cache_mpki, l1i_cache_miss_ratio,
    l1i_cache_mpki
    ]

events:
  ext_mem_req: {code: 0xc0, description: Requests to memory outside the cluster}
  ext_mem_req_nc: {code: 0xc1, description: Uncached requests to memory outside the cluster}
  prefetch_linefill: {code: 0xc2, description: Cache lines fetched by the data prefetcher}
  prefetch_linefill_drop: {code: 0xc3, description: "Times that instruction cache fetches were throttled, despite the name"}
  read_alloc_enter: {code: 0xc4, description: Times that streaming writes began to bypass the data cache}
  read_alloc: {code: 0xc5, description: Cycles in which streaming writes bypassed the data cache}
  pre_decode_err: {code: 0xc6, description: Instructions that were pre-decoded wrongly}
  stall_sb_full: {code: 0xc7, description: Stores that held up the pipeline because the store buffer was full}
  ext_snoop: {code: 0xc8, description: Times that this core took data from another core's cache}
  br_cond: {code: 0xc9, description: Conditional branches executed}
  br_indirect_mispred: {code: 0xca, description: Indirect branches predicted wrongly}
  br_indirect_mispred_addr: {code: 0xcb, description: Indirect branches whose target was predicted wrongly}
  br_cond_mispred: {code: 0xcc, description: Conditional branches predicted wrongly}
  l1i_cache_err: {code: 0xd0, description: RAM errors in the level 1 instruction cache}
  l1d_cache_err: {code: 0xd1, description: RAM errors in the level 1 data cache}
  tlb_err: {code: 0xd2, description: RAM errors in the TLB}
  other_iq_dep_stall: {code: 0xe0, description: "Cycles with no instruction queued, other than for a cache miss, TLB miss or pre-decode error"}
  ic_dep_stall: {code: 0xe1, description: Cycles with no instruction queued during an instruction cache miss}
  iutlb_dep_stall: {code: 0xe2, description: Cycles with no instruction queued during an instruction micro-TLB miss}
  decode_dep_stall: {code: 0xe3, description: Cycles with no instruction queued while a pre-decode error is put right}
  other_interlock_stall: {code: 0xe4, description: "Cycles spent waiting for an earlier result, other than for an address, NEON or floating point"}
  agu_dep_stall: {code: 0xe5, description: Cycles in which a load or store waited for the operands of its address}
  simd_dep_stall: {code: 0xe6, description: Cycles spent waiting for a NEON or floating-point operation}
  ld_dep_stall: {code: 0xe7, description: Cycles stalled on a load that missed the cache}
  st_dep_stall: {code: 0xe8, description: Cycles stalled on a store}

metrics:
  branch_mpki:
    formula: br_mis_pred / inst_retired * 1000
    origin: inferred
  cpi: {origin: inferred}
  branch_misprediction_ratio:
    formula: br_mis_pred / br_pred
    origin: derived
  l2_cache_miss_ratio: {origin: derived}
  frontend_stalled_cycles:
    formula: (other_iq_dep_stall + ic_dep_stall + iutlb_dep_stall + decode_dep_stall) / cpu_cycles * 100
    children: [
      ic_dep_stall_percent, iutlb_dep_stall_percent, decode_dep_stall_percent,
      other_iq_dep_stall_percent
      ]
    origin: derived
  backend_stalled_cycles:
    formula: (other_interlock_stall + agu_dep_stall + simd_dep_stall + ld_dep_stall + st_dep_stall) / cpu_cycles * 100
    children: [
      ld_dep_stall_percent, st_dep_stall_percent, agu_dep_stall_percent, simd_dep_stall_percent,
      other_interlock_stall_percent
      ]
    origin: derived
  other_iq_dep_stall_percent:
    description: Cycles with no instruction queued, other than for a cache miss, TLB miss or pre-decode error
    formula: other_iq_dep_stall / cpu_cycles * 100
    unit: "% of cycles"
    groups: [stall_breakdown, stalls]
    origin: derived
  ic_dep_stall_percent:
    description: Cycles with no instruction queued during an instruction cache miss
    formula: ic_dep_stall / cpu_cycles * 100
    unit: "% of cycles"
    groups: [stall_breakdown, stalls]
    origin: derived
  iutlb_dep_stall_percent:
    description: Cycles with no instruction queued during an instruction micro-TLB miss
    formula: iutlb_dep_stall / cpu_cycles * 100
    unit: "% of cycles"
    groups: [stall_breakdown, stalls]
    origin: derived
  decode_dep_stall_percent:
    description: Cycles with no instruction queued while a pre-decode error is put right
    formula: decode_dep_stall / cpu_cycles * 100
    unit: "% of cycles"
    groups: [stall_breakdown, stalls]
    origin: derived
  other_interlock_stall_percent:
    description: Cycles spent waiting for an earlier result, other than for an address, NEON or floating point
    formula: other_interlock_stall / cpu_cycles * 100
    unit: "% of cycles"
    groups: [stall_breakdown, stalls]
    origin: derived
  agu_dep_stall_percent:
    description: Cycles in which a load or store waited for the operands of its address
    formula: agu_dep_stall / cpu_cycles * 100
    unit: "% of cycles"
    groups: [stall_breakdown, stalls]
    origin: derived
  simd_dep_stall_percent:
    description: Cycles spent waiting for a NEON or floating-point operation
    formula: simd_dep_stall / cpu_cycles * 100
    unit: "% of cycles"
    groups: [stall_breakdown, stalls]
    origin: derived
  ld_dep_stall_percent:
    description: Cycles stalled on a load that missed the cache
    formula: ld_dep_stall / cpu_cycles * 100
    unit: "% of cycles"
    groups: [stall_breakdown, stalls]
    origin: derived
  st_dep_stall_percent:
    description: Cycles stalled on a store
    formula: st_dep_stall / cpu_cycles * 100
    unit: "% of cycles"
    groups: [stall_breakdown, stalls]
    origin: derived
