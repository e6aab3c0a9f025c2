description: Intel Tiger Lake
extends: skylake
match:
  cpuid: {vendor: GenuineIntel, family: 6, models: 0x8c-0x8d}
counters: 0-7

only:
  events: [
    br_misp_retired.near_taken, cpu_clk_unhalted.one_thread_active, cpu_clk_unhalted.ref_tsc,
    cpu_clk_unhalted.ref_xclk, cpu_clk_unhalted.thread, cpu_clk_unhalted.thread_p,
    cycle_activity.cycles_mem_any, cycle_activity.stalls_mem_any, cycle_activity.stalls_total,
    exe_activity.1_ports_util, exe_activity.2_ports_util, exe_activity.3_ports_util,
    exe_activity.4_ports_util, fp_arith_inst_retired.128b_packed_double,
    fp_arith_inst_retired.128b_packed_single, fp_arith_inst_retired.256b_packed_double,
    fp_arith_inst_retired.256b_packed_single, fp_arith_inst_retired.4_flops,
    fp_arith_inst_retired.scalar, fp_arith_inst_retired.scalar_double,
    fp_arith_inst_retired.scalar_single, fp_arith_inst_retired.vector,
    frontend_retired.any_dsb_miss, frontend_retired.dsb_miss, frontend_retired.itlb_miss,
    frontend_retired.l1i_miss, frontend_retired.l2_miss, frontend_retired.latency_ge_2_bubbles_ge_1,
    frontend_retired.stlb_miss, idq_uops_not_delivered.core,
    idq_uops_not_delivered.cycles_fe_was_ok, int_misc.clear_resteer_cycles, int_misc.clears_count,
    int_misc.recovery_cycles, machine_clears.count, machine_clears.smc,
    mem_trans_retired.load_latency_gt_128, mem_trans_retired.load_latency_gt_16,
    mem_trans_retired.load_latency_gt_256, mem_trans_retired.load_latency_gt_32,
    mem_trans_retired.load_latency_gt_4, mem_trans_retired.load_latency_gt_512,
    mem_trans_retired.load_latency_gt_64, mem_trans_retired.load_latency_gt_8, resource_stalls.sb,
    rs_events.empty_cycles, rs_events.empty_end, rtm_retired.aborted_events,
    rtm_retired.aborted_mem, rtm_retired.aborted_memtype, rtm_retired.aborted_unfriendly,
    rtm_retired.commit, rtm_retired.start, tx_exec.misc2, tx_exec.misc3, uops_executed.core,
    uops_executed.core_cycles_ge_1, uops_executed.core_cycles_ge_2, uops_executed.core_cycles_ge_3,
    uops_executed.core_cycles_ge_4, uops_executed.stall_cycles, uops_executed.thread,
    uops_executed.x87, uops_issued.any, uops_issued.stall_cycles, uops_issued.vector_width_mismatch,
    uops_retired.stall_cycles
    ]

without:
  metrics: [tma_info_core_core_clks]

