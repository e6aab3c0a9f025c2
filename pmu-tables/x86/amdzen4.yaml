description: AMD Zen 4
extends: amdzen3
match:
  cpuid: {vendor: AuthenticAMD, family: 25, models: "0x10-0x1f,0x30-0x3f,0x60-0xff"}

without:
  events: [
    all_tlbs_flushed, bp_l1_btb_correct, bp_l1_tlb_fetch_hit, bp_l1_tlb_miss_l2_tlb_miss,
    bp_snp_re_sync, bp_tlb_rel, de_dis_cops_from_decoder.disp_op_type.any_fp_dispatch,
    de_dis_cops_from_decoder.disp_op_type.any_integer_dispatch,
    de_dis_dispatch_token_stalls1.int_sched_misc_token_stall,
    de_dis_dispatch_token_stalls2.agsq_token_stall, de_dis_uop_queue_empty_di0, ex_ret_brn_resync,
    ex_ret_mmx_fp_instr.mmx_instr, ex_ret_mmx_fp_instr.sse_instr, ex_ret_mmx_fp_instr.x87_instr,
    ex_tagged_ibs_ops.ibs_count_rollover, fp_num_mov_elim_scal_op.opt_potential,
    fp_num_mov_elim_scal_op.optimized, fp_num_mov_elim_scal_op.sse_mov_ops,
    fp_num_mov_elim_scal_op.sse_mov_ops_elim, fpu_pipe_assignment.total, fpu_pipe_assignment.total0,
    fpu_pipe_assignment.total1, fpu_pipe_assignment.total2, fpu_pipe_assignment.total3,
    ic_cache_inval.fill_invalidated, ic_cache_inval.l2_invalidating_probe,
    ic_fetch_stall.ic_stall_any, ic_fetch_stall.ic_stall_back_pressure,
    ic_fetch_stall.ic_stall_dq_empty, ic_fw32, ic_fw32_miss, ic_oc_mode_switch.ic_oc_mode_switch,
    ic_oc_mode_switch.oc_ic_mode_switch, l1_data_cache_fills_all,
    l1_data_cache_fills_from_external_ccx_cache, l1_data_cache_fills_from_memory,
    l1_data_cache_fills_from_remote_node, l1_data_cache_fills_from_within_same_ccx, l1_dtlb_misses,
    l2_cache_accesses_from_dc_misses, l2_cache_accesses_from_ic_misses,
    l2_cache_hits_from_dc_misses, l2_cache_hits_from_ic_misses, l2_cache_hits_from_l2_hwpf,
    l2_cache_misses_from_dc_misses, l2_cache_misses_from_ic_miss, l2_dtlb_misses,
    l2_fill_pending.l2_fill_busy, l2_itlb_misses, l2_latency.l2_cycles_waiting_on_fills,
    l2_pf_hit_l2, l2_pf_miss_l2_hit_l3, l2_pf_miss_l2_l3, l2_request_g2.bus_locks_originator,
    l2_request_g2.bus_locks_responses, l2_request_g2.group1, l2_request_g2.ic_rd_sized,
    l2_request_g2.ic_rd_sized_nc, l2_request_g2.ls_rd_sized, l2_request_g2.ls_rd_sized_nc,
    l2_request_g2.smc_inval, l2_wcb_req.cl_zero, l2_wcb_req.wcb_close, l2_wcb_req.wcb_write,
    l2_wcb_req.zero_byte_store, ls_any_fills_from_sys.ext_cache_local,
    ls_any_fills_from_sys.ext_cache_remote, ls_any_fills_from_sys.int_cache,
    ls_any_fills_from_sys.lcl_l2, ls_any_fills_from_sys.mem_io_local,
    ls_any_fills_from_sys.mem_io_remote, ls_dc_accesses, ls_dmnd_fills_from_sys.ext_cache_local,
    ls_dmnd_fills_from_sys.ext_cache_remote, ls_dmnd_fills_from_sys.int_cache,
    ls_dmnd_fills_from_sys.lcl_l2, ls_dmnd_fills_from_sys.mem_io_local,
    ls_dmnd_fills_from_sys.mem_io_remote, ls_hw_pf_dc_fills.ext_cache_local,
    ls_hw_pf_dc_fills.ext_cache_remote, ls_hw_pf_dc_fills.int_cache, ls_hw_pf_dc_fills.lcl_l2,
    ls_hw_pf_dc_fills.mem_io_local, ls_hw_pf_dc_fills.mem_io_remote, ls_locks.non_spec_lock,
    ls_locks.spec_lock_hi_spec, ls_locks.spec_lock_lo_spec, ls_mab_alloc.dc_prefetcher,
    ls_mab_alloc.loads, ls_mab_alloc.stores, ls_pref_instr_disp, ls_rdtsc,
    ls_sw_pf_dc_fills.ext_cache_local, ls_sw_pf_dc_fills.ext_cache_remote,
    ls_sw_pf_dc_fills.int_cache, ls_sw_pf_dc_fills.lcl_l2, ls_sw_pf_dc_fills.mem_io_local,
    ls_sw_pf_dc_fills.mem_io_remote, ls_tablewalker.dc_type0, ls_tablewalker.dc_type1,
    ls_tablewalker.dside, ls_tablewalker.ic_type0, ls_tablewalker.ic_type1, ls_tablewalker.iside,
    ls_tlb_flush.all_tlb_flushes, macro_ops_retired, sse_avx_stalls
    ]

