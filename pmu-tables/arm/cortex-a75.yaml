description: Arm Cortex-A75
extends: [arm-common, cortex-a73]
match:
  midr: {implementer: 0x41, part: 0xd0a}
pmu: armv8_cortex_a75
origin: borrowed

only:
  events: [
    sw_incr, l1i_cache_refill, l1i_tlb_refill, l1d_cache_refill, l1d_cache, l1d_tlb_refill,
    inst_retired, exc_taken, exc_return, cid_write_retired, pc_write_retired, br_immed_retired,
    br_return_retired, br_mis_pred, cpu_cycles, br_pred, mem_access, l1i_cache, l1d_cache_wb,
    l2d_cache, l2d_cache_refill, l2d_cache_wb, bus_access, inst_spec, ttbr_write_retired,
    bus_cycles, chain, l1d_cache_allocate, l2d_cache_allocate, br_retired, stall_frontend,
    stall_backend, l1d_tlb, l1i_tlb, l3d_cache_allocate, l3d_cache_refill, l3d_cache,
    l2d_tlb_refill, l2d_tlb, l2i_tlb, dtlb_walk, itlb_walk, ll_cache_rd, ll_cache_miss_rd,
    remote_access_rd, l1d_cache_rd, l1d_cache_wr, l1d_cache_wb_victim, l1d_cache_wb_clean,
    l1d_cache_inval, l2d_cache_rd, l2d_cache_wr, l2d_cache_wb_victim, l2d_cache_wb_clean,
    l2d_cache_inval, bus_access_rd, bus_access_wr, mem_access_rd, mem_access_wr,
    unaligned_ldst_spec, ldrex_spec, strex_pass_spec, strex_fail_spec, strex_spec, ld_spec, st_spec,
    ldst_spec, dp_spec, ase_spec, vfp_spec, crypto_spec, br_indirect_spec, isb_spec, dsb_spec,
    dmb_spec, exc_undef, exc_hvc, l3d_cache_rd, l3d_cache_refill_rd, lf_stall, ptw_stall,
    i_tag_ram_rd, i_data_ram_rd, i_btac_ram_rd, d_lsu_slot_full, ls_iq_full, dp_iq_full, de_iq_full,
    exc_trap_hyp, etm_ext_out0, etm_ext_out1, mmu_ptw, mmu_ptw_st1, mmu_ptw_st2, mmu_ptw_lsu,
    mmu_ptw_iside, mmu_ptw_pld, mmu_ptw_cp15, utlb_flush, tlb_access
    ]
  metrics: [
    ipc, frontend_stalled_cycles, itlb_mpki, itlb_walk_ratio, l1i_tlb_mpki, l1i_tlb_miss_ratio,
    l1i_cache_mpki, l1i_cache_miss_ratio, backend_stalled_cycles, dtlb_mpki, dtlb_walk_ratio,
    l1d_tlb_mpki, l1d_tlb_miss_ratio, l2_tlb_mpki, l2_tlb_miss_ratio, l1d_cache_mpki,
    l1d_cache_miss_ratio, l2_cache_mpki, l2_cache_miss_ratio, l3_cache_mpki, l3_cache_miss_ratio,
    ll_cache_read_mpki, ll_cache_read_miss_ratio, ll_cache_read_hit_ratio, barrier_percentage,
    crypto_percentage, integer_dp_percentage, load_ls_percentage, load_percentage,
    load_store_percentage, scalar_fp_percentage, simd_percentage, store_ls_percentage,
    store_percentage, branch_direct_ratio, branch_return_ratio, l2d_cache_miss_ratio, l2d_cache_mpki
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
