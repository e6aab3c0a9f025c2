description: Arm Cortex-A73
extends: arm-base
match:
  midr: {implementer: 0x41, part: 0xd09}
pmu: armv8_cortex_a73
origin: borrowed

only:
  events: [
    sw_incr, l1i_cache_refill, l1i_tlb_refill, l1d_cache_refill, l1d_cache, l1d_tlb_refill,
    inst_retired, exc_taken, exc_return, cid_write_retired, pc_write_retired, br_immed_retired,
    br_return_retired, br_mis_pred, cpu_cycles, br_pred, mem_access, l1i_cache, l1d_cache_wb,
    l2d_cache, l2d_cache_refill, l2d_cache_wb, bus_access, inst_spec, ttbr_write_retired,
    bus_cycles, chain, l1d_cache_rd, l1d_cache_wr, l2d_cache_rd, l2d_cache_wr, l2d_cache_wb_victim,
    l2d_cache_wb_clean, l2d_cache_inval, bus_access_shared, bus_access_not_shared,
    bus_access_normal, bus_access_periph, mem_access_rd, mem_access_wr, unaligned_ldst_spec,
    ldrex_spec, strex_fail_spec, ld_spec, st_spec, ldst_spec, dp_spec, ase_spec, vfp_spec,
    crypto_spec, br_indirect_spec, isb_spec, dsb_spec, dmb_spec, exc_hvc
    ]
  metrics: [
    ipc, barrier_percentage, crypto_percentage, integer_dp_percentage, load_ls_percentage,
    load_percentage, load_store_percentage, scalar_fp_percentage, simd_percentage,
    store_ls_percentage, store_percentage, l1d_tlb_mpki, l1i_tlb_mpki, l1d_cache_miss_ratio,
    l1d_cache_mpki, l1i_cache_miss_ratio, l1i_cache_mpki, l2_cache_miss_ratio, l2_cache_mpki,
    l2d_cache_miss_ratio, l2d_cache_mpki
    ]

events:
  lf_stall: {code: 0xc0, description: Instruction-side stalls on a line fill}
  ptw_stall: {code: 0xc1, description: Instruction-side stalls on a page-table walk}
  i_tag_ram_rd: {code: 0xc2, description: Ways read from the instruction cache's tag RAM}
  i_data_ram_rd: {code: 0xc3, description: Ways read from the instruction cache's data RAM}
  i_btac_ram_rd: {code: 0xc4, description: Ways read from the branch target cache}
  d_lsu_slot_full: {code: 0xd3, description: Cycles with every slot of the load-store unit in use}
  ls_iq_full: {code: 0xd8, description: Cycles with every load-store issue queue full}
  dp_iq_full: {code: 0xd9, description: Cycles with every integer issue queue full}
  de_iq_full: {code: 0xda, description: Cycles with every NEON and floating-point issue queue full}
  exc_trap_hyp: {code: 0xdc, description: Traps to the hypervisor}
  etm_ext_out0: {code: 0xde, description: Signals on output 0 of the trace unit}
  etm_ext_out1: {code: 0xdf, description: Signals on output 1 of the trace unit}
  mmu_ptw: {code: 0xe0, description: Cycles spent on page-table walks}
  mmu_ptw_st1: {code: 0xe1, description: Cycles spent on stage 1 page-table walks}
  mmu_ptw_st2: {code: 0xe2, description: Cycles spent on stage 2 page-table walks}
  mmu_ptw_lsu: {code: 0xe3, description: Cycles spent on page-table walks for loads and stores}
  mmu_ptw_iside: {code: 0xe4, description: Cycles spent on page-table walks for instruction fetches}
  mmu_ptw_pld: {code: 0xe5, description: Cycles spent on page-table walks for prefetches}
  mmu_ptw_cp15: {code: 0xe6, description: Cycles spent on page-table walks for maintenance and translation instructions}
  pld_utlb_refill: {code: 0xe7, description: Micro-TLB misses caused by prefetches}
  cp15_utlb_refill: {code: 0xe8, description: Micro-TLB misses caused by maintenance and translation instructions}
  utlb_flush: {code: 0xe9, description: Flushes of the micro-TLBs}
  tlb_access: {code: 0xea, description: Lookups in the main TLB}
  tlb_miss: {code: 0xeb, description: Misses in the main TLB}
  dcache_self_hit_vipt: {code: 0xec, description: Data cache lookups that found their line under another virtual index}

metrics:
  retired_insns_percent: {origin: inferred}
  branch_mpki:
    formula: br_mis_pred / inst_retired * 1000
    origin: inferred
  cpi: {origin: inferred}
  branch_misprediction_ratio:
    formula: br_mis_pred / br_pred
    origin: derived