events:
  arith.divider_active: {code: 0x14, umask: 0x09, terms: {cmask: 1}}
  assists.any: {code: 0xc1, umask: 0x07}
  assists.fp: {code: 0xc1, umask: 0x02}
  baclears.any: {code: 0xe6, umask: 0x01, counters: 0-3}
  br_inst_retired.all_branches: {code: 0xc4, flags: [precise]}
  br_inst_retired.cond: {code: 0xc4, umask: 0x11, flags: [precise]}
  br_inst_retired.cond_ntaken: {code: 0xc4, umask: 0x10, flags: [precise]}
  br_inst_retired.cond_taken: {code: 0xc4, umask: 0x01, flags: [precise]}
  br_inst_retired.far_branch: {code: 0xc4, umask: 0x40, flags: [precise]}
  br_inst_retired.indirect: {code: 0xc4, umask: 0x80, flags: [precise]}
  br_inst_retired.near_call: {code: 0xc4, umask: 0x02, flags: [precise]}
  br_inst_retired.near_return: {code: 0xc4, umask: 0x08, flags: [precise]}
  br_inst_retired.near_taken: {code: 0xc4, umask: 0x20, flags: [precise]}
  br_misp_retired.all_branches: {code: 0xc5, flags: [precise]}
  br_misp_retired.cond: {code: 0xc5, umask: 0x11, flags: [precise]}
  br_misp_retired.cond_ntaken: {code: 0xc5, umask: 0x10, flags: [precise]}
  br_misp_retired.cond_taken: {code: 0xc5, umask: 0x01, flags: [precise]}
  br_misp_retired.indirect: {code: 0xc5, umask: 0x80, flags: [precise]}
  br_misp_retired.indirect_call: {code: 0xc5, umask: 0x02, flags: [precise]}
  br_misp_retired.ret: {code: 0xc5, umask: 0x08, flags: [precise]}
  core_power.lvl0_turbo_license: {code: 0x28, umask: 0x07, counters: 0-3}
  core_power.lvl1_turbo_license: {code: 0x28, umask: 0x18, counters: 0-3}
  core_power.lvl2_turbo_license: {code: 0x28, umask: 0x20, counters: 0-3}
  cpu_clk_unhalted.distributed: {code: 0xec, umask: 0x02}
  cpu_clk_unhalted.ref_distributed: {code: 0x3c, umask: 0x08}
  cycle_activity.cycles_l1d_miss: {code: 0xa3, umask: 0x08, terms: {cmask: 8}, counters: 0-3}
  cycle_activity.cycles_l2_miss: {code: 0xa3, umask: 0x01, terms: {cmask: 1}, counters: 0-3}
  cycle_activity.stalls_l1d_miss: {code: 0xa3, umask: 0x0c, terms: {cmask: 12}, counters: 0-3}
  cycle_activity.stalls_l2_miss: {code: 0xa3, umask: 0x05, terms: {cmask: 5}, counters: 0-3}
  cycle_activity.stalls_l3_miss: {code: 0xa3, umask: 0x06, terms: {cmask: 6}, counters: 0-3}
  decode.lcp: {code: 0x87, umask: 0x01, counters: 0-3}
  dsb2mite_switches.count: {code: 0xab, umask: 0x02, terms: {cmask: 1, edge: 1}, counters: 0-3}
  dsb2mite_switches.penalty_cycles: {code: 0xab, umask: 0x02, counters: 0-3}
  dtlb_load_misses.stlb_hit: {code: 0x08, umask: 0x20, counters: 0-3}
  dtlb_load_misses.walk_active: {code: 0x08, umask: 0x10, terms: {cmask: 1}, counters: 0-3}
  dtlb_load_misses.walk_completed: {code: 0x08, umask: 0x0e, counters: 0-3}
  dtlb_load_misses.walk_completed_2m_4m: {code: 0x08, umask: 0x04, counters: 0-3}
  dtlb_load_misses.walk_completed_4k: {code: 0x08, umask: 0x02, counters: 0-3}
  dtlb_load_misses.walk_pending: {code: 0x08, umask: 0x10, counters: 0-3}
  dtlb_store_misses.stlb_hit: {code: 0x49, umask: 0x20, counters: 0-3}
  dtlb_store_misses.walk_active: {code: 0x49, umask: 0x10, terms: {cmask: 1}, counters: 0-3}
  dtlb_store_misses.walk_completed: {code: 0x49, umask: 0x0e, counters: 0-3}
  dtlb_store_misses.walk_completed_2m_4m: {code: 0x49, umask: 0x04, counters: 0-3}
  dtlb_store_misses.walk_completed_4k: {code: 0x49, umask: 0x02, counters: 0-3}
  dtlb_store_misses.walk_pending: {code: 0x49, umask: 0x10, counters: 0-3}
  exe_activity.bound_on_loads: {code: 0xa6, umask: 0x21, terms: {cmask: 5}}
  exe_activity.bound_on_stores: {code: 0xa6, umask: 0x40, terms: {cmask: 2}}
  exe_activity.exe_bound_0_ports: {code: 0xa6, umask: 0x80}
  fp_arith_inst_retired.512b_packed_double: {code: 0xc7, umask: 0x40}
  fp_arith_inst_retired.512b_packed_single: {code: 0xc7, umask: 0x80}
  fp_arith_inst_retired.8_flops: {code: 0xc7, umask: 0x60}
  frontend_retired.latency_ge_1: {code: 0xc6, umask: 0x01, terms: {frontend: 0x500106}, flags: [precise]}
  frontend_retired.latency_ge_128: {code: 0xc6, umask: 0x01, terms: {frontend: 0x508006}, flags: [precise]}
  frontend_retired.latency_ge_16: {code: 0xc6, umask: 0x01, terms: {frontend: 0x501006}, flags: [precise]}
  frontend_retired.latency_ge_2: {code: 0xc6, umask: 0x01, terms: {frontend: 0x500206}, flags: [precise]}
  frontend_retired.latency_ge_256: {code: 0xc6, umask: 0x01, terms: {frontend: 0x510006}, flags: [precise]}
  frontend_retired.latency_ge_32: {code: 0xc6, umask: 0x01, terms: {frontend: 0x502006}, flags: [precise]}
  frontend_retired.latency_ge_4: {code: 0xc6, umask: 0x01, terms: {frontend: 0x500406}, flags: [precise]}
  frontend_retired.latency_ge_512: {code: 0xc6, umask: 0x01, terms: {frontend: 0x520006}, flags: [precise]}
  frontend_retired.latency_ge_64: {code: 0xc6, umask: 0x01, terms: {frontend: 0x504006}, flags: [precise]}
  frontend_retired.latency_ge_8: {code: 0xc6, umask: 0x01, terms: {frontend: 0x500806}, flags: [precise]}
  icache_16b.ifdata_stall: {code: 0x80, umask: 0x04, counters: 0-3}
  icache_64b.iftag_hit: {code: 0x83, umask: 0x01, counters: 0-3}
  icache_64b.iftag_miss: {code: 0x83, umask: 0x02, counters: 0-3}
  icache_64b.iftag_stall: {code: 0x83, umask: 0x04, counters: 0-3}
  icache_data.stalls: {code: 0x80, umask: 0x04, counters: 0-3}
  icache_tag.stalls: {code: 0x83, umask: 0x04, counters: 0-3}
  idq.dsb_cycles_any: {code: 0x79, umask: 0x08, terms: {cmask: 1}, counters: 0-3}
  idq.dsb_cycles_ok: {code: 0x79, umask: 0x08, terms: {cmask: 5}, counters: 0-3}
  idq.dsb_uops: {code: 0x79, umask: 0x08, counters: 0-3}
  idq.mite_cycles_any: {code: 0x79, umask: 0x04, terms: {cmask: 1}, counters: 0-3}
  idq.mite_cycles_ok: {code: 0x79, umask: 0x04, terms: {cmask: 5}, counters: 0-3}
  idq.mite_uops: {code: 0x79, umask: 0x04, counters: 0-3}
  idq.ms_cycles_any: {code: 0x79, umask: 0x30, terms: {cmask: 1}, counters: 0-3}
  idq.ms_switches: {code: 0x79, umask: 0x30, terms: {cmask: 1, edge: 1}, counters: 0-3}
  idq.ms_uops: {code: 0x79, umask: 0x30, counters: 0-3}
  idq_uops_not_delivered.cycles_0_uops_deliv.core: {code: 0x9c, umask: 0x01, terms: {cmask: 5}}
  ild_stall.lcp: {code: 0x87, umask: 0x01, counters: 0-3}
  inst_decoded.decoders: {code: 0x55, umask: 0x01, counters: 0-3}
  inst_retired.any: {code: 0xc0, fixed_counter: 0, flags: [precise]}
  inst_retired.any_p: {code: 0xc0, flags: [precise]}
  inst_retired.nop: {code: 0xc0, umask: 0x02, flags: [precise]}
  inst_retired.prec_dist: {code: 0x00, umask: 0x01, fixed_counter: 0, counters: "", flags: [precise]}
  int_misc.all_recovery_cycles: {code: 0x0d, umask: 0x03, terms: {cmask: 1}}
  int_misc.uop_dropping: {code: 0x0d, umask: 0x10, description: Issue slots whose micro-operation was dropped through no fault of the front end}
  itlb_misses.stlb_hit: {code: 0x85, umask: 0x20, counters: 0-3}
  itlb_misses.walk_active: {code: 0x85, umask: 0x10, terms: {cmask: 1}, counters: 0-3}
  itlb_misses.walk_completed: {code: 0x85, umask: 0x0e, counters: 0-3}
  itlb_misses.walk_completed_2m_4m: {code: 0x85, umask: 0x04, counters: 0-3}
  itlb_misses.walk_completed_4k: {code: 0x85, umask: 0x02, counters: 0-3}
  itlb_misses.walk_pending: {code: 0x85, umask: 0x10, counters: 0-3}
  l1d.replacement: {code: 0x51, umask: 0x01, counters: 0-3}
  l1d_pend_miss.fb_full: {code: 0x48, umask: 0x02, counters: 0-3}
  l1d_pend_miss.fb_full_periods: {code: 0x48, umask: 0x02, terms: {cmask: 1, edge: 1}, counters: 0-3}
  l1d_pend_miss.l2_stall: {code: 0x48, umask: 0x04, counters: 0-3}
  l1d_pend_miss.pending: {code: 0x48, umask: 0x01, counters: 0-3}
  l1d_pend_miss.pending_cycles: {code: 0x48, umask: 0x01, terms: {cmask: 1}, counters: 0-3}
  l2_lines_in.all: {code: 0xf1, umask: 0x1f, counters: 0-3}
  l2_lines_out.non_silent: {code: 0xf2, umask: 0x02, counters: 0-3}
  l2_lines_out.silent: {code: 0xf2, umask: 0x01, counters: 0-3}
  l2_rqsts.all_code_rd: {code: 0x24, umask: 0xe4, counters: 0-3}
  l2_rqsts.all_demand_data_rd: {code: 0x24, umask: 0xe1, counters: 0-3}
  l2_rqsts.all_rfo: {code: 0x24, umask: 0xe2, counters: 0-3}
  l2_rqsts.code_rd_hit: {code: 0x24, umask: 0xc4, counters: 0-3}
  l2_rqsts.code_rd_miss: {code: 0x24, umask: 0x24, counters: 0-3}
  l2_rqsts.demand_data_rd_hit: {code: 0x24, umask: 0xc1, counters: 0-3}
  l2_rqsts.demand_data_rd_miss: {code: 0x24, umask: 0x21, counters: 0-3}
  l2_rqsts.miss: {code: 0x24, umask: 0x3f, counters: 0-3}
  l2_rqsts.references: {code: 0x24, umask: 0xff, counters: 0-3}
  l2_rqsts.rfo_hit: {code: 0x24, umask: 0xc2, counters: 0-3}
  l2_rqsts.rfo_miss: {code: 0x24, umask: 0x22, counters: 0-3}
  l2_rqsts.swpf_hit: {code: 0x24, umask: 0xc8, counters: 0-3}
  l2_rqsts.swpf_miss: {code: 0x24, umask: 0x28, counters: 0-3}
  l2_trans.l2_wb: {code: 0xf0, umask: 0x40, counters: 0-3}
  ld_blocks.no_sr: {code: 0x03, umask: 0x08, counters: 0-3}
  ld_blocks.store_forward: {code: 0x03, umask: 0x02, counters: 0-3}
  ld_blocks_partial.address_alias: {code: 0x07, umask: 0x01, counters: 0-3}
  load_hit_prefetch.swpf: {code: 0x4c, umask: 0x01, counters: 0-3}
  lock_cycles.cache_lock_duration: {code: 0x63, umask: 0x02, counters: 0-3}
  longest_lat_cache.miss: {code: 0x2e, umask: 0x41}
  lsd.cycles_active: {code: 0xa8, umask: 0x01, terms: {cmask: 1}, counters: 0-3}
  lsd.cycles_ok: {code: 0xa8, umask: 0x01, terms: {cmask: 5}, counters: 0-3}
  lsd.uops: {code: 0xa8, umask: 0x01, counters: 0-3}
  machine_clears.memory_ordering: {code: 0xc3, umask: 0x02}
  mem_inst_retired.all_loads: {code: 0xd0, umask: 0x81, counters: 0-3, flags: [precise]}
  mem_inst_retired.all_stores: {code: 0xd0, umask: 0x82, counters: 0-3, flags: [precise]}
  mem_inst_retired.any: {code: 0xd0, umask: 0x83, counters: 0-3, flags: [precise]}
  mem_inst_retired.lock_loads: {code: 0xd0, umask: 0x21, counters: 0-3, flags: [precise]}
  mem_inst_retired.split_loads: {code: 0xd0, umask: 0x41, counters: 0-3, flags: [precise]}
  mem_inst_retired.split_stores: {code: 0xd0, umask: 0x42, counters: 0-3, flags: [precise]}
  mem_inst_retired.stlb_miss_loads: {code: 0xd0, umask: 0x11, counters: 0-3, flags: [precise]}
  mem_inst_retired.stlb_miss_stores: {code: 0xd0, umask: 0x12, counters: 0-3, flags: [precise]}
  mem_load_l3_hit_retired.xsnp_fwd: {code: 0xd2, umask: 0x04, counters: 0-3, flags: [precise]}
  mem_load_l3_hit_retired.xsnp_miss: {code: 0xd2, umask: 0x01, counters: 0-3, flags: [precise]}
  mem_load_l3_hit_retired.xsnp_no_fwd: {code: 0xd2, umask: 0x02, counters: 0-3, flags: [precise]}
  mem_load_l3_hit_retired.xsnp_none: {code: 0xd2, umask: 0x08, counters: 0-3, flags: [precise]}
  mem_load_misc_retired.uc: {code: 0xd4, umask: 0x04, counters: 0-3, flags: [precise]}
  mem_load_retired.fb_hit: {code: 0xd1, umask: 0x40, counters: 0-3, flags: [precise]}
  mem_load_retired.l1_hit: {code: 0xd1, umask: 0x01, counters: 0-3, flags: [precise]}
  mem_load_retired.l1_miss: {code: 0xd1, umask: 0x08, counters: 0-3, flags: [precise]}
  mem_load_retired.l2_hit: {code: 0xd1, umask: 0x02, counters: 0-3, flags: [precise]}
  mem_load_retired.l2_miss: {code: 0xd1, umask: 0x10, counters: 0-3, flags: [precise]}
  mem_load_retired.l3_hit: {code: 0xd1, umask: 0x04, counters: 0-3, flags: [precise]}
  mem_load_retired.l3_miss: {code: 0xd1, umask: 0x20, counters: 0-3, flags: [precise]}
  misc_retired.lbr_inserts: {code: 0xcc, umask: 0x20}
  misc_retired.pause_inst: {code: 0xcc, umask: 0x40}
  offcore_requests.all_data_rd: {code: 0xb0, umask: 0x08, counters: 0-3}
  offcore_requests.all_requests: {code: 0xb0, umask: 0x80, counters: 0-3}
  offcore_requests.demand_data_rd: {code: 0xb0, umask: 0x01, counters: 0-3}
  offcore_requests.demand_rfo: {code: 0xb0, umask: 0x04, counters: 0-3}
  offcore_requests.l3_miss_demand_data_rd: {code: 0xb0, umask: 0x10, counters: 0-3}
  offcore_requests_outstanding.all_data_rd: {code: 0x60, umask: 0x08, counters: 0-3}
  offcore_requests_outstanding.cycles_with_data_rd: {code: 0x60, umask: 0x08, terms: {cmask: 1}, counters: 0-3}
  offcore_requests_outstanding.cycles_with_demand_data_rd: {code: 0x60, umask: 0x01, terms: {cmask: 1}, counters: 0-3}
  offcore_requests_outstanding.cycles_with_demand_rfo: {code: 0x60, umask: 0x04, terms: {cmask: 1}, counters: 0-3}
  offcore_requests_outstanding.demand_data_rd: {code: 0x60, umask: 0x01, counters: 0-3}
  offcore_requests_outstanding.demand_data_rd_ge_6: {code: 0x60, umask: 0x01, terms: {cmask: 6}, counters: 0-3}
  offcore_requests_outstanding.demand_rfo: {code: 0x60, umask: 0x04, counters: 0-3}
  resource_stalls.scoreboard: {code: 0xa2, umask: 0x02}
  rtm_retired.aborted: {code: 0xc9, umask: 0x04, flags: [precise]}
  slots: {code: 0x00, umask: 0x04, fixed_counter: 3, counters: "", description: Issue slots that this thread had}
  sq_misc.bus_lock: {code: 0xf4, umask: 0x10, counters: 0-3}
  sq_misc.sq_full: {code: 0xf4, umask: 0x04, counters: 0-3}
  sw_prefetch_access.any: {code: 0x32, umask: 0x0f, counters: 0-3}
  sw_prefetch_access.nta: {code: 0x32, umask: 0x01, counters: 0-3}
  sw_prefetch_access.prefetchw: {code: 0x32, umask: 0x08, counters: 0-3}
  sw_prefetch_access.t0: {code: 0x32, umask: 0x02, counters: 0-3}
  sw_prefetch_access.t1_t2: {code: 0x32, umask: 0x04, counters: 0-3}
  tlb_flush.dtlb_thread: {code: 0xbd, umask: 0x01, counters: 0-3}
  tlb_flush.stlb_any: {code: 0xbd, umask: 0x20, counters: 0-3}
  topdown-bad-spec: {code: 0x00, umask: 0x81, counters: "", leader: slots, description: Issue slots wasted on wrong paths and on recovering from them}
  topdown-be-bound: {code: 0x00, umask: 0x83, counters: "", leader: slots, description: Issue slots left empty because the back end was full}
  topdown-fe-bound: {code: 0x00, umask: 0x82, counters: "", leader: slots, description: Issue slots left empty because no instruction was ready}
  topdown-retiring: {code: 0x00, umask: 0x80, counters: "", leader: slots, description: Issue slots spent on work that completed}
  topdown.backend_bound_slots: {code: 0xa4, umask: 0x02}
  topdown.slots: {code: 0x00, umask: 0x04, fixed_counter: 3, counters: "", description: Issue slots that this thread had}
  topdown.slots_p: {code: 0xa4, umask: 0x01}
  tx_mem.abort_capacity_read: {code: 0x54, umask: 0x80, counters: 0-3}
  tx_mem.abort_capacity_write: {code: 0x54, umask: 0x02, counters: 0-3}
  tx_mem.abort_conflict: {code: 0x54, umask: 0x01, counters: 0-3}
  uops_decoded.dec0: {code: 0x56, umask: 0x01, counters: 0-3, description: "Micro-operations that came from the first, complex decoder"}
  uops_dispatched.port_0: {code: 0xa1, umask: 0x01}
  uops_dispatched.port_1: {code: 0xa1, umask: 0x02}
  uops_dispatched.port_2_3: {code: 0xa1, umask: 0x04}
  uops_dispatched.port_4_9: {code: 0xa1, umask: 0x10}
  uops_dispatched.port_5: {code: 0xa1, umask: 0x20}
  uops_dispatched.port_6: {code: 0xa1, umask: 0x40}
  uops_dispatched.port_7_8: {code: 0xa1, umask: 0x80}
  uops_executed.cycles_ge_1: {code: 0xb1, umask: 0x01, terms: {cmask: 1}}
  uops_executed.cycles_ge_2: {code: 0xb1, umask: 0x01, terms: {cmask: 2}}
  uops_executed.cycles_ge_3: {code: 0xb1, umask: 0x01, terms: {cmask: 3}}
  uops_executed.cycles_ge_4: {code: 0xb1, umask: 0x01, terms: {cmask: 4}}
  uops_retired.slots: {code: 0xc2, umask: 0x02, description: Retirement slots used}
  uops_retired.total_cycles: {code: 0xc2, umask: 0x02, terms: {cmask: 10, inv: 1}}

