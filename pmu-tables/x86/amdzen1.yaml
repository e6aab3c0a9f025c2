description: AMD Zen 1
extends: amd-common
match:
  cpuid: {vendor: AuthenticAMD, family: 23, models: 0x00-0x2f}

events:
  all_dc_accesses: {code: 0x29, umask: 0x07}
  all_tlbs_flushed: {code: 0x78, umask: 0xdf}
  bp_de_redirect: {code: 0x91}
  bp_dyn_ind_pred: {code: 0x8e}
  bp_l1_btb_correct: {code: 0x8a}
  bp_l1_tlb_fetch_hit: {code: 0x94, description: Instruction fetches that hit the level 1 TLB}
  bp_l1_tlb_miss_l2_hit: {code: 0x84, description: Instruction fetches that missed the level 1 TLB and hit level 2}
  bp_l1_tlb_miss_l2_miss: {code: 0x85, description: Instruction fetches that missed both TLB levels}
  bp_l2_btb_correct: {code: 0x8b}
  bp_snp_re_sync: {code: 0x86}
  bp_tlb_rel: {code: 0x99}
  de_dis_dispatch_token_stalls0.agsq_token_stall: {code: 0xaf, umask: 0x20}
  de_dis_dispatch_token_stalls0.alsq1_token_stall: {code: 0xaf, umask: 0x01}
  de_dis_dispatch_token_stalls0.alsq2_token_stall: {code: 0xaf, umask: 0x02}
  de_dis_dispatch_token_stalls0.alsq3_0_token_stall: {code: 0xaf, umask: 0x08}
  de_dis_dispatch_token_stalls0.alsq3_token_stall: {code: 0xaf, umask: 0x04}
  de_dis_dispatch_token_stalls0.alu_token_stall: {code: 0xaf, umask: 0x10}
  de_dis_dispatch_token_stalls0.retire_token_stall: {code: 0xaf, umask: 0x40}
  ex_div_busy: {code: 0xd3}
  ex_div_count: {code: 0xd4}
  ex_ret_brn: {code: 0xc2, description: Branches completed}
  ex_ret_brn_far: {code: 0xc6}
  ex_ret_brn_ind_misp: {code: 0xca}
  ex_ret_brn_misp: {code: 0xc3, description: Completed branches that were predicted wrongly}
  ex_ret_brn_resync: {code: 0xc7}
  ex_ret_brn_tkn: {code: 0xc4}
  ex_ret_brn_tkn_misp: {code: 0xc5}
  ex_ret_cond: {code: 0xd1}
  ex_ret_cops: {code: 0xc1}
  ex_ret_fus_brnch_inst: {code: 0x1d0}
  ex_ret_instr: {code: 0xc0, description: Instructions completed}
  ex_ret_mmx_fp_instr.mmx_instr: {code: 0xcb, umask: 0x02}
  ex_ret_mmx_fp_instr.sse_instr: {code: 0xcb, umask: 0x04}
  ex_ret_mmx_fp_instr.x87_instr: {code: 0xcb, umask: 0x01}
  ex_ret_near_ret: {code: 0xc8}
  ex_ret_near_ret_mispred: {code: 0xc9}
  ex_tagged_ibs_ops.ibs_count_rollover: {code: 0x1cf, umask: 0x04}
  ex_tagged_ibs_ops.ibs_tagged_ops: {code: 0x1cf, umask: 0x01}
  ex_tagged_ibs_ops.ibs_tagged_ops_ret: {code: 0x1cf, umask: 0x02}
  fp_num_mov_elim_scal_op.opt_potential: {code: 0x04, umask: 0x04}
  fp_num_mov_elim_scal_op.optimized: {code: 0x04, umask: 0x08}
  fp_num_mov_elim_scal_op.sse_mov_ops: {code: 0x04, umask: 0x01}
  fp_num_mov_elim_scal_op.sse_mov_ops_elim: {code: 0x04, umask: 0x02}
  fp_ret_sse_avx_ops.all: {code: 0x03, umask: 0xff}
  fp_ret_sse_avx_ops.dp_add_sub_flops: {code: 0x03, umask: 0x10}
  fp_ret_sse_avx_ops.dp_div_flops: {code: 0x03, umask: 0x40}
  fp_ret_sse_avx_ops.dp_mult_add_flops: {code: 0x03, umask: 0x80}
  fp_ret_sse_avx_ops.dp_mult_flops: {code: 0x03, umask: 0x20}
  fp_ret_sse_avx_ops.sp_add_sub_flops: {code: 0x03, umask: 0x01}
  fp_ret_sse_avx_ops.sp_div_flops: {code: 0x03, umask: 0x04}
  fp_ret_sse_avx_ops.sp_mult_add_flops: {code: 0x03, umask: 0x08}
  fp_ret_sse_avx_ops.sp_mult_flops: {code: 0x03, umask: 0x02}
  fp_retired_ser_ops.sse_bot_ret: {code: 0x05, umask: 0x01}
  fp_retired_ser_ops.sse_ctrl_ret: {code: 0x05, umask: 0x02}
  fp_retired_ser_ops.x87_bot_ret: {code: 0x05, umask: 0x04}
  fp_retired_ser_ops.x87_ctrl_ret: {code: 0x05, umask: 0x08}
  fp_retx87_fp_ops.add_sub_ops: {code: 0x02, umask: 0x01}
  fp_retx87_fp_ops.all: {code: 0x02, umask: 0x07}
  fp_retx87_fp_ops.div_sqr_r_ops: {code: 0x02, umask: 0x04}
  fp_retx87_fp_ops.mul_ops: {code: 0x02, umask: 0x02}
  fp_sched_empty: {code: 0x01}
  fpu_pipe_assignment.dual: {code: 0x00, umask: 0xf0}
  fpu_pipe_assignment.dual0: {code: 0x00, umask: 0x10}
  fpu_pipe_assignment.dual1: {code: 0x00, umask: 0x20}
  fpu_pipe_assignment.dual2: {code: 0x00, umask: 0x40}
  fpu_pipe_assignment.dual3: {code: 0x00, umask: 0x80}
  fpu_pipe_assignment.total: {code: 0x00, umask: 0x0f}
  fpu_pipe_assignment.total0: {code: 0x00, umask: 0x01}
  fpu_pipe_assignment.total1: {code: 0x00, umask: 0x02}
  fpu_pipe_assignment.total2: {code: 0x00, umask: 0x04}
  fpu_pipe_assignment.total3: {code: 0x00, umask: 0x08}
  ic_cache_fill_l2: {code: 0x82}
  ic_cache_fill_sys: {code: 0x83}
  ic_cache_inval.fill_invalidated: {code: 0x8c, umask: 0x01}
  ic_cache_inval.l2_invalidating_probe: {code: 0x8c, umask: 0x02}
  ic_fetch_stall.ic_stall_any: {code: 0x87, umask: 0x04}
  ic_fetch_stall.ic_stall_back_pressure: {code: 0x87, umask: 0x01}
  ic_fetch_stall.ic_stall_dq_empty: {code: 0x87, umask: 0x02}
  ic_fw32: {code: 0x80}
  ic_fw32_miss: {code: 0x81}
  ic_oc_mode_switch.ic_oc_mode_switch: {code: 0x28a, umask: 0x01}
  ic_oc_mode_switch.oc_ic_mode_switch: {code: 0x28a, umask: 0x02}
  l1_dtlb_misses: {code: 0x45, umask: 0xff}
  l2_cache_accesses_from_dc_misses: {code: 0x60, umask: 0xc8}
  l2_cache_accesses_from_ic_misses: {code: 0x60, umask: 0x10}
  l2_cache_hits_from_dc_misses: {code: 0x64, umask: 0x70}
  l2_cache_hits_from_ic_misses: {code: 0x64, umask: 0x06}
  l2_cache_hits_from_l2_hwpf: {code: 0x70, umask: 0xff}
  l2_cache_misses_from_dc_misses: {code: 0x64, umask: 0x08}
  l2_cache_misses_from_ic_miss: {code: 0x64, umask: 0x01}
  l2_cache_req_stat.ic_access_in_l2: {code: 0x64, umask: 0x07, description: "Instruction cache misses, as seen by level 2"}
  l2_cache_req_stat.ic_dc_hit_in_l2: {code: 0x64, umask: 0xf6, description: Instruction and data cache misses that hit level 2}
  l2_cache_req_stat.ic_dc_miss_in_l2: {code: 0x64, umask: 0x09, description: Instruction and data cache misses that also missed level 2}
  l2_cache_req_stat.ic_fill_hit_s: {code: 0x64, umask: 0x02}
  l2_cache_req_stat.ic_fill_hit_x: {code: 0x64, umask: 0x04}
  l2_cache_req_stat.ic_fill_miss: {code: 0x64, umask: 0x01, description: Instruction cache misses that also missed level 2}
  l2_cache_req_stat.ls_rd_blk_c: {code: 0x64, umask: 0x08, description: Data cache misses that also missed level 2}
  l2_cache_req_stat.ls_rd_blk_cs: {code: 0x64, umask: 0x80}
  l2_cache_req_stat.ls_rd_blk_l_hit_s: {code: 0x64, umask: 0x20}
  l2_cache_req_stat.ls_rd_blk_l_hit_x: {code: 0x64, umask: 0x40}
  l2_cache_req_stat.ls_rd_blk_x: {code: 0x64, umask: 0x10}
  l2_dtlb_misses: {code: 0x45, umask: 0xf0}
  l2_fill_pending.l2_fill_busy: {code: 0x6d, umask: 0x01}
  l2_itlb_misses: {code: 0x85, umask: 0x07}
  l2_latency.l2_cycles_waiting_on_fills: {code: 0x62, umask: 0x01}
  l2_pf_hit_l2: {code: 0x70, umask: 0xff, description: Level 2 prefetches that found their line in level 2}
  l2_pf_miss_l2_hit_l3: {code: 0x71, umask: 0xff, description: Level 2 prefetches that missed level 2 and hit level 3}
  l2_pf_miss_l2_l3: {code: 0x72, umask: 0xff, description: Level 2 prefetches that missed levels 2 and 3}
  l2_request_g1.all_no_prefetch: {code: 0x60, umask: 0xf9, description: Level 2 requests other than its own prefetches}
  l2_request_g1.cacheable_ic_read: {code: 0x60, umask: 0x10, description: Level 2 requests from the instruction cache}
  l2_request_g1.change_to_x: {code: 0x60, umask: 0x08}
  l2_request_g1.group2: {code: 0x60, umask: 0x01}
  l2_request_g1.l2_hw_pf: {code: 0x60, umask: 0x02}
  l2_request_g1.ls_rd_blk_c_s: {code: 0x60, umask: 0x20}
  l2_request_g1.prefetch_l2_cmd: {code: 0x60, umask: 0x04}
  l2_request_g1.rd_blk_l: {code: 0x60, umask: 0x80}
  l2_request_g1.rd_blk_x: {code: 0x60, umask: 0x40}
  l2_request_g2.bus_locks_originator: {code: 0x61, umask: 0x02}
  l2_request_g2.bus_locks_responses: {code: 0x61, umask: 0x01}
  l2_request_g2.group1: {code: 0x61, umask: 0x80}
  l2_request_g2.ic_rd_sized: {code: 0x61, umask: 0x10}
  l2_request_g2.ic_rd_sized_nc: {code: 0x61, umask: 0x08}
  l2_request_g2.ls_rd_sized: {code: 0x61, umask: 0x40}
  l2_request_g2.ls_rd_sized_nc: {code: 0x61, umask: 0x20}
  l2_request_g2.smc_inval: {code: 0x61, umask: 0x04}
  l2_wcb_req.cl_zero: {code: 0x63, umask: 0x01}
  l2_wcb_req.wcb_close: {code: 0x63, umask: 0x20}
  l2_wcb_req.wcb_write: {code: 0x63, umask: 0x40}
  l2_wcb_req.zero_byte_store: {code: 0x63, umask: 0x04}
  ls_dc_accesses: {code: 0x40}
  ls_dispatch.ld_dispatch: {code: 0x29, umask: 0x01}
  ls_dispatch.ld_st_dispatch: {code: 0x29, umask: 0x04}
  ls_dispatch.store_dispatch: {code: 0x29, umask: 0x02}
  ls_inef_sw_pref.data_pipe_sw_pf_dc_hit: {code: 0x52, umask: 0x01}
  ls_inef_sw_pref.mab_mch_cnt: {code: 0x52, umask: 0x02}
  ls_l1_d_tlb_miss.all: {code: 0x45, umask: 0xff, description: Misses in the level 1 data TLB}
  ls_l1_d_tlb_miss.tlb_reload_1g_l2_hit: {code: 0x45, umask: 0x08}
  ls_l1_d_tlb_miss.tlb_reload_1g_l2_miss: {code: 0x45, umask: 0x80}
  ls_l1_d_tlb_miss.tlb_reload_2m_l2_hit: {code: 0x45, umask: 0x04}
  ls_l1_d_tlb_miss.tlb_reload_2m_l2_miss: {code: 0x45, umask: 0x40}
  ls_l1_d_tlb_miss.tlb_reload_32k_l2_hit: {code: 0x45, umask: 0x02}
  ls_l1_d_tlb_miss.tlb_reload_32k_l2_miss: {code: 0x45, umask: 0x20}
  ls_l1_d_tlb_miss.tlb_reload_4k_l2_hit: {code: 0x45, umask: 0x01}
  ls_l1_d_tlb_miss.tlb_reload_4k_l2_miss: {code: 0x45, umask: 0x10}
  ls_locks.bus_lock: {code: 0x25, umask: 0x01}
  ls_mab_alloc.dc_prefetcher: {code: 0x41, umask: 0x08}
  ls_mab_alloc.loads: {code: 0x41, umask: 0x01}
  ls_mab_alloc.stores: {code: 0x41, umask: 0x02}
  ls_misal_accesses: {code: 0x47}
  ls_not_halted_cyc: {code: 0x76, description: Cycles in which the core ran}
  ls_pref_instr_disp.load_prefetch_w: {code: 0x4b, umask: 0x01}
  ls_pref_instr_disp.prefetch_nta: {code: 0x4b, umask: 0x04}
  ls_pref_instr_disp.store_prefetch_w: {code: 0x4b, umask: 0x02}
  ls_stlf: {code: 0x35}
  ls_tablewalker.dc_type0: {code: 0x46, umask: 0x01}
  ls_tablewalker.dc_type1: {code: 0x46, umask: 0x02}
  ls_tablewalker.dside: {code: 0x46, umask: 0x03}
  ls_tablewalker.ic_type0: {code: 0x46, umask: 0x04}
  ls_tablewalker.ic_type1: {code: 0x46, umask: 0x08}
  ls_tablewalker.iside: {code: 0x46, umask: 0x0c}
  sse_avx_stalls: {code: 0x0e, umask: 0x0e}
  uops_dispatched: {code: 0xaa, umask: 0x03}
  uops_retired: {code: 0xc1}

