description: Arm Neoverse N3
extends: arm-common
match:
  midr: {implementer: 0x41, part: 0xd8e}
pmu: armv9_neoverse_n3
slots: 5

only:
  events: [
    sw_incr, l1i_cache_refill, l1i_tlb_refill, l1d_cache_refill, l1d_cache, l1d_tlb_refill,
    inst_retired, exc_taken, exc_return, cid_write_retired, pc_write_retired, br_immed_retired,
    br_return_retired, br_mis_pred, cpu_cycles, br_pred, mem_access, l1i_cache, l1d_cache_wb,
    l2d_cache, l2d_cache_refill, l2d_cache_wb, bus_access, inst_spec, ttbr_write_retired,
    bus_cycles, chain, l2d_cache_allocate, br_retired, br_mis_pred_retired, stall_frontend,
    stall_backend, l1d_tlb, l1i_tlb, l2i_cache, l2i_cache_refill, l3d_cache_allocate,
    l3d_cache_refill, l3d_cache, l2d_tlb_refill, l2d_tlb, remote_access, ll_cache, ll_cache_miss,
    dtlb_walk, itlb_walk, ll_cache_rd, ll_cache_miss_rd, l1d_cache_lmiss_rd, op_retired, op_spec,
    stall, stall_slot_backend, stall_slot_frontend, stall_slot, l1d_cache_rd, l1d_cache_wr,
    l1d_cache_refill_inner, l1d_cache_refill_outer, l1d_cache_inval, l2d_cache_rd, l2d_cache_wr,
    l2d_cache_refill_rd, l2d_cache_refill_wr, l2d_cache_wb_victim, l2d_cache_wb_clean,
    l2d_cache_inval, bus_access_rd, bus_access_wr, mem_access_rd, mem_access_wr, strex_fail_spec,
    strex_spec, ld_spec, st_spec, dp_spec, ase_spec, vfp_spec, pc_write_spec, crypto_spec, isb_spec,
    dsb_spec, dmb_spec, exc_undef, exc_svc, exc_pabort, exc_dabort, exc_irq, exc_fiq, exc_smc,
    exc_hvc, exc_trap_pabort, exc_trap_dabort, exc_trap_other, exc_trap_irq, exc_trap_fiq,
    rc_ld_spec, rc_st_spec, l3d_cache_rd, sample_pop, sample_feed, sample_filtrate,
    sample_collision, cnt_cycles, stall_backend_mem, l1i_cache_lmiss, l2d_cache_lmiss_rd,
    l2i_cache_lmiss, l3d_cache_lmiss_rd, trb_wrap, pmu_ovfs, trb_trig, pmu_hovfs, trcextout0,
    trcextout1, trcextout2, trcextout3, cti_trigout4, cti_trigout5, cti_trigout6, cti_trigout7,
    ldst_align_lat, ld_align_lat, st_align_lat, mem_access_checked, mem_access_checked_rd,
    mem_access_checked_wr, ase_inst_spec, sve_inst_spec, fp_hp_spec, fp_sp_spec, fp_dp_spec,
    sve_pred_spec, sve_pred_empty_spec, sve_pred_full_spec, sve_pred_partial_spec,
    sve_pred_not_full_spec, sve_ldff_spec, sve_ldff_fault_spec, fp_scale_ops_spec,
    fp_fixed_ops_spec, ase_sve_int8_spec, ase_sve_int16_spec, ase_sve_int32_spec,
    ase_sve_int64_spec, br_immed_taken_retired, br_indnr_taken_retired, br_immed_pred_retired,
    br_immed_mis_pred_retired, br_ind_pred_retired, br_ind_mis_pred_retired, br_return_pred_retired,
    br_return_mis_pred_retired, br_indnr_pred_retired, br_indnr_mis_pred_retired, br_pred_retired,
    br_ind_retired, inst_fetch_percyc, mem_access_rd_percyc, inst_fetch, dtlb_walk_percyc,
    itlb_walk_percyc, sample_feed_br, sample_feed_ld, sample_feed_st, sample_feed_op,
    sample_feed_event, sample_feed_lat, dtlb_hwupd, itlb_hwupd, dtlb_step, itlb_step,
    dtlb_walk_large, itlb_walk_large, dtlb_walk_small, itlb_walk_small, l1d_cache_rw, l2d_cache_rw,
    l2i_cache_rd, l3d_cache_miss, l1d_cache_hwprf, stall_frontend_membound, stall_frontend_l1i,
    stall_frontend_mem, stall_frontend_tlb, stall_frontend_cpubound, stall_frontend_flow,
    stall_frontend_flush, stall_backend_membound, stall_backend_l1d, stall_backend_tlb,
    stall_backend_st, stall_backend_cpubound, stall_backend_busy, stall_backend_rename
    ]

