description: AMD Zen 5
extends: amdzen4
match:
  cpuid: {vendor: AuthenticAMD, family: 26, models: "0x00-0x2f,0x40-0x4f,0x60-0x7f"}

without:
  events: [
    all_data_cache_accesses, de_dis_dispatch_token_stalls1.fp_flush_recovery_stall,
    de_dis_dispatch_token_stalls1.fp_reg_file_rsrc_stall,
    de_dis_dispatch_token_stalls1.fp_sch_rsrc_stall,
    de_dis_dispatch_token_stalls1.int_phy_reg_file_rsrc_stall,
    de_dis_dispatch_token_stalls1.load_queue_rsrc_stall,
    de_dis_dispatch_token_stalls1.store_queue_rsrc_stall,
    de_dis_dispatch_token_stalls1.taken_brnch_buffer_rsrc,
    de_dis_dispatch_token_stalls2.int_sch0_token_stall,
    de_dis_dispatch_token_stalls2.int_sch1_token_stall,
    de_dis_dispatch_token_stalls2.int_sch2_token_stall,
    de_dis_dispatch_token_stalls2.int_sch3_token_stall,
    de_dis_dispatch_token_stalls2.retire_token_stall,
    de_dis_ops_from_decoder.disp_op_type.any_integer_dispatch, de_src_op_disp.decoder,
    de_src_op_disp.loop_buffer, fp_ret_sse_avx_ops.bfloat_mac_flops, fp_retired_ser_ops.all,
    fp_retired_ser_ops.sse_bot_ret, fp_retired_ser_ops.sse_ctrl_ret, fp_retired_ser_ops.x87_bot_ret,
    fp_retired_ser_ops.x87_ctrl_ret, l2_pf_hit_l2.all, l2_pf_hit_l2.l1_region,
    l2_pf_hit_l2.l1_stream, l2_pf_hit_l2.l1_stride, l2_pf_hit_l2.l2_burst,
    l2_pf_hit_l2.l2_next_line, l2_pf_hit_l2.l2_stream, l2_pf_hit_l2.l2_stride,
    l2_pf_hit_l2.l2_up_down, l2_pf_miss_l2_hit_l3.all, l2_pf_miss_l2_hit_l3.l1_region,
    l2_pf_miss_l2_hit_l3.l1_stream, l2_pf_miss_l2_hit_l3.l1_stride, l2_pf_miss_l2_hit_l3.l2_burst,
    l2_pf_miss_l2_hit_l3.l2_next_line, l2_pf_miss_l2_hit_l3.l2_stream,
    l2_pf_miss_l2_hit_l3.l2_stride, l2_pf_miss_l2_hit_l3.l2_up_down, l2_pf_miss_l2_l3.all,
    l2_pf_miss_l2_l3.l1_region, l2_pf_miss_l2_l3.l1_stream, l2_pf_miss_l2_l3.l1_stride,
    l2_pf_miss_l2_l3.l2_burst, l2_pf_miss_l2_l3.l2_next_line, l2_pf_miss_l2_l3.l2_stream,
    l2_pf_miss_l2_l3.l2_stride, l2_pf_miss_l2_l3.l2_up_down, l2_request_g1.change_to_x,
    resyncs_or_nc_redirects
    ]

only:
  metrics: [
    smt_contention, ic_fetch_miss_ratio, macro_ops_retired, op_cache_fetch_miss_ratio,
    sse_avx_stalls, macro_ops_dispatched, ipc
    ]

