description: Intel Skylake, Kaby Lake, Coffee Lake and Comet Lake
extends: intel-common
match:
  cpuid: {vendor: GenuineIntel, family: 6, models: "0x4e,0x5e,0x8e,0x9e,0xa5-0xa6"}
counters: 0-3

events:
  arith.divider_active: {code: 0x14, umask: 0x01, terms: {cmask: 1}}
  baclears.any: {code: 0xe6, umask: 0x01}
  br_inst_retired.all_branches: {code: 0xc4, flags: [errata], description: Branches completed}
  br_inst_retired.all_branches_pebs: {code: 0xc4, umask: 0x04, flags: [precise-only, errata]}
  br_inst_retired.cond: {code: 0xc4, umask: 0x01, flags: [errata]}
  br_inst_retired.cond_ntaken: {code: 0xc4, umask: 0x10, flags: [errata]}
  br_inst_retired.conditional: {code: 0xc4, umask: 0x01, flags: [precise, errata]}
  br_inst_retired.far_branch: {code: 0xc4, umask: 0x40, flags: [precise, errata]}
  br_inst_retired.near_call: {code: 0xc4, umask: 0x02, flags: [precise, errata]}
  br_inst_retired.near_return: {code: 0xc4, umask: 0x08, flags: [precise, errata]}
  br_inst_retired.near_taken: {code: 0xc4, umask: 0x20, flags: [precise, errata]}
  br_inst_retired.not_taken: {code: 0xc4, umask: 0x10, flags: [errata]}
  br_misp_exec.all_branches: {code: 0x89, umask: 0xff}
  br_misp_exec.indirect: {code: 0x89, umask: 0xe4}
  br_misp_retired.all_branches: {code: 0xc5, description: Completed branches that were predicted wrongly}
  br_misp_retired.all_branches_pebs: {code: 0xc5, umask: 0x04, flags: [precise-only]}
  br_misp_retired.conditional: {code: 0xc5, umask: 0x01, flags: [precise]}
  br_misp_retired.near_call: {code: 0xc5, umask: 0x02, flags: [precise]}
  br_misp_retired.near_taken: {code: 0xc5, umask: 0x20, flags: [precise]}
  cpu_clk_thread_unhalted.one_thread_active: {code: 0x3c, umask: 0x02}
  cpu_clk_thread_unhalted.ref_xclk: {code: 0x3c, umask: 0x01}
  cpu_clk_thread_unhalted.ref_xclk_any: {code: 0x3c, umask: 0x01, terms: {any: 1}}
  cpu_clk_unhalted.one_thread_active: {code: 0x3c, umask: 0x02, description: Crystal clock cycles in which this thread had the core to itself}
  cpu_clk_unhalted.ref_tsc: {code: 0x00, umask: 0x03, fixed_counter: 2, counters: "", description: Running cycles at the frequency of the time-stamp counter}
  cpu_clk_unhalted.ref_xclk: {code: 0x3c, umask: 0x01, description: Crystal clock cycles in which this thread ran}
  cpu_clk_unhalted.ref_xclk_any: {code: 0x3c, umask: 0x01, terms: {any: 1}}
  cpu_clk_unhalted.ring0_trans: {code: 0x3c, terms: {cmask: 1, edge: 1}}
  cpu_clk_unhalted.thread: {code: 0x3c, fixed_counter: 1, description: Cycles in which this thread ran}
  cpu_clk_unhalted.thread_any: {code: 0x3c, terms: {any: 1}, fixed_counter: 1, description: Cycles in which either thread of the core ran}
  cpu_clk_unhalted.thread_p: {code: 0x3c}
  cpu_clk_unhalted.thread_p_any: {code: 0x3c, terms: {any: 1}}
  cycle_activity.cycles_l1d_miss: {code: 0xa3, umask: 0x08, terms: {cmask: 8}}
  cycle_activity.cycles_l2_miss: {code: 0xa3, umask: 0x01, terms: {cmask: 1}}
  cycle_activity.cycles_l3_miss: {code: 0xa3, umask: 0x02, terms: {cmask: 2}}
  cycle_activity.cycles_mem_any: {code: 0xa3, umask: 0x10, terms: {cmask: 16}}
  cycle_activity.stalls_l1d_miss: {code: 0xa3, umask: 0x0c, terms: {cmask: 12}}
  cycle_activity.stalls_l2_miss: {code: 0xa3, umask: 0x05, terms: {cmask: 5}}
  cycle_activity.stalls_l3_miss: {code: 0xa3, umask: 0x06, terms: {cmask: 6}}
  cycle_activity.stalls_mem_any: {code: 0xa3, umask: 0x14, terms: {cmask: 20}, description: Cycles with nothing executed while a load was pending}
  cycle_activity.stalls_total: {code: 0xa3, umask: 0x04, terms: {cmask: 4}, description: Cycles with nothing executed}
  decode.lcp: {code: 0x87, umask: 0x01}
  dsb2mite_switches.count: {code: 0xab, umask: 0x01}
  dsb2mite_switches.penalty_cycles: {code: 0xab, umask: 0x02}
  dtlb_load_misses.miss_causes_a_walk: {code: 0x08, umask: 0x01}
  dtlb_load_misses.stlb_hit: {code: 0x08, umask: 0x20}
  dtlb_load_misses.walk_active: {code: 0x08, umask: 0x10, terms: {cmask: 1}}
  dtlb_load_misses.walk_completed: {code: 0x08, umask: 0x0e, description: Page-table walks finished for loads}
  dtlb_load_misses.walk_completed_1g: {code: 0x08, umask: 0x08}
  dtlb_load_misses.walk_completed_2m_4m: {code: 0x08, umask: 0x04}
  dtlb_load_misses.walk_completed_4k: {code: 0x08, umask: 0x02}
  dtlb_load_misses.walk_pending: {code: 0x08, umask: 0x10}
  dtlb_store_misses.miss_causes_a_walk: {code: 0x49, umask: 0x01}
  dtlb_store_misses.stlb_hit: {code: 0x49, umask: 0x20}
  dtlb_store_misses.walk_active: {code: 0x49, umask: 0x10, terms: {cmask: 1}}
  dtlb_store_misses.walk_completed: {code: 0x49, umask: 0x0e, description: Page-table walks finished for stores}
  dtlb_store_misses.walk_completed_1g: {code: 0x49, umask: 0x08}
  dtlb_store_misses.walk_completed_2m_4m: {code: 0x49, umask: 0x04}
  dtlb_store_misses.walk_completed_4k: {code: 0x49, umask: 0x02}
  dtlb_store_misses.walk_pending: {code: 0x49, umask: 0x10}
  ept.walk_pending: {code: 0x4f, umask: 0x10}
  exe_activity.1_ports_util: {code: 0xa6, umask: 0x02, description: Cycles with exactly one micro-operation executed}
  exe_activity.2_ports_util: {code: 0xa6, umask: 0x04, description: Cycles with exactly two micro-operations executed}
  exe_activity.3_ports_util: {code: 0xa6, umask: 0x08}
  exe_activity.4_ports_util: {code: 0xa6, umask: 0x10}
  exe_activity.bound_on_stores: {code: 0xa6, umask: 0x40, description: Cycles with the store buffer full and no load pending}
  exe_activity.exe_bound_0_ports: {code: 0xa6, umask: 0x01}
  fp_arith_inst_retired.128b_packed_double: {code: 0xc7, umask: 0x04}
  fp_arith_inst_retired.128b_packed_single: {code: 0xc7, umask: 0x08}
  fp_arith_inst_retired.256b_packed_double: {code: 0xc7, umask: 0x10}
  fp_arith_inst_retired.256b_packed_single: {code: 0xc7, umask: 0x20}
  fp_arith_inst_retired.4_flops: {code: 0xc7, umask: 0x18}
  fp_arith_inst_retired.scalar: {code: 0xc7, umask: 0x03}
  fp_arith_inst_retired.scalar_double: {code: 0xc7, umask: 0x01}
  fp_arith_inst_retired.scalar_single: {code: 0xc7, umask: 0x02}
  fp_arith_inst_retired.vector: {code: 0xc7, umask: 0xfc}
  fp_assist.any: {code: 0xca, umask: 0x1e, terms: {cmask: 1}}
  frontend_retired.any_dsb_miss: {code: 0xc6, umask: 0x01, terms: {frontend: 0x01}, flags: [precise]}
  frontend_retired.dsb_miss: {code: 0xc6, umask: 0x01, terms: {frontend: 0x11}, flags: [precise]}
  frontend_retired.itlb_miss: {code: 0xc6, umask: 0x01, terms: {frontend: 0x14}, flags: [precise]}
  frontend_retired.l1i_miss: {code: 0xc6, umask: 0x01, terms: {frontend: 0x12}, flags: [precise]}
  frontend_retired.l2_miss: {code: 0xc6, umask: 0x01, terms: {frontend: 0x13}, flags: [precise]}
  frontend_retired.latency_ge_1: {code: 0xc6, umask: 0x01, terms: {frontend: 0x400106}, flags: [precise-only]}
  frontend_retired.latency_ge_128: {code: 0xc6, umask: 0x01, terms: {frontend: 0x408006}, flags: [precise]}
  frontend_retired.latency_ge_16: {code: 0xc6, umask: 0x01, terms: {frontend: 0x401006}, flags: [precise]}
  frontend_retired.latency_ge_2: {code: 0xc6, umask: 0x01, terms: {frontend: 0x400206}, flags: [precise]}
  frontend_retired.latency_ge_256: {code: 0xc6, umask: 0x01, terms: {frontend: 0x410006}, flags: [precise]}
  frontend_retired.latency_ge_2_bubbles_ge_1: {code: 0xc6, umask: 0x01, terms: {frontend: 0x100206}, flags: [precise]}
  frontend_retired.latency_ge_2_bubbles_ge_2: {code: 0xc6, umask: 0x01, terms: {frontend: 0x200206}, flags: [precise]}
  frontend_retired.latency_ge_2_bubbles_ge_3: {code: 0xc6, umask: 0x01, terms: {frontend: 0x300206}, flags: [precise]}
  frontend_retired.latency_ge_32: {code: 0xc6, umask: 0x01, terms: {frontend: 0x402006}, flags: [precise]}
  frontend_retired.latency_ge_4: {code: 0xc6, umask: 0x01, terms: {frontend: 0x400406}, flags: [precise]}
  frontend_retired.latency_ge_512: {code: 0xc6, umask: 0x01, terms: {frontend: 0x420006}, flags: [precise]}
  frontend_retired.latency_ge_64: {code: 0xc6, umask: 0x01, terms: {frontend: 0x404006}, flags: [precise]}
  frontend_retired.latency_ge_8: {code: 0xc6, umask: 0x01, terms: {frontend: 0x400806}, flags: [precise]}
  frontend_retired.stlb_miss: {code: 0xc6, umask: 0x01, terms: {frontend: 0x15}, flags: [precise]}
  hle_retired.aborted: {code: 0xc8, umask: 0x04, flags: [precise]}
  hle_retired.aborted_events: {code: 0xc8, umask: 0x80}
  hle_retired.aborted_mem: {code: 0xc8, umask: 0x08}
  hle_retired.aborted_memtype: {code: 0xc8, umask: 0x40}
  hle_retired.aborted_timer: {code: 0xc8, umask: 0x10}
  hle_retired.aborted_unfriendly: {code: 0xc8, umask: 0x20}
  hle_retired.commit: {code: 0xc8, umask: 0x02}
  hle_retired.start: {code: 0xc8, umask: 0x01}
  hw_interrupts.received: {code: 0xcb, umask: 0x01}
  icache_16b.ifdata_stall: {code: 0x80, umask: 0x04}
  icache_64b.iftag_hit: {code: 0x83, umask: 0x01}
  icache_64b.iftag_miss: {code: 0x83, umask: 0x02}
  icache_64b.iftag_stall: {code: 0x83, umask: 0x04}
  icache_tag.stalls: {code: 0x83, umask: 0x04}
  idq.all_dsb_cycles_4_uops: {code: 0x79, umask: 0x18, terms: {cmask: 4}}
  idq.all_dsb_cycles_any_uops: {code: 0x79, umask: 0x18, terms: {cmask: 1}}
  idq.all_mite_cycles_4_uops: {code: 0x79, umask: 0x24, terms: {cmask: 4}}
  idq.all_mite_cycles_any_uops: {code: 0x79, umask: 0x24, terms: {cmask: 1}}
  idq.dsb_cycles: {code: 0x79, umask: 0x08, terms: {cmask: 1}}
  idq.dsb_cycles_any: {code: 0x79, umask: 0x18, terms: {cmask: 1}}
  idq.dsb_cycles_ok: {code: 0x79, umask: 0x18, terms: {cmask: 4}}
  idq.dsb_uops: {code: 0x79, umask: 0x08, description: Micro-operations supplied by the cache of decoded instructions}
  idq.mite_cycles: {code: 0x79, umask: 0x04, terms: {cmask: 1}}
  idq.mite_uops: {code: 0x79, umask: 0x04, description: Micro-operations supplied by the decoders}
  idq.ms_cycles: {code: 0x79, umask: 0x30, terms: {cmask: 1}}
  idq.ms_dsb_cycles: {code: 0x79, umask: 0x10, terms: {cmask: 1}}
  idq.ms_mite_uops: {code: 0x79, umask: 0x20}
  idq.ms_switches: {code: 0x79, umask: 0x30, terms: {cmask: 1, edge: 1}}
  idq.ms_uops: {code: 0x79, umask: 0x30, description: Micro-operations supplied by microcode}
  idq_uops_not_delivered.core: {code: 0x9c, umask: 0x01, description: Issue slots that the front end left empty while the back end had room}
  idq_uops_not_delivered.cycles_0_uops_deliv.core: {code: 0x9c, umask: 0x01, terms: {cmask: 4}, description: Cycles in which the front end supplied nothing while the back end had room}
  idq_uops_not_delivered.cycles_fe_was_ok: {code: 0x9c, umask: 0x01, terms: {cmask: 1, inv: 1}}
  idq_uops_not_delivered.cycles_le_1_uop_deliv.core: {code: 0x9c, umask: 0x01, terms: {cmask: 3}}
  idq_uops_not_delivered.cycles_le_2_uop_deliv.core: {code: 0x9c, umask: 0x01, terms: {cmask: 2}}
  idq_uops_not_delivered.cycles_le_3_uop_deliv.core: {code: 0x9c, umask: 0x01, terms: {cmask: 1}}
  ild_stall.lcp: {code: 0x87, umask: 0x01}
  inst_decoded.decoders: {code: 0x55, umask: 0x01}
  inst_retired.any: {code: 0xc0, fixed_counter: 0, description: Instructions completed}
  inst_retired.any_p: {code: 0xc0, flags: [errata]}
  inst_retired.nop: {code: 0xc0, umask: 0x02, flags: [precise, errata]}
  inst_retired.prec_dist: {code: 0xc0, umask: 0x01, counters: 1, flags: [precise-only, errata]}
  inst_retired.total_cycles_ps: {code: 0xc0, umask: 0x01, terms: {cmask: 10, inv: 1}, counters: "0,2,3", flags: [precise-only, errata]}
  int_misc.clear_resteer_cycles: {code: 0x0d, umask: 0x80}
  int_misc.clears_count: {code: 0x0d, umask: 0x01, terms: {cmask: 1, edge: 1}, description: "Pipeline flushes, for a wrong prediction or a machine clear"}
  int_misc.recovery_cycles: {code: 0x0d, umask: 0x01, description: Cycles that this thread spent recovering from a flush}
  int_misc.recovery_cycles_any: {code: 0x0d, umask: 0x01, terms: {any: 1}, description: Cycles that either thread of the core spent recovering from a flush}
  itlb.itlb_flush: {code: 0xae, umask: 0x01}
  itlb_misses.miss_causes_a_walk: {code: 0x85, umask: 0x01}
  itlb_misses.stlb_hit: {code: 0x85, umask: 0x20}
  itlb_misses.walk_active: {code: 0x85, umask: 0x10, terms: {cmask: 1}}
  itlb_misses.walk_completed: {code: 0x85, umask: 0x0e, description: Page-table walks finished for instruction fetches}
  itlb_misses.walk_completed_1g: {code: 0x85, umask: 0x08}
  itlb_misses.walk_completed_2m_4m: {code: 0x85, umask: 0x04}
  itlb_misses.walk_completed_4k: {code: 0x85, umask: 0x02}
  itlb_misses.walk_pending: {code: 0x85, umask: 0x10}
  l1d.replacement: {code: 0x51, umask: 0x01}
  l1d_pend_miss.fb_full: {code: 0x48, umask: 0x02}
  l1d_pend_miss.pending: {code: 0x48, umask: 0x01}
  l1d_pend_miss.pending_cycles: {code: 0x48, umask: 0x01, terms: {cmask: 1}}
  l1d_pend_miss.pending_cycles_any: {code: 0x48, umask: 0x01, terms: {cmask: 1, any: 1}}
  l2_lines_in.all: {code: 0xf1, umask: 0x1f}
  l2_lines_out.non_silent: {code: 0xf2, umask: 0x02}
  l2_lines_out.silent: {code: 0xf2, umask: 0x01}
  l2_lines_out.useless_hwpf: {code: 0xf2, umask: 0x04}
  l2_lines_out.useless_pref: {code: 0xf2, umask: 0x04, flags: [deprecated]}
  l2_rqsts.all_code_rd: {code: 0x24, umask: 0xe4}
  l2_rqsts.all_demand_data_rd: {code: 0x24, umask: 0xe1}
  l2_rqsts.all_demand_miss: {code: 0x24, umask: 0x27}
  l2_rqsts.all_demand_references: {code: 0x24, umask: 0xe7}
  l2_rqsts.all_pf: {code: 0x24, umask: 0xf8}
  l2_rqsts.all_rfo: {code: 0x24, umask: 0xe2}
  l2_rqsts.code_rd_hit: {code: 0x24, umask: 0xc4}
  l2_rqsts.code_rd_miss: {code: 0x24, umask: 0x24}
  l2_rqsts.demand_data_rd_hit: {code: 0x24, umask: 0xc1}
  l2_rqsts.demand_data_rd_miss: {code: 0x24, umask: 0x21}
  l2_rqsts.miss: {code: 0x24, umask: 0x3f}
  l2_rqsts.pf_hit: {code: 0x24, umask: 0xd8}
  l2_rqsts.pf_miss: {code: 0x24, umask: 0x38}
  l2_rqsts.references: {code: 0x24, umask: 0xff}
  l2_rqsts.rfo_hit: {code: 0x24, umask: 0xc2}
  l2_rqsts.rfo_miss: {code: 0x24, umask: 0x22}
  l2_trans.l2_wb: {code: 0xf0, umask: 0x40}
  ld_blocks.no_sr: {code: 0x03, umask: 0x08}
  ld_blocks.store_forward: {code: 0x03, umask: 0x02}
  ld_blocks_partial.address_alias: {code: 0x07, umask: 0x01}
  load_hit_pre.sw_pf: {code: 0x4c, umask: 0x01}
  longest_lat_cache.miss: {code: 0x2e, umask: 0x41, flags: [errata]}
  longest_lat_cache.reference: {code: 0x2e, umask: 0x4f, flags: [errata]}
  lsd.cycles_4_uops: {code: 0xa8, umask: 0x01, terms: {cmask: 4}}
  lsd.cycles_active: {code: 0xa8, umask: 0x01, terms: {cmask: 1}}
  lsd.cycles_ok: {code: 0xa8, umask: 0x01, terms: {cmask: 4}}
  lsd.uops: {code: 0xa8, umask: 0x01}
  machine_clears.count: {code: 0xc3, umask: 0x01, terms: {cmask: 1, edge: 1}, description: Pipeline flushes for reasons other than a wrong prediction}
  machine_clears.memory_ordering: {code: 0xc3, umask: 0x02, flags: [errata]}
  machine_clears.smc: {code: 0xc3, umask: 0x04}
  mem_inst_retired.all_loads: {code: 0xd0, umask: 0x81, flags: [precise], description: Load instructions completed}
  mem_inst_retired.all_stores: {code: 0xd0, umask: 0x82, flags: [precise], description: Store instructions completed}
  mem_inst_retired.any: {code: 0xd0, umask: 0x83, flags: [precise]}
  mem_inst_retired.lock_loads: {code: 0xd0, umask: 0x21, flags: [precise]}
  mem_inst_retired.split_loads: {code: 0xd0, umask: 0x41, flags: [precise]}
  mem_inst_retired.split_stores: {code: 0xd0, umask: 0x42, flags: [precise]}
  mem_inst_retired.stlb_miss_loads: {code: 0xd0, umask: 0x11, flags: [precise]}
  mem_inst_retired.stlb_miss_stores: {code: 0xd0, umask: 0x12, flags: [precise]}
  mem_load_l3_hit_retired.xsnp_hit: {code: 0xd2, umask: 0x02, flags: [precise]}
  mem_load_l3_hit_retired.xsnp_hitm: {code: 0xd2, umask: 0x04, flags: [precise]}
  mem_load_l3_hit_retired.xsnp_miss: {code: 0xd2, umask: 0x01, flags: [precise]}
  mem_load_l3_hit_retired.xsnp_none: {code: 0xd2, umask: 0x08, flags: [precise]}
  mem_load_misc_retired.uc: {code: 0xd4, umask: 0x04, flags: [precise]}
  mem_load_retired.fb_hit: {code: 0xd1, umask: 0x40, flags: [precise]}
  mem_load_retired.l1_hit: {code: 0xd1, umask: 0x01, flags: [precise]}
  mem_load_retired.l1_miss: {code: 0xd1, umask: 0x08, flags: [precise], description: Completed loads that missed the level 1 cache}
  mem_load_retired.l2_hit: {code: 0xd1, umask: 0x02, flags: [precise]}
  mem_load_retired.l2_miss: {code: 0xd1, umask: 0x10, flags: [precise], description: Completed loads that missed the level 2 cache}
  mem_load_retired.l3_hit: {code: 0xd1, umask: 0x04, flags: [precise]}
  mem_load_retired.l3_miss: {code: 0xd1, umask: 0x20, flags: [precise], description: Completed loads that missed the level 3 cache}
  mem_trans_retired.load_latency_gt_128: {code: 0xcd, umask: 0x01, terms: {ldlat: 0x80}, flags: [precise-only]}
  mem_trans_retired.load_latency_gt_16: {code: 0xcd, umask: 0x01, terms: {ldlat: 0x10}, flags: [precise-only]}
  mem_trans_retired.load_latency_gt_256: {code: 0xcd, umask: 0x01, terms: {ldlat: 0x100}, flags: [precise-only]}
  mem_trans_retired.load_latency_gt_32: {code: 0xcd, umask: 0x01, terms: {ldlat: 0x20}, flags: [precise-only]}
  mem_trans_retired.load_latency_gt_4: {code: 0xcd, umask: 0x01, terms: {ldlat: 0x04}, flags: [precise-only]}
  mem_trans_retired.load_latency_gt_512: {code: 0xcd, umask: 0x01, terms: {ldlat: 0x200}, flags: [precise-only]}
  mem_trans_retired.load_latency_gt_64: {code: 0xcd, umask: 0x01, terms: {ldlat: 0x40}, flags: [precise-only]}
  mem_trans_retired.load_latency_gt_8: {code: 0xcd, umask: 0x01, terms: {ldlat: 0x08}, flags: [precise-only]}
  memory_disambiguation.history_reset: {code: 0x09, umask: 0x01}
  offcore_requests.all_data_rd: {code: 0xb0, umask: 0x08}
  offcore_requests.all_requests: {code: 0xb0, umask: 0x80}
  offcore_requests.demand_code_rd: {code: 0xb0, umask: 0x02}
  offcore_requests.demand_data_rd: {code: 0xb0, umask: 0x01}
  offcore_requests.demand_rfo: {code: 0xb0, umask: 0x04}
  offcore_requests.l3_miss_demand_data_rd: {code: 0xb0, umask: 0x10}
  offcore_requests_buffer.sq_full: {code: 0xb2, umask: 0x01}
  offcore_requests_outstanding.all_data_rd: {code: 0x60, umask: 0x08}
  offcore_requests_outstanding.cycles_with_data_rd: {code: 0x60, umask: 0x08, terms: {cmask: 1}}
  offcore_requests_outstanding.cycles_with_demand_code_rd: {code: 0x60, umask: 0x02, terms: {cmask: 1}}
  offcore_requests_outstanding.cycles_with_demand_data_rd: {code: 0x60, umask: 0x01, terms: {cmask: 1}}
  offcore_requests_outstanding.cycles_with_demand_rfo: {code: 0x60, umask: 0x04, terms: {cmask: 1}}
  offcore_requests_outstanding.cycles_with_l3_miss_demand_data_rd: {code: 0x60, umask: 0x10, terms: {cmask: 1}}
  offcore_requests_outstanding.demand_code_rd: {code: 0x60, umask: 0x02}
  offcore_requests_outstanding.demand_data_rd: {code: 0x60, umask: 0x01}
  offcore_requests_outstanding.demand_data_rd_ge_6: {code: 0x60, umask: 0x01, terms: {cmask: 6}}
  offcore_requests_outstanding.demand_rfo: {code: 0x60, umask: 0x04}
  offcore_requests_outstanding.l3_miss_demand_data_rd: {code: 0x60, umask: 0x10}
  offcore_requests_outstanding.l3_miss_demand_data_rd_ge_6: {code: 0x60, umask: 0x10, terms: {cmask: 6}}
  other_assists.any: {code: 0xc1, umask: 0x3f}
  partial_rat_stalls.scoreboard: {code: 0x59, umask: 0x01}
  resource_stalls.any: {code: 0xa2, umask: 0x01}
  resource_stalls.sb: {code: 0xa2, umask: 0x08}
  rob_misc_events.lbr_inserts: {code: 0xcc, umask: 0x20}
  rob_misc_events.pause_inst: {code: 0xcc, umask: 0x40}
  rs_events.empty_cycles: {code: 0x5e, umask: 0x01}
  rs_events.empty_end: {code: 0x5e, umask: 0x01, terms: {cmask: 1, inv: 1, edge: 1}}
  rtm_retired.aborted: {code: 0xc9, umask: 0x04, flags: [precise-only]}
  rtm_retired.aborted_events: {code: 0xc9, umask: 0x80}
  rtm_retired.aborted_mem: {code: 0xc9, umask: 0x08}
  rtm_retired.aborted_memtype: {code: 0xc9, umask: 0x40}
  rtm_retired.aborted_timer: {code: 0xc9, umask: 0x10}
  rtm_retired.aborted_unfriendly: {code: 0xc9, umask: 0x20}
  rtm_retired.commit: {code: 0xc9, umask: 0x02}
  rtm_retired.start: {code: 0xc9, umask: 0x01}
  sq_misc.split_lock: {code: 0xf4, umask: 0x10}
  sw_prefetch_access.any: {code: 0x32, umask: 0x0f}
  sw_prefetch_access.nta: {code: 0x32, umask: 0x01}
  sw_prefetch_access.prefetchw: {code: 0x32, umask: 0x08}
  sw_prefetch_access.t0: {code: 0x32, umask: 0x02}
  sw_prefetch_access.t1_t2: {code: 0x32, umask: 0x04}
  tlb_flush.dtlb_thread: {code: 0xbd, umask: 0x01}
  tlb_flush.stlb_any: {code: 0xbd, umask: 0x20}
  tx_exec.misc1: {code: 0x5d, umask: 0x01}
  tx_exec.misc2: {code: 0x5d, umask: 0x02}
  tx_exec.misc3: {code: 0x5d, umask: 0x04}
  tx_exec.misc4: {code: 0x5d, umask: 0x08}
  tx_exec.misc5: {code: 0x5d, umask: 0x10}
  tx_mem.abort_capacity: {code: 0x54, umask: 0x02}
  tx_mem.abort_conflict: {code: 0x54, umask: 0x01}
  tx_mem.abort_hle_elision_buffer_mismatch: {code: 0x54, umask: 0x10}
  tx_mem.abort_hle_elision_buffer_not_empty: {code: 0x54, umask: 0x08}
  tx_mem.abort_hle_elision_buffer_unsupported_alignment: {code: 0x54, umask: 0x20}
  tx_mem.abort_hle_store_to_elided_lock: {code: 0x54, umask: 0x04}
  tx_mem.hle_elision_buffer_full: {code: 0x54, umask: 0x40}
  uops_dispatched_port.port_0: {code: 0xa1, umask: 0x01}
  uops_dispatched_port.port_1: {code: 0xa1, umask: 0x02}
  uops_dispatched_port.port_2: {code: 0xa1, umask: 0x04}
  uops_dispatched_port.port_3: {code: 0xa1, umask: 0x08}
  uops_dispatched_port.port_4: {code: 0xa1, umask: 0x10}
  uops_dispatched_port.port_5: {code: 0xa1, umask: 0x20}
  uops_dispatched_port.port_6: {code: 0xa1, umask: 0x40}
  uops_dispatched_port.port_7: {code: 0xa1, umask: 0x80}
  uops_executed.core: {code: 0xb1, umask: 0x02}
  uops_executed.core_cycles_ge_1: {code: 0xb1, umask: 0x02, terms: {cmask: 1}}
  uops_executed.core_cycles_ge_2: {code: 0xb1, umask: 0x02, terms: {cmask: 2}}
  uops_executed.core_cycles_ge_3: {code: 0xb1, umask: 0x02, terms: {cmask: 3}}
  uops_executed.core_cycles_ge_4: {code: 0xb1, umask: 0x02, terms: {cmask: 4}}
  uops_executed.core_cycles_none: {code: 0xb1, umask: 0x02, terms: {cmask: 1, inv: 1}}
  uops_executed.cycles_ge_1_uop_exec: {code: 0xb1, umask: 0x01, terms: {cmask: 1}}
  uops_executed.cycles_ge_2_uops_exec: {code: 0xb1, umask: 0x01, terms: {cmask: 2}}
  uops_executed.cycles_ge_3_uops_exec: {code: 0xb1, umask: 0x01, terms: {cmask: 3}}
  uops_executed.cycles_ge_4_uops_exec: {code: 0xb1, umask: 0x01, terms: {cmask: 4}}
  uops_executed.stall_cycles: {code: 0xb1, umask: 0x01, terms: {cmask: 1, inv: 1}}
  uops_executed.thread: {code: 0xb1, umask: 0x01}
  uops_executed.x87: {code: 0xb1, umask: 0x10}
  uops_issued.any: {code: 0x0e, umask: 0x01, description: "Micro-operations issued, wrong paths included"}
  uops_issued.slow_lea: {code: 0x0e, umask: 0x20}
  uops_issued.stall_cycles: {code: 0x0e, umask: 0x01, terms: {cmask: 1, inv: 1}}
  uops_issued.vector_width_mismatch: {code: 0x0e, umask: 0x02}
  uops_retired.macro_fused: {code: 0xc2, umask: 0x04, description: Completed micro-operations that fused two instructions}
  uops_retired.retire_slots: {code: 0xc2, umask: 0x02, description: Retirement slots used}
  uops_retired.stall_cycles: {code: 0xc2, umask: 0x02, terms: {cmask: 1, inv: 1}}
  uops_retired.total_cycles: {code: 0xc2, umask: 0x02, terms: {cmask: 16, inv: 1}}

