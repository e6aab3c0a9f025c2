description: AMD Zen 2
extends: amdzen1
match:
  cpuid: {vendor: AuthenticAMD, family: 23, models: 0x30-0xff}

without:
  events: [
    bp_l1_tlb_miss_l2_miss, de_dis_dispatch_token_stalls0.alsq3_token_stall,
    fp_ret_sse_avx_ops.dp_add_sub_flops, fp_ret_sse_avx_ops.dp_div_flops,
    fp_ret_sse_avx_ops.dp_mult_add_flops, fp_ret_sse_avx_ops.dp_mult_flops,
    fp_ret_sse_avx_ops.sp_add_sub_flops, fp_ret_sse_avx_ops.sp_div_flops,
    fp_ret_sse_avx_ops.sp_mult_add_flops, fp_ret_sse_avx_ops.sp_mult_flops,
    fp_retx87_fp_ops.add_sub_ops, fp_retx87_fp_ops.all, fp_retx87_fp_ops.div_sqr_r_ops,
    fp_retx87_fp_ops.mul_ops, fp_sched_empty, fpu_pipe_assignment.dual, fpu_pipe_assignment.dual0,
    fpu_pipe_assignment.dual1, fpu_pipe_assignment.dual2, fpu_pipe_assignment.dual3,
    ls_l1_d_tlb_miss.tlb_reload_32k_l2_hit, ls_l1_d_tlb_miss.tlb_reload_32k_l2_miss,
    ls_pref_instr_disp.load_prefetch_w, ls_pref_instr_disp.store_prefetch_w
    ]

