description: Intel Goldmont (Apollo Lake, Denverton)
extends: intel-common
match:
  cpuid: {vendor: GenuineIntel, family: 6, models: "0x5c,0x5f"}
counters: 0-3

events:
  baclears.all: {code: 0xe6, umask: 0x01}
  baclears.cond: {code: 0xe6, umask: 0x10}
  baclears.return: {code: 0xe6, umask: 0x08}
  br_inst_retired.all_branches: {code: 0xc4, flags: [precise-only], description: Branches completed}
  br_inst_retired.all_taken_branches: {code: 0xc4, umask: 0x80, flags: [precise-only]}
  br_inst_retired.call: {code: 0xc4, umask: 0xf9, flags: [precise-only]}
  br_inst_retired.far_branch: {code: 0xc4, umask: 0xbf, flags: [precise-only]}
  br_inst_retired.ind_call: {code: 0xc4, umask: 0xfb, flags: [precise-only]}
  br_inst_retired.jcc: {code: 0xc4, umask: 0x7e, flags: [precise-only]}
  br_inst_retired.non_return_ind: {code: 0xc4, umask: 0xeb, flags: [precise-only]}
  br_inst_retired.rel_call: {code: 0xc4, umask: 0xfd, flags: [precise-only]}
  br_inst_retired.return: {code: 0xc4, umask: 0xf7, flags: [precise-only]}
  br_inst_retired.taken_jcc: {code: 0xc4, umask: 0xfe, flags: [precise-only]}
  br_misp_retired.all_branches: {code: 0xc5, flags: [precise-only], description: Completed branches that were predicted wrongly}
  br_misp_retired.ind_call: {code: 0xc5, umask: 0xfb, flags: [precise-only]}
  br_misp_retired.jcc: {code: 0xc5, umask: 0x7e, flags: [precise-only]}
  br_misp_retired.non_return_ind: {code: 0xc5, umask: 0xeb, flags: [precise-only]}
  br_misp_retired.return: {code: 0xc5, umask: 0xf7, flags: [precise-only]}
  br_misp_retired.taken_jcc: {code: 0xc5, umask: 0xfe, flags: [precise-only]}
  core_reject_l2q.all: {code: 0x31}
  cpu_clk_unhalted.core: {code: 0x3c, fixed_counter: 1, description: Cycles in which the core ran}
  cpu_clk_unhalted.core_p: {code: 0x3c}
  cpu_clk_unhalted.ref: {code: 0x00, umask: 0x03}
  cpu_clk_unhalted.ref_tsc: {code: 0x00, umask: 0x03, fixed_counter: 2, counters: "", description: Running cycles at the frequency of the time-stamp counter}
  cycles_div_busy.all: {code: 0xcd}
  cycles_div_busy.fpdiv: {code: 0xcd, umask: 0x02}
  cycles_div_busy.idiv: {code: 0xcd, umask: 0x01}
  decode_restriction.predecode_wrong: {code: 0xe9, umask: 0x01}
  dl1.dirty_eviction: {code: 0x51, umask: 0x01}
  fetch_stall.all: {code: 0x86}
  fetch_stall.icache_fill_pending_cycles: {code: 0x86, umask: 0x02}
  fetch_stall.itlb_fill_pending_cycles: {code: 0x86, umask: 0x01}
  hw_interrupts.masked: {code: 0xcb, umask: 0x02}
  hw_interrupts.pending_and_masked: {code: 0xcb, umask: 0x04}
  hw_interrupts.received: {code: 0xcb, umask: 0x01}
  icache.accesses: {code: 0x80, umask: 0x03}
  icache.hit: {code: 0x80, umask: 0x01}
  icache.misses: {code: 0x80, umask: 0x02}
  inst_retired.any: {code: 0xc0, fixed_counter: 0, description: Instructions completed}
  inst_retired.any_p: {code: 0xc0, flags: [precise-only]}
  issue_slots_not_consumed.any: {code: 0xca}
  issue_slots_not_consumed.recovery: {code: 0xca, umask: 0x02, description: Issue slots lost while recovering from a flush}
  issue_slots_not_consumed.resource_full: {code: 0xca, umask: 0x01}
  itlb.miss: {code: 0x81, umask: 0x04}
  l2_reject_xq.all: {code: 0x30}
  ld_blocks.4k_alias: {code: 0x03, umask: 0x04, flags: [precise-only]}
  ld_blocks.all_block: {code: 0x03, umask: 0x10, flags: [precise-only]}
  ld_blocks.data_unknown: {code: 0x03, umask: 0x01, flags: [precise-only]}
  ld_blocks.store_forward: {code: 0x03, umask: 0x02, flags: [precise-only]}
  ld_blocks.utlb_miss: {code: 0x03, umask: 0x08, flags: [precise-only]}
  longest_lat_cache.miss: {code: 0x2e, umask: 0x41}
  longest_lat_cache.reference: {code: 0x2e, umask: 0x4f}
  machine_clears.all: {code: 0xc3}
  machine_clears.disambiguation: {code: 0xc3, umask: 0x08}
  machine_clears.fp_assist: {code: 0xc3, umask: 0x04}
  machine_clears.memory_ordering: {code: 0xc3, umask: 0x02}
  machine_clears.smc: {code: 0xc3, umask: 0x01}
  mem_load_uops_retired.dram_hit: {code: 0xd1, umask: 0x80, flags: [precise-only]}
  mem_load_uops_retired.hitm: {code: 0xd1, umask: 0x20, flags: [precise-only]}
  mem_load_uops_retired.l1_hit: {code: 0xd1, umask: 0x01, flags: [precise-only]}
  mem_load_uops_retired.l1_miss: {code: 0xd1, umask: 0x08, flags: [precise-only]}
  mem_load_uops_retired.l2_hit: {code: 0xd1, umask: 0x02, flags: [precise-only]}
  mem_load_uops_retired.l2_miss: {code: 0xd1, umask: 0x10, flags: [precise-only]}
  mem_load_uops_retired.wcb_hit: {code: 0xd1, umask: 0x40, flags: [precise-only]}
  mem_uops_retired.all: {code: 0xd0, umask: 0x83, flags: [precise-only]}
  mem_uops_retired.all_loads: {code: 0xd0, umask: 0x81, flags: [precise-only], description: Load micro-operations completed}
  mem_uops_retired.all_stores: {code: 0xd0, umask: 0x82, flags: [precise-only], description: Store micro-operations completed}
  mem_uops_retired.dtlb_miss: {code: 0xd0, umask: 0x13, flags: [precise-only]}
  mem_uops_retired.dtlb_miss_loads: {code: 0xd0, umask: 0x11, flags: [precise-only]}
  mem_uops_retired.dtlb_miss_stores: {code: 0xd0, umask: 0x12, flags: [precise-only]}
  mem_uops_retired.lock_loads: {code: 0xd0, umask: 0x21, flags: [precise-only]}
  mem_uops_retired.split: {code: 0xd0, umask: 0x43, flags: [precise-only]}
  mem_uops_retired.split_loads: {code: 0xd0, umask: 0x41, flags: [precise-only]}
  mem_uops_retired.split_stores: {code: 0xd0, umask: 0x42, flags: [precise-only]}
  misalign_mem_ref.load_page_split: {code: 0x13, umask: 0x02, flags: [precise-only]}
  misalign_mem_ref.store_page_split: {code: 0x13, umask: 0x04, flags: [precise-only]}
  ms_decoded.ms_entry: {code: 0xe7, umask: 0x01}
  page_walks.cycles: {code: 0x05, umask: 0x03}
  page_walks.d_side_cycles: {code: 0x05, umask: 0x01}
  page_walks.i_side_cycles: {code: 0x05, umask: 0x02}
  uops_issued.any: {code: 0x0e, description: "Micro-operations issued, wrong paths included"}
  uops_not_delivered.any: {code: 0x9c, description: Issue slots that the front end left empty while the back end had room}
  uops_retired.any: {code: 0xc2, flags: [precise-only], description: Micro-operations completed}
  uops_retired.fpdiv: {code: 0xc2, umask: 0x08, flags: [precise-only]}
  uops_retired.idiv: {code: 0xc2, umask: 0x10, flags: [precise-only]}
  uops_retired.ms: {code: 0xc2, umask: 0x01, flags: [precise-only]}