metrics:
  branch_misprediction_ratio:
    description: Share of branches that were predicted wrongly
    formula: d_ratio(ex_ret_brn_misp, ex_ret_brn)
    scale: 100
    unit: "%"
    groups: [branch, branch_prediction]
  all_l2_cache_accesses:
    description: Lookups in the level 2 cache, prefetches included
    formula: l2_request_g1.all_no_prefetch + l2_pf_hit_l2 + l2_pf_miss_l2_hit_l3 + l2_pf_miss_l2_l3
    groups: [cache, l2_cache]
  all_l2_cache_hits:
    description: Hits in the level 2 cache, prefetches included
    formula: l2_cache_req_stat.ic_dc_hit_in_l2 + l2_pf_hit_l2
    groups: [cache, l2_cache]
  all_l2_cache_misses:
    description: Misses in the level 2 cache, prefetches included
    formula: l2_cache_req_stat.ic_dc_miss_in_l2 + l2_pf_miss_l2_hit_l3 + l2_pf_miss_l2_l3
    groups: [cache, l2_cache]
  ic_fetch_miss_ratio:
    description: Share of instruction fetches that missed the cache
    formula: d_ratio(l2_cache_req_stat.ic_access_in_l2, bp_l1_tlb_fetch_hit + bp_l1_tlb_miss_l2_hit + bp_l1_tlb_miss_l2_miss)
    scale: 100
    unit: "%"
    groups: [cache, l2_cache]
  l2_cache_accesses_from_l2_hwpf:
    description: Lookups in the level 2 cache by prefetchers
    formula: l2_pf_hit_l2 + l2_pf_miss_l2_hit_l3 + l2_pf_miss_l2_l3
    groups: [l2_cache]
  l2_cache_misses_from_l2_hwpf:
    description: Prefetches that missed the level 2 cache
    formula: l2_pf_miss_l2_hit_l3 + l2_pf_miss_l2_l3
    groups: [l2_cache]
  l1_itlb_misses:
    description: Instruction fetches that missed the level 1 TLB
    formula: bp_l1_tlb_miss_l2_hit + bp_l1_tlb_miss_l2_miss
    groups: [tlb]
  ipc:
    description: Instructions completed per cycle
    formula: ex_ret_instr / ls_not_halted_cyc
    groups: [basic]
    origin: derived
