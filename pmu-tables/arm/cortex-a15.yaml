description: Arm Cortex-A15
extends: arm-base
match:
  midr: {implementer: 0x41, part: 0xc0f}
pmu: armv7_cortex_a15
formats:
  event: config:0-7
origin: derived

only:
  events: [
    sw_incr, l1i_cache_refill, l1i_tlb_refill, l1d_cache_refill, l1d_cache, l1d_tlb_refill,
    inst_retired, exc_taken, exc_return, cid_write_retired, br_mis_pred, br_pred, mem_access,
    l1i_cache, l1d_cache_wb, l2d_cache, l2d_cache_refill, l2d_cache_wb, bus_access, memory_error,
    inst_spec, ttbr_write_retired, bus_cycles, l1d_cache_rd, l1d_cache_wr, l1d_cache_refill_rd,
    l1d_cache_refill_wr, l1d_cache_wb_victim, l1d_cache_wb_clean, l1d_cache_inval,
    l1d_tlb_refill_rd, l1d_tlb_refill_wr, l2d_cache_rd, l2d_cache_wr, l2d_cache_refill_rd,
    l2d_cache_refill_wr, l2d_cache_wb_victim, l2d_cache_wb_clean, l2d_cache_inval, bus_access_rd,
    bus_access_wr, bus_access_shared, bus_access_not_shared, bus_access_normal, bus_access_periph,
    mem_access_rd, mem_access_wr, unaligned_ld_spec, unaligned_st_spec, unaligned_ldst_spec,
    ldrex_spec, strex_pass_spec, strex_fail_spec, ld_spec, st_spec, ldst_spec, dp_spec, ase_spec,
    vfp_spec, pc_write_spec, br_immed_spec, br_return_spec, br_indirect_spec, isb_spec, dsb_spec,
    dmb_spec
    ]
  metrics: [
    ipc, l1d_cache_miss_ratio, l1i_cache_miss_ratio, l2_cache_miss_ratio, l1d_tlb_mpki, l1i_tlb_mpki
    ]

events:
  cpu_cycles: {code: 0x11, flags: [listed]}

metrics:
  branch_misprediction_ratio:
    formula: br_mis_pred / br_pred
