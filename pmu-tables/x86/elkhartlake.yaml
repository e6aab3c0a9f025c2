description: Intel Elkhart Lake and Jasper Lake
extends: goldmont
match:
  cpuid: {vendor: GenuineIntel, family: 6, models: "0x96,0x9c"}
counters: 0-3

without:
  events: [
    baclears.all, br_inst_retired.all_taken_branches, core_reject_l2q.all, cycles_div_busy.all,
    fetch_stall.all, fetch_stall.icache_fill_pending_cycles, fetch_stall.itlb_fill_pending_cycles,
    issue_slots_not_consumed.any, issue_slots_not_consumed.recovery,
    issue_slots_not_consumed.resource_full, itlb.miss, l2_reject_xq.all, ld_blocks.all_block,
    ld_blocks.utlb_miss, machine_clears.all, mem_load_uops_retired.wcb_hit, ms_decoded.ms_entry,
    page_walks.cycles, page_walks.d_side_cycles, page_walks.i_side_cycles, uops_not_delivered.any,
    uops_retired.any
    ]

only:
  metrics: []

events:
  baclears.any: {code: 0xe6, umask: 0x01}
  baclears.indirect: {code: 0xe6, umask: 0x02}
  baclears.uncond: {code: 0xe6, umask: 0x04}
  br_inst_retired.all_branches: {code: 0xc4, flags: [precise]}
  br_inst_retired.call: {code: 0xc4, umask: 0xf9, flags: [precise]}
  br_inst_retired.far_branch: {code: 0xc4, umask: 0xbf, flags: [precise]}
  br_inst_retired.ind_call: {code: 0xc4, umask: 0xfb, flags: [precise]}
  br_inst_retired.jcc: {code: 0xc4, umask: 0x7e, flags: [precise]}
  br_inst_retired.non_return_ind: {code: 0xc4, umask: 0xeb, flags: [precise]}
  br_inst_retired.rel_call: {code: 0xc4, umask: 0xfd, flags: [precise]}
  br_inst_retired.return: {code: 0xc4, umask: 0xf7, flags: [precise]}
  br_inst_retired.taken_jcc: {code: 0xc4, umask: 0xfe, flags: [precise]}
  br_misp_retired.all_branches: {code: 0xc5, flags: [precise]}
  br_misp_retired.ind_call: {code: 0xc5, umask: 0xfb, flags: [precise]}
  br_misp_retired.jcc: {code: 0xc5, umask: 0x7e, flags: [precise]}
  br_misp_retired.non_return_ind: {code: 0xc5, umask: 0xeb, flags: [precise]}
  br_misp_retired.return: {code: 0xc5, umask: 0xf7, flags: [precise]}
  br_misp_retired.taken_jcc: {code: 0xc5, umask: 0xfe, flags: [precise]}
  btclear.any: {code: 0xe8}
  bus_lock.all: {code: 0x63, terms: {edge: 1}, flags: [deprecated]}
  bus_lock.block_cycles: {code: 0x63, umask: 0x02}
  bus_lock.cycles_other_block: {code: 0x63, umask: 0x02, flags: [deprecated]}
  bus_lock.cycles_self_block: {code: 0x63, umask: 0x01, flags: [deprecated]}
  bus_lock.lock_cycles: {code: 0x63, umask: 0x01}
  bus_lock.self_locks: {code: 0x63, terms: {edge: 1}}
  c0_stalls.load_dram_hit: {code: 0x34, umask: 0x04, flags: [deprecated]}
  c0_stalls.load_l2_hit: {code: 0x34, umask: 0x01, flags: [deprecated]}
  c0_stalls.load_llc_hit: {code: 0x34, umask: 0x02, flags: [deprecated]}
  core_reject_l2q.any: {code: 0x31}
  cpu_clk_unhalted.ref_tsc_p: {code: 0x3c, umask: 0x01}
  cycles_div_busy.any: {code: 0xcd, flags: [deprecated]}
  dtlb_load_misses.pde_cache_miss: {code: 0x08, umask: 0x80}
  dtlb_load_misses.stlb_hit: {code: 0x08, umask: 0x20}
  dtlb_load_misses.walk_completed: {code: 0x08, umask: 0x0e, description: Page-table walks finished for loads}
  dtlb_load_misses.walk_completed_1g: {code: 0x08, umask: 0x08}
  dtlb_load_misses.walk_completed_2m_4m: {code: 0x08, umask: 0x04}
  dtlb_load_misses.walk_completed_4k: {code: 0x08, umask: 0x02}
  dtlb_load_misses.walk_pending: {code: 0x08, umask: 0x10}
  dtlb_store_misses.pde_cache_miss: {code: 0x49, umask: 0x80}
  dtlb_store_misses.stlb_hit: {code: 0x49, umask: 0x20}
  dtlb_store_misses.walk_completed: {code: 0x49, umask: 0x0e, description: Page-table walks finished for stores}
  dtlb_store_misses.walk_completed_1g: {code: 0x49, umask: 0x08}
  dtlb_store_misses.walk_completed_2m_4m: {code: 0x49, umask: 0x04}
  dtlb_store_misses.walk_completed_4k: {code: 0x49, umask: 0x02}
  dtlb_store_misses.walk_pending: {code: 0x49, umask: 0x10}
  ept.epde_hit: {code: 0x4f, umask: 0x01}
  ept.epde_miss: {code: 0x4f, umask: 0x02}
  ept.epdpe_hit: {code: 0x4f, umask: 0x04}
  ept.epdpe_miss: {code: 0x4f, umask: 0x08}
  ept.walk_pending: {code: 0x4f, umask: 0x10}
  inst_retired.any: {code: 0xc0, fixed_counter: 0, flags: [precise]}
  inst_retired.any_p: {code: 0xc0, flags: [precise]}
  itlb.fills: {code: 0x81, umask: 0x04}
  itlb_misses.pde_cache_miss: {code: 0x85, umask: 0x80}
  itlb_misses.stlb_hit: {code: 0x85, umask: 0x20}
  itlb_misses.walk_completed: {code: 0x85, umask: 0x0e, description: Page-table walks finished for instruction fetches}
  itlb_misses.walk_completed_1g: {code: 0x85, umask: 0x08}
  itlb_misses.walk_completed_2m_4m: {code: 0x85, umask: 0x04}
  itlb_misses.walk_completed_4k: {code: 0x85, umask: 0x02}
  itlb_misses.walk_pending: {code: 0x85, umask: 0x10}
  l2_reject_xq.any: {code: 0x30}
  l2_request.all: {code: 0x24}
  l2_request.hit: {code: 0x24, umask: 0x02}
  l2_request.miss: {code: 0x24, umask: 0x01}
  l2_request.rejects: {code: 0x24, umask: 0x04}
  ld_blocks.4k_alias: {code: 0x03, umask: 0x04, flags: [precise]}
  ld_blocks.all: {code: 0x03, umask: 0x10, flags: [precise]}
  ld_blocks.data_unknown: {code: 0x03, umask: 0x01, flags: [precise]}
  ld_blocks.dtlb_miss: {code: 0x03, umask: 0x08, flags: [precise]}
  ld_blocks.store_forward: {code: 0x03, umask: 0x02, flags: [precise]}
  machine_clears.any: {code: 0xc3}
  machine_clears.page_fault: {code: 0xc3, umask: 0x20}
  mem_bound_stalls.ifetch: {code: 0x34, umask: 0x38}
  mem_bound_stalls.ifetch_dram_hit: {code: 0x34, umask: 0x20}
  mem_bound_stalls.ifetch_l2_hit: {code: 0x34, umask: 0x08}
  mem_bound_stalls.ifetch_llc_hit: {code: 0x34, umask: 0x10}
  mem_bound_stalls.load: {code: 0x34, umask: 0x07}
  mem_bound_stalls.load_dram_hit: {code: 0x34, umask: 0x04}
  mem_bound_stalls.load_l2_hit: {code: 0x34, umask: 0x01}
  mem_bound_stalls.load_llc_hit: {code: 0x34, umask: 0x02}
  mem_bound_stalls.store_buffer_full: {code: 0x34, umask: 0x40}
  mem_load_uops_retired.dram_hit: {code: 0xd1, umask: 0x80, flags: [precise]}
  mem_load_uops_retired.hitm: {code: 0xd1, umask: 0x20, flags: [precise]}
  mem_load_uops_retired.l1_hit: {code: 0xd1, umask: 0x01, flags: [precise]}
  mem_load_uops_retired.l1_miss: {code: 0xd1, umask: 0x08, flags: [precise]}
  mem_load_uops_retired.l2_hit: {code: 0xd1, umask: 0x02, flags: [precise]}
  mem_load_uops_retired.l2_miss: {code: 0xd1, umask: 0x10, flags: [precise]}
  mem_load_uops_retired.l3_hit: {code: 0xd1, umask: 0x04, flags: [precise]}
  mem_uops_retired.all: {code: 0xd0, umask: 0x83, flags: [precise]}
  mem_uops_retired.all_loads: {code: 0xd0, umask: 0x81, flags: [precise]}
  mem_uops_retired.all_stores: {code: 0xd0, umask: 0x82, flags: [precise]}
  mem_uops_retired.dtlb_miss: {code: 0xd0, umask: 0x13, flags: [precise]}
  mem_uops_retired.dtlb_miss_loads: {code: 0xd0, umask: 0x11, flags: [precise]}
  mem_uops_retired.dtlb_miss_stores: {code: 0xd0, umask: 0x12, flags: [precise]}
  mem_uops_retired.lock_loads: {code: 0xd0, umask: 0x21, flags: [precise]}
  mem_uops_retired.split: {code: 0xd0, umask: 0x43, flags: [precise]}
  mem_uops_retired.split_loads: {code: 0xd0, umask: 0x41, flags: [precise]}
  mem_uops_retired.split_stores: {code: 0xd0, umask: 0x42, flags: [precise]}
  misalign_mem_ref.load_page_split: {code: 0x13, umask: 0x02, flags: [precise]}
  misalign_mem_ref.store_page_split: {code: 0x13, umask: 0x04, flags: [precise]}
  topdown-bad-spec: {code: 0x73, umask: 0x06, description: Issue slots wasted on wrong paths and on recovering from them}
  topdown-be-bound: {code: 0x74, description: Issue slots left empty because the back end was full}
  topdown-fe-bound: {code: 0x71, description: Issue slots left empty because no instruction was ready}
  topdown-retiring: {code: 0xc2, description: Issue slots spent on work that completed}
  topdown_bad_speculation.all: {code: 0x73, umask: 0x06}
  topdown_bad_speculation.fastnuke: {code: 0x73, umask: 0x02}
  topdown_bad_speculation.machine_clears: {code: 0x73, umask: 0x02, description: Issue slots wasted on flushes other than for a wrong prediction}
  topdown_bad_speculation.mispredict: {code: 0x73, umask: 0x04, description: Issue slots wasted on wrongly predicted branches}
  topdown_bad_speculation.monuke: {code: 0x73, umask: 0x02, flags: [deprecated]}
  topdown_be_bound.all: {code: 0x74, description: Issue slots left empty because the back end was full}
  topdown_be_bound.alloc_restrictions: {code: 0x74, umask: 0x01, description: Issue slots left empty by limits on what can be allocated together}
  topdown_be_bound.mem_scheduler: {code: 0x74, umask: 0x02}
  topdown_be_bound.non_mem_scheduler: {code: 0x74, umask: 0x08}
  topdown_be_bound.register: {code: 0x74, umask: 0x20}
  topdown_be_bound.reorder_buffer: {code: 0x74, umask: 0x40}
  topdown_be_bound.serialization: {code: 0x74, umask: 0x10}
  topdown_be_bound.store_buffer: {code: 0x74, umask: 0x04, flags: [deprecated]}
  topdown_fe_bound.all: {code: 0x71, description: Issue slots left empty because no instruction was ready}
  topdown_fe_bound.branch_detect: {code: 0x71, umask: 0x02}
  topdown_fe_bound.branch_resteer: {code: 0x71, umask: 0x40}
  topdown_fe_bound.cisc: {code: 0x71, umask: 0x01}
  topdown_fe_bound.decode: {code: 0x71, umask: 0x08}
  topdown_fe_bound.icache: {code: 0x71, umask: 0x20}
  topdown_fe_bound.itlb: {code: 0x71, umask: 0x10}
  topdown_fe_bound.other: {code: 0x71, umask: 0x80}
  topdown_fe_bound.predecode: {code: 0x71, umask: 0x04}
  topdown_retiring.all: {code: 0xc2, flags: [precise], description: Issue slots spent on work that completed}
  uops_retired.all: {code: 0xc2, flags: [precise]}
  uops_retired.fpdiv: {code: 0xc2, umask: 0x08, flags: [precise]}
  uops_retired.idiv: {code: 0xc2, umask: 0x10, flags: [precise]}
  uops_retired.ms: {code: 0xc2, umask: 0x01, flags: [precise]}
  uops_retired.x87: {code: 0xc2, umask: 0x02, flags: [precise]}

