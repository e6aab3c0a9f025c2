description: Arm Cortex-A8
extends: arm-base
match:
  midr: {implementer: 0x41, part: 0xc08}
pmu: armv7_cortex_a8
counters: 0-3
formats:
  event: config:0-7
origin: derived

only:
  events: [
    sw_incr, l1i_cache_refill, l1i_tlb_refill, l1d_cache_refill, l1d_cache, l1d_tlb_refill,
    ld_retired, st_retired, inst_retired, exc_taken, exc_return, cid_write_retired,
    pc_write_retired, br_immed_retired, br_return_retired, unaligned_ldst_retired, br_mis_pred,
    br_pred, l1d_cache_rd, l1d_cache_wr, l1d_cache_refill_rd, l1d_cache_refill_wr,
    l1d_cache_refill_inner, l1d_cache_refill_outer, l1d_cache_wb_victim, l1d_cache_wb_clean,
    l1d_cache_inval, l1d_tlb_refill_rd, l1d_tlb_refill_wr, l1d_tlb_rd, l1d_tlb_wr, l2d_cache_rd,
    l2d_cache_wr, l2d_cache_refill_rd, l2d_cache_refill_wr, l2d_cache_wb_victim, l2d_cache_wb_clean,
    l2d_cache_inval, ld_spec, st_spec, ldst_spec
    ]
  metrics: [ipc, l1d_cache_miss_ratio, l1d_tlb_mpki, l1i_tlb_mpki]

events:
  cpu_cycles: {code: 0x11, flags: [listed]}
  r49: {code: 0x49, description: Level 1 data cache misses caused by its address hash}
  r4a: {code: 0x4a, description: Level 1 instruction cache misses caused by its address hash}
  r4b: {code: 0x4b, description: Level 1 data cache accesses that met a page-colouring alias}
  r54: {code: 0x54, description: Predictable branches that were taken}
  r55: {code: 0x55, description: Operations issued; some instructions take several}
  r59: {code: 0x59, description: Cycles stalled because a NEON queue was full}
  r5a: {code: 0x5a, description: Cycles in which both NEON and the integer pipeline were busy}

metrics:
  branch_misprediction_ratio:
    formula: br_mis_pred / br_pred
