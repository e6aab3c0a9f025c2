description: The efficiency cores of Intel Alder Lake and Raptor Lake
extends: elkhartlake
match:
  cpuid: {vendor: GenuineIntel, family: 6, models: "0x97,0x9a,0xb7,0xba,0xbf"}
  pmu: cpu_atom
pmu: cpu_atom
counters: 0-5

only:
  events: [
    baclears.any, br_inst_retired.all_branches, br_inst_retired.far_branch,
    br_inst_retired.rel_call, br_misp_retired.all_branches, br_misp_retired.return,
    cpu_clk_unhalted.core, cpu_clk_unhalted.core_p, cpu_clk_unhalted.ref_tsc,
    cpu_clk_unhalted.ref_tsc_p, dtlb_load_misses.walk_completed, dtlb_store_misses.walk_completed,
    icache.accesses, icache.misses, inst_retired.any, inst_retired.any_p,
    itlb_misses.pde_cache_miss, itlb_misses.walk_completed, ld_blocks.data_unknown,
    longest_lat_cache.miss, longest_lat_cache.reference, machine_clears.disambiguation,
    machine_clears.fp_assist, machine_clears.memory_ordering, machine_clears.page_fault,
    machine_clears.smc, mem_bound_stalls.ifetch, mem_bound_stalls.ifetch_dram_hit,
    mem_bound_stalls.ifetch_l2_hit, mem_bound_stalls.ifetch_llc_hit, mem_bound_stalls.load,
    mem_bound_stalls.load_dram_hit, mem_bound_stalls.load_l2_hit, mem_bound_stalls.load_llc_hit,
    mem_load_uops_retired.dram_hit, mem_load_uops_retired.l2_hit, mem_load_uops_retired.l3_hit,
    mem_uops_retired.all_loads, mem_uops_retired.all_stores, mem_uops_retired.lock_loads,
    mem_uops_retired.split_loads, topdown-be-bound, topdown-fe-bound, topdown-retiring,
    topdown_bad_speculation.fastnuke, topdown_bad_speculation.mispredict, topdown_be_bound.all,
    topdown_be_bound.alloc_restrictions, topdown_be_bound.mem_scheduler,
    topdown_be_bound.non_mem_scheduler, topdown_be_bound.register, topdown_be_bound.reorder_buffer,
    topdown_be_bound.serialization, topdown_fe_bound.all, topdown_fe_bound.branch_detect,
    topdown_fe_bound.branch_resteer, topdown_fe_bound.cisc, topdown_fe_bound.decode,
    topdown_fe_bound.icache, topdown_fe_bound.itlb, topdown_fe_bound.other,
    topdown_fe_bound.predecode, topdown_retiring.all, uops_issued.any, uops_retired.all,
    uops_retired.fpdiv, uops_retired.idiv, uops_retired.ms, uops_retired.x87
    ]
  metrics: []

