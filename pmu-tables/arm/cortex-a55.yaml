# Three of its stall events have the names of common events, and other codes.
description: Arm Cortex-A55
extends: arm-base
match:
  midr: {implementer: 0x41, part: 0xd05}
pmu: armv8_cortex_a55
origin: borrowed

without:
  events: [
    l1d_cache_allocate, l2i_cache, l2i_cache_refill, l3d_cache_wb, l2i_tlb_refill, l2i_tlb,
    remote_access, ll_cache, ll_cache_miss, l1d_cache_lmiss_rd, op_retired, op_spec, stall,
    stall_slot_backend, stall_slot_frontend, stall_slot, l1d_cache_wb_victim, l1d_cache_wb_clean,
    l1d_cache_inval, l1d_tlb_refill_rd, l1d_tlb_refill_wr, l1d_tlb_rd, l1d_tlb_wr,
    l2d_cache_wb_victim, l2d_cache_wb_clean, l2d_cache_inval, l2d_tlb_refill_rd, l2d_tlb_refill_wr,
    l2d_tlb_rd, l2d_tlb_wr, bus_access_shared, bus_access_not_shared, bus_access_normal,
    bus_access_periph, unaligned_ld_spec, unaligned_st_spec, unaligned_ldst_spec, ldrex_spec,
    strex_pass_spec, strex_fail_spec, strex_spec, isb_spec, dsb_spec, dmb_spec, exc_undef, exc_svc,
    exc_pabort, exc_dabort, exc_smc, exc_hvc, exc_trap_pabort, exc_trap_dabort, exc_trap_other,
    exc_trap_irq, exc_trap_fiq, rc_ld_spec, rc_st_spec, l3d_cache_wr, l3d_cache_refill_wr,
    l3d_cache_wb_victim, l3d_cache_wb_clean, l3d_cache_inval
    ]
  metrics: [
    backend_bound, bad_speculation, barrier_percentage, branch_immed_spec_rate,
    branch_indirect_spec_rate, branch_pki, branch_return_spec_rate, frontend_bound, ipc_rate,
    l1d_cache_demand_mpki, l2d_cache_demand_mpki, l2d_cache_miss_ratio, l3d_cache_miss_rate,
    l3d_cache_mpki, retired_ops_percent, retired_rate, retiring, spec_ipc, wasted_rate
    ]

events:
  l3d_cache_refill_prefetch: {code: 0xc0, description: Lines brought into the level 3 cache for hardware prefetches}
  l2d_cache_refill_prefetch: {code: 0xc1, description: Lines brought into the level 2 cache for hardware prefetches}
  l1d_cache_refill_prefetch: {code: 0xc2, description: Lines brought into the level 1 data cache for hardware prefetches}
  l2d_ws_mode: {code: 0xc3, description: Cycles in which streaming writes bypassed the level 2 cache}
  l1d_ws_mode_entry: {code: 0xc4, description: Times that streaming writes began to bypass the level 1 data cache}
  l1d_ws_mode: {code: 0xc5, description: Cycles in which streaming writes bypassed the level 1 data cache}
  predecode_error: {code: 0xc6, description: Instructions that were pre-decoded wrongly}
  l3d_ws_mode: {code: 0xc7, description: Cycles in which streaming writes bypassed the level 3 cache}
  br_cond_pred: {code: 0xc9, description: Conditional branches executed}
  br_indirect_mis_pred: {code: 0xca, description: Indirect branches predicted wrongly}
  br_indirect_addr_mis_pred: {code: 0xcb, description: Indirect branches whose target was predicted wrongly}
  br_cond_mis_pred: {code: 0xcc, description: Conditional branches predicted wrongly}
  br_indirect_addr_pred: {code: 0xcd, description: Indirect branches whose target was predicted}
  br_return_addr_pred: {code: 0xce, description: Function returns whose target was predicted}
  br_return_addr_mis_pred: {code: 0xcf, description: Function returns whose target was predicted wrongly}
  l2d_llwalk_tlb: {code: 0xd0, description: Lookups in the walk cache for last-level page tables}
  l2d_llwalk_tlb_refill: {code: 0xd1, description: Misses in the walk cache for last-level page tables}
  l2d_l2walk_tlb: {code: 0xd2, description: Lookups in the walk cache for level 2 page tables}
  l2d_l2walk_tlb_refill: {code: 0xd3, description: Misses in the walk cache for level 2 page tables}
  l2d_s2_tlb: {code: 0xd4, description: Lookups in the cache of guest-physical translations}
  l2d_s2_tlb_refill: {code: 0xd5, description: Misses in the cache of guest-physical translations}
  l2d_cache_stash_dropped: {code: 0xd6, description: Requests to stash a line in the level 2 cache that were dropped}
  stall_frontend_cache: {code: 0xe1, description: Front-end stall cycles during an instruction cache miss}
  stall_frontend_tlb: {code: 0xe2, description: Front-end stall cycles while an instruction TLB miss is pending}
  stall_frontend_pderr: {code: 0xe3, description: Front-end stall cycles while a pre-decode error is put right}
  stall_backend_ilock: {code: 0xe4, description: Back-end stall cycles spent waiting for an earlier result}
  stall_backend_ilock_agu: {code: 0xe5, description: Back-end stall cycles in which a load or store waited for its address}
  stall_backend_ilock_fpu: {code: 0xe6, description: Back-end stall cycles spent waiting for a NEON or floating-point result}
  stall_backend_ld: {code: 0xe7, description: Back-end stall cycles spent waiting on a load}
  stall_backend_st: {code: 0xe8, description: Back-end stall cycles spent waiting on a store}
  stall_backend_ld_cache: {code: 0xe9, description: Back-end stall cycles on a load that missed the cache}
  stall_backend_ld_tlb: {code: 0xea, description: Back-end stall cycles on a load that missed the TLB}
  stall_backend_st_stb: {code: 0xeb, description: Back-end stall cycles because the store buffer was full}
  stall_backend_st_tlb: {code: 0xec, description: Back-end stall cycles on a store that missed the TLB}