without:
  metrics: [
    backend_stall_interlock_bound, branch_immed_spec_rate, branch_indirect_spec_rate, branch_pki,
    branch_return_spec_rate, cpi, dtlb_walk_average_depth, dtlb_walk_average_latency,
    dtlb_walk_large_ratio, dtlb_walk_small_ratio, instruction_fetch_average_latency, ipc_rate,
    itlb_walk_average_depth, itlb_walk_average_latency, itlb_walk_large_ratio,
    itlb_walk_small_ratio, l1d_cache_demand_mpki, l2d_cache_demand_mpki, l2d_cache_miss_ratio,
    l2d_cache_mpki, l3_cache_miss_ratio, l3_cache_mpki, l3d_cache_miss_rate, l3d_cache_mpki,
    load_average_latency, load_ls_percentage, load_store_percentage, retired_insns_percent,
    retired_ops_percent, retired_rate, spec_ipc, store_ls_percentage, wasted_rate
    ]

events:
  imp_ct_flush: {code: 0x120, description: Pipeline flushes of any kind}
  imp_ct_flush_mem: {code: 0x121, description: Pipeline flushes for a memory-ordering hazard}
  imp_ct_flush_bad_branch: {code: 0x122, description: Pipeline flushes for a prediction made on something that was no branch}
  imp_ct_flush_isb: {code: 0x124, description: Pipeline flushes for an ISB or a like instruction}
  imp_ct_flush_other: {code: 0x125, description: Pipeline flushes for other hazards}
  imp_ls_rar_hazard: {code: 0x127, description: Read-after-read ordering hazards}
  imp_ls_raw_hazard: {code: 0x128, description: Read-after-write ordering hazards}
  imp_stall_backend_rename_frf: {code: 0x158, description: Rename stall cycles for lack of flag registers}
  imp_stall_backend_rename_grf: {code: 0x159, description: Rename stall cycles for lack of general registers}
  imp_stall_backend_rename_vrf: {code: 0x15a, description: Rename stall cycles for lack of vector registers}
  imp_stall_backend_iq_sx: {code: 0x15c, description: Dispatch stall cycles with the simple integer queue full}
  imp_stall_backend_iq_mx: {code: 0x15d, description: Dispatch stall cycles with the complex integer queue full}
  imp_stall_backend_iq_ls: {code: 0x15e, description: Dispatch stall cycles with the load-store queue full}
  imp_stall_backend_iq_vx: {code: 0x15f, description: Dispatch stall cycles with the vector queue full}
  imp_stall_backend_mcq: {code: 0x160, description: Dispatch stall cycles with the commit queue full}
  imp_l2_chi_rx_cbusy_0: {code: 0x198, description: Interconnect responses that report busy level 0}
  imp_l2_chi_rx_cbusy_1: {code: 0x199, description: Interconnect responses that report busy level 1}
  imp_l2_chi_rx_cbusy_2: {code: 0x19a, description: Interconnect responses that report busy level 2}
  imp_l2_chi_rx_cbusy_3: {code: 0x19b, description: Interconnect responses that report busy level 3}
  imp_l2_chi_rx_cbusy_mt: {code: 0x19c, description: Interconnect responses that carry the multi-requester busy bit}
  imp_stall_backend_pcrf: {code: 0x1003, description: Stall cycles with the file of program counters full}
  imp_stall_backend_rstack: {code: 0x1005, description: Stall cycles with the return stack full}
  cas_near_pass: {code: 0x8171, description: Compare-and-swap operations done in the core that succeeded}
  cas_near_spec: {code: 0x8172, description: Compare-and-swap operations done in the core}
  cas_far_spec: {code: 0x8173, description: Compare-and-swap operations handed to the memory system}
  l1d_cache_refill_hwprf: {code: 0x81bc, description: Lines brought into the level 1 data cache for hardware prefetches}
  l2d_cache_prf: {code: 0x8285, description: Lookups in the level 2 cache for prefetches of any kind}
  l2d_cache_refill_prf: {code: 0x828d, description: Lines brought into the level 2 cache for prefetches of any kind}
  ll_cache_refill: {code: 0x829a, description: Lines brought into the last-level cache}

metrics:
  backend_mem_bound:
    formula: stall_backend_membound / stall_backend * 100
  bad_speculation:
    formula: (1 - stall_slot / (5 * cpu_cycles)) * (1 - op_retired / op_spec) * 100 + stall_frontend_flush / cpu_cycles * 100
  branch_percentage:
    formula: pc_write_spec / inst_spec * 100
  frontend_bound:
    formula: (stall_slot_frontend / (5 * cpu_cycles) - stall_frontend_flush / cpu_cycles) * 100
