description: The performance cores of Intel Alder Lake and Raptor Lake
extends: tigerlake
match:
  cpuid: {vendor: GenuineIntel, family: 6, models: "0x97,0x9a,0xb7,0xba,0xbf"}
  pmu: cpu_core
pmu: cpu_core
counters: 0-7

without:
  events: [
    core_power.lvl0_turbo_license, core_power.lvl1_turbo_license, core_power.lvl2_turbo_license,
    cpu_clk_unhalted.ref_xclk, cycle_activity.stalls_mem_any, dsb2mite_switches.count,
    fp_arith_inst_retired.512b_packed_double, fp_arith_inst_retired.512b_packed_single,
    fp_arith_inst_retired.8_flops, icache_16b.ifdata_stall, icache_64b.iftag_hit,
    icache_64b.iftag_miss, icache_64b.iftag_stall, ild_stall.lcp, int_misc.all_recovery_cycles,
    l2_lines_out.non_silent, l2_lines_out.silent, ld_blocks_partial.address_alias,
    lock_cycles.cache_lock_duration, misc_retired.pause_inst, offcore_requests.all_data_rd,
    offcore_requests_outstanding.demand_data_rd_ge_6, offcore_requests_outstanding.demand_rfo,
    rs_events.empty_cycles, rs_events.empty_end, rtm_retired.aborted, rtm_retired.aborted_events,
    rtm_retired.aborted_mem, rtm_retired.aborted_memtype, rtm_retired.aborted_unfriendly,
    rtm_retired.commit, rtm_retired.start, sq_misc.sq_full, tlb_flush.dtlb_thread,
    tlb_flush.stlb_any, tx_exec.misc2, tx_exec.misc3, tx_mem.abort_capacity_read,
    tx_mem.abort_capacity_write, tx_mem.abort_conflict, uops_decoded.dec0, uops_dispatched.port_2_3,
    uops_dispatched.port_5, uops_executed.core, uops_issued.stall_cycles,
    uops_issued.vector_width_mismatch, uops_retired.total_cycles
    ]
  metrics: [tma_microcode_sequencer]