events:
  br_inst_retired.call: {code: 0xc4, umask: 0xf9, flags: [precise, deprecated]}
  br_inst_retired.cond: {code: 0xc4, umask: 0x7e, flags: [precise]}
  br_inst_retired.cond_taken: {code: 0xc4, umask: 0xfe, flags: [precise]}
  br_inst_retired.ind_call: {code: 0xc4, umask: 0xfb, flags: [precise, deprecated]}
  br_inst_retired.indirect: {code: 0xc4, umask: 0xeb, flags: [precise]}
  br_inst_retired.indirect_call: {code: 0xc4, umask: 0xfb, flags: [precise]}
  br_inst_retired.jcc: {code: 0xc4, umask: 0x7e, flags: [precise, deprecated]}
  br_inst_retired.near_call: {code: 0xc4, umask: 0xf9, flags: [precise]}
  br_inst_retired.near_return: {code: 0xc4, umask: 0xf7, flags: [precise]}
  br_inst_retired.near_taken: {code: 0xc4, umask: 0xc0, flags: [precise]}
  br_inst_retired.non_return_ind: {code: 0xc4, umask: 0xeb, flags: [precise, deprecated]}
  br_inst_retired.return: {code: 0xc4, umask: 0xf7, flags: [precise, deprecated]}
  br_inst_retired.taken_jcc: {code: 0xc4, umask: 0xfe, flags: [precise, deprecated]}
  br_misp_retired.cond: {code: 0xc5, umask: 0x7e, flags: [precise]}
  br_misp_retired.cond_taken: {code: 0xc5, umask: 0xfe, flags: [precise]}
  br_misp_retired.ind_call: {code: 0xc5, umask: 0xfb, flags: [precise, deprecated]}
  br_misp_retired.indirect: {code: 0xc5, umask: 0xeb, flags: [precise]}
  br_misp_retired.indirect_call: {code: 0xc5, umask: 0xfb, flags: [precise]}
  br_misp_retired.jcc: {code: 0xc5, umask: 0x7e, flags: [precise, deprecated]}
  br_misp_retired.near_taken: {code: 0xc5, umask: 0x80, flags: [precise]}
  br_misp_retired.non_return_ind: {code: 0xc5, umask: 0xeb, flags: [precise, deprecated]}
  br_misp_retired.taken_jcc: {code: 0xc5, umask: 0xfe, flags: [precise, deprecated]}
  cpu_clk_unhalted.thread: {code: 0x3c, fixed_counter: 1, description: Cycles in which this thread ran}
  cpu_clk_unhalted.thread_p: {code: 0x3c}
  itlb_misses.miss_caused_walk: {code: 0x85, umask: 0x01}
  lbr_inserts.any: {code: 0xe4, umask: 0x01, flags: [precise, deprecated]}
  ld_blocks.4k_alias: {code: 0x03, umask: 0x04, flags: [precise, deprecated]}
  ld_blocks.address_alias: {code: 0x03, umask: 0x04, flags: [precise]}
  ld_head.any_at_ret: {code: 0x05, umask: 0xff}
  ld_head.dtlb_miss_at_ret: {code: 0x05, umask: 0x90}
  ld_head.l1_bound_at_ret: {code: 0x05, umask: 0xf4}
  ld_head.l1_miss_at_ret: {code: 0x05, umask: 0x81}
  ld_head.other_at_ret: {code: 0x05, umask: 0xc0}
  ld_head.pgwalk_at_ret: {code: 0x05, umask: 0xa0}
  ld_head.st_addr_at_ret: {code: 0x05, umask: 0x84}
  machine_clears.mrn_nuke: {code: 0xc3, umask: 0x80}
  machine_clears.slow: {code: 0xc3, umask: 0x6f}
  mem_scheduler_block.all: {code: 0x04, umask: 0x07}
  mem_scheduler_block.ld_buf: {code: 0x04, umask: 0x02}
  mem_scheduler_block.rsv: {code: 0x04, umask: 0x04}
  mem_scheduler_block.st_buf: {code: 0x04, umask: 0x01}
  mem_uops_retired.load_latency_gt_128: {code: 0xd0, umask: 0x05, terms: {ldlat: 0x80}, counters: "0,1", flags: [precise-only]}
  mem_uops_retired.load_latency_gt_16: {code: 0xd0, umask: 0x05, terms: {ldlat: 0x10}, counters: "0,1", flags: [precise-only]}
  mem_uops_retired.load_latency_gt_256: {code: 0xd0, umask: 0x05, terms: {ldlat: 0x100}, counters: "0,1", flags: [precise-only]}
  mem_uops_retired.load_latency_gt_32: {code: 0xd0, umask: 0x05, terms: {ldlat: 0x20}, counters: "0,1", flags: [precise-only]}
  mem_uops_retired.load_latency_gt_4: {code: 0xd0, umask: 0x05, terms: {ldlat: 0x04}, counters: "0,1", flags: [precise-only]}
  mem_uops_retired.load_latency_gt_512: {code: 0xd0, umask: 0x05, terms: {ldlat: 0x200}, counters: "0,1", flags: [precise-only]}
  mem_uops_retired.load_latency_gt_64: {code: 0xd0, umask: 0x05, terms: {ldlat: 0x40}, counters: "0,1", flags: [precise-only]}
  mem_uops_retired.load_latency_gt_8: {code: 0xd0, umask: 0x05, terms: {ldlat: 0x08}, counters: "0,1", flags: [precise-only]}
  mem_uops_retired.store_latency: {code: 0xd0, umask: 0x06, flags: [precise-only]}
  misc_retired.lbr_inserts: {code: 0xe4, umask: 0x01, flags: [precise]}
  serialization.c01_ms_scb: {code: 0x75, umask: 0x04}
  serialization.non_c01_ms_scb: {code: 0x75, umask: 0x02}
  topdown-bad-spec: {code: 0x73}
  topdown_bad_speculation.all: {code: 0x73}
  topdown_bad_speculation.machine_clears: {code: 0x73, umask: 0x03}
  topdown_bad_speculation.nuke: {code: 0x73, umask: 0x01}
  topdown_fe_bound.frontend_bandwidth: {code: 0x71, umask: 0x8d, description: Issue slots left empty because the front end supplied too little}
  topdown_fe_bound.frontend_latency: {code: 0x71, umask: 0x72, description: Issue slots left empty while the front end waited for a miss or a redirect}