events:
  bp_redirects.all: {code: 0x9f}
  bp_redirects.ex_redir: {code: 0x9f, umask: 0x02}
  bp_redirects.resync: {code: 0x9f, umask: 0x01, description: Pipeline restarts for reasons other than a wrong prediction}
  de_additional_resource_stalls.dispatch_stalls: {code: 0x1a2, umask: 0x30}
  de_dis_ops_from_decoder.any_integer_dispatch: {code: 0xab, umask: 0x08}
  de_dispatch_stall_cycle_dynamic_tokens_part1.fp_sch_rsrc_stall: {code: 0xae, umask: 0x40}
  de_dispatch_stall_cycle_dynamic_tokens_part1.int_phy_reg_file_rsrc_stall: {code: 0xae, umask: 0x01}
  de_dispatch_stall_cycle_dynamic_tokens_part1.load_queue_rsrc_stall: {code: 0xae, umask: 0x02}
  de_dispatch_stall_cycle_dynamic_tokens_part1.store_queue_rsrc_stall: {code: 0xae, umask: 0x04}
  de_dispatch_stall_cycle_dynamic_tokens_part1.taken_brnch_buffer_rsrc: {code: 0xae, umask: 0x10}
  de_dispatch_stall_cycle_dynamic_tokens_part2.ag_tokens: {code: 0xaf, umask: 0x02}
  de_dispatch_stall_cycle_dynamic_tokens_part2.al_tokens: {code: 0xaf, umask: 0x01}
  de_dispatch_stall_cycle_dynamic_tokens_part2.ex_flush_recovery: {code: 0xaf, umask: 0x04}
  de_dispatch_stall_cycle_dynamic_tokens_part2.retq: {code: 0xaf, umask: 0x20}
  de_src_op_disp.x86_decoder: {code: 0xaa, umask: 0x01}
  ex_ret_mmx_fp_instr.mmx: {code: 0xcb, umask: 0x02}
  ex_ret_mmx_fp_instr.sse: {code: 0xcb, umask: 0x04}
  ex_ret_mmx_fp_instr.x87: {code: 0xcb, umask: 0x01}
  ex_tagged_ibs_ops.ibs_count_rollover: {code: 0x1cf, umask: 0x04}
  fp_ops_retired_by_type.scalar_bfloat: {code: 0x0a, umask: 0x0c}
  fp_ops_retired_by_type.scalar_logical: {code: 0x0a, umask: 0x0d}
  fp_ops_retired_by_type.scalar_mov: {code: 0x0a, umask: 0x0a}
  fp_ops_retired_by_type.scalar_shuffle: {code: 0x0a, umask: 0x0b}
  fp_ops_retired_by_type.vector_bfloat: {code: 0x0a, umask: 0xc0}
  fp_ops_retired_by_type.vector_mov: {code: 0x0a, umask: 0xa0}
  fp_pack_ops_retired.fp128_bfloat: {code: 0x0c, umask: 0x0c}
  fp_pack_ops_retired.fp128_mov: {code: 0x0c, umask: 0x0a}
  fp_pack_ops_retired.fp256_bfloat: {code: 0x0c, umask: 0xc0}
  fp_pack_ops_retired.fp256_mov: {code: 0x0c, umask: 0xa0}
  fp_ret_sse_avx_ops.all: {code: 0x03, umask: 0x0f}
  fp_ret_sse_avx_ops.bfloat16_flops: {code: 0x03, umask: 0x20}
  fp_ret_sse_avx_ops.packed_double_flops: {code: 0x03, umask: 0xa0}
  fp_ret_sse_avx_ops.packed_single_flops: {code: 0x03, umask: 0x60}
  fp_ret_sse_avx_ops.scalar_double_flops: {code: 0x03, umask: 0x80}
  fp_ret_sse_avx_ops.scalar_single_flops: {code: 0x03, umask: 0x40}
  ic_fetch_ibs_events.fetch_tagged: {code: 0x188, umask: 0x02}
  ic_fetch_ibs_events.sample_discarded: {code: 0x188, umask: 0x04}
  ic_fetch_ibs_events.sample_filtered: {code: 0x188, umask: 0x08}
  ic_fetch_ibs_events.sample_valid: {code: 0x188, umask: 0x10}
  l2_fill_rsp_src.all: {code: 0x165, umask: 0xde}
  l2_fill_rsp_src.alternate_memories: {code: 0x165, umask: 0x80}
  l2_fill_rsp_src.dram_io_far: {code: 0x165, umask: 0x40}
  l2_fill_rsp_src.dram_io_near: {code: 0x165, umask: 0x08}
  l2_fill_rsp_src.far_cache: {code: 0x165, umask: 0x10}
  l2_fill_rsp_src.local_ccx: {code: 0x165, umask: 0x02}
  l2_fill_rsp_src.near_cache: {code: 0x165, umask: 0x04}
  l2_pf_hit_l2.l1_dc_hwpf: {code: 0x70, umask: 0xe0}
  l2_pf_hit_l2.l1_dc_l2_hwpf: {code: 0x70, umask: 0xff, description: Level 1 and level 2 prefetches that found their line in level 2}
  l2_pf_hit_l2.l2_hwpf: {code: 0x70, umask: 0x1f, description: Level 2 prefetches that found their line in level 2}
  l2_pf_miss_l2_hit_l3.l1_dc_hwpf: {code: 0x71, umask: 0xe0}
  l2_pf_miss_l2_hit_l3.l1_dc_l2_hwpf: {code: 0x71, umask: 0xff, description: Level 1 and level 2 prefetches that missed level 2 and hit level 3}
  l2_pf_miss_l2_hit_l3.l2_hwpf: {code: 0x71, umask: 0x1f, description: Level 2 prefetches that missed level 2 and hit level 3}
  l2_pf_miss_l2_l3.l1_dc_hwpf: {code: 0x72, umask: 0xe0}
  l2_pf_miss_l2_l3.l1_dc_l2_hwpf: {code: 0x72, umask: 0xff, description: Level 1 and level 2 prefetches that missed levels 2 and 3}
  l2_pf_miss_l2_l3.l2_hwpf: {code: 0x72, umask: 0x1f, description: Level 2 prefetches that missed levels 2 and 3}
  l2_request_g1.all: {code: 0x60, umask: 0xf7}
  l2_request_g1.all_dc: {code: 0x60, umask: 0xe0}
  l2_request_g1.all_no_prefetch: {code: 0x60, umask: 0xf1}
  l2_request_g2.ls_rd_sized: {code: 0x61, umask: 0x40}
  l2_request_g2.ls_rd_sized_nc: {code: 0x61, umask: 0x20}
  l2_wcb_req.wcb_close: {code: 0x63, umask: 0x20}
  ls_dispatch.all: {code: 0x29, umask: 0x07, description: Loads and stores dispatched}
  ls_locks.all: {code: 0x25, umask: 0x1f}
  ls_mab_alloc.all_allocations: {code: 0x41, umask: 0x0f}
  ls_mab_alloc.hardware_prefetcher_allocations: {code: 0x41, umask: 0x08}
  ls_mab_alloc.load_store_allocations: {code: 0x41, umask: 0x07}
  packed_int_op_type.int128_clm: {code: 0x0d, umask: 0x08, flags: [deprecated]}
  packed_int_op_type.int128_cvt: {code: 0x0d, umask: 0x08}
  packed_int_op_type.int128_pack: {code: 0x0d, umask: 0x0c, flags: [deprecated]}
  packed_int_op_type.int128_vnni: {code: 0x0d, umask: 0x0c}
  packed_int_op_type.int256_aes: {code: 0x0d, umask: 0x50}
  packed_int_op_type.int256_cvt: {code: 0x0d, umask: 0x80}
  packed_int_op_type.int256_pack: {code: 0x0d, umask: 0xc0, flags: [deprecated]}
  packed_int_op_type.int256_sha: {code: 0x0d, umask: 0x60}
  packed_int_op_type.int256_vnni: {code: 0x0d, umask: 0xc0}
  sse_avx_ops_retired.mmx_aes: {code: 0x0b, umask: 0x05}
  sse_avx_ops_retired.mmx_cvt: {code: 0x0b, umask: 0x08}
  sse_avx_ops_retired.mmx_pack: {code: 0x0b, umask: 0x0c, flags: [deprecated]}
  sse_avx_ops_retired.mmx_sha: {code: 0x0b, umask: 0x06}
  sse_avx_ops_retired.mmx_vnni: {code: 0x0b, umask: 0x0c}
  sse_avx_ops_retired.sse_avx_clm: {code: 0x0b, umask: 0x80, flags: [deprecated]}
  sse_avx_ops_retired.sse_avx_cvt: {code: 0x0b, umask: 0x80}
  sse_avx_ops_retired.sse_avx_pack: {code: 0x0b, umask: 0xc0, flags: [deprecated]}
  sse_avx_ops_retired.sse_avx_vnni: {code: 0x0b, umask: 0xc0}
  wcb_close.full_line_64b: {code: 0x50, umask: 0x01}