metrics:
  frontend_stalled_cycles: {children: [stall_frontend_cache_percent, stall_frontend_tlb_percent, stall_frontend_pderr_percent]}
  backend_stalled_cycles: {children: [stall_backend_ld_percent, stall_backend_st_percent, stall_backend_ilock_percent]}
  l1d_cache_mpki:
    formula: (l1d_cache_refill_rd + l1d_cache_refill_wr) / inst_retired * 1000
  l2_cache_mpki:
    formula: (l2d_cache_refill_rd + l2d_cache_refill_wr) / inst_retired * 1000
    origin: inferred
  l3_cache_mpki:
    formula: l3d_cache_refill_rd / inst_retired * 1000
  l3_cache_miss_ratio:
    formula: l3d_cache_refill_rd / l3d_cache_rd
  retired_insns_percent: {origin: inferred}
  integer_dp_percentage:
    formula: dp_spec / inst_spec * 100
  backend_stall_interlock_bound:
    description: Back-end stalls spent waiting for an earlier result
    formula: stall_backend_ilock / stall_backend * 100
    unit: "% of back-end stalls"
    groups: [topdown_backend]
    origin: inferred
  cpi: {origin: inferred}
  l2d_cache_mpki:
    formula: (l2d_cache_refill_rd + l2d_cache_refill_wr) / inst_retired * 1000
  l2_cache_miss_ratio: {origin: derived}
  stall_frontend_cache_percent:
    description: Front-end stall cycles during an instruction cache miss
    formula: stall_frontend_cache / cpu_cycles * 100
    unit: "% of cycles"
    groups: [stall_breakdown, stalls]
    origin: derived
  stall_frontend_tlb_percent:
    description: Front-end stall cycles while an instruction TLB miss is pending
    formula: stall_frontend_tlb / cpu_cycles * 100
    unit: "% of cycles"
    groups: [stall_breakdown, stalls]
    origin: derived
  stall_frontend_pderr_percent:
    description: Front-end stall cycles while a pre-decode error is put right
    formula: stall_frontend_pderr / cpu_cycles * 100
    unit: "% of cycles"
    groups: [stall_breakdown, stalls]
    origin: derived
  stall_backend_ilock_percent:
    description: Back-end stall cycles spent waiting for an earlier result
    formula: stall_backend_ilock / cpu_cycles * 100
    unit: "% of cycles"
    groups: [stall_breakdown, stalls]
    children: [stall_backend_ilock_agu_percent, stall_backend_ilock_fpu_percent]
    origin: derived
  stall_backend_ilock_agu_percent:
    description: Back-end stall cycles in which a load or store waited for its address
    formula: stall_backend_ilock_agu / cpu_cycles * 100
    unit: "% of cycles"
    groups: [stall_breakdown, stalls]
    origin: derived
  stall_backend_ilock_fpu_percent:
    description: Back-end stall cycles spent waiting for a NEON or floating-point result
    formula: stall_backend_ilock_fpu / cpu_cycles * 100
    unit: "% of cycles"
    groups: [stall_breakdown, stalls]
    origin: derived
  stall_backend_ld_percent:
    description: Back-end stall cycles spent waiting on a load
    formula: stall_backend_ld / cpu_cycles * 100
    unit: "% of cycles"
    groups: [stall_breakdown, stalls]
    children: [stall_backend_ld_cache_percent, stall_backend_ld_tlb_percent]
    origin: derived
  stall_backend_st_percent:
    description: Back-end stall cycles spent waiting on a store
    formula: stall_backend_st / cpu_cycles * 100
    unit: "% of cycles"
    groups: [stall_breakdown, stalls]
    children: [stall_backend_st_stb_percent, stall_backend_st_tlb_percent]
    origin: derived
  stall_backend_ld_cache_percent:
    description: Back-end stall cycles on a load that missed the cache
    formula: stall_backend_ld_cache / cpu_cycles * 100
    unit: "% of cycles"
    groups: [stall_breakdown, stalls]
    origin: derived
  stall_backend_ld_tlb_percent:
    description: Back-end stall cycles on a load that missed the TLB
    formula: stall_backend_ld_tlb / cpu_cycles * 100
    unit: "% of cycles"
    groups: [stall_breakdown, stalls]
    origin: derived
  stall_backend_st_stb_percent:
    description: Back-end stall cycles because the store buffer was full
    formula: stall_backend_st_stb / cpu_cycles * 100
    unit: "% of cycles"
    groups: [stall_breakdown, stalls]
    origin: derived
  stall_backend_st_tlb_percent:
    description: Back-end stall cycles on a store that missed the TLB
    formula: stall_backend_st_tlb / cpu_cycles * 100
    unit: "% of cycles"
    groups: [stall_breakdown, stalls]
    origin: derived
