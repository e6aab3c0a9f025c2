description: Arm Cortex-A520
extends: [cortex-a510, arm-common]
match:
  midr: {implementer: 0x41, part: 0xd80}
pmu: armv9_cortex_a520
origin: borrowed

only:
  events: [
    sw_incr, l1i_cache_refill, l1i_tlb_refill, l1d_cache_refill, l1d_cache, l1d_tlb_refill,
    ld_retired, st_retired, inst_retired, exc_taken, exc_return, cid_write_retired,
    pc_write_retired, br_immed_retired, br_return_retired, br_mis_pred, cpu_cycles, br_pred,
    mem_access, l1i_cache, l1d_cache_wb, l2d_cache, l2d_cache_refill, l2d_cache_wb, bus_access,
    memory_error, inst_spec, ttbr_write_retired, bus_cycles, chain, l2d_cache_allocate, br_retired,
    br_mis_pred_retired, stall_frontend, stall_backend, l1d_tlb, l1i_tlb, l3d_cache, l2d_tlb_refill,
    l2d_tlb, dtlb_walk, itlb_walk, ll_cache_rd, ll_cache_miss_rd, remote_access_rd,
    l1d_cache_lmiss_rd, op_retired, op_spec, stall, stall_slot_backend, stall_slot_frontend,
    stall_slot, l1d_cache_rd, l1d_cache_wr, l1d_cache_refill_rd, l1d_cache_refill_wr,
    l1d_cache_refill_inner, l1d_cache_refill_outer, l2d_cache_rd, l2d_cache_wr, l2d_cache_refill_rd,
    l2d_cache_refill_wr, bus_access_rd, bus_access_wr, mem_access_rd, mem_access_wr,
    strex_fail_spec, strex_spec, ld_spec, st_spec, ldst_spec, dp_spec, ase_spec, vfp_spec,
    pc_write_spec, crypto_spec, br_immed_spec, br_return_spec, br_indirect_spec, exc_irq, exc_fiq,
    l3d_cache_rd, l3d_cache_refill_rd, l2d_ws_mode, l1d_ws_mode_entry, l1d_ws_mode, l3d_ws_mode,
    ll_ws_mode, l2d_walk_tlb, l2d_walk_tlb_refill, l2d_s2_tlb, l2d_s2_tlb_refill,
    l2d_cache_stash_dropped, stall_backend_ilock_addr, stall_backend_ilock_vpu,
    stall_slot_backend_ilock, stall_backend_mem, l1i_cache_lmiss, l2d_cache_lmiss_rd,
    l3d_cache_lmiss_rd, trb_wrap, pmu_ovfs, trb_trig, pmu_hovfs, trcextout0, trcextout1, trcextout2,
    trcextout3, cti_trigout4, cti_trigout5, cti_trigout6, cti_trigout7, ldst_align_lat,
    ld_align_lat, st_align_lat, mem_access_checked, mem_access_checked_rd, mem_access_checked_wr,
    sve_inst_retired, sve_inst_spec, fp_hp_spec, fp_sp_spec, fp_dp_spec, ase_sve_int8_spec,
    ase_sve_int16_spec, ase_sve_int32_spec, ase_sve_int64_spec, br_indnr_taken_retired,
    br_immed_pred_retired, br_immed_mis_pred_retired, br_return_pred_retired,
    br_return_mis_pred_retired, br_indnr_pred_retired, br_indnr_mis_pred_retired, br_pred_retired,
    br_ind_retired, inst_fetch_percyc, mem_access_rd_percyc, inst_fetch, dtlb_walk_percyc,
    itlb_walk_percyc, dtlb_hwupd, itlb_hwupd, dtlb_step, itlb_step, dtlb_walk_large,
    itlb_walk_large, dtlb_walk_small, itlb_walk_small, dtlb_walk_rw, l1d_cache_hwprf,
    l2d_cache_hwprf, l3d_cache_hwprf, stall_frontend_membound, stall_frontend_l1i,
    stall_frontend_mem, stall_frontend_tlb, stall_frontend_cpubound, stall_frontend_flow,
    stall_frontend_flush, stall_backend_membound, stall_backend_l1d, stall_backend_tlb,
    stall_backend_st, stall_backend_busy, stall_backend_ilock
    ]