metrics:
  cpi:
    description: Cycles per completed instruction
    formula: 1 / ipc
    groups: [basic]
  ipbranch:
    description: Instructions per branch
    formula: inst_retired.any / br_inst_retired.all_branches
    groups: [basic, branch]
  ipc: {origin: published}
  ipmispredict:
    description: Instructions per wrongly predicted branch
    formula: inst_retired.any / br_misp_retired.all_branches
    groups: [basic, branch]
  turbo_utilization:
    description: Mean frequency while running, as a multiple of the nominal one
    formula: cpu_clk_unhalted.core / cpu_clk_unhalted.ref_tsc
    groups: [basic]
  frontend_bound:
    formula: "[topdown-fe-bound] / ([topdown-fe-bound] + [topdown-bad-spec] + [topdown-retiring] + [topdown-be-bound])"
  bad_speculation:
    formula: "[topdown-bad-spec] / ([topdown-fe-bound] + [topdown-bad-spec] + [topdown-retiring] + [topdown-be-bound])"
  retiring:
    formula: "[topdown-retiring] / ([topdown-fe-bound] + [topdown-bad-spec] + [topdown-retiring] + [topdown-be-bound])"
  backend_bound:
    formula: "[topdown-be-bound] / ([topdown-fe-bound] + [topdown-bad-spec] + [topdown-retiring] + [topdown-be-bound])"