metrics:
  tma_backend_bound:
    formula: "[topdown-be-bound] / ([topdown-fe-bound] + [topdown-bad-spec] + [topdown-retiring] + [topdown-be-bound]) + 5 * int_misc.clears_count / tma_info_thread_slots"
  tma_bad_speculation:
    formula: max(1 - (tma_frontend_bound + tma_backend_bound + tma_retiring), 0)
  tma_frontend_bound:
    formula: "[topdown-fe-bound] / ([topdown-fe-bound] + [topdown-bad-spec] + [topdown-retiring] + [topdown-be-bound]) - int_misc.uop_dropping / tma_info_thread_slots"
  tma_retiring:
    formula: "[topdown-retiring] / ([topdown-fe-bound] + [topdown-bad-spec] + [topdown-retiring] + [topdown-be-bound]) + 0 * tma_info_thread_slots"
  tma_core_bound:
    formula: max(0, tma_backend_bound - tma_memory_bound)
  tma_fetch_bandwidth:
    formula: max(0, tma_frontend_bound - tma_fetch_latency)
  tma_fetch_latency:
    formula: (5 * idq_uops_not_delivered.cycles_0_uops_deliv.core - int_misc.uop_dropping) / tma_info_thread_slots
  tma_heavy_operations:
    formula: tma_microcode_sequencer + tma_retiring * (uops_decoded.dec0 - [uops_decoded.dec0,cmask=1]) / idq.mite_uops
  tma_light_operations:
    formula: max(0, tma_retiring - tma_heavy_operations)
  tma_machine_clears:
    formula: max(0, tma_bad_speculation - tma_branch_mispredicts)
  tma_info_frontend_dsb_coverage:
    formula: idq.dsb_uops / uops_issued.any
  tma_info_thread_slots:
    formula: topdown.slots
  tma_microcode_sequencer:
    description: Issue slots spent on completed operations from microcode
    formula: uops_retired.slots / uops_issued.any * idq.ms_uops / tma_info_thread_slots
    scale: 100
    unit: "%"
