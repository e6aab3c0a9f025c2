description: Arm Cortex-A78
extends: arm-common
match:
  midr: {implementer: 0x41, part: 0xd41}
pmu: armv8_cortex_a78
origin: borrowed

only:
  events: [
    sw_incr, l1i_cache_refill, l1i_tlb_refill, l1d_cache_refill, l1d_cache, l1d_tlb_refill,
    inst_retired, exc_taken, exc_return, cid_write_retired, br_mis_pred, cpu_cycles, br_pred,
    mem_access, l1i_cache, l1d_cache_wb, l2d_cache, l2d_cache_refill, l2d_cache_wb, bus_access,
    memory_error, inst_spec, ttbr_write_retired, bus_cycles, chain, l2d_cache_allocate, br_retired,
    br_mis_pred_retired, stall_frontend, stall_backend, l1d_tlb, l1i_tlb, l3d_cache_allocate,
    l3d_cache_refill, l3d_cache, l2d_tlb_refill, l2d_tlb, remote_access, dtlb_walk, itlb_walk,
    ll_cache_rd, ll_cache_miss_rd, l1d_cache_lmiss_rd, op_retired, op_spec, stall,
    stall_slot_backend, stall_slot_frontend, stall_slot, l1d_cache_rd, l1d_cache_wr,
    l1d_cache_refill_rd, l1d_cache_refill_wr, l1d_cache_refill_inner, l1d_cache_refill_outer,
    l1d_cache_wb_victim, l1d_cache_wb_clean, l1d_cache_inval, l1d_tlb_refill_rd, l1d_tlb_refill_wr,
    l1d_tlb_rd, l1d_tlb_wr, l2d_cache_rd, l2d_cache_wr, l2d_cache_refill_rd, l2d_cache_refill_wr,
    l2d_cache_wb_victim, l2d_cache_wb_clean, l2d_cache_inval, l2d_tlb_refill_rd, l2d_tlb_refill_wr,
    l2d_tlb_rd, l2d_tlb_wr, bus_access_rd, bus_access_wr, mem_access_rd, mem_access_wr,
    unaligned_ld_spec, unaligned_st_spec, unaligned_ldst_spec, ldrex_spec, strex_pass_spec,
    strex_fail_spec, strex_spec, ld_spec, st_spec, dp_spec, ase_spec, vfp_spec, pc_write_spec,
    crypto_spec, br_immed_spec, br_return_spec, br_indirect_spec, isb_spec, dsb_spec, dmb_spec,
    exc_undef, exc_svc, exc_pabort, exc_dabort, exc_irq, exc_fiq, exc_smc, exc_hvc, exc_trap_pabort,
    exc_trap_dabort, exc_trap_other, exc_trap_irq, exc_trap_fiq, rc_ld_spec, rc_st_spec,
    l3d_cache_rd, cnt_cycles, stall_backend_mem, l1i_cache_lmiss, l2d_cache_lmiss_rd,
    l3d_cache_lmiss_rd
    ]
  metrics: [
    ipc, frontend_stalled_cycles, branch_mpki, branch_misprediction_ratio, itlb_mpki,
    itlb_walk_ratio, l1i_tlb_mpki, l1i_tlb_miss_ratio, l1i_cache_mpki, l1i_cache_miss_ratio,
    backend_stalled_cycles, dtlb_mpki, dtlb_walk_ratio, l1d_tlb_mpki, l1d_tlb_miss_ratio,
    l2_tlb_mpki, l2_tlb_miss_ratio, l1d_cache_mpki, l1d_cache_miss_ratio, l2_cache_mpki,
    l2_cache_miss_ratio, l3_cache_mpki, l3_cache_miss_ratio, ll_cache_read_mpki,
    ll_cache_read_miss_ratio, ll_cache_read_hit_ratio, backend_bound, barrier_percentage,
    branch_percentage, crypto_percentage, integer_dp_percentage, load_percentage,
    scalar_fp_percentage, simd_percentage, store_percentage, retiring, l1d_cache_demand_mpki,
    l2d_cache_demand_mpki, l2d_cache_miss_ratio, l2d_cache_mpki, frontend_bound, bad_speculation
    ]

metrics:
  backend_mem_bound: {origin: inferred}
  retired_ops_percent: {origin: inferred}
  cpi: {origin: inferred}
