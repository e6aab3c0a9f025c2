description: AMD Zen 3
extends: amdzen2
match:
  cpuid: {vendor: AuthenticAMD, family: 25, models: "0x00-0x0f,0x20-0x2f,0x40-0x5f"}

without:
  events: [
    all_dc_accesses, bp_l1_tlb_miss_l2_hit, de_dis_dispatch_token_stalls0.agsq_token_stall,
    de_dis_dispatch_token_stalls0.alsq1_token_stall,
    de_dis_dispatch_token_stalls0.alsq2_token_stall,
    de_dis_dispatch_token_stalls0.alsq3_0_token_stall,
    de_dis_dispatch_token_stalls0.alu_token_stall, de_dis_dispatch_token_stalls0.retire_token_stall,
    de_dis_dispatch_token_stalls0.sc_agu_dispatch_stall,
    de_dis_dispatch_token_stalls1.fp_misc_rsrc_stall,
    de_dis_dispatch_token_stalls1.int_phy_reg_file_token_stall,
    de_dis_dispatch_token_stalls1.load_queue_token_stall,
    de_dis_dispatch_token_stalls1.store_queue_token_stall,
    de_dis_dispatch_token_stalls1.taken_branch_buffer_rsrc_stall, de_dis_uops_from_decoder,
    de_dis_uops_from_decoder.decoder_dispatched, de_dis_uops_from_decoder.opcache_dispatched,
    ex_ret_cond_misp, ex_ret_cops, ex_ret_fus_brnch_inst, ls_hw_pf_dc_fill.ls_mabresp_lcl_cache,
    ls_hw_pf_dc_fill.ls_mabresp_lcl_dram, ls_hw_pf_dc_fill.ls_mabresp_lcl_l2,
    ls_hw_pf_dc_fill.ls_mabresp_rmt_cache, ls_hw_pf_dc_fill.ls_mabresp_rmt_dram, ls_misal_accesses,
    ls_refills_from_sys.ls_mabresp_lcl_cache, ls_refills_from_sys.ls_mabresp_lcl_dram,
    ls_refills_from_sys.ls_mabresp_lcl_l2, ls_refills_from_sys.ls_mabresp_rmt_cache,
    ls_refills_from_sys.ls_mabresp_rmt_dram, ls_sw_pf_dc_fill.ls_mabresp_lcl_cache,
    ls_sw_pf_dc_fill.ls_mabresp_lcl_dram, ls_sw_pf_dc_fill.ls_mabresp_lcl_l2,
    ls_sw_pf_dc_fill.ls_mabresp_rmt_cache, ls_sw_pf_dc_fill.ls_mabresp_rmt_dram, ls_tlb_flush,
    uops_dispatched, uops_retired
    ]