metrics:
  tma_backend_bound:
    description: Issue slots lost because the back end was waiting for data or a unit
    formula: topdown_be_bound.all / (5 * cpu_clk_unhalted.core)
    scale: 100
    unit: "% of slots"
    groups: [stalls, topdown_l1]
    children: [tma_core_bound, tma_resource_bound]
  tma_bad_speculation:
    description: Issue slots wasted on wrong paths and on recovering from them
    formula: (5 * cpu_clk_unhalted.core - (topdown_fe_bound.all + topdown_be_bound.all + topdown_retiring.all)) / (5 * cpu_clk_unhalted.core)
    scale: 100
    unit: "% of slots"
    groups: [topdown_l1]
    children: [tma_branch_mispredicts, tma_machine_clears]
  tma_frontend_bound:
    description: Issue slots lost because no instruction was ready
    formula: topdown_fe_bound.all / (5 * cpu_clk_unhalted.core)
    scale: 100
    unit: "% of slots"
    groups: [stalls, topdown_l1]
    children: [tma_ifetch_bandwidth, tma_ifetch_latency]
  tma_retiring:
    description: Issue slots spent on work that completed
    formula: topdown_retiring.all / (5 * cpu_clk_unhalted.core)
    scale: 100
    unit: "% of slots"
    groups: [topdown_l1]
  tma_branch_mispredicts:
    description: Issue slots wasted on wrongly predicted branches
    formula: topdown_bad_speculation.mispredict / (5 * cpu_clk_unhalted.core)
    scale: 100
    unit: "% of slots"
    groups: [branch, topdown_l2]
  tma_core_bound:
    description: Issue slots lost to the core's own units and dependencies
    formula: topdown_be_bound.alloc_restrictions / (5 * cpu_clk_unhalted.core)
    scale: 100
    unit: "% of slots"
    groups: [topdown_l2]
  tma_ifetch_bandwidth:
    description: Issue slots lost because the front end supplied too little
    formula: topdown_fe_bound.frontend_bandwidth / (5 * cpu_clk_unhalted.core)
    scale: 100
    unit: "% of slots"
    groups: [topdown_l2]
  tma_ifetch_latency:
    description: Issue slots lost while the front end supplied nothing at all
    formula: topdown_fe_bound.frontend_latency / (5 * cpu_clk_unhalted.core)
    scale: 100
    unit: "% of slots"
    groups: [topdown_l2]
  tma_machine_clears:
    description: Issue slots wasted on flushes other than for a wrong prediction
    formula: topdown_bad_speculation.machine_clears / (5 * cpu_clk_unhalted.core)
    scale: 100
    unit: "% of slots"
    groups: [topdown_l2]
  tma_resource_bound:
    description: Issue slots lost because a queue or buffer was full
    formula: tma_backend_bound - tma_core_bound
    scale: 100
    unit: "% of slots"
    groups: [topdown_l2]
  tma_info_br_inst_mix_ipbranch:
    description: Instructions per branch
    formula: inst_retired.any / br_inst_retired.all_branches
    groups: [basic, branch]
  tma_info_br_inst_mix_ipmispredict:
    description: Instructions per wrongly predicted branch
    formula: inst_retired.any / br_misp_retired.all_branches
    groups: [basic, branch]
  tma_info_br_mispredict_bound_branch_mispredict_ratio:
    description: Share of branches that were predicted wrongly
    formula: br_misp_retired.all_branches / br_inst_retired.all_branches
    groups: [basic, branch]
  tma_info_core_cpi:
    description: Cycles per completed instruction
    formula: cpu_clk_unhalted.core / inst_retired.any
    groups: [basic]
  tma_info_core_ipc:
    description: Instructions completed per cycle
    formula: inst_retired.any / cpu_clk_unhalted.core
    groups: [basic, ipc]
  tma_info_mem_mix_ipload:
    description: Instructions per load
    formula: inst_retired.any / mem_uops_retired.all_loads
    groups: [basic]
  tma_info_mem_mix_ipstore:
    description: Instructions per store
    formula: inst_retired.any / mem_uops_retired.all_stores
    groups: [basic]
  tma_info_system_turbo_utilization:
    description: Mean frequency while running, as a multiple of the nominal one
    formula: cpu_clk_unhalted.core / cpu_clk_unhalted.ref_tsc
    groups: [basic]
