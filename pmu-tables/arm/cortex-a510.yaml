description: Arm Cortex-A510
extends: [arm-common, cortex-a55]
match:
  midr: {implementer: 0x41, part: 0xd46}
pmu: armv9_cortex_a510
origin: borrowed

only:
  events: [
    l1i_cache_refill, l1i_tlb_refill, l1d_cache_refill, l1d_cache, l1d_tlb_refill, ld_retired,
    st_retired, inst_retired, exc_taken, exc_return, cid_write_retired, pc_write_retired,
    br_immed_retired, br_return_retired, br_mis_pred, cpu_cycles, br_pred, mem_access, l1i_cache,
    l1d_cache_wb, l2d_cache, l2d_cache_refill, l2d_cache_wb, bus_access, memory_error, inst_spec,
    ttbr_write_retired, bus_cycles, chain, l2d_cache_allocate, br_retired, br_mis_pred_retired,
    stall_frontend, stall_backend, l1d_tlb, l1i_tlb, l3d_cache, l2d_tlb_refill, l2d_tlb, dtlb_walk,
    itlb_walk, ll_cache_rd, ll_cache_miss_rd, remote_access_rd, l1d_cache_lmiss_rd, op_retired,
    op_spec, stall, stall_slot_backend, stall_slot_frontend, stall_slot, l1d_cache_rd, l1d_cache_wr,
    l1d_cache_refill_rd, l1d_cache_refill_wr, l1d_cache_refill_inner, l1d_cache_refill_outer,
    l2d_cache_rd, l2d_cache_wr, l2d_cache_refill_rd, l2d_cache_refill_wr, bus_access_rd,
    bus_access_wr, mem_access_rd, mem_access_wr, ld_spec, st_spec, ldst_spec, dp_spec, ase_spec,
    vfp_spec, pc_write_spec, crypto_spec, br_immed_spec, br_return_spec, br_indirect_spec, exc_irq,
    exc_fiq, l3d_cache_rd, l3d_cache_refill_rd, l2d_cache_refill_prefetch,
    l1d_cache_refill_prefetch, l2d_ws_mode, l1d_ws_mode_entry, l1d_ws_mode, l3d_ws_mode,
    br_cond_pred, br_indirect_mis_pred, br_indirect_addr_mis_pred, br_cond_mis_pred,
    br_indirect_addr_pred, br_return_addr_pred, br_return_addr_mis_pred, l2d_s2_tlb,
    l2d_s2_tlb_refill, l2d_cache_stash_dropped, stall_frontend_cache, stall_frontend_tlb,
    stall_frontend_pderr, stall_backend_ilock, stall_backend_ld, stall_backend_st,
    stall_backend_ld_cache, stall_backend_ld_tlb, stall_backend_st_stb, stall_backend_st_tlb,
    stall_backend_mem, l1i_cache_lmiss, l2d_cache_lmiss_rd, l3d_cache_lmiss_rd, trb_wrap, pmu_ovfs,
    trb_trig, pmu_hovfs, trcextout0, trcextout1, trcextout2, trcextout3, cti_trigout4, cti_trigout5,
    cti_trigout6, cti_trigout7, ldst_align_lat, ld_align_lat, st_align_lat, mem_access_checked,
    mem_access_checked_rd, mem_access_checked_wr, sve_inst_retired, sve_inst_spec, fp_hp_spec,
    fp_sp_spec, fp_dp_spec, ase_sve_int8_spec, ase_sve_int16_spec, ase_sve_int32_spec,
    ase_sve_int64_spec
    ]
  metrics: [
    ipc, frontend_stalled_cycles, branch_mpki, branch_misprediction_ratio, itlb_mpki,
    itlb_walk_ratio, l1i_tlb_mpki, l1i_tlb_miss_ratio, l1i_cache_mpki, l1i_cache_miss_ratio,
    dtlb_mpki, dtlb_walk_ratio, l1d_tlb_mpki, l1d_tlb_miss_ratio, l2_tlb_mpki, l2_tlb_miss_ratio,
    l1d_cache_mpki, l1d_cache_miss_ratio, l3_cache_mpki, l3_cache_miss_ratio, ll_cache_read_mpki,
    ll_cache_read_miss_ratio, ll_cache_read_hit_ratio, backend_bound, branch_percentage,
    crypto_percentage, fp16_percentage, fp32_percentage, fp64_percentage, integer_dp_percentage,
    load_ls_percentage, load_percentage, load_store_percentage, scalar_fp_percentage,
    simd_percentage, store_ls_percentage, store_percentage, retiring, branch_direct_ratio,
    branch_return_ratio, l2d_cache_mpki, frontend_bound, bad_speculation
    ]

events:
  ll_ws_mode: {code: 0xc8, description: Cycles in which streaming writes bypassed the last-level cache}
  l2d_walk_tlb: {code: 0xd0, description: Lookups in the page-table walk cache}
  l2d_walk_tlb_refill: {code: 0xd1, description: Misses in the page-table walk cache}
  stall_backend_ilock_addr: {code: 0xe5, description: Back-end stall cycles in which a load or store waited for its address}
  stall_backend_ilock_vpu: {code: 0xe6, description: Back-end stall cycles spent waiting for a vector result}
  stall_backend_vpu_hazard: {code: 0xed, description: Back-end stall cycles from contention for the shared vector unit}
  stall_slot_backend_ilock: {code: 0xee, description: Issue slots left empty while waiting for an earlier result}

metrics:
  backend_stalled_cycles: {children: [backend_core_bound, backend_mem_bound, backend_busy_bound, backend_stall_interlock_bound]}
  l2_cache_mpki: {origin: inferred}
  backend_stall_interlock_bound: {origin: inferred}
  backend_mem_bound: {origin: inferred}
  retired_ops_percent: {origin: inferred}
  cpi: {origin: inferred}
  l2_cache_miss_ratio: {origin: derived}