events:
  bp_l1_tlb_fetch_hit.all: {code: 0x94, umask: 0x07}
  bp_l1_tlb_miss_l2_tlb_miss.all: {code: 0x85, umask: 0x0f, description: "Instruction fetches that missed both TLB levels, for any page size"}
  de_dis_ops_from_decoder.any_fp_dispatch: {code: 0xab, umask: 0x04}
  de_dis_ops_from_decoder.disp_op_type.any_integer_dispatch: {code: 0xab, umask: 0x08}
  de_no_dispatch_per_slot.backend_stalls: {code: 0x1a0, umask: 0x1e, description: Dispatch slots left empty because the back end was full}
  de_no_dispatch_per_slot.no_ops_from_frontend: {code: 0x1a0, umask: 0x01, description: Dispatch slots left empty because no operation was ready}
  de_no_dispatch_per_slot.smt_contention: {code: 0x1a0, umask: 0x60, description: Dispatch slots that went to the core's other thread}
  de_op_queue_empty: {code: 0xa9}
  de_src_op_disp.all: {code: 0xaa, umask: 0x07, description: "Operations dispatched, wrong paths included"}
  de_src_op_disp.decoder: {code: 0xaa, umask: 0x01}
  de_src_op_disp.loop_buffer: {code: 0xaa, umask: 0x04}
  de_src_op_disp.op_cache: {code: 0xaa, umask: 0x02}
  ex_no_retire.all: {code: 0xd6, umask: 0x1b}
  ex_no_retire.empty: {code: 0xd6, umask: 0x01}
  ex_no_retire.load_not_complete: {code: 0xd6, umask: 0xa2, description: Cycles in which the oldest operation was a load still waiting for data}
  ex_no_retire.not_complete: {code: 0xd6, umask: 0x02, description: Cycles in which the oldest operation was still executing}
  ex_no_retire.other: {code: 0xd6, umask: 0x08}
  ex_no_retire.thread_not_selected: {code: 0xd6, umask: 0x10}
  ex_ret_ucode_instr: {code: 0x1c1}
  ex_ret_ucode_ops: {code: 0x1c2, description: Completed operations that came from microcode}
  ex_ret_uncond_brnch_instr: {code: 0x1c9}
  ex_ret_uncond_brnch_instr_mispred: {code: 0x1c8}
  fp_disp_faults.all: {code: 0x0e, umask: 0x0f}
  fp_disp_faults.sse_avx_all: {code: 0x0e, umask: 0x0e, description: Faults at dispatch from mixing SSE and AVX code}
  fp_ops_retired_by_type.all: {code: 0x0a, umask: 0xff}
  fp_ops_retired_by_type.scalar_add: {code: 0x0a, umask: 0x01}
  fp_ops_retired_by_type.scalar_all: {code: 0x0a, umask: 0x0f}
  fp_ops_retired_by_type.scalar_blend: {code: 0x0a, umask: 0x09}
  fp_ops_retired_by_type.scalar_cmp: {code: 0x0a, umask: 0x07}
  fp_ops_retired_by_type.scalar_cvt: {code: 0x0a, umask: 0x08}
  fp_ops_retired_by_type.scalar_div: {code: 0x0a, umask: 0x05}
  fp_ops_retired_by_type.scalar_mac: {code: 0x0a, umask: 0x04}
  fp_ops_retired_by_type.scalar_mul: {code: 0x0a, umask: 0x03}
  fp_ops_retired_by_type.scalar_other: {code: 0x0a, umask: 0x0e}
  fp_ops_retired_by_type.scalar_sqrt: {code: 0x0a, umask: 0x06}
  fp_ops_retired_by_type.scalar_sub: {code: 0x0a, umask: 0x02}
  fp_ops_retired_by_type.vector_add: {code: 0x0a, umask: 0x10}
  fp_ops_retired_by_type.vector_all: {code: 0x0a, umask: 0xf0}
  fp_ops_retired_by_type.vector_blend: {code: 0x0a, umask: 0x90}
  fp_ops_retired_by_type.vector_cmp: {code: 0x0a, umask: 0x70}
  fp_ops_retired_by_type.vector_cvt: {code: 0x0a, umask: 0x80}
  fp_ops_retired_by_type.vector_div: {code: 0x0a, umask: 0x50}
  fp_ops_retired_by_type.vector_logical: {code: 0x0a, umask: 0xd0}
  fp_ops_retired_by_type.vector_mac: {code: 0x0a, umask: 0x40}
  fp_ops_retired_by_type.vector_mul: {code: 0x0a, umask: 0x30}
  fp_ops_retired_by_type.vector_other: {code: 0x0a, umask: 0xe0}
  fp_ops_retired_by_type.vector_shuffle: {code: 0x0a, umask: 0xb0}
  fp_ops_retired_by_type.vector_sqrt: {code: 0x0a, umask: 0x60}
  fp_ops_retired_by_type.vector_sub: {code: 0x0a, umask: 0x20}
  fp_ops_retired_by_width.all: {code: 0x08, umask: 0x3f}
  fp_ops_retired_by_width.mmx_uops_retired: {code: 0x08, umask: 0x02}
  fp_ops_retired_by_width.pack_128_uops_retired: {code: 0x08, umask: 0x08}
  fp_ops_retired_by_width.pack_256_uops_retired: {code: 0x08, umask: 0x10}
  fp_ops_retired_by_width.pack_512_uops_retired: {code: 0x08, umask: 0x20}
  fp_ops_retired_by_width.scalar_uops_retired: {code: 0x08, umask: 0x04}
  fp_ops_retired_by_width.x87_uops_retired: {code: 0x08, umask: 0x01}
  fp_pack_ops_retired.all: {code: 0x0c, umask: 0xff}
  fp_pack_ops_retired.fp128_add: {code: 0x0c, umask: 0x01}
  fp_pack_ops_retired.fp128_all: {code: 0x0c, umask: 0x0f}
  fp_pack_ops_retired.fp128_blend: {code: 0x0c, umask: 0x09}
  fp_pack_ops_retired.fp128_cmp: {code: 0x0c, umask: 0x07}
  fp_pack_ops_retired.fp128_cvt: {code: 0x0c, umask: 0x08}
  fp_pack_ops_retired.fp128_div: {code: 0x0c, umask: 0x05}
  fp_pack_ops_retired.fp128_logical: {code: 0x0c, umask: 0x0d}
  fp_pack_ops_retired.fp128_mac: {code: 0x0c, umask: 0x04}
  fp_pack_ops_retired.fp128_mul: {code: 0x0c, umask: 0x03}
  fp_pack_ops_retired.fp128_other: {code: 0x0c, umask: 0x0e}
  fp_pack_ops_retired.fp128_shuffle: {code: 0x0c, umask: 0x0b}
  fp_pack_ops_retired.fp128_sqrt: {code: 0x0c, umask: 0x06}
  fp_pack_ops_retired.fp128_sub: {code: 0x0c, umask: 0x02}
  fp_pack_ops_retired.fp256_add: {code: 0x0c, umask: 0x10}
  fp_pack_ops_retired.fp256_all: {code: 0x0c, umask: 0xf0}
  fp_pack_ops_retired.fp256_blend: {code: 0x0c, umask: 0x90}
  fp_pack_ops_retired.fp256_cmp: {code: 0x0c, umask: 0x70}
  fp_pack_ops_retired.fp256_cvt: {code: 0x0c, umask: 0x80}
  fp_pack_ops_retired.fp256_div: {code: 0x0c, umask: 0x50}
  fp_pack_ops_retired.fp256_logical: {code: 0x0c, umask: 0xd0}
  fp_pack_ops_retired.fp256_mac: {code: 0x0c, umask: 0x40}
  fp_pack_ops_retired.fp256_mul: {code: 0x0c, umask: 0x30}
  fp_pack_ops_retired.fp256_other: {code: 0x0c, umask: 0xe0}
  fp_pack_ops_retired.fp256_shuffle: {code: 0x0c, umask: 0xb0}
  fp_pack_ops_retired.fp256_sqrt: {code: 0x0c, umask: 0x60}
  fp_pack_ops_retired.fp256_sub: {code: 0x0c, umask: 0x20}
  fp_ret_sse_avx_ops.all: {code: 0x03, umask: 0x1f}
  fp_ret_sse_avx_ops.bfloat_mac_flops: {code: 0x03, umask: 0x10}
  fp_ret_x87_fp_ops.add_sub_ops: {code: 0x02, umask: 0x01}
  fp_ret_x87_fp_ops.all: {code: 0x02, umask: 0x07}
  fp_ret_x87_fp_ops.div_sqrt_ops: {code: 0x02, umask: 0x04}
  fp_ret_x87_fp_ops.mul_ops: {code: 0x02, umask: 0x02}
  fp_retired_ser_ops.all: {code: 0x05, umask: 0x0f}
  l2_cache_req_stat.all: {code: 0x64, umask: 0xff}
  l2_cache_req_stat.dc_access_in_l2: {code: 0x64, umask: 0xf8}
  l2_cache_req_stat.dc_hit_in_l2: {code: 0x64, umask: 0xf0, description: Data cache misses that hit level 2}
  l2_cache_req_stat.ic_hit_in_l2: {code: 0x64, umask: 0x06, description: Instruction cache misses that hit level 2}
  l2_pf_hit_l2.all: {code: 0x70, umask: 0xff, description: Level 2 prefetches that found their line in level 2}
  l2_pf_hit_l2.l1_region: {code: 0x70, umask: 0x80}
  l2_pf_hit_l2.l1_stream: {code: 0x70, umask: 0x20}
  l2_pf_hit_l2.l1_stride: {code: 0x70, umask: 0x40}
  l2_pf_hit_l2.l2_burst: {code: 0x70, umask: 0x08}
  l2_pf_hit_l2.l2_next_line: {code: 0x70, umask: 0x02}
  l2_pf_hit_l2.l2_stream: {code: 0x70, umask: 0x01}
  l2_pf_hit_l2.l2_stride: {code: 0x70, umask: 0x10}
  l2_pf_hit_l2.l2_up_down: {code: 0x70, umask: 0x04}
  l2_pf_miss_l2_hit_l3.all: {code: 0x71, umask: 0xff, description: Level 2 prefetches that missed level 2 and hit level 3}
  l2_pf_miss_l2_hit_l3.l1_region: {code: 0x71, umask: 0x80}
  l2_pf_miss_l2_hit_l3.l1_stream: {code: 0x71, umask: 0x20}
  l2_pf_miss_l2_hit_l3.l1_stride: {code: 0x71, umask: 0x40}
  l2_pf_miss_l2_hit_l3.l2_burst: {code: 0x71, umask: 0x08}
  l2_pf_miss_l2_hit_l3.l2_next_line: {code: 0x71, umask: 0x02}
  l2_pf_miss_l2_hit_l3.l2_stream: {code: 0x71, umask: 0x01}
  l2_pf_miss_l2_hit_l3.l2_stride: {code: 0x71, umask: 0x10}
  l2_pf_miss_l2_hit_l3.l2_up_down: {code: 0x71, umask: 0x04}
  l2_pf_miss_l2_l3.all: {code: 0x72, umask: 0xff, description: Level 2 prefetches that missed levels 2 and 3}
  l2_pf_miss_l2_l3.l1_region: {code: 0x72, umask: 0x80}
  l2_pf_miss_l2_l3.l1_stream: {code: 0x72, umask: 0x20}
  l2_pf_miss_l2_l3.l1_stride: {code: 0x72, umask: 0x40}
  l2_pf_miss_l2_l3.l2_burst: {code: 0x72, umask: 0x08}
  l2_pf_miss_l2_l3.l2_next_line: {code: 0x72, umask: 0x02}
  l2_pf_miss_l2_l3.l2_stream: {code: 0x72, umask: 0x01}
  l2_pf_miss_l2_l3.l2_stride: {code: 0x72, umask: 0x10}
  l2_pf_miss_l2_l3.l2_up_down: {code: 0x72, umask: 0x04}
  l2_request_g1.all: {code: 0x60, umask: 0xff}
  l2_request_g1.all_dc: {code: 0x60, umask: 0xe8, description: Level 2 requests from the data cache}
  ls_any_fills_from_sys.all: {code: 0x44, umask: 0xff, description: Data cache lines filled from any source}
  ls_any_fills_from_sys.all_dram_io: {code: 0x44, umask: 0x48}
  ls_any_fills_from_sys.alternate_memories: {code: 0x44, umask: 0x80}
  ls_any_fills_from_sys.dram_io_all: {code: 0x44, umask: 0x48, description: Data cache lines filled from DRAM or a device}
  ls_any_fills_from_sys.dram_io_far: {code: 0x44, umask: 0x40, description: Data cache lines filled from DRAM or a device of another NUMA node}
  ls_any_fills_from_sys.dram_io_near: {code: 0x44, umask: 0x08, description: Data cache lines filled from DRAM or a device of the same NUMA node}
  ls_any_fills_from_sys.far_all: {code: 0x44, umask: 0x50, description: Data cache lines filled from another NUMA node}
  ls_any_fills_from_sys.far_cache: {code: 0x44, umask: 0x10, description: Data cache lines filled from a cache of another NUMA node}
  ls_any_fills_from_sys.local_all: {code: 0x44, umask: 0x03, description: Data cache lines filled from a cache of the same core complex}
  ls_any_fills_from_sys.local_ccx: {code: 0x44, umask: 0x02, description: Data cache lines filled from level 3 or another core of the same complex}
  ls_any_fills_from_sys.local_l2: {code: 0x44, umask: 0x01, description: Data cache lines filled from the core's own level 2}
  ls_any_fills_from_sys.near_cache: {code: 0x44, umask: 0x04, description: Data cache lines filled from another core complex of the same NUMA node}
  ls_any_fills_from_sys.remote_cache: {code: 0x44, umask: 0x14, description: Data cache lines filled from a cache of another core complex}
  ls_dmnd_fills_from_sys.all: {code: 0x43, umask: 0xff, description: Data cache lines filled on demand from any source}
  ls_dmnd_fills_from_sys.alternate_memories: {code: 0x43, umask: 0x80}
  ls_dmnd_fills_from_sys.dram_io_far: {code: 0x43, umask: 0x40, description: Data cache lines filled on demand from DRAM or a device of another NUMA node}
  ls_dmnd_fills_from_sys.dram_io_near: {code: 0x43, umask: 0x08, description: Data cache lines filled on demand from DRAM or a device of the same NUMA node}
  ls_dmnd_fills_from_sys.far_cache: {code: 0x43, umask: 0x10, description: Data cache lines filled on demand from a cache of another NUMA node}
  ls_dmnd_fills_from_sys.local_ccx: {code: 0x43, umask: 0x02, description: Data cache lines filled on demand from level 3 or another core of the same complex}
  ls_dmnd_fills_from_sys.local_l2: {code: 0x43, umask: 0x01, description: Data cache lines filled on demand from the core's own level 2}
  ls_dmnd_fills_from_sys.near_cache: {code: 0x43, umask: 0x04, description: Data cache lines filled on demand from another core complex of the same NUMA node}
  ls_hw_pf_dc_fills.all: {code: 0x5a, umask: 0xdf}
  ls_hw_pf_dc_fills.alternate_memories: {code: 0x5a, umask: 0x80}
  ls_hw_pf_dc_fills.dram_io_far: {code: 0x5a, umask: 0x40}
  ls_hw_pf_dc_fills.dram_io_near: {code: 0x5a, umask: 0x08}
  ls_hw_pf_dc_fills.far_cache: {code: 0x5a, umask: 0x10}
  ls_hw_pf_dc_fills.local_ccx: {code: 0x5a, umask: 0x02}
  ls_hw_pf_dc_fills.local_l2: {code: 0x5a, umask: 0x01}
  ls_hw_pf_dc_fills.near_cache: {code: 0x5a, umask: 0x04}
  ls_inef_sw_pref.all: {code: 0x52, umask: 0x03}
  ls_l1_d_tlb_miss.all_l2_miss: {code: 0x45, umask: 0xf0, description: Data accesses that missed both TLB levels}
  ls_not_halted_p0_cyc.p0_freq_cyc: {code: 0x120, umask: 0x01}
  ls_pref_instr_disp.all: {code: 0x4b, umask: 0x07}
  ls_sw_pf_dc_fills.all: {code: 0x59, umask: 0xdf}
  ls_sw_pf_dc_fills.alternate_memories: {code: 0x59, umask: 0x80}
  ls_sw_pf_dc_fills.dram_io_far: {code: 0x59, umask: 0x40}
  ls_sw_pf_dc_fills.dram_io_near: {code: 0x59, umask: 0x08}
  ls_sw_pf_dc_fills.far_cache: {code: 0x59, umask: 0x10}
  ls_sw_pf_dc_fills.local_ccx: {code: 0x59, umask: 0x02}
  ls_sw_pf_dc_fills.local_l2: {code: 0x59, umask: 0x01}
  ls_sw_pf_dc_fills.near_cache: {code: 0x59, umask: 0x04}
  ls_tlb_flush.all: {code: 0x78, umask: 0xff, description: TLB flushes}
  packed_int_op_type.all: {code: 0x0d, umask: 0xff}
  packed_int_op_type.int128_add: {code: 0x0d, umask: 0x01}
  packed_int_op_type.int128_aes: {code: 0x0d, umask: 0x05}
  packed_int_op_type.int128_all: {code: 0x0d, umask: 0x0f}
  packed_int_op_type.int128_clm: {code: 0x0d, umask: 0x08}
  packed_int_op_type.int128_cmp: {code: 0x0d, umask: 0x07}
  packed_int_op_type.int128_logical: {code: 0x0d, umask: 0x0d}
  packed_int_op_type.int128_mac: {code: 0x0d, umask: 0x04}
  packed_int_op_type.int128_mov: {code: 0x0d, umask: 0x0a}
  packed_int_op_type.int128_mul: {code: 0x0d, umask: 0x03}
  packed_int_op_type.int128_other: {code: 0x0d, umask: 0x0e}
  packed_int_op_type.int128_pack: {code: 0x0d, umask: 0x0c}
  packed_int_op_type.int128_sha: {code: 0x0d, umask: 0x06}
  packed_int_op_type.int128_shift: {code: 0x0d, umask: 0x09}
  packed_int_op_type.int128_shuffle: {code: 0x0d, umask: 0x0b}
  packed_int_op_type.int128_sub: {code: 0x0d, umask: 0x02}
  packed_int_op_type.int256_add: {code: 0x0d, umask: 0x10}
  packed_int_op_type.int256_all: {code: 0x0d, umask: 0xf0}
  packed_int_op_type.int256_cmp: {code: 0x0d, umask: 0x70}
  packed_int_op_type.int256_logical: {code: 0x0d, umask: 0xd0}
  packed_int_op_type.int256_mac: {code: 0x0d, umask: 0x40}
  packed_int_op_type.int256_mov: {code: 0x0d, umask: 0xa0}
  packed_int_op_type.int256_mul: {code: 0x0d, umask: 0x30}
  packed_int_op_type.int256_other: {code: 0x0d, umask: 0xe0}
  packed_int_op_type.int256_pack: {code: 0x0d, umask: 0xc0}
  packed_int_op_type.int256_shift: {code: 0x0d, umask: 0x90}
  packed_int_op_type.int256_shuffle: {code: 0x0d, umask: 0xb0}
  packed_int_op_type.int256_sub: {code: 0x0d, umask: 0x20}
  resyncs_or_nc_redirects: {code: 0x96, description: Pipeline restarts for reasons other than a wrong prediction}
  sse_avx_ops_retired.all: {code: 0x0b, umask: 0xff}
  sse_avx_ops_retired.mmx_add: {code: 0x0b, umask: 0x01}
  sse_avx_ops_retired.mmx_all: {code: 0x0b, umask: 0x0f}
  sse_avx_ops_retired.mmx_cmp: {code: 0x0b, umask: 0x07}
  sse_avx_ops_retired.mmx_logical: {code: 0x0b, umask: 0x0d}
  sse_avx_ops_retired.mmx_mac: {code: 0x0b, umask: 0x04}
  sse_avx_ops_retired.mmx_mov: {code: 0x0b, umask: 0x0a}
  sse_avx_ops_retired.mmx_mul: {code: 0x0b, umask: 0x03}
  sse_avx_ops_retired.mmx_other: {code: 0x0b, umask: 0x0e}
  sse_avx_ops_retired.mmx_pack: {code: 0x0b, umask: 0x0c}
  sse_avx_ops_retired.mmx_shift: {code: 0x0b, umask: 0x09}
  sse_avx_ops_retired.mmx_shuffle: {code: 0x0b, umask: 0x0b}
  sse_avx_ops_retired.mmx_sub: {code: 0x0b, umask: 0x02}
  sse_avx_ops_retired.sse_avx_add: {code: 0x0b, umask: 0x10}
  sse_avx_ops_retired.sse_avx_aes: {code: 0x0b, umask: 0x50}
  sse_avx_ops_retired.sse_avx_all: {code: 0x0b, umask: 0xf0}
  sse_avx_ops_retired.sse_avx_clm: {code: 0x0b, umask: 0x80}
  sse_avx_ops_retired.sse_avx_cmp: {code: 0x0b, umask: 0x70}
  sse_avx_ops_retired.sse_avx_logical: {code: 0x0b, umask: 0xd0}
  sse_avx_ops_retired.sse_avx_mac: {code: 0x0b, umask: 0x40}
  sse_avx_ops_retired.sse_avx_mov: {code: 0x0b, umask: 0xa0}
  sse_avx_ops_retired.sse_avx_mul: {code: 0x0b, umask: 0x30}
  sse_avx_ops_retired.sse_avx_other: {code: 0x0b, umask: 0xe0}
  sse_avx_ops_retired.sse_avx_pack: {code: 0x0b, umask: 0xc0}
  sse_avx_ops_retired.sse_avx_sha: {code: 0x0b, umask: 0x60}
  sse_avx_ops_retired.sse_avx_shift: {code: 0x0b, umask: 0x90}
  sse_avx_ops_retired.sse_avx_shuffle: {code: 0x0b, umask: 0xb0}
  sse_avx_ops_retired.sse_avx_sub: {code: 0x0b, umask: 0x20}

metrics:
  backend_bound:
    description: Issue slots lost because the back end was waiting for data or a unit
    formula: d_ratio(de_no_dispatch_per_slot.backend_stalls, total_dispatch_slots)
    scale: 100
    unit: "% of slots"
    groups: [pipeline_l1, stalls, topdown_l1]
    children: [backend_bound_cpu, backend_bound_memory]
  bad_speculation:
    description: Issue slots wasted on wrong paths and on recovering from them
    formula: d_ratio(de_src_op_disp.all - ex_ret_ops, total_dispatch_slots)
    scale: 100
    unit: "% of slots"
    groups: [pipeline_l1, topdown_l1]
    children: [bad_speculation_mispredicts, bad_speculation_pipeline_restarts]
  frontend_bound:
    description: Issue slots lost because no instruction was ready
    formula: d_ratio(de_no_dispatch_per_slot.no_ops_from_frontend, total_dispatch_slots)
    scale: 100
    unit: "% of slots"
    groups: [pipeline_l1, stalls, topdown_l1]
    children: [frontend_bound_bandwidth, frontend_bound_latency]
  retiring:
    description: Issue slots spent on work that completed
    formula: d_ratio(ex_ret_ops, total_dispatch_slots)
    scale: 100
    unit: "% of slots"
    groups: [pipeline_l1, topdown_l1]
    children: [retiring_fastpath, retiring_microcode]
  smt_contention:
    description: Issue slots that went to the core's other thread
    formula: d_ratio(de_no_dispatch_per_slot.smt_contention, total_dispatch_slots)
    scale: 100
    unit: "% of slots"
    groups: [pipeline_l1, topdown_l1]
  backend_bound_cpu:
    description: Issue slots lost to the core's own units and dependencies
    formula: backend_bound * (1 - d_ratio(ex_no_retire.load_not_complete, ex_no_retire.not_complete))
    scale: 100
    unit: "% of slots"
    groups: [pipeline_l2, topdown_l2]
  backend_bound_memory:
    description: Issue slots lost waiting for memory
    formula: backend_bound * d_ratio(ex_no_retire.load_not_complete, ex_no_retire.not_complete)
    scale: 100
    unit: "% of slots"
    groups: [pipeline_l2, topdown_l2]
  bad_speculation_mispredicts:
    description: Issue slots wasted on wrongly predicted branches
    formula: d_ratio(bad_speculation * ex_ret_brn_misp, ex_ret_brn_misp + resyncs_or_nc_redirects)
    scale: 100
    unit: "% of slots"
    groups: [pipeline_l2, topdown_l2]
  bad_speculation_pipeline_restarts:
    description: Issue slots wasted on flushes other than for a wrong prediction
    formula: d_ratio(bad_speculation * resyncs_or_nc_redirects, ex_ret_brn_misp + resyncs_or_nc_redirects)
    scale: 100
    unit: "% of slots"
    groups: [pipeline_l2, topdown_l2]
  frontend_bound_bandwidth:
    description: Issue slots lost because the front end supplied too little
    formula: d_ratio(de_no_dispatch_per_slot.no_ops_from_frontend - (6 * [de_no_dispatch_per_slot.no_ops_from_frontend,cmask=0x6]), total_dispatch_slots)
    scale: 100
    unit: "% of slots"
    groups: [pipeline_l2, topdown_l2]
  frontend_bound_latency:
    description: Issue slots lost while the front end supplied nothing at all
    formula: d_ratio((6 * [de_no_dispatch_per_slot.no_ops_from_frontend,cmask=0x6]), total_dispatch_slots)
    scale: 100
    unit: "% of slots"
    groups: [pipeline_l2, topdown_l2]
  retiring_fastpath:
    description: Issue slots spent on completed operations that needed no microcode
    formula: retiring * (1 - d_ratio(ex_ret_ucode_ops, ex_ret_ops))
    scale: 100
    unit: "% of slots"
    groups: [pipeline_l2, topdown_l2]
  retiring_microcode:
    description: Issue slots spent on completed operations from microcode
    formula: retiring * d_ratio(ex_ret_ucode_ops, ex_ret_ops)
    scale: 100
    unit: "% of slots"
    groups: [pipeline_l2, topdown_l2]
  ic_fetch_miss_ratio: {groups: [basic, cache]}
  macro_ops_retired:
    description: Macro-operations completed
    formula: ex_ret_ops
    groups: [basic]
  op_cache_fetch_miss_ratio: {scale: 100, unit: "%", groups: [basic, cache]}
  sse_avx_stalls:
    description: Faults at dispatch from mixing SSE and AVX code
    formula: fp_disp_faults.sse_avx_all
    groups: [basic]
  total_dispatch_slots:
    description: Issue slots that the core had
    formula: 6 * ls_not_halted_cyc
    groups: [basic]
  macro_ops_dispatched:
    formula: de_src_op_disp.all
  all_l1_data_cache_fills:
    description: Data cache lines filled from any source
    formula: ls_any_fills_from_sys.all
    groups: [cache, l1_dcache]
  l1_data_cache_fills_from_different_ccx:
    description: Data cache lines filled from a cache of another core complex
    formula: ls_any_fills_from_sys.remote_cache
    groups: [l1_dcache]
  l1_data_cache_fills_from_memory:
    description: Data cache lines filled from DRAM or a device
    formula: ls_any_fills_from_sys.dram_io_all
    groups: [l1_dcache]
  l1_data_cache_fills_from_remote_node:
    description: Data cache lines filled from another NUMA node
    formula: ls_any_fills_from_sys.far_all
    groups: [l1_dcache]
  l1_data_cache_fills_from_same_ccx:
    description: Data cache lines filled from a cache of the same core complex
    formula: ls_any_fills_from_sys.local_all
    groups: [l1_dcache]
  l1_demand_data_cache_fills_from_far_cache:
    description: Data cache lines filled on demand from a cache of another NUMA node
    formula: ls_dmnd_fills_from_sys.far_cache
    groups: [l1_dcache]
  l1_demand_data_cache_fills_from_far_memory:
    description: Data cache lines filled on demand from DRAM or a device of another NUMA node
    formula: ls_dmnd_fills_from_sys.dram_io_far
    groups: [l1_dcache]
  l1_demand_data_cache_fills_from_local_l2:
    description: Data cache lines filled on demand from the core's own level 2
    formula: ls_dmnd_fills_from_sys.local_l2
    groups: [l1_dcache]
  l1_demand_data_cache_fills_from_near_cache:
    description: Data cache lines filled on demand from another core complex of the same NUMA node
    formula: ls_dmnd_fills_from_sys.near_cache
    groups: [l1_dcache]
  l1_demand_data_cache_fills_from_near_memory:
    description: Data cache lines filled on demand from DRAM or a device of the same NUMA node
    formula: ls_dmnd_fills_from_sys.dram_io_near
    groups: [l1_dcache]
  l1_demand_data_cache_fills_from_same_ccx:
    description: Data cache lines filled on demand from level 3 or another core of the same complex
    formula: ls_dmnd_fills_from_sys.local_ccx
    groups: [l1_dcache]
  all_l2_cache_accesses:
    formula: l2_request_g1.all_no_prefetch + l2_pf_hit_l2.all + l2_pf_miss_l2_hit_l3.all + l2_pf_miss_l2_l3.all
  all_l2_cache_hits:
    formula: l2_cache_req_stat.ic_dc_hit_in_l2 + l2_pf_hit_l2.all
  all_l2_cache_misses:
    formula: l2_cache_req_stat.ic_dc_miss_in_l2 + l2_pf_miss_l2_hit_l3.all + l2_pf_miss_l2_l3.all
  l2_cache_accesses_from_l1_dc_misses:
    description: Level 2 requests from the data cache
    formula: l2_request_g1.all_dc
    groups: [l2_cache]
  l2_cache_accesses_from_l1_ic_misses:
    description: Level 2 requests from the instruction cache
    formula: l2_request_g1.cacheable_ic_read
    groups: [l2_cache]
  l2_cache_accesses_from_l2_hwpf:
    formula: l2_pf_hit_l2.all + l2_pf_miss_l2_hit_l3.all + l2_pf_miss_l2_l3.all
  l2_cache_hits_from_l1_dc_miss:
    description: Data cache misses that hit level 2
    formula: l2_cache_req_stat.dc_hit_in_l2
    groups: [l2_cache]
  l2_cache_hits_from_l1_ic_miss:
    description: Instruction cache misses that hit level 2
    formula: l2_cache_req_stat.ic_hit_in_l2
    groups: [l2_cache]
  l2_cache_hits_from_l2_hwpf:
    description: Level 2 prefetches that found their line in level 2
    formula: l2_pf_hit_l2.all
    groups: [l2_cache]
  l2_cache_misses_from_l1_dc_miss:
    description: Data cache misses that also missed level 2
    formula: l2_cache_req_stat.ls_rd_blk_c
    groups: [l2_cache]
  l2_cache_misses_from_l1_ic_miss:
    description: Instruction cache misses that also missed level 2
    formula: l2_cache_req_stat.ic_fill_miss
    groups: [l2_cache]
  l2_cache_misses_from_l2_hwpf:
    formula: l2_pf_miss_l2_hit_l3.all + l2_pf_miss_l2_l3.all
  all_tlbs_flushed:
    description: TLB flushes
    formula: ls_tlb_flush.all
    groups: [tlb]
  l1_dtlb_misses:
    description: Misses in the level 1 data TLB
    formula: ls_l1_d_tlb_miss.all
    groups: [tlb]
  l1_itlb_misses:
    formula: bp_l1_tlb_miss_l2_tlb_hit + bp_l1_tlb_miss_l2_tlb_miss.all
  l2_dtlb_misses:
    description: Data accesses that missed both TLB levels
    formula: ls_l1_d_tlb_miss.all_l2_miss
    groups: [tlb]
  l2_itlb_misses:
    description: Instruction fetches that missed both TLB levels, for any page size
    formula: bp_l1_tlb_miss_l2_tlb_miss.all
    groups: [tlb]
