description: Arm Neoverse V3
extends: [neoverse-n3, arm-common]
match:
  midr: {implementer: 0x41, part: 0xd84}
pmu: armv8_neoverse_v3
slots: 10

only:
  events: [
    sw_incr, l1i_cache_refill, l1i_tlb_refill, l1d_cache_refill, l1d_cache, l1d_tlb_refill,
    inst_retired, exc_taken, exc_return, cid_write_retired, pc_write_retired, br_immed_retired,
    br_return_retired, br_mis_pred, cpu_cycles, br_pred, mem_access, l1i_cache, l1d_cache_wb,
    l2d_cache, l2d_cache_refill, l2d_cache_wb, bus_access, memory_error, inst_spec,
    ttbr_write_retired, bus_cycles, chain, br_retired, br_mis_pred_retired, stall_frontend,
    stall_backend, l1d_tlb, l1i_tlb, l2d_tlb_refill, l2d_tlb, remote_access, dtlb_walk, itlb_walk,
    ll_cache_rd, ll_cache_miss_rd, l1d_cache_lmiss_rd, op_retired, op_spec, stall,
    stall_slot_backend, stall_slot_frontend, stall_slot, l1d_cache_rd, l1d_cache_wr,
    l1d_cache_refill_rd, l1d_cache_refill_wr, l1d_cache_refill_inner, l1d_cache_refill_outer,
    l1d_cache_wb_victim, l1d_cache_wb_clean, l1d_cache_inval, l1d_tlb_refill_rd, l1d_tlb_refill_wr,
    l1d_tlb_rd, l1d_tlb_wr, l2d_cache_rd, l2d_cache_wr, l2d_cache_refill_rd, l2d_cache_refill_wr,
    l2d_cache_wb_victim, l2d_cache_wb_clean, l2d_cache_inval, l2d_tlb_refill_rd, l2d_tlb_refill_wr,
    l2d_tlb_rd, l2d_tlb_wr, bus_access_rd, bus_access_wr, mem_access_rd, mem_access_wr,
    unaligned_ld_spec, unaligned_st_spec, unaligned_ldst_spec, ldrex_spec, strex_pass_spec,
    strex_fail_spec, strex_spec, ld_spec, st_spec, ldst_spec, dp_spec, ase_spec, vfp_spec,
    pc_write_spec, crypto_spec, br_immed_spec, br_return_spec, br_indirect_spec, isb_spec, dsb_spec,
    dmb_spec, exc_undef, exc_svc, exc_pabort, exc_dabort, exc_irq, exc_fiq, exc_smc, exc_hvc,
    exc_trap_pabort, exc_trap_dabort, exc_trap_other, exc_trap_irq, exc_trap_fiq, rc_ld_spec,
    rc_st_spec, imp_ct_flush, imp_ct_flush_bad_branch, imp_ct_flush_isb, imp_ct_flush_other,
    imp_ls_rar_hazard, imp_ls_raw_hazard, imp_stall_backend_rename_frf,
    imp_stall_backend_rename_grf, imp_stall_backend_rename_vrf, imp_stall_backend_iq_sx,
    imp_stall_backend_iq_mx, imp_stall_backend_iq_ls, imp_stall_backend_iq_vx,
    imp_stall_backend_mcq, imp_l2_chi_rx_cbusy_0, imp_l2_chi_rx_cbusy_1, imp_l2_chi_rx_cbusy_2,
    imp_l2_chi_rx_cbusy_3, imp_l2_chi_rx_cbusy_mt, sample_pop, sample_feed, sample_filtrate,
    sample_collision, cnt_cycles, stall_backend_mem, l1i_cache_lmiss, l2d_cache_lmiss_rd,
    ldst_align_lat, ld_align_lat, st_align_lat, mem_access_checked, mem_access_checked_rd,
    mem_access_checked_wr, simd_inst_spec, ase_inst_spec, sve_inst_spec, fp_hp_spec, fp_sp_spec,
    fp_dp_spec, int_spec, sve_pred_spec, sve_pred_empty_spec, sve_pred_full_spec,
    sve_pred_partial_spec, sve_pred_not_full_spec, prf_spec, sve_ldff_spec, sve_ldff_fault_spec,
    fp_scale_ops_spec, fp_fixed_ops_spec, ase_sve_int8_spec, ase_sve_int16_spec, ase_sve_int32_spec,
    ase_sve_int64_spec, br_immed_taken_retired, br_indnr_taken_retired, br_immed_pred_retired,
    br_immed_mis_pred_retired, br_ind_pred_retired, br_ind_mis_pred_retired, br_return_pred_retired,
    br_return_mis_pred_retired, br_indnr_pred_retired, br_indnr_mis_pred_retired,
    br_taken_pred_retired, br_taken_mis_pred_retired, br_skip_pred_retired,
    br_skip_mis_pred_retired, br_pred_retired, br_ind_retired, brb_filtrate, inst_fetch_percyc,
    mem_access_rd_percyc, inst_fetch, dtlb_walk_percyc, itlb_walk_percyc, sample_feed_br,
    sample_feed_ld, sample_feed_st, sample_feed_op, sample_feed_event, sample_feed_lat, l1d_tlb_rw,
    l1i_tlb_rd, l1d_tlb_prfm, l1i_tlb_prfm, dtlb_hwupd, itlb_hwupd, dtlb_step, itlb_step,
    dtlb_walk_large, itlb_walk_large, dtlb_walk_small, itlb_walk_small, dtlb_walk_rw, itlb_walk_rd,
    dtlb_walk_prfm, itlb_walk_prfm, l1d_cache_rw, l1i_cache_rd, l1d_cache_prfm, l1i_cache_prfm,
    l1d_cache_miss, l1i_cache_hwprf, l1d_cache_refill_prfm, l1i_cache_refill_prfm, l2d_cache_rw,
    l2d_cache_prfm, l2d_cache_miss, l2d_cache_refill_prfm, l1d_cache_hwprf, l2d_cache_hwprf,
    stall_frontend_membound, stall_frontend_l1i, stall_frontend_mem, stall_frontend_tlb,
    stall_frontend_cpubound, stall_frontend_flow, stall_frontend_flush, stall_backend_membound,
    stall_backend_l1d, stall_backend_l2d, stall_backend_tlb, stall_backend_st,
    stall_backend_cpubound, stall_backend_busy, stall_backend_ilock, stall_backend_rename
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
  csdb_spec: {code: 0x7f, description: CSDB barriers started}
  imp_l2_cache_refill_if: {code: 0x108, description: Lines brought into the level 2 cache for instruction fetches}
  imp_l2_cache_prefetch_late: {code: 0x10b, description: Level 2 prefetches that arrived after the line was needed}
  imp_ct_flush_mem_hazard: {code: 0x121, description: Pipeline flushes for a memory-ordering hazard}
  imp_ct_flush_predecode_err: {code: 0x123, description: Pipeline flushes for a pre-decode error}
  imp_near_cas: {code: 0x17b, description: Compare-and-swap operations done in the core}
  imp_near_cas_pass: {code: 0x17c, description: Compare-and-swap operations done in the core that succeeded}
  imp_l2d_cache_l1hwprf: {code: 0x1b8, description: Lookups in the level 2 cache by the level 1 prefetcher}
  imp_l2d_cache_refill_l1hwprf: {code: 0x1b9, description: Lines brought into the level 2 cache by the level 1 prefetcher}
  l2d_cache_refill_hwprf: {code: 0x81bd, description: Lines brought into the level 2 cache for hardware prefetches}
  l1i_cache_hit_rd: {code: 0x81c0, description: Hits in the level 1 instruction cache for reads}
  l1i_cache_hit_rd_fprfm: {code: 0x81d0, description: "Hits in the level 1 instruction cache for reads, on the first use of a software prefetch"}
  l1i_cache_hit_rd_fhwprf: {code: 0x81e0, description: "Hits in the level 1 instruction cache for reads, on the first use of a hardware prefetch"}
  l1i_cache_hit: {code: 0x8200, description: Hits in the level 1 instruction cache}
  l1i_cache_hit_prfm: {code: 0x8208, description: Hits in the level 1 instruction cache for software prefetches}
  l1i_lfb_hit_rd: {code: 0x8240, description: Hits in the level 1 instruction fill buffer for reads}
  l1i_lfb_hit_rd_fprfm: {code: 0x8250, description: "Hits in the level 1 instruction fill buffer for reads, on the first use of a software prefetch"}
  l1i_lfb_hit_rd_fhwprf: {code: 0x8260, description: "Hits in the level 1 instruction fill buffer for reads, on the first use of a hardware prefetch"}

metrics:
  backend_mem_bound:
    formula: stall_backend_membound / stall_backend * 100
  bad_speculation:
    formula: (1 - stall_slot / (10 * cpu_cycles)) * (1 - op_retired / op_spec) * 100 + stall_frontend_flush / cpu_cycles * 100
  frontend_bound:
    formula: (stall_slot_frontend / (10 * cpu_cycles) - stall_frontend_flush / cpu_cycles) * 100
  integer_dp_percentage:
    formula: dp_spec / inst_spec * 100
