description: Arm Cortex-A710
extends: arm-common
match:
  midr: {implementer: 0x41, part: 0xd47}
pmu: armv9_cortex_a710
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
    l3d_cache_lmiss_rd, trb_wrap, trcextout0, trcextout1, trcextout2, trcextout3, cti_trigout4,
    cti_trigout5, cti_trigout6, cti_trigout7, ldst_align_lat, ld_align_lat, st_align_lat,
    mem_access_checked, mem_access_checked_rd, mem_access_checked_wr, ase_inst_spec, sve_inst_spec,
    fp_hp_spec, fp_sp_spec, fp_dp_spec, sve_pred_spec, sve_pred_empty_spec, sve_pred_full_spec,
    sve_pred_partial_spec, sve_pred_not_full_spec, sve_ldff_spec, sve_ldff_fault_spec,
    fp_scale_ops_spec, fp_fixed_ops_spec, ase_sve_int8_spec, ase_sve_int16_spec, ase_sve_int32_spec,
    ase_sve_int64_spec
    ]

without:
  metrics: [
    backend_busy_bound, backend_cache_l1d_bound, backend_cache_l2d_bound, backend_core_bound,
    backend_core_rename_bound, backend_mem_cache_bound, backend_mem_store_bound,
    backend_mem_tlb_bound, backend_stall_interlock_bound, branch_direct_ratio,
    branch_immed_spec_rate, branch_indirect_ratio, branch_indirect_spec_rate, branch_pki,
    branch_return_ratio, branch_return_spec_rate, dtlb_walk_average_depth,
    dtlb_walk_average_latency, dtlb_walk_large_ratio, dtlb_walk_small_ratio,
    frontend_cache_l1i_bound, frontend_cache_l2i_bound, frontend_core_bound,
    frontend_core_flow_bound, frontend_core_flush_bound, frontend_mem_bound,
    frontend_mem_cache_bound, frontend_mem_tlb_bound, instruction_fetch_average_latency, ipc_rate,
    itlb_walk_average_depth, itlb_walk_average_latency, itlb_walk_large_ratio,
    itlb_walk_small_ratio, l3d_cache_miss_rate, l3d_cache_mpki, load_average_latency,
    load_ls_percentage, load_store_percentage, retired_insns_percent, retired_rate, spec_ipc,
    store_ls_percentage, wasted_rate
    ]

metrics:
  backend_mem_bound: {origin: inferred}
  retired_ops_percent: {origin: inferred}
  cpi: {origin: inferred}