metrics:
  frontend_bound:
    description: Issue slots lost because no instruction was ready
    formula: uops_not_delivered.any / (3 * cpu_clk_unhalted.core)
    scale: 100
    unit: "% of slots"
    groups: [stalls, topdown_l1]
    origin: derived
  bad_speculation:
    description: Issue slots wasted on wrong paths and on recovering from them
    formula: (uops_issued.any - uops_retired.any + issue_slots_not_consumed.recovery) / (3 * cpu_clk_unhalted.core)
    scale: 100
    unit: "% of slots"
    groups: [topdown_l1]
    origin: derived
  retiring:
    description: Issue slots spent on work that completed
    formula: uops_retired.any / (3 * cpu_clk_unhalted.core)
    scale: 100
    unit: "% of slots"
    groups: [topdown_l1]
    origin: derived
  backend_bound:
    description: Issue slots lost because the back end was waiting for data or a unit
    formula: 1 - frontend_bound - bad_speculation - retiring
    scale: 100
    unit: "% of slots"
    groups: [stalls, topdown_l1]
    origin: derived
  ipc:
    description: Instructions completed per cycle
    formula: inst_retired.any / cpu_clk_unhalted.core
    groups: [basic]
    origin: derived
  branch_misprediction_ratio:
    description: Share of branches that were predicted wrongly
    formula: br_misp_retired.all_branches / br_inst_retired.all_branches
    scale: 100
    unit: "%"
    groups: [basic, branch]
    origin: derived