events:
  all_data_cache_accesses: {code: 0x29, umask: 0x07}
  all_tlbs_flushed: {code: 0x78, umask: 0xff}
  bp_l1_tlb_miss_l2_tlb_hit: {code: 0x84, description: Instruction fetches that missed the level 1 TLB and hit level 2}
  bp_l1_tlb_miss_l2_tlb_miss.coalesced_4k: {code: 0x85, umask: 0x08}
  de_dis_cops_from_decoder.disp_op_type.any_fp_dispatch: {code: 0xab, umask: 0x04, description: Floating-point operations dispatched}
  de_dis_cops_from_decoder.disp_op_type.any_integer_dispatch: {code: 0xab, umask: 0x08, description: Integer operations dispatched}
  de_dis_dispatch_token_stalls1.fp_flush_recovery_stall: {code: 0xae, umask: 0x80}
  de_dis_dispatch_token_stalls1.int_phy_reg_file_rsrc_stall: {code: 0xae, umask: 0x01}
  de_dis_dispatch_token_stalls1.load_queue_rsrc_stall: {code: 0xae, umask: 0x02}
  de_dis_dispatch_token_stalls1.store_queue_rsrc_stall: {code: 0xae, umask: 0x04}
  de_dis_dispatch_token_stalls1.taken_brnch_buffer_rsrc: {code: 0xae, umask: 0x10}
  de_dis_dispatch_token_stalls2.agsq_token_stall: {code: 0xaf, umask: 0x10}
  de_dis_dispatch_token_stalls2.int_sch0_token_stall: {code: 0xaf, umask: 0x01}
  de_dis_dispatch_token_stalls2.int_sch1_token_stall: {code: 0xaf, umask: 0x02}
  de_dis_dispatch_token_stalls2.int_sch2_token_stall: {code: 0xaf, umask: 0x04}
  de_dis_dispatch_token_stalls2.int_sch3_token_stall: {code: 0xaf, umask: 0x08}
  de_dis_dispatch_token_stalls2.retire_token_stall: {code: 0xaf, umask: 0x20}
  ex_ret_fused_instr: {code: 0x1d0}
  ex_ret_ind_brch_instr: {code: 0xcc}
  ex_ret_msprd_brnch_instr_dir_msmtch: {code: 0x1c7}
  ex_ret_ops: {code: 0xc1, description: Macro-operations completed}
  ic_tag_hit_miss.all_instruction_cache_accesses: {code: 0x18e, umask: 0x1f, description: Lookups in the instruction cache}
  ic_tag_hit_miss.instruction_cache_hit: {code: 0x18e, umask: 0x07}
  ic_tag_hit_miss.instruction_cache_miss: {code: 0x18e, umask: 0x18, description: Misses in the instruction cache}
  l1_data_cache_fills_all: {code: 0x44, umask: 0xff}
  l1_data_cache_fills_from_external_ccx_cache: {code: 0x44, umask: 0x14}
  l1_data_cache_fills_from_memory: {code: 0x44, umask: 0x48}
  l1_data_cache_fills_from_remote_node: {code: 0x44, umask: 0x50}
  l1_data_cache_fills_from_within_same_ccx: {code: 0x44, umask: 0x03}
  l2_cache_accesses_from_dc_misses: {code: 0x60, umask: 0xe8}
  l2_cache_hits_from_dc_misses: {code: 0x64, umask: 0xf0}
  ls_alloc_mab_count: {code: 0x5f}
  ls_any_fills_from_sys.ext_cache_local: {code: 0x44, umask: 0x04}
  ls_any_fills_from_sys.ext_cache_remote: {code: 0x44, umask: 0x10}
  ls_any_fills_from_sys.int_cache: {code: 0x44, umask: 0x02}
  ls_any_fills_from_sys.lcl_l2: {code: 0x44, umask: 0x01}
  ls_any_fills_from_sys.mem_io_local: {code: 0x44, umask: 0x08}
  ls_any_fills_from_sys.mem_io_remote: {code: 0x44, umask: 0x40}
  ls_dmnd_fills_from_sys.ext_cache_local: {code: 0x43, umask: 0x04}
  ls_dmnd_fills_from_sys.ext_cache_remote: {code: 0x43, umask: 0x10}
  ls_dmnd_fills_from_sys.int_cache: {code: 0x43, umask: 0x02}
  ls_dmnd_fills_from_sys.lcl_l2: {code: 0x43, umask: 0x01}
  ls_dmnd_fills_from_sys.mem_io_local: {code: 0x43, umask: 0x08}
  ls_dmnd_fills_from_sys.mem_io_remote: {code: 0x43, umask: 0x40}
  ls_hw_pf_dc_fills.ext_cache_local: {code: 0x5a, umask: 0x04}
  ls_hw_pf_dc_fills.ext_cache_remote: {code: 0x5a, umask: 0x10}
  ls_hw_pf_dc_fills.int_cache: {code: 0x5a, umask: 0x02}
  ls_hw_pf_dc_fills.lcl_l2: {code: 0x5a, umask: 0x01}
  ls_hw_pf_dc_fills.mem_io_local: {code: 0x5a, umask: 0x08}
  ls_hw_pf_dc_fills.mem_io_remote: {code: 0x5a, umask: 0x40}
  ls_mab_alloc.all_allocations: {code: 0x41, umask: 0x7f}
  ls_mab_alloc.hardware_prefetcher_allocations: {code: 0x41, umask: 0x40}
  ls_mab_alloc.load_store_allocations: {code: 0x41, umask: 0x3f}
  ls_misal_loads.ma4k: {code: 0x47, umask: 0x02}
  ls_misal_loads.ma64: {code: 0x47, umask: 0x01}
  ls_st_commit_cancel2.st_commit_cancel_wcb_full: {code: 0x37, umask: 0x01}
  ls_sw_pf_dc_fills.ext_cache_local: {code: 0x59, umask: 0x04}
  ls_sw_pf_dc_fills.ext_cache_remote: {code: 0x59, umask: 0x10}
  ls_sw_pf_dc_fills.int_cache: {code: 0x59, umask: 0x02}
  ls_sw_pf_dc_fills.lcl_l2: {code: 0x59, umask: 0x01}
  ls_sw_pf_dc_fills.mem_io_local: {code: 0x59, umask: 0x08}
  ls_sw_pf_dc_fills.mem_io_remote: {code: 0x59, umask: 0x40}
  ls_tlb_flush.all_tlb_flushes: {code: 0x78, umask: 0xff}
  macro_ops_retired: {code: 0xc1}
  op_cache_hit_miss.all_op_cache_accesses: {code: 0x28f, umask: 0x07, description: Lookups in the cache of decoded operations}
  op_cache_hit_miss.op_cache_hit: {code: 0x28f, umask: 0x03}
  op_cache_hit_miss.op_cache_miss: {code: 0x28f, umask: 0x04, description: Misses in the cache of decoded operations}

metrics:
  macro_ops_dispatched:
    description: Macro-operations dispatched, wrong paths included
    formula: de_dis_cops_from_decoder.disp_op_type.any_integer_dispatch + de_dis_cops_from_decoder.disp_op_type.any_fp_dispatch
    groups: [decoder]
  ic_fetch_miss_ratio:
    formula: d_ratio(ic_tag_hit_miss.instruction_cache_miss, ic_tag_hit_miss.all_instruction_cache_accesses)
  op_cache_fetch_miss_ratio:
    description: Share of lookups that missed the cache of decoded operations
    formula: d_ratio(op_cache_hit_miss.op_cache_miss, op_cache_hit_miss.all_op_cache_accesses)
    groups: [cache, l2_cache]
  l1_itlb_misses:
    formula: bp_l1_tlb_miss_l2_tlb_hit + bp_l1_tlb_miss_l2_tlb_miss