metrics:
  backend_bound: {children: [backend_bound_by_cpu, backend_bound_by_memory]}
  bad_speculation: {children: [bad_speculation_from_mispredicts, bad_speculation_from_pipeline_restarts]}
  frontend_bound: {children: [frontend_bound_by_bandwidth, frontend_bound_by_latency]}
  retiring: {children: [retiring_from_fastpath, retiring_from_microcode]}
  backend_bound_by_cpu:
    description: Issue slots lost to the core's own units and dependencies
    formula: backend_bound * (1 - d_ratio(ex_no_retire.load_not_complete, ex_no_retire.not_complete))
    scale: 100
    unit: "% of slots"
    groups: [pipeline_l2, topdown_l2]
  backend_bound_by_memory:
    description: Issue slots lost waiting for memory
    formula: backend_bound * d_ratio(ex_no_retire.load_not_complete, ex_no_retire.not_complete)
    scale: 100
    unit: "% of slots"
    groups: [pipeline_l2, topdown_l2]
  bad_speculation_from_mispredicts:
    description: Issue slots wasted on wrongly predicted branches
    formula: d_ratio(bad_speculation * ex_ret_brn_misp, ex_ret_brn_misp + bp_redirects.resync)
    scale: 100
    unit: "% of slots"
    groups: [pipeline_l2, topdown_l2]
  bad_speculation_from_pipeline_restarts:
    description: Issue slots wasted on flushes other than for a wrong prediction
    formula: d_ratio(bad_speculation * bp_redirects.resync, ex_ret_brn_misp + bp_redirects.resync)
    scale: 100
    unit: "% of slots"
    groups: [pipeline_l2, topdown_l2]
  frontend_bound_by_bandwidth:
    description: Issue slots lost because the front end supplied too little
    formula: d_ratio(de_no_dispatch_per_slot.no_ops_from_frontend - (8 * [de_no_dispatch_per_slot.no_ops_from_frontend,cmask=0x8]), total_dispatch_slots)
    scale: 100
    unit: "% of slots"
    groups: [pipeline_l2, topdown_l2]
  frontend_bound_by_latency:
    description: Issue slots lost while the front end supplied nothing at all
    formula: d_ratio((8 * [de_no_dispatch_per_slot.no_ops_from_frontend,cmask=0x8]), total_dispatch_slots)
    scale: 100
    unit: "% of slots"
    groups: [pipeline_l2, topdown_l2]
  retiring_from_fastpath:
    description: Issue slots spent on completed operations that needed no microcode
    formula: retiring * (1 - d_ratio(ex_ret_ucode_ops, ex_ret_ops))
    scale: 100
    unit: "% of slots"
    groups: [pipeline_l2, topdown_l2]
  retiring_from_microcode:
    description: Issue slots spent on completed operations from microcode
    formula: retiring * d_ratio(ex_ret_ucode_ops, ex_ret_ops)
    scale: 100
    unit: "% of slots"
    groups: [pipeline_l2, topdown_l2]
  total_dispatch_slots:
    formula: 8 * ls_not_halted_cyc
    unit: slots
  branch_misprediction_rate:
    description: Share of branches that were predicted wrongly
    formula: d_ratio(ex_ret_brn_misp, ex_ret_brn)
    unit: per branch
    groups: [branch, branch_prediction]
  all_data_cache_accesses_pti:
    description: Loads and stores dispatched, per 1000 instructions
    formula: ls_dispatch.all / ex_ret_instr
    scale: 1000
    unit: PKI
    groups: [cache, l1_dcache]
  all_l1_data_cache_fills_pti:
    description: Data cache lines filled from any source, per 1000 instructions
    formula: ls_any_fills_from_sys.all / ex_ret_instr
    scale: 1000
    unit: PKI
    groups: [cache, l1_dcache]
  l1_data_cache_fills_from_different_ccx_pti:
    description: Data cache lines filled from a cache of another core complex, per 1000 instructions
    formula: ls_any_fills_from_sys.remote_cache / ex_ret_instr
    scale: 1000
    unit: PKI
    groups: [l1_dcache]
  l1_data_cache_fills_from_memory_pti:
    description: Data cache lines filled from DRAM or a device, per 1000 instructions
    formula: ls_any_fills_from_sys.dram_io_all / ex_ret_instr
    scale: 1000
    unit: PKI
    groups: [l1_dcache]
  l1_data_cache_fills_from_remote_node_pti:
    description: Data cache lines filled from another NUMA node, per 1000 instructions
    formula: ls_any_fills_from_sys.far_all / ex_ret_instr
    scale: 1000
    unit: PKI
    groups: [l1_dcache]
  l1_data_cache_fills_from_same_ccx_pti:
    description: Data cache lines filled from a cache of the same core complex, per 1000 instructions
    formula: ls_any_fills_from_sys.local_all / ex_ret_instr
    scale: 1000
    unit: PKI
    groups: [l1_dcache]
  l1_demand_data_cache_fills_from_far_cache_pti:
    description: Data cache lines filled on demand from a cache of another NUMA node, per 1000 instructions
    formula: ls_dmnd_fills_from_sys.far_cache / ex_ret_instr
    scale: 1000
    unit: PKI
    groups: [l1_dcache]
  l1_demand_data_cache_fills_from_far_memory_pti:
    description: Data cache lines filled on demand from DRAM or a device of another NUMA node, per 1000 instructions
    formula: ls_dmnd_fills_from_sys.dram_io_far / ex_ret_instr
    scale: 1000
    unit: PKI
    groups: [l1_dcache]
  l1_demand_data_cache_fills_from_local_l2_pti:
    description: Data cache lines filled on demand from the core's own level 2, per 1000 instructions
    formula: ls_dmnd_fills_from_sys.local_l2 / ex_ret_instr
    scale: 1000
    unit: PKI
    groups: [l1_dcache]
  l1_demand_data_cache_fills_from_near_cache_pti:
    description: Data cache lines filled on demand from another core complex of the same NUMA node, per 1000 instructions
    formula: ls_dmnd_fills_from_sys.near_cache / ex_ret_instr
    scale: 1000
    unit: PKI
    groups: [l1_dcache]
  l1_demand_data_cache_fills_from_near_memory_pti:
    description: Data cache lines filled on demand from DRAM or a device of the same NUMA node, per 1000 instructions
    formula: ls_dmnd_fills_from_sys.dram_io_near / ex_ret_instr
    scale: 1000
    unit: PKI
    groups: [l1_dcache]
  l1_demand_data_cache_fills_from_same_ccx_pti:
    description: Data cache lines filled on demand from level 3 or another core of the same complex, per 1000 instructions
    formula: ls_dmnd_fills_from_sys.local_ccx / ex_ret_instr
    scale: 1000
    unit: PKI
    groups: [l1_dcache]
  all_l2_cache_accesses_pti:
    description: Lookups in the level 2 cache, prefetches included, per 1000 instructions
    formula: (l2_request_g1.all_no_prefetch + l2_pf_hit_l2.l2_hwpf + l2_pf_miss_l2_hit_l3.l2_hwpf + l2_pf_miss_l2_l3.l2_hwpf) / ex_ret_instr
    scale: 1000
    unit: PKI
    groups: [cache, l2_cache]
  all_l2_cache_hits_pti:
    description: Hits in the level 2 cache, prefetches included, per 1000 instructions
    formula: (l2_cache_req_stat.ic_dc_hit_in_l2 + l2_pf_hit_l2.l2_hwpf) / ex_ret_instr
    scale: 1000
    unit: PKI
    groups: [cache, l2_cache]
  all_l2_cache_misses_pti:
    description: Misses in the level 2 cache, prefetches included, per 1000 instructions
    formula: (l2_cache_req_stat.ic_dc_miss_in_l2 + l2_pf_miss_l2_hit_l3.l2_hwpf + l2_pf_miss_l2_l3.l2_hwpf) / ex_ret_instr
    scale: 1000
    unit: PKI
    groups: [cache, l2_cache]
  l2_cache_accesses_from_l1_dc_misses_pti:
    description: Level 2 requests from the data cache, per 1000 instructions
    formula: l2_request_g1.all_dc / ex_ret_instr
    scale: 1000
    unit: PKI
    groups: [l2_cache]
  l2_cache_accesses_from_l1_ic_misses_pti:
    description: Level 2 requests from the instruction cache, per 1000 instructions
    formula: l2_request_g1.cacheable_ic_read / ex_ret_instr
    scale: 1000
    unit: PKI
    groups: [l2_cache]
  l2_cache_accesses_from_l2_hwpf_pti:
    description: Lookups in the level 2 cache by prefetchers, per 1000 instructions
    formula: (l2_pf_hit_l2.l1_dc_l2_hwpf + l2_pf_miss_l2_hit_l3.l1_dc_l2_hwpf + l2_pf_miss_l2_l3.l1_dc_l2_hwpf) / ex_ret_instr
    scale: 1000
    unit: PKI
    groups: [l2_cache]
  l2_cache_hits_from_l1_dc_miss_pti:
    description: Data cache misses that hit level 2, per 1000 instructions
    formula: l2_cache_req_stat.dc_hit_in_l2 / ex_ret_instr
    scale: 1000
    unit: PKI
    groups: [l2_cache]
  l2_cache_hits_from_l1_ic_miss_pti:
    description: Instruction cache misses that hit level 2, per 1000 instructions
    formula: l2_cache_req_stat.ic_hit_in_l2 / ex_ret_instr
    scale: 1000
    unit: PKI
    groups: [l2_cache]
  l2_cache_hits_from_l2_hwpf_pti:
    description: Level 1 and level 2 prefetches that found their line in level 2, per 1000 instructions
    formula: l2_pf_hit_l2.l1_dc_l2_hwpf / ex_ret_instr
    scale: 1000
    unit: PKI
    groups: [l2_cache]
  l2_cache_misses_from_l1_dc_miss_pti:
    description: Data cache misses that also missed level 2, per 1000 instructions
    formula: l2_cache_req_stat.ls_rd_blk_c / ex_ret_instr
    scale: 1000
    unit: PKI
    groups: [l2_cache]
  l2_cache_misses_from_l1_ic_miss_pti:
    description: Instruction cache misses that also missed level 2, per 1000 instructions
    formula: l2_cache_req_stat.ic_fill_miss / ex_ret_instr
    scale: 1000
    unit: PKI
    groups: [l2_cache]
  l2_cache_misses_from_l2_hwpf_pti:
    description: Prefetches that missed the level 2 cache, per 1000 instructions
    formula: (l2_pf_miss_l2_hit_l3.l1_dc_l2_hwpf + l2_pf_miss_l2_l3.l1_dc_l2_hwpf) / ex_ret_instr
    scale: 1000
    unit: PKI
    groups: [l2_cache]
  all_tlbs_flushed_pti:
    description: TLB flushes, per 1000 instructions
    formula: ls_tlb_flush.all / ex_ret_instr
    scale: 1000
    unit: PKI
    groups: [tlb]
  l1_dtlb_misses_pti:
    description: Misses in the level 1 data TLB, per 1000 instructions
    formula: ls_l1_d_tlb_miss.all / ex_ret_instr
    scale: 1000
    unit: PKI
    groups: [tlb]
  l1_itlb_misses_pti:
    description: Instruction fetches that missed the level 1 TLB, per 1000 instructions
    formula: (bp_l1_tlb_miss_l2_tlb_hit + bp_l1_tlb_miss_l2_tlb_miss.all) / ex_ret_instr
    scale: 1000
    unit: PKI
    groups: [tlb]
  l2_dtlb_misses_pti:
    description: Data accesses that missed both TLB levels, per 1000 instructions
    formula: ls_l1_d_tlb_miss.all_l2_miss / ex_ret_instr
    scale: 1000
    unit: PKI
    groups: [tlb]
  l2_itlb_misses_pti:
    description: Instruction fetches that missed both TLB levels, for any page size, per 1000 instructions
    formula: bp_l1_tlb_miss_l2_tlb_miss.all / ex_ret_instr
    scale: 1000
    unit: PKI
    groups: [tlb]