events:
  arith.div_active: {code: 0xb0, umask: 0x09, terms: {cmask: 1}}
  arith.divider_active: {code: 0xb0, umask: 0x09, terms: {cmask: 1}, flags: [deprecated]}
  arith.fp_divider_active: {code: 0xb0, umask: 0x01, terms: {cmask: 1}, flags: [deprecated]}
  arith.fpdiv_active: {code: 0xb0, umask: 0x01, terms: {cmask: 1}}
  arith.idiv_active: {code: 0xb0, umask: 0x08, terms: {cmask: 1}}
  arith.int_divider_active: {code: 0xb0, umask: 0x08, terms: {cmask: 1}, flags: [deprecated]}
  assists.any: {code: 0xc1, umask: 0x1b}
  assists.hardware: {code: 0xc1, umask: 0x04}
  assists.page_fault: {code: 0xc1, umask: 0x08}
  assists.sse_avx_mix: {code: 0xc1, umask: 0x10}
  baclears.any: {code: 0x60, umask: 0x01, counters: 0-3}
  core_power.license_1: {code: 0x28, umask: 0x02, counters: 0-3}
  core_power.license_2: {code: 0x28, umask: 0x04, counters: 0-3}
  core_power.license_3: {code: 0x28, umask: 0x08, counters: 0-3}
  cpu_clk_unhalted.c01: {code: 0xec, umask: 0x10}
  cpu_clk_unhalted.c02: {code: 0xec, umask: 0x20}
  cpu_clk_unhalted.c0_wait: {code: 0xec, umask: 0x70}
  cpu_clk_unhalted.pause: {code: 0xec, umask: 0x40}
  cpu_clk_unhalted.pause_inst: {code: 0xec, umask: 0x40, terms: {cmask: 1, edge: 1}}
  cpu_clk_unhalted.ref_tsc_p: {code: 0x3c, umask: 0x01}
  decode.ms_busy: {code: 0x87, umask: 0x02, counters: 0-3}
  dsb2mite_switches.penalty_cycles: {code: 0x61, umask: 0x02, counters: 0-3}
  dtlb_load_misses.stlb_hit: {code: 0x12, umask: 0x20, counters: 0-3}
  dtlb_load_misses.walk_active: {code: 0x12, umask: 0x10, terms: {cmask: 1}, counters: 0-3}
  dtlb_load_misses.walk_completed: {code: 0x12, umask: 0x0e, counters: 0-3}
  dtlb_load_misses.walk_completed_1g: {code: 0x12, umask: 0x08, counters: 0-3}
  dtlb_load_misses.walk_completed_2m_4m: {code: 0x12, umask: 0x04, counters: 0-3}
  dtlb_load_misses.walk_completed_4k: {code: 0x12, umask: 0x02, counters: 0-3}
  dtlb_load_misses.walk_pending: {code: 0x12, umask: 0x10, counters: 0-3}
  dtlb_store_misses.stlb_hit: {code: 0x13, umask: 0x20, counters: 0-3}
  dtlb_store_misses.walk_active: {code: 0x13, umask: 0x10, terms: {cmask: 1}, counters: 0-3}
  dtlb_store_misses.walk_completed: {code: 0x13, umask: 0x0e, counters: 0-3}
  dtlb_store_misses.walk_completed_1g: {code: 0x13, umask: 0x08, counters: 0-3}
  dtlb_store_misses.walk_completed_2m_4m: {code: 0x13, umask: 0x04, counters: 0-3}
  dtlb_store_misses.walk_completed_4k: {code: 0x13, umask: 0x02, counters: 0-3}
  dtlb_store_misses.walk_pending: {code: 0x13, umask: 0x10, counters: 0-3}
  exe_activity.2_3_ports_util: {code: 0xa6, umask: 0x0c}
  fp_arith_dispatched.port_0: {code: 0xb3, umask: 0x01}
  fp_arith_dispatched.port_1: {code: 0xb3, umask: 0x02}
  fp_arith_dispatched.port_5: {code: 0xb3, umask: 0x04}
  fp_arith_dispatched.v0: {code: 0xb3, umask: 0x01}
  fp_arith_dispatched.v1: {code: 0xb3, umask: 0x02}
  fp_arith_dispatched.v2: {code: 0xb3, umask: 0x04}
  frontend_retired.latency_ge_1: {code: 0xc6, umask: 0x01, terms: {frontend: 0x600106}, flags: [precise]}
  frontend_retired.latency_ge_128: {code: 0xc6, umask: 0x01, terms: {frontend: 0x608006}, flags: [precise]}
  frontend_retired.latency_ge_16: {code: 0xc6, umask: 0x01, terms: {frontend: 0x601006}, flags: [precise]}
  frontend_retired.latency_ge_2: {code: 0xc6, umask: 0x01, terms: {frontend: 0x600206}, flags: [precise]}
  frontend_retired.latency_ge_256: {code: 0xc6, umask: 0x01, terms: {frontend: 0x610006}, flags: [precise]}
  frontend_retired.latency_ge_32: {code: 0xc6, umask: 0x01, terms: {frontend: 0x602006}, flags: [precise]}
  frontend_retired.latency_ge_4: {code: 0xc6, umask: 0x01, terms: {frontend: 0x600406}, flags: [precise]}
  frontend_retired.latency_ge_512: {code: 0xc6, umask: 0x01, terms: {frontend: 0x620006}, flags: [precise]}
  frontend_retired.latency_ge_64: {code: 0xc6, umask: 0x01, terms: {frontend: 0x604006}, flags: [precise]}
  frontend_retired.latency_ge_8: {code: 0xc6, umask: 0x01, terms: {frontend: 0x600806}, flags: [precise]}
  frontend_retired.ms_flows: {code: 0xc6, umask: 0x01, terms: {frontend: 0x08}, flags: [precise]}
  frontend_retired.unknown_branch: {code: 0xc6, umask: 0x01, terms: {frontend: 0x17}, flags: [precise]}
  icache_data.stall_periods: {code: 0x80, umask: 0x04, terms: {cmask: 1, edge: 1}, counters: 0-3}
  idq.dsb_cycles_ok: {code: 0x79, umask: 0x08, terms: {cmask: 6}, counters: 0-3}
  idq.mite_cycles_ok: {code: 0x79, umask: 0x04, terms: {cmask: 6}, counters: 0-3}
  idq.ms_cycles_any: {code: 0x79, umask: 0x20, terms: {cmask: 1}, counters: 0-3}
  idq.ms_switches: {code: 0x79, umask: 0x20, terms: {cmask: 1, edge: 1}, counters: 0-3}
  idq.ms_uops: {code: 0x79, umask: 0x20, counters: 0-3}
  idq_bubbles.core: {code: 0x9c, umask: 0x01}
  idq_bubbles.cycles_0_uops_deliv.core: {code: 0x9c, umask: 0x01, terms: {cmask: 6}}
  idq_bubbles.cycles_fe_was_ok: {code: 0x9c, umask: 0x01, terms: {cmask: 1, inv: 1}}
  idq_uops_not_delivered.cycles_0_uops_deliv.core: {code: 0x9c, umask: 0x01, terms: {cmask: 6}}
  inst_decoded.decoders: {code: 0x75, umask: 0x01, counters: 0-3}
  inst_retired.macro_fused: {code: 0xc0, umask: 0x10, flags: [precise]}
  inst_retired.rep_iteration: {code: 0xc0, umask: 0x08, flags: [precise]}
  int_misc.clear_resteer_cycles: {code: 0xad, umask: 0x80}
  int_misc.clears_count: {code: 0xad, umask: 0x01, terms: {cmask: 1, edge: 1}}
  int_misc.recovery_cycles: {code: 0xad, umask: 0x01}
  int_misc.unknown_branch_cycles: {code: 0xad, umask: 0x40, terms: {frontend: 0x07}}
  int_misc.uop_dropping: {code: 0xad, umask: 0x10}
  int_vec_retired.128bit: {code: 0xe7, umask: 0x13}
  int_vec_retired.256bit: {code: 0xe7, umask: 0xac}
  int_vec_retired.add_128: {code: 0xe7, umask: 0x03}
  int_vec_retired.add_256: {code: 0xe7, umask: 0x0c}
  int_vec_retired.mul_256: {code: 0xe7, umask: 0x80}
  int_vec_retired.shuffles: {code: 0xe7, umask: 0x40}
  int_vec_retired.vnni_128: {code: 0xe7, umask: 0x10}
  int_vec_retired.vnni_256: {code: 0xe7, umask: 0x20}
  itlb_misses.stlb_hit: {code: 0x11, umask: 0x20, counters: 0-3}
  itlb_misses.walk_active: {code: 0x11, umask: 0x10, terms: {cmask: 1}, counters: 0-3}
  itlb_misses.walk_completed: {code: 0x11, umask: 0x0e, counters: 0-3}
  itlb_misses.walk_completed_2m_4m: {code: 0x11, umask: 0x04, counters: 0-3}
  itlb_misses.walk_completed_4k: {code: 0x11, umask: 0x02, counters: 0-3}
  itlb_misses.walk_pending: {code: 0x11, umask: 0x10, counters: 0-3}
  l1d.hwpf_miss: {code: 0x51, umask: 0x20, counters: 0-3}
  l1d_pend_miss.l2_stall: {code: 0x48, umask: 0x04, counters: 0-3, flags: [deprecated]}
  l1d_pend_miss.l2_stalls: {code: 0x48, umask: 0x04, counters: 0-3}
  l2_lines_in.all: {code: 0x25, umask: 0x1f, counters: 0-3}
  l2_lines_out.useless_hwpf: {code: 0x26, umask: 0x04, counters: 0-3}
  l2_request.all: {code: 0x24, umask: 0xff, counters: 0-3}
  l2_request.miss: {code: 0x24, umask: 0x3f, counters: 0-3}
  l2_rqsts.all_demand_miss: {code: 0x24, umask: 0x27, counters: 0-3}
  l2_rqsts.all_hwpf: {code: 0x24, umask: 0xf0, counters: 0-3}
  l2_rqsts.hwpf_miss: {code: 0x24, umask: 0x30, counters: 0-3}
  l2_trans.l2_wb: {code: 0x23, umask: 0x40, counters: 0-3}
  ld_blocks.address_alias: {code: 0x03, umask: 0x04, counters: 0-3}
  ld_blocks.no_sr: {code: 0x03, umask: 0x88, counters: 0-3}
  ld_blocks.store_forward: {code: 0x03, umask: 0x82, counters: 0-3}
  longest_lat_cache.reference: {code: 0x2e, umask: 0x4f}
  lsd.cycles_active: {code: 0xa8, umask: 0x01, terms: {cmask: 1}}
  lsd.cycles_ok: {code: 0xa8, umask: 0x01, terms: {cmask: 6}}
  lsd.uops: {code: 0xa8, umask: 0x01}
  mem_load_completed.l1_miss_any: {code: 0x43, umask: 0xfd, counters: 0-3}
  mem_load_l3_hit_retired.xsnp_hit: {code: 0xd2, umask: 0x02, counters: 0-3, flags: [precise]}
  mem_load_l3_hit_retired.xsnp_hitm: {code: 0xd2, umask: 0x04, counters: 0-3, flags: [precise]}
  mem_load_l3_miss_retired.local_dram: {code: 0xd3, umask: 0x01, counters: 0-3, flags: [precise]}
  mem_store_retired.l2_hit: {code: 0x44, umask: 0x01, counters: 0-3}
  mem_trans_retired.load_latency_gt_1024: {code: 0xcd, umask: 0x01, terms: {ldlat: 0x400}, counters: 1-7, flags: [precise-only]}
  mem_trans_retired.load_latency_gt_128: {code: 0xcd, umask: 0x01, terms: {ldlat: 0x80}, counters: 1-7, flags: [precise-only]}
  mem_trans_retired.load_latency_gt_16: {code: 0xcd, umask: 0x01, terms: {ldlat: 0x10}, counters: 1-7, flags: [precise-only]}
  mem_trans_retired.load_latency_gt_256: {code: 0xcd, umask: 0x01, terms: {ldlat: 0x100}, counters: 1-7, flags: [precise-only]}
  mem_trans_retired.load_latency_gt_32: {code: 0xcd, umask: 0x01, terms: {ldlat: 0x20}, counters: 1-7, flags: [precise-only]}
  mem_trans_retired.load_latency_gt_4: {code: 0xcd, umask: 0x01, terms: {ldlat: 0x04}, counters: 1-7, flags: [precise-only]}
  mem_trans_retired.load_latency_gt_512: {code: 0xcd, umask: 0x01, terms: {ldlat: 0x200}, counters: 1-7, flags: [precise-only]}
  mem_trans_retired.load_latency_gt_64: {code: 0xcd, umask: 0x01, terms: {ldlat: 0x40}, counters: 1-7, flags: [precise-only]}
  mem_trans_retired.load_latency_gt_8: {code: 0xcd, umask: 0x01, terms: {ldlat: 0x08}, counters: 1-7, flags: [precise-only]}
  mem_trans_retired.store_sample: {code: 0xcd, umask: 0x02, counters: 0, flags: [precise-only]}
  mem_uop_retired.any: {code: 0xe5, umask: 0x03}
  memory_activity.cycles_l1d_miss: {code: 0x47, umask: 0x02, terms: {cmask: 2}, counters: 0-3}
  memory_activity.stalls_l1d_miss: {code: 0x47, umask: 0x03, terms: {cmask: 3}, counters: 0-3}
  memory_activity.stalls_l2_miss: {code: 0x47, umask: 0x05, terms: {cmask: 5}, counters: 0-3}
  memory_activity.stalls_l3_miss: {code: 0x47, umask: 0x09, terms: {cmask: 9}, counters: 0-3}
  misc2_retired.lfence: {code: 0xe0, umask: 0x20}
  offcore_requests.all_requests: {code: 0x21, umask: 0x80, counters: 0-3}
  offcore_requests.data_rd: {code: 0x21, umask: 0x08, counters: 0-3}
  offcore_requests.demand_code_rd: {code: 0x21, umask: 0x02, counters: 0-3}
  offcore_requests.demand_data_rd: {code: 0x21, umask: 0x01, counters: 0-3}
  offcore_requests.demand_rfo: {code: 0x21, umask: 0x04, counters: 0-3}
  offcore_requests.l3_miss_demand_data_rd: {code: 0x21, umask: 0x10, counters: 0-3}
  offcore_requests_outstanding.all_data_rd: {code: 0x20, umask: 0x08, counters: 0-3, flags: [deprecated, errata]}
  offcore_requests_outstanding.cycles_with_data_rd: {code: 0x20, umask: 0x08, terms: {cmask: 1}, counters: 0-3, flags: [errata]}
  offcore_requests_outstanding.cycles_with_demand_code_rd: {code: 0x20, umask: 0x02, terms: {cmask: 1}, counters: 0-3}
  offcore_requests_outstanding.cycles_with_demand_data_rd: {code: 0x20, umask: 0x01, terms: {cmask: 1}, counters: 0-3}
  offcore_requests_outstanding.cycles_with_demand_rfo: {code: 0x20, umask: 0x04, terms: {cmask: 1}, counters: 0-3}
  offcore_requests_outstanding.data_rd: {code: 0x20, umask: 0x08, counters: 0-3, flags: [errata]}
  offcore_requests_outstanding.demand_code_rd: {code: 0x20, umask: 0x02, counters: 0-3}
  offcore_requests_outstanding.demand_data_rd: {code: 0x20, umask: 0x01, counters: 0-3}
  offcore_requests_outstanding.l3_miss_demand_data_rd: {code: 0x20, umask: 0x10, counters: 0-3}
  rs.empty: {code: 0xa5, umask: 0x07}
  rs.empty_count: {code: 0xa5, umask: 0x07, terms: {cmask: 1, inv: 1, edge: 1}}
  rs.empty_resource: {code: 0xa5, umask: 0x01}
  rs_empty.count: {code: 0xa5, umask: 0x07, terms: {cmask: 1, inv: 1, edge: 1}, flags: [deprecated]}
  rs_empty.cycles: {code: 0xa5, umask: 0x07, flags: [deprecated]}
  sq_misc.bus_lock: {code: 0x2c, umask: 0x10, counters: 0-3}
  sw_prefetch_access.any: {code: 0x40, umask: 0x0f, counters: 0-3}
  sw_prefetch_access.nta: {code: 0x40, umask: 0x01, counters: 0-3}
  sw_prefetch_access.prefetchw: {code: 0x40, umask: 0x08, counters: 0-3}
  sw_prefetch_access.t0: {code: 0x40, umask: 0x02, counters: 0-3}
  sw_prefetch_access.t1_t2: {code: 0x40, umask: 0x04, counters: 0-3}
  topdown-br-mispredict: {code: 0x00, umask: 0x85, counters: "", leader: slots, description: Issue slots wasted on wrongly predicted branches}
  topdown-fetch-lat: {code: 0x00, umask: 0x86, counters: "", leader: slots, description: Issue slots left empty while the front end supplied nothing at all}
  topdown-heavy-ops: {code: 0x00, umask: 0x84, counters: "", leader: slots, description: Issue slots spent on instructions of two or more micro-operations}
  topdown-mem-bound: {code: 0x00, umask: 0x87, counters: "", leader: slots, description: Issue slots left empty while waiting for loads and stores}
  topdown.bad_spec_slots: {code: 0xa4, umask: 0x04, counters: 0}
  topdown.br_mispredict_slots: {code: 0xa4, umask: 0x08, counters: 0}
  topdown.memory_bound_slots: {code: 0xa4, umask: 0x10}
  uops_decoded.dec0_uops: {code: 0x76, umask: 0x01, counters: 0-3}
  uops_dispatched.port_0: {code: 0xb2, umask: 0x01}
  uops_dispatched.port_1: {code: 0xb2, umask: 0x02}
  uops_dispatched.port_2_3_10: {code: 0xb2, umask: 0x04}
  uops_dispatched.port_4_9: {code: 0xb2, umask: 0x10}
  uops_dispatched.port_5_11: {code: 0xb2, umask: 0x20}
  uops_dispatched.port_6: {code: 0xb2, umask: 0x40}
  uops_dispatched.port_7_8: {code: 0xb2, umask: 0x80}
  uops_executed.stall_cycles: {code: 0xb1, umask: 0x01, terms: {cmask: 1, inv: 1}, flags: [deprecated]}
  uops_executed.stalls: {code: 0xb1, umask: 0x01, terms: {cmask: 1, inv: 1}}
  uops_issued.any: {code: 0xae, umask: 0x01}
  uops_issued.cycles: {code: 0xae, umask: 0x01, terms: {cmask: 1}}
  uops_retired.cycles: {code: 0xc2, umask: 0x02, terms: {cmask: 1}}
  uops_retired.heavy: {code: 0xc2, umask: 0x01}
  uops_retired.ms: {code: 0xc2, umask: 0x04, terms: {frontend: 0x08}}
  uops_retired.stall_cycles: {code: 0xc2, umask: 0x02, terms: {cmask: 1, inv: 1}, flags: [deprecated]}
  uops_retired.stalls: {code: 0xc2, umask: 0x02, terms: {cmask: 1, inv: 1}}
  xq.full_cycles: {code: 0x2d, umask: 0x01, terms: {cmask: 1}, counters: 0-3}

metrics:
  tma_backend_bound:
    formula: "[topdown-be-bound] / ([topdown-fe-bound] + [topdown-bad-spec] + [topdown-retiring] + [topdown-be-bound]) + 0 * tma_info_thread_slots"
  tma_branch_mispredicts:
    formula: "[topdown-br-mispredict] / ([topdown-fe-bound] + [topdown-bad-spec] + [topdown-retiring] + [topdown-be-bound]) + 0 * tma_info_thread_slots"
  tma_fetch_latency:
    formula: "[topdown-fetch-lat] / ([topdown-fe-bound] + [topdown-bad-spec] + [topdown-retiring] + [topdown-be-bound]) - int_misc.uop_dropping / tma_info_thread_slots"
  tma_heavy_operations:
    formula: "[topdown-heavy-ops] / ([topdown-fe-bound] + [topdown-bad-spec] + [topdown-retiring] + [topdown-be-bound]) + 0 * tma_info_thread_slots"
  tma_memory_bound:
    formula: "[topdown-mem-bound] / ([topdown-fe-bound] + [topdown-bad-spec] + [topdown-retiring] + [topdown-be-bound]) + 0 * tma_info_thread_slots"
