description: Arm Cortex-A75
extends: [arm-base, cortex-a73]
match:
  midr: {implementer: 0x41, part: 0xd0a}
pmu: armv8_cortex_a75
origin: borrowed

without:
  events: [
    ld_retired, st_retired, unaligned_ldst_retired, memory_error, br_mis_pred_retired, l2i_cache,
    l2i_cache_refill, l3d_cache_wb, l2i_tlb_refill, remote_access, ll_cache, ll_cache_miss,
    l1d_cache_lmiss_rd, op_retired, op_spec, stall, stall_slot_backend, stall_slot_frontend,
    stall_slot, l1d_cache_refill_rd, l1d_cache_refill_wr, l1d_cache_refill_inner,
    l1d_cache_refill_outer, l1d_tlb_refill_rd, l1d_tlb_refill_wr, l1d_tlb_rd, l1d_tlb_wr,
    l2d_cache_refill_rd, l2d_cache_refill_wr, l2d_tlb_refill_rd, l2d_tlb_refill_wr, l2d_tlb_rd,
    l2d_tlb_wr, bus_access_shared, bus_access_not_shared, bus_access_normal, bus_access_periph,
    unaligned_ld_spec, unaligned_st_spec, pc_write_spec, br_immed_spec, br_return_spec, exc_svc,
    exc_pabort, exc_dabort, exc_irq, exc_fiq, exc_smc, exc_trap_pabort, exc_trap_dabort,
    exc_trap_other, exc_trap_irq, exc_trap_fiq, rc_ld_spec, rc_st_spec, l3d_cache_wr,
    l3d_cache_refill_wr, l3d_cache_wb_victim, l3d_cache_wb_clean, l3d_cache_inval, pld_utlb_refill,
    cp15_utlb_refill, tlb_miss, dcache_self_hit_vipt
    ]
  metrics: [
    backend_bound, bad_speculation, branch_immed_spec_rate, branch_indirect_spec_rate,
    branch_percentage, branch_pki, branch_return_spec_rate, frontend_bound, ipc_rate,
    l1d_cache_demand_mpki, l2d_cache_demand_mpki, l3d_cache_miss_rate, l3d_cache_mpki,
    retired_ops_percent, retired_rate, retiring, spec_ipc, wasted_rate
    ]

events:
  l1pld_tlb_refill: {code: 0xe7, description: Level 1 TLB misses caused by prefetches}
  l2pld_tlb: {code: 0xe8, description: Level 2 TLB lookups for prefetches}
  l1pld_tlb: {code: 0xeb, description: Level 1 TLB lookups for prefetches}
  pldtlb_walk: {code: 0xec, description: Page-table walks caused by prefetches}

metrics:
  branch_mpki: {origin: inferred}
  retired_insns_percent: {origin: inferred}
  cpi: {origin: inferred}
  branch_misprediction_ratio: {origin: derived}