events:
  bp_l1_tlb_fetch_hit: {code: 0x94, umask: 0xff}
  bp_l1_tlb_fetch_hit.if1g: {code: 0x94, umask: 0x04}
  bp_l1_tlb_fetch_hit.if2m: {code: 0x94, umask: 0x02}
  bp_l1_tlb_fetch_hit.if4k: {code: 0x94, umask: 0x01}
  bp_l1_tlb_miss_l2_tlb_miss: {code: 0x85, umask: 0xff, description: Instruction fetches that missed both TLB levels}
  bp_l1_tlb_miss_l2_tlb_miss.if1g: {code: 0x85, umask: 0x04}
  bp_l1_tlb_miss_l2_tlb_miss.if2m: {code: 0x85, umask: 0x02}
  bp_l1_tlb_miss_l2_tlb_miss.if4k: {code: 0x85, umask: 0x01}
  de_dis_dispatch_token_stalls0.agsq_token_stall: {code: 0xaf, umask: 0x10}
  de_dis_dispatch_token_stalls0.alsq3_0_token_stall: {code: 0xaf, umask: 0x04}
  de_dis_dispatch_token_stalls0.alu_token_stall: {code: 0xaf, umask: 0x08}
  de_dis_dispatch_token_stalls0.retire_token_stall: {code: 0xaf, umask: 0x20}
  de_dis_dispatch_token_stalls0.sc_agu_dispatch_stall: {code: 0xaf, umask: 0x40}
  de_dis_dispatch_token_stalls1.fp_misc_rsrc_stall: {code: 0xae, umask: 0x80}
  de_dis_dispatch_token_stalls1.fp_reg_file_rsrc_stall: {code: 0xae, umask: 0x20}
  de_dis_dispatch_token_stalls1.fp_sch_rsrc_stall: {code: 0xae, umask: 0x40}
  de_dis_dispatch_token_stalls1.int_phy_reg_file_token_stall: {code: 0xae, umask: 0x01}
  de_dis_dispatch_token_stalls1.int_sched_misc_token_stall: {code: 0xae, umask: 0x08}
  de_dis_dispatch_token_stalls1.load_queue_token_stall: {code: 0xae, umask: 0x02}
  de_dis_dispatch_token_stalls1.store_queue_token_stall: {code: 0xae, umask: 0x04}
  de_dis_dispatch_token_stalls1.taken_branch_buffer_rsrc_stall: {code: 0xae, umask: 0x10}
  de_dis_uop_queue_empty_di0: {code: 0xa9}
  de_dis_uops_from_decoder: {code: 0xaa, umask: 0xff}
  de_dis_uops_from_decoder.decoder_dispatched: {code: 0xaa, umask: 0x01}
  de_dis_uops_from_decoder.opcache_dispatched: {code: 0xaa, umask: 0x02}
  ex_ret_cond_misp: {code: 0xd2}
  fp_disp_faults.x87_fill_fault: {code: 0x0e, umask: 0x01}
  fp_disp_faults.xmm_fill_fault: {code: 0x0e, umask: 0x02}
  fp_disp_faults.ymm_fill_fault: {code: 0x0e, umask: 0x04}
  fp_disp_faults.ymm_spill_fault: {code: 0x0e, umask: 0x08}
  fp_ret_sse_avx_ops.add_sub_flops: {code: 0x03, umask: 0x01}
  fp_ret_sse_avx_ops.div_flops: {code: 0x03, umask: 0x04}
  fp_ret_sse_avx_ops.mac_flops: {code: 0x03, umask: 0x08}
  fp_ret_sse_avx_ops.mult_flops: {code: 0x03, umask: 0x02}
  fp_retired_ser_ops.sse_bot_ret: {code: 0x05, umask: 0x08}
  fp_retired_ser_ops.sse_ctrl_ret: {code: 0x05, umask: 0x04}
  fp_retired_ser_ops.x87_bot_ret: {code: 0x05, umask: 0x02}
  fp_retired_ser_ops.x87_ctrl_ret: {code: 0x05, umask: 0x01}
  ls_bad_status2.stli_other: {code: 0x24, umask: 0x02}
  ls_hw_pf_dc_fill.ls_mabresp_lcl_cache: {code: 0x5a, umask: 0x02}
  ls_hw_pf_dc_fill.ls_mabresp_lcl_dram: {code: 0x5a, umask: 0x08}
  ls_hw_pf_dc_fill.ls_mabresp_lcl_l2: {code: 0x5a, umask: 0x01}
  ls_hw_pf_dc_fill.ls_mabresp_rmt_cache: {code: 0x5a, umask: 0x10}
  ls_hw_pf_dc_fill.ls_mabresp_rmt_dram: {code: 0x5a, umask: 0x40}
  ls_int_taken: {code: 0x2c}
  ls_l1_d_tlb_miss.tlb_reload_coalesced_page_hit: {code: 0x45, umask: 0x02}
  ls_l1_d_tlb_miss.tlb_reload_coalesced_page_miss: {code: 0x45, umask: 0x20}
  ls_locks.non_spec_lock: {code: 0x25, umask: 0x02}
  ls_locks.spec_lock_hi_spec: {code: 0x25, umask: 0x08}
  ls_locks.spec_lock_lo_spec: {code: 0x25, umask: 0x04}
  ls_pref_instr_disp: {code: 0x4b, umask: 0xff}
  ls_pref_instr_disp.prefetch: {code: 0x4b, umask: 0x01}
  ls_pref_instr_disp.prefetch_w: {code: 0x4b, umask: 0x02}
  ls_rdtsc: {code: 0x2d}
  ls_refills_from_sys.ls_mabresp_lcl_cache: {code: 0x43, umask: 0x02}
  ls_refills_from_sys.ls_mabresp_lcl_dram: {code: 0x43, umask: 0x08}
  ls_refills_from_sys.ls_mabresp_lcl_l2: {code: 0x43, umask: 0x01}
  ls_refills_from_sys.ls_mabresp_rmt_cache: {code: 0x43, umask: 0x10}
  ls_refills_from_sys.ls_mabresp_rmt_dram: {code: 0x43, umask: 0x40}
  ls_ret_cl_flush: {code: 0x26}
  ls_ret_cpuid: {code: 0x27}
  ls_smi_rx: {code: 0x2b}
  ls_st_commit_cancel2.st_commit_cancel_wcb_full: {code: 0x37}
  ls_sw_pf_dc_fill.ls_mabresp_lcl_cache: {code: 0x59, umask: 0x02}
  ls_sw_pf_dc_fill.ls_mabresp_lcl_dram: {code: 0x59, umask: 0x08}
  ls_sw_pf_dc_fill.ls_mabresp_lcl_l2: {code: 0x59, umask: 0x01}
  ls_sw_pf_dc_fill.ls_mabresp_rmt_cache: {code: 0x59, umask: 0x10}
  ls_sw_pf_dc_fill.ls_mabresp_rmt_dram: {code: 0x59, umask: 0x40}
  ls_tlb_flush: {code: 0x78}

metrics:
  ic_fetch_miss_ratio:
    formula: d_ratio(l2_cache_req_stat.ic_access_in_l2, bp_l1_tlb_fetch_hit + bp_l1_tlb_miss_l2_hit + bp_l1_tlb_miss_l2_tlb_miss)
  l1_itlb_misses:
    formula: bp_l1_tlb_miss_l2_hit + bp_l1_tlb_miss_l2_tlb_miss