metrics:
  tma_backend_bound:
    description: Issue slots lost because the back end was waiting for data or a unit
    formula: "1 - tma_frontend_bound - (uops_issued.any + 4 * (int_misc.recovery_cycles_any / 2 if #smt_on else int_misc.recovery_cycles)) / tma_info_thread_slots"
    scale: 100
    unit: "% of slots"
    groups: [stalls, topdown_l1]
    children: [tma_core_bound, tma_memory_bound]
  tma_bad_speculation:
    description: Issue slots wasted on wrong paths and on recovering from them
    formula: "(uops_issued.any - uops_retired.retire_slots + 4 * (int_misc.recovery_cycles_any / 2 if #smt_on else int_misc.recovery_cycles)) / tma_info_thread_slots"
    scale: 100
    unit: "% of slots"
    groups: [topdown_l1]
    children: [tma_branch_mispredicts, tma_machine_clears]
  tma_frontend_bound:
    description: Issue slots lost because no instruction was ready
    formula: idq_uops_not_delivered.core / tma_info_thread_slots
    scale: 100
    unit: "% of slots"
    groups: [stalls, topdown_l1]
    children: [tma_fetch_bandwidth, tma_fetch_latency]
  tma_retiring:
    description: Issue slots spent on work that completed
    formula: uops_retired.retire_slots / tma_info_thread_slots
    scale: 100
    unit: "% of slots"
    groups: [topdown_l1]
    children: [tma_heavy_operations, tma_light_operations]
  tma_branch_mispredicts:
    description: Issue slots wasted on wrongly predicted branches
    formula: br_misp_retired.all_branches / (br_misp_retired.all_branches + machine_clears.count) * tma_bad_speculation
    scale: 100
    unit: "% of slots"
    groups: [branch, topdown_l2]
  tma_core_bound:
    description: Issue slots lost to the core's own units and dependencies
    formula: tma_backend_bound - tma_memory_bound
    scale: 100
    unit: "% of slots"
    groups: [topdown_l2]
  tma_fetch_bandwidth:
    description: Issue slots lost because the front end supplied too little
    formula: tma_frontend_bound - tma_fetch_latency
    scale: 100
    unit: "% of slots"
    groups: [topdown_l2]
  tma_fetch_latency:
    description: Issue slots lost while the front end supplied nothing at all
    formula: 4 * idq_uops_not_delivered.cycles_0_uops_deliv.core / tma_info_thread_slots
    scale: 100
    unit: "% of slots"
    groups: [topdown_l2]
  tma_heavy_operations:
    description: Issue slots spent on instructions of two or more micro-operations
    formula: (uops_retired.retire_slots + uops_retired.macro_fused - inst_retired.any) / tma_info_thread_slots
    scale: 100
    unit: "% of slots"
    groups: [topdown_l2]
  tma_light_operations:
    description: Issue slots spent on instructions of one micro-operation
    formula: tma_retiring - tma_heavy_operations
    scale: 100
    unit: "% of slots"
    groups: [topdown_l2]
  tma_machine_clears:
    description: Issue slots wasted on flushes other than for a wrong prediction
    formula: tma_bad_speculation - tma_branch_mispredicts
    scale: 100
    unit: "% of slots"
    groups: [topdown_l2]
  tma_memory_bound:
    description: Issue slots lost waiting for memory
    formula: (cycle_activity.stalls_mem_any + exe_activity.bound_on_stores) / (cycle_activity.stalls_total + (exe_activity.1_ports_util + tma_retiring * exe_activity.2_ports_util) + exe_activity.bound_on_stores) * tma_backend_bound
    scale: 100
    unit: "% of slots"
    groups: [topdown_l2]
  tma_info_bad_spec_ipmispredict:
    description: Instructions per wrongly predicted branch
    formula: inst_retired.any / br_misp_retired.all_branches
    groups: [basic, branch]
  tma_info_frontend_dsb_coverage:
    description: Share of micro-operations that came from the cache of decoded instructions
    formula: idq.dsb_uops / (idq.dsb_uops + idq.mite_uops + idq.ms_uops)
    groups: [basic]
  tma_info_inst_mix_ipbranch:
    description: Instructions per branch
    formula: inst_retired.any / br_inst_retired.all_branches
    groups: [basic, branch]
  tma_info_inst_mix_ipload:
    description: Instructions per load
    formula: inst_retired.any / mem_inst_retired.all_loads
    groups: [basic]
  tma_info_inst_mix_ipstore:
    description: Instructions per store
    formula: inst_retired.any / mem_inst_retired.all_stores
    groups: [basic]
  tma_info_memory_l1mpki:
    description: Loads that missed the level 1 cache per 1000 instructions
    formula: 1e3 * mem_load_retired.l1_miss / inst_retired.any
    groups: [basic, cache]
  tma_info_memory_l2mpki:
    description: Loads that missed the level 2 cache per 1000 instructions
    formula: 1e3 * mem_load_retired.l2_miss / inst_retired.any
    groups: [basic, cache]
  tma_info_memory_l3mpki:
    description: Loads that missed the level 3 cache per 1000 instructions
    formula: 1e3 * mem_load_retired.l3_miss / inst_retired.any
    groups: [basic, cache]
  tma_info_memory_tlb_code_stlb_mpki:
    description: Page-table walks for instruction fetches per 1000 instructions
    formula: 1e3 * itlb_misses.walk_completed / inst_retired.any
    groups: [basic, tlb]
  tma_info_memory_tlb_load_stlb_mpki:
    description: Page-table walks for loads per 1000 instructions
    formula: 1e3 * dtlb_load_misses.walk_completed / inst_retired.any
    groups: [basic, tlb]
  tma_info_memory_tlb_store_stlb_mpki:
    description: Page-table walks for stores per 1000 instructions
    formula: 1e3 * dtlb_store_misses.walk_completed / inst_retired.any
    groups: [basic, tlb]
  tma_info_system_turbo_utilization:
    description: Mean frequency while running, as a multiple of the nominal one
    formula: tma_info_thread_clks / cpu_clk_unhalted.ref_tsc
    groups: [basic]
  tma_info_thread_cpi:
    description: Cycles per completed instruction
    formula: 1 / tma_info_thread_ipc
    groups: [basic]
  tma_info_thread_ipc:
    description: Instructions completed per cycle
    formula: inst_retired.any / tma_info_thread_clks
    groups: [basic, ipc]
  tma_info_core_core_clks:
    description: Cycles of the core that fall to this thread
    formula: "(cpu_clk_unhalted.thread / 2 * (1 + cpu_clk_unhalted.one_thread_active / cpu_clk_unhalted.ref_xclk) if #core_wide < 1 else (cpu_clk_unhalted.thread_any / 2 if #smt_on else tma_info_thread_clks))"
  tma_info_thread_clks:
    description: Cycles in which this thread ran
    formula: cpu_clk_unhalted.thread
  tma_info_thread_slots:
    description: Issue slots that this thread had
    formula: 4 * tma_info_core_core_clks