without:
  metrics: [
    backend_core_bound, backend_core_rename_bound, barrier_percentage, branch_immed_spec_rate,
    branch_indirect_spec_rate, branch_pki, branch_return_spec_rate, fp_ops_per_cycle, ipc_rate,
    l1d_cache_demand_mpki, l2d_cache_demand_mpki, l2d_cache_miss_ratio, l3d_cache_miss_rate,
    l3d_cache_mpki, nonsve_fp_ops_per_cycle, retired_insns_percent, retired_rate, spec_ipc,
    sve_all_percentage, sve_fp_ops_per_cycle, sve_predicate_empty_percentage,
    sve_predicate_full_percentage, sve_predicate_partial_percentage, sve_predicate_percentage,
    wasted_rate
    ]

events:
  l1d_tlb_refill_ets: {code: 0xd7, description: Misses in the level 1 data TLB from replays for translation synchronisation}
  l2d_cache_refill_hwprf_spatial: {code: 0xda, description: Lines brought into the level 2 cache for the spatial prefetcher}
  l2d_cache_refill_hwprf_offset: {code: 0xdb, description: Lines brought into the level 2 cache for the offset prefetcher}
  l2d_cache_refill_hwprf_pattern: {code: 0xdc, description: Lines brought into the level 2 cache for the pattern prefetcher}
  l2d_cache_refill_hwprf_tlbd: {code: 0xdd, description: Lines brought into the level 2 cache for the TLB descriptor prefetcher}
  l3d_cache_hwprf_stride: {code: 0xde, description: Lookups in the level 3 cache for the stride prefetcher}
  l3d_cache_hwprf_offset: {code: 0xdf, description: Lookups in the level 3 cache for the offset prefetcher}
  stall_backend_busy_vpu_hazard: {code: 0xed, description: Back-end stall cycles from contention for the shared vector unit}
  inst_spec_ldst_nuke: {code: 0xf0, description: Flushes caused by loads that ran in the wrong order}
  bus_req_rd_percyc: {code: 0x8125, description: "Bus reads in flight, added up each cycle"}
  bus_req_rd: {code: 0x818d, description: Read requests sent to the bus}
  l1d_cache_refill_hwprf: {code: 0x81bc, description: Lines brought into the level 1 data cache for hardware prefetches}
  l2d_cache_refill_hwprf: {code: 0x81bd, description: Lines brought into the level 2 cache for hardware prefetches}
  dtlb_walk_hwprf: {code: 0x82fa, description: Page-table walks after data TLB misses for hardware prefetches}

metrics:
  frontend_bound:
    formula: (stall_slot_frontend / (#slots * cpu_cycles) - stall_frontend_flush / cpu_cycles) * 100
  backend_mem_bound:
    formula: stall_backend_membound / stall_backend * 100
  l1d_cache_mpki:
    formula: (l1d_cache_refill_rd + l1d_cache_refill_wr) / inst_retired * 1000
  l2_cache_mpki:
    formula: (l2d_cache_refill_rd + l2d_cache_refill_wr) / inst_retired * 1000
    origin: inferred
  l3_cache_mpki:
    formula: l3d_cache_refill_rd / inst_retired * 1000
  l3_cache_miss_ratio:
    formula: l3d_cache_refill_rd / l3d_cache_rd
  retired_ops_percent: {origin: inferred}
  integer_dp_percentage:
    formula: dp_spec / inst_spec * 100
  bad_speculation:
    formula: (1 - stall_slot / (#slots * cpu_cycles)) * (1 - op_retired / op_spec) * 100 + stall_frontend_flush / cpu_cycles * 100
  bus_read_requests_average_latency:
    description: Mean time of a read on the bus
    formula: bus_req_rd_percyc / bus_req_rd
    unit: cycles
    groups: [average_latency, bus_effectiveness]
    origin: borrowed
  cpi: {origin: inferred}
  l2d_cache_mpki:
    formula: (l2d_cache_refill_rd + l2d_cache_refill_wr) / inst_retired * 1000
  l2_cache_miss_ratio: {origin: derived}
