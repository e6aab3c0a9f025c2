# The events of later extensions stand apart from arm-base, so that older cores need not parse them.
description: The common and recommended events of the Arm PMUv3
extends: arm-base

events:
  sample_pop: {code: 0x4000, flags: [listed], description: Operations that the statistical profiler (SPE) could have sampled}
  sample_feed: {code: 0x4001, flags: [listed], description: Samples that SPE took}
  sample_filtrate: {code: 0x4002, flags: [listed], description: SPE samples that passed its filters}
  sample_collision: {code: 0x4003, flags: [listed], description: SPE samples dropped because the previous one was unfinished}
  cnt_cycles: {code: 0x4004, flags: [listed], description: Running cycles at the fixed frequency of the system counter}
  stall_backend_mem: {code: 0x4005, flags: [listed], description: Back-end stall cycles while a miss in the core's last cache level is pending}
  l1i_cache_lmiss: {code: 0x4006, flags: [listed], description: Slow misses in the level 1 instruction cache}
  l2d_cache_lmiss_rd: {code: 0x4009, flags: [listed], description: Slow misses in the level 2 cache for reads}
  l2i_cache_lmiss: {code: 0x400a, flags: [listed], description: Slow misses in the level 2 instruction cache}
  l3d_cache_lmiss_rd: {code: 0x400b, flags: [listed], description: Slow misses in the level 3 cache for reads}
  trb_wrap: {code: 0x400c, flags: [listed], description: Times that the trace buffer wrapped around}
  pmu_ovfs: {code: 0x400d, description: Overflows of the counters that the kernel can use}
  trb_trig: {code: 0x400e, flags: [listed], description: Triggers seen by the trace buffer}
  pmu_hovfs: {code: 0x400f, description: Overflows of the counters that the hypervisor keeps}
  trcextout0: {code: 0x4010, flags: [listed], description: Signals on output 0 of the trace unit}
  trcextout1: {code: 0x4011, flags: [listed], description: Signals on output 1 of the trace unit}
  trcextout2: {code: 0x4012, flags: [listed], description: Signals on output 2 of the trace unit}
  trcextout3: {code: 0x4013, flags: [listed], description: Signals on output 3 of the trace unit}
  cti_trigout4: {code: 0x4018, flags: [listed], description: Signals on output 4 of the cross-trigger interface}
  cti_trigout5: {code: 0x4019, flags: [listed], description: Signals on output 5 of the cross-trigger interface}
  cti_trigout6: {code: 0x401a, flags: [listed], description: Signals on output 6 of the cross-trigger interface}
  cti_trigout7: {code: 0x401b, flags: [listed], description: Signals on output 7 of the cross-trigger interface}
  ldst_align_lat: {code: 0x4020, flags: [listed], description: Loads and stores slowed by their alignment}
  ld_align_lat: {code: 0x4021, flags: [listed], description: Loads slowed by their alignment}
  st_align_lat: {code: 0x4022, flags: [listed], description: Stores slowed by their alignment}
  mem_access_checked: {code: 0x4024, flags: [listed], description: Loads and stores whose memory tag was checked}
  mem_access_checked_rd: {code: 0x4025, flags: [listed], description: Loads whose memory tag was checked}
  mem_access_checked_wr: {code: 0x4026, flags: [listed], description: Stores whose memory tag was checked}
  simd_inst_retired: {code: 0x8000, description: "SIMD instructions, completed"}
  ase_inst_retired: {code: 0x8001, description: "NEON instructions, completed"}
  sve_inst_retired: {code: 0x8002, description: "SVE instructions, completed"}
  ase_sve_inst_retired: {code: 0x8003, description: "NEON and SVE instructions, completed"}
  simd_inst_spec: {code: 0x8004, description: "SIMD instructions, wrong paths included"}
  ase_inst_spec: {code: 0x8005, description: "NEON instructions, wrong paths included"}
  sve_inst_spec: {code: 0x8006, description: "SVE instructions, wrong paths included"}
  ase_sve_inst_spec: {code: 0x8007, description: "NEON and SVE instructions, wrong paths included"}
  uop_spec: {code: 0x8008, description: "Micro-operations, wrong paths included"}
  ase_uop_spec: {code: 0x8009, description: "NEON micro-operations, wrong paths included"}
  sve_uop_spec: {code: 0x800a, description: "SVE micro-operations, wrong paths included"}
  ase_sve_uop_spec: {code: 0x800b, description: "NEON and SVE micro-operations, wrong paths included"}
  simd_uop_spec: {code: 0x800c, description: "SIMD micro-operations, wrong paths included"}
  sve_math_spec: {code: 0x800e, description: "SVE mathematical helper operations, wrong paths included"}
  fp_spec: {code: 0x8010, description: "Floating-point operations, wrong paths included"}
  ase_fp_spec: {code: 0x8011, description: "NEON floating-point operations, wrong paths included"}
  sve_fp_spec: {code: 0x8012, description: "SVE floating-point operations, wrong paths included"}
  ase_sve_fp_spec: {code: 0x8013, description: "NEON and SVE floating-point operations, wrong paths included"}
  fp_hp_spec: {code: 0x8014, description: "Half-precision operations, wrong paths included"}
  ase_fp_hp_spec: {code: 0x8015, description: "NEON half-precision operations, wrong paths included"}
  sve_fp_hp_spec: {code: 0x8016, description: "SVE half-precision operations, wrong paths included"}
  ase_sve_fp_hp_spec: {code: 0x8017, description: "NEON and SVE half-precision operations, wrong paths included"}
  fp_sp_spec: {code: 0x8018, description: "Single-precision operations, wrong paths included"}
  ase_fp_sp_spec: {code: 0x8019, description: "NEON single-precision operations, wrong paths included"}
  sve_fp_sp_spec: {code: 0x801a, description: "SVE single-precision operations, wrong paths included"}
  ase_sve_fp_sp_spec: {code: 0x801b, description: "NEON and SVE single-precision operations, wrong paths included"}
  fp_dp_spec: {code: 0x801c, description: "Double-precision operations, wrong paths included"}
  ase_fp_dp_spec: {code: 0x801d, description: "NEON double-precision operations, wrong paths included"}
  sve_fp_dp_spec: {code: 0x801e, description: "SVE double-precision operations, wrong paths included"}
  ase_sve_fp_dp_spec: {code: 0x801f, description: "NEON and SVE double-precision operations, wrong paths included"}
  fp_div_spec: {code: 0x8020, description: "Floating-point divisions, wrong paths included"}
  ase_fp_div_spec: {code: 0x8021, description: "NEON floating-point divisions, wrong paths included"}
  sve_fp_div_spec: {code: 0x8022, description: "SVE floating-point divisions, wrong paths included"}
  ase_sve_fp_div_spec: {code: 0x8023, description: "NEON and SVE floating-point divisions, wrong paths included"}
  fp_sqrt_spec: {code: 0x8024, description: "Floating-point square roots, wrong paths included"}
  ase_fp_sqrt_spec: {code: 0x8025, description: "NEON floating-point square roots, wrong paths included"}
  sve_fp_sqrt_spec: {code: 0x8026, description: "SVE floating-point square roots, wrong paths included"}
  ase_sve_fp_sqrt_spec: {code: 0x8027, description: "NEON and SVE floating-point square roots, wrong paths included"}
  fp_fma_spec: {code: 0x8028, description: "Fused multiply-adds, wrong paths included"}
  ase_fp_fma_spec: {code: 0x8029, description: "NEON fused multiply-adds, wrong paths included"}
  sve_fp_fma_spec: {code: 0x802a, description: "SVE fused multiply-adds, wrong paths included"}
  ase_sve_fp_fma_spec: {code: 0x802b, description: "NEON and SVE fused multiply-adds, wrong paths included"}
  fp_mul_spec: {code: 0x802c, description: "Floating-point multiplications, wrong paths included"}
  ase_fp_mul_spec: {code: 0x802d, description: "NEON floating-point multiplications, wrong paths included"}
  sve_fp_mul_spec: {code: 0x802e, description: "SVE floating-point multiplications, wrong paths included"}
  ase_sve_fp_mul_spec: {code: 0x802f, description: "NEON and SVE floating-point multiplications, wrong paths included"}
  fp_addsub_spec: {code: 0x8030, description: "Floating-point additions and subtractions, wrong paths included"}
  ase_fp_addsub_spec: {code: 0x8031, description: "NEON floating-point additions and subtractions, wrong paths included"}
  sve_fp_addsub_spec: {code: 0x8032, description: "SVE floating-point additions and subtractions, wrong paths included"}
  ase_sve_fp_addsub_spec: {code: 0x8033, description: "NEON and SVE floating-point additions and subtractions, wrong paths included"}
  fp_recpe_spec: {code: 0x8034, description: "Reciprocal estimates, wrong paths included"}
  ase_fp_recpe_spec: {code: 0x8035, description: "NEON reciprocal estimates, wrong paths included"}
  sve_fp_recpe_spec: {code: 0x8036, description: "SVE reciprocal estimates, wrong paths included"}
  ase_sve_fp_recpe_spec: {code: 0x8037, description: "NEON and SVE reciprocal estimates, wrong paths included"}
  fp_cvt_spec: {code: 0x8038, description: "Floating-point conversions, wrong paths included"}
  ase_fp_cvt_spec: {code: 0x8039, description: "NEON floating-point conversions, wrong paths included"}
  sve_fp_cvt_spec: {code: 0x803a, description: "SVE floating-point conversions, wrong paths included"}
  ase_sve_fp_cvt_spec: {code: 0x803b, description: "NEON and SVE floating-point conversions, wrong paths included"}
  sve_fp_areduce_spec: {code: 0x803c, description: "SVE accumulating floating-point reductions, wrong paths included"}
  ase_fp_preduce_spec: {code: 0x803d, description: "NEON pairwise floating-point additions, wrong paths included"}
  sve_fp_vreduce_spec: {code: 0x803e, description: "SVE floating-point reductions across a vector, wrong paths included"}
  ase_sve_fp_vreduce_spec: {code: 0x803f, description: "NEON and SVE floating-point reductions across a vector, wrong paths included"}
  int_spec: {code: 0x8040, description: "Integer operations, wrong paths included"}
  ase_int_spec: {code: 0x8041, description: "NEON integer operations, wrong paths included"}
  sve_int_spec: {code: 0x8042, description: "SVE integer operations, wrong paths included"}
  ase_sve_int_spec: {code: 0x8043, description: "NEON and SVE integer operations, wrong paths included"}
  int_div_spec: {code: 0x8044, description: "Integer divisions, wrong paths included"}
  int_div64_spec: {code: 0x8045, description: "64-bit integer divisions, wrong paths included"}
  sve_int_div_spec: {code: 0x8046, description: "SVE integer divisions, wrong paths included"}
  sve_int_div64_spec: {code: 0x8047, description: "SVE 64-bit integer divisions, wrong paths included"}
  int_mul_spec: {code: 0x8048, description: "Integer multiplications, wrong paths included"}
  ase_int_mul_spec: {code: 0x8049, description: "NEON integer multiplications, wrong paths included"}
  sve_int_mul_spec: {code: 0x804a, description: "SVE integer multiplications, wrong paths included"}
  ase_sve_int_mul_spec: {code: 0x804b, description: "NEON and SVE integer multiplications, wrong paths included"}
  int_mul64_spec: {code: 0x804c, description: "64-bit integer multiplications, wrong paths included"}
  sve_int_mul64_spec: {code: 0x804d, description: "SVE 64-bit integer multiplications, wrong paths included"}
  int_mulh64_spec: {code: 0x804e, description: "High-half 64-bit multiplications, wrong paths included"}
  sve_int_mulh64_spec: {code: 0x804f, description: "SVE high-half 64-bit multiplications, wrong paths included"}
  nonfp_spec: {code: 0x8058, description: "Operations other than floating point, wrong paths included"}
  ase_nonfp_spec: {code: 0x8059, description: "NEON operations other than floating point, wrong paths included"}
  sve_nonfp_spec: {code: 0x805a, description: "SVE operations other than floating point, wrong paths included"}
  ase_sve_nonfp_spec: {code: 0x805b, description: "NEON and SVE operations other than floating point, wrong paths included"}
  ase_int_vreduce_spec: {code: 0x805d, description: "NEON integer reductions across a vector, wrong paths included"}
  sve_int_vreduce_spec: {code: 0x805e, description: "SVE integer reductions across a vector, wrong paths included"}
  ase_sve_int_vreduce_spec: {code: 0x805f, description: "NEON and SVE integer reductions across a vector, wrong paths included"}
  sve_perm_spec: {code: 0x8060, description: "SVE permutes, wrong paths included"}
  sve_perm_igranule_spec: {code: 0x8061, description: "SVE permutes within 128 bits, wrong paths included"}
  sve_perm_xgranule_spec: {code: 0x8062, description: "SVE permutes across 128-bit parts, wrong paths included"}
  sve_perm_variable_spec: {code: 0x8063, description: "SVE permutes steered by a register, wrong paths included"}
  sve_xpipe_spec: {code: 0x8064, description: "SVE moves between vector and scalar registers, wrong paths included"}
  sve_xpipe_z2r_spec: {code: 0x8065, description: "SVE moves from a vector to a scalar register, wrong paths included"}
  sve_xpipe_r2z_spec: {code: 0x8066, description: "SVE moves from a scalar to a vector register, wrong paths included"}
  sve_pgen_nvec_spec: {code: 0x8067, description: "SVE operations that make a predicate without reading a vector, wrong paths included"}
  sve_pgen_spec: {code: 0x8068, description: "SVE operations that make a predicate, wrong paths included"}
  sve_pgen_flg_spec: {code: 0x8069, description: "SVE operations that make a predicate and set flags, wrong paths included"}
  sve_pgen_cmp_spec: {code: 0x806a, description: "SVE comparisons that make a predicate, wrong paths included"}
  sve_pgen_fcm_spec: {code: 0x806b, description: "SVE floating-point comparisons that make a predicate, wrong paths included"}
  sve_pgen_logic_spec: {code: 0x806c, description: "SVE logical operations on predicates, wrong paths included"}
  sve_pperm_spec: {code: 0x806d, description: "SVE permutes of predicates, wrong paths included"}
  sve_pscan_spec: {code: 0x806e, description: "SVE scans of predicates, wrong paths included"}
  sve_pcnt_spec: {code: 0x806f, description: "SVE counts of active predicate elements, wrong paths included"}
  sve_ploop_while_spec: {code: 0x8070, description: "SVE WHILE loop controls, wrong paths included"}
  sve_ploop_test_spec: {code: 0x8071, description: "SVE loop predicate tests, wrong paths included"}
  sve_ploop_elts_spec: {code: 0x8072, description: "SVE loop elements, wrong paths included"}
  sve_ploop_term_spec: {code: 0x8073, description: "SVE loop terminations, wrong paths included"}
  sve_pred_spec: {code: 0x8074, description: "SVE predicated operations, wrong paths included"}
  sve_pred_empty_spec: {code: 0x8075, description: "SVE operations with no lane active, wrong paths included"}
  sve_pred_full_spec: {code: 0x8076, description: "SVE operations with every lane active, wrong paths included"}
  sve_pred_partial_spec: {code: 0x8077, description: "SVE operations with only some lanes active, wrong paths included"}
  sve_unpred_spec: {code: 0x8078, description: "SVE operations without a predicate, wrong paths included"}
  sve_pred_not_full_spec: {code: 0x8079, description: "SVE operations with at least one lane idle, wrong paths included"}
  sve_movprfx_spec: {code: 0x807c, description: "SVE MOVPRFX operations, wrong paths included"}
  sve_movprfx_z_spec: {code: 0x807d, description: "SVE zeroing MOVPRFX operations, wrong paths included"}
  sve_movprfx_m_spec: {code: 0x807e, description: "SVE merging MOVPRFX operations, wrong paths included"}
  sve_movprfx_u_spec: {code: 0x807f, description: "SVE MOVPRFX operations that were not fused, wrong paths included"}
  sve_ldst_spec: {code: 0x8080, description: "SVE loads and stores, wrong paths included"}
  sve_ld_spec: {code: 0x8081, description: "SVE loads, wrong paths included"}
  sve_st_spec: {code: 0x8082, description: "SVE stores, wrong paths included"}
  sve_prf_spec: {code: 0x8083, description: "SVE software prefetches, wrong paths included"}
  ase_sve_ldst_spec: {code: 0x8084, description: "NEON and SVE loads and stores, wrong paths included"}
  ase_sve_ld_spec: {code: 0x8085, description: "NEON and SVE loads, wrong paths included"}
  ase_sve_st_spec: {code: 0x8086, description: "NEON and SVE stores, wrong paths included"}
  prf_spec: {code: 0x8087, description: "Software prefetches, wrong paths included"}
  base_ldst_reg_spec: {code: 0x8088, description: "General register loads and stores, wrong paths included"}
  base_ld_reg_spec: {code: 0x8089, description: "General register loads, wrong paths included"}
  base_st_reg_spec: {code: 0x808a, description: "General register stores, wrong paths included"}
  base_prf_spec: {code: 0x808b, description: "General software prefetches, wrong paths included"}
  fpase_ldst_reg_spec: {code: 0x808c, description: "Floating-point and NEON register loads and stores, wrong paths included"}
  fpase_ld_reg_spec: {code: 0x808d, description: "Floating-point and NEON register loads, wrong paths included"}
  fpase_st_reg_spec: {code: 0x808e, description: "Floating-point and NEON register stores, wrong paths included"}
  sve_ldst_reg_spec: {code: 0x8090, description: "SVE register loads and stores, wrong paths included"}
  sve_ldr_reg_spec: {code: 0x8091, description: "SVE register loads, wrong paths included"}
  sve_str_reg_spec: {code: 0x8092, description: "SVE register stores, wrong paths included"}
  sve_ldst_preg_spec: {code: 0x8094, description: "SVE predicate register loads and stores, wrong paths included"}
  sve_ldr_preg_spec: {code: 0x8095, description: "SVE predicate register loads, wrong paths included"}
  sve_str_preg_spec: {code: 0x8096, description: "SVE predicate register stores, wrong paths included"}
  sve_ldst_zreg_spec: {code: 0x8098, description: "SVE vector register loads and stores, wrong paths included"}
  sve_ldr_zreg_spec: {code: 0x8099, description: "SVE vector register loads, wrong paths included"}
  sve_str_zreg_spec: {code: 0x809a, description: "SVE vector register stores, wrong paths included"}
  sve_ldst_contig_spec: {code: 0x809c, description: "SVE contiguous loads and stores, wrong paths included"}
  sve_ld_contig_spec: {code: 0x809d, description: "SVE contiguous loads, wrong paths included"}
  sve_st_contig_spec: {code: 0x809e, description: "SVE contiguous stores, wrong paths included"}
  sve_prf_contig_spec: {code: 0x809f, description: "SVE contiguous software prefetches, wrong paths included"}
  sve_ldstnt_contig_spec: {code: 0x80a0, description: "SVE non-temporal contiguous loads and stores, wrong paths included"}
  sve_ldnt_contig_spec: {code: 0x80a1, description: "SVE non-temporal contiguous loads, wrong paths included"}
  sve_stnt_contig_spec: {code: 0x80a2, description: "SVE non-temporal contiguous stores, wrong paths included"}
  ase_sve_ldst_multi_spec: {code: 0x80a4, description: "NEON and SVE multi-vector loads and stores, wrong paths included"}
  ase_sve_ld_multi_spec: {code: 0x80a5, description: "NEON and SVE multi-vector loads, wrong paths included"}
  ase_sve_st_multi_spec: {code: 0x80a6, description: "NEON and SVE multi-vector stores, wrong paths included"}
  sve_ldst_multi_spec: {code: 0x80a8, description: "SVE multi-vector loads and stores, wrong paths included"}
  sve_ld_multi_spec: {code: 0x80a9, description: "SVE multi-vector loads, wrong paths included"}
  sve_st_multi_spec: {code: 0x80aa, description: "SVE multi-vector stores, wrong paths included"}
  sve_ldst_noncontig_spec: {code: 0x80ac, description: "SVE gathers and scatters, wrong paths included"}
  sve_ld_gather_spec: {code: 0x80ad, description: "SVE gathers, wrong paths included"}
  sve_st_scatter_spec: {code: 0x80ae, description: "SVE scatters, wrong paths included"}
  sve_prf_gather_spec: {code: 0x80af, description: "SVE gathering prefetches, wrong paths included"}
  sve_ldst64_noncontig_spec: {code: 0x80b0, description: "SVE gathers and scatters with 64-bit addresses, wrong paths included"}
  sve_ld64_gather_spec: {code: 0x80b1, description: "SVE gathers with 64-bit addresses, wrong paths included"}
  sve_st64_scatter_spec: {code: 0x80b2, description: "SVE scatters with 64-bit addresses, wrong paths included"}
  sve_prf64_gather_spec: {code: 0x80b3, description: "SVE gathering prefetches with 64-bit addresses, wrong paths included"}
  ase_sve_unaligned_ldst_spec: {code: 0x80b4, description: "NEON and SVE unaligned loads and stores, wrong paths included"}
  ase_sve_unaligned_ld_spec: {code: 0x80b5, description: "NEON and SVE unaligned loads, wrong paths included"}
  ase_sve_unaligned_st_spec: {code: 0x80b6, description: "NEON and SVE unaligned stores, wrong paths included"}
  ase_sve_unaligned_contig_ldst_spec: {code: 0x80b8, description: "NEON and SVE unaligned contiguous loads and stores, wrong paths included"}
  ase_sve_unaligned_contig_ld_spec: {code: 0x80b9, description: "NEON and SVE unaligned contiguous loads, wrong paths included"}
  ase_sve_unaligned_contig_st_spec: {code: 0x80ba, description: "NEON and SVE unaligned contiguous stores, wrong paths included"}
  sve_ldff_spec: {code: 0x80bc, description: "SVE first-fault loads, wrong paths included"}
  sve_ldff_fault_spec: {code: 0x80bd, description: "SVE first-fault loads that stopped early, wrong paths included"}
  fp_scale_ops_spec: {code: 0x80c0, description: "Floating-point operations on single elements, in SVE code, per 128 bits of vector"}
  fp_fixed_ops_spec: {code: 0x80c1, description: "Floating-point operations on single elements, outside scalable SVE code"}
  fp_hp_scale_ops_spec: {code: 0x80c2, description: "Half-precision operations on single elements, in SVE code, per 128 bits of vector"}
  fp_hp_fixed_ops_spec: {code: 0x80c3, description: "Half-precision operations on single elements, outside scalable SVE code"}
  fp_sp_scale_ops_spec: {code: 0x80c4, description: "Single-precision operations on single elements, in SVE code, per 128 bits of vector"}
  fp_sp_fixed_ops_spec: {code: 0x80c5, description: "Single-precision operations on single elements, outside scalable SVE code"}
  fp_dp_scale_ops_spec: {code: 0x80c6, description: "Double-precision operations on single elements, in SVE code, per 128 bits of vector"}
  fp_dp_fixed_ops_spec: {code: 0x80c7, description: "Double-precision operations on single elements, outside scalable SVE code"}
  int_scale_ops_spec: {code: 0x80c8, description: "Integer operations on single elements, in SVE code, per 128 bits of vector"}
  int_fixed_ops_spec: {code: 0x80c9, description: "Integer operations on single elements, outside scalable SVE code"}
  ldst_scale_ops_spec: {code: 0x80ca, description: "Loads and stores on single elements, in SVE code, per 128 bits of vector"}
  ldst_fixed_ops_spec: {code: 0x80cb, description: "Loads and stores on single elements, outside scalable SVE code"}
  ld_scale_ops_spec: {code: 0x80cc, description: "Loads on single elements, in SVE code, per 128 bits of vector"}
  ld_fixed_ops_spec: {code: 0x80cd, description: "Loads on single elements, outside scalable SVE code"}
  st_scale_ops_spec: {code: 0x80ce, description: "Stores on single elements, in SVE code, per 128 bits of vector"}
  st_fixed_ops_spec: {code: 0x80cf, description: "Stores on single elements, outside scalable SVE code"}
  ldst_scale_bytes_spec: {code: 0x80da, description: "Bytes moved by loads and stores, in SVE code, per 128 bits of vector"}
  ldst_fixed_bytes_spec: {code: 0x80db, description: "Bytes moved by loads and stores, outside scalable SVE code"}
  ld_scale_bytes_spec: {code: 0x80dc, description: "Bytes moved by loads, in SVE code, per 128 bits of vector"}
  ld_fixed_bytes_spec: {code: 0x80dd, description: "Bytes moved by loads, outside scalable SVE code"}
  st_scale_bytes_spec: {code: 0x80de, description: "Bytes moved by stores, in SVE code, per 128 bits of vector"}
  st_fixed_bytes_spec: {code: 0x80df, description: "Bytes moved by stores, outside scalable SVE code"}
  ase_int8_spec: {code: 0x80e1, description: "NEON 8-bit integer operations, wrong paths included"}
  sve_int8_spec: {code: 0x80e2, description: "SVE 8-bit integer operations, wrong paths included"}
  ase_sve_int8_spec: {code: 0x80e3, description: "NEON and SVE 8-bit integer operations, wrong paths included"}
  ase_int16_spec: {code: 0x80e5, description: "NEON 16-bit integer operations, wrong paths included"}
  sve_int16_spec: {code: 0x80e6, description: "SVE 16-bit integer operations, wrong paths included"}
  ase_sve_int16_spec: {code: 0x80e7, description: "NEON and SVE 16-bit integer operations, wrong paths included"}
  ase_int32_spec: {code: 0x80e9, description: "NEON 32-bit integer operations, wrong paths included"}
  sve_int32_spec: {code: 0x80ea, description: "SVE 32-bit integer operations, wrong paths included"}
  ase_sve_int32_spec: {code: 0x80eb, description: "NEON and SVE 32-bit integer operations, wrong paths included"}
  ase_int64_spec: {code: 0x80ed, description: "NEON 64-bit integer operations, wrong paths included"}
  sve_int64_spec: {code: 0x80ee, description: "SVE 64-bit integer operations, wrong paths included"}
  ase_sve_int64_spec: {code: 0x80ef, description: "NEON and SVE 64-bit integer operations, wrong paths included"}
  ase_fp_dot_spec: {code: 0x80f1, description: "NEON floating-point dot products, wrong paths included"}
  sve_fp_dot_spec: {code: 0x80f2, description: "SVE floating-point dot products, wrong paths included"}
  ase_sve_fp_dot_spec: {code: 0x80f3, description: "NEON and SVE floating-point dot products, wrong paths included"}
  ase_fp_mmla_spec: {code: 0x80f5, description: "NEON floating-point matrix multiplications, wrong paths included"}
  sve_fp_mmla_spec: {code: 0x80f6, description: "SVE floating-point matrix multiplications, wrong paths included"}
  ase_sve_fp_mmla_spec: {code: 0x80f7, description: "NEON and SVE floating-point matrix multiplications, wrong paths included"}
  ase_int_dot_spec: {code: 0x80f9, description: "NEON integer dot products, wrong paths included"}
  sve_int_dot_spec: {code: 0x80fa, description: "SVE integer dot products, wrong paths included"}
  ase_sve_int_dot_spec: {code: 0x80fb, description: "NEON and SVE integer dot products, wrong paths included"}
  ase_int_mmla_spec: {code: 0x80fd, description: "NEON integer matrix multiplications, wrong paths included"}
  sve_int_mmla_spec: {code: 0x80fe, description: "SVE integer matrix multiplications, wrong paths included"}
  ase_sve_int_mmla_spec: {code: 0x80ff, description: "NEON and SVE integer matrix multiplications, wrong paths included"}
  br_skip_retired: {code: 0x8107, description: Completed branches that were not taken}
  br_immed_taken_retired: {code: 0x8108, description: Completed direct branches that were taken}
  br_immed_skip_retired: {code: 0x8109, description: Completed direct branches that were not taken}
  br_ind_taken_retired: {code: 0x810a, description: Completed indirect branches that were taken}
  br_ind_skip_retired: {code: 0x810b, description: Completed indirect branches that were not taken}
  br_indnr_taken_retired: {code: 0x810c, description: Completed indirect branches other than returns that were taken}
  br_indnr_skip_retired: {code: 0x810d, description: Completed indirect branches other than returns that were not taken}
  br_return_any_retired: {code: 0x810e, description: "Completed function returns, taken or not"}
  br_return_skip_retired: {code: 0x810f, description: Completed function returns that were not taken}
  br_immed_pred_retired: {code: 0x8110, description: Completed direct branches that were predicted correctly}
  br_immed_mis_pred_retired: {code: 0x8111, description: Completed direct branches that were predicted wrongly}
  br_ind_pred_retired: {code: 0x8112, description: Completed indirect branches that were predicted correctly}
  br_ind_mis_pred_retired: {code: 0x8113, description: Completed indirect branches that were predicted wrongly}
  br_return_pred_retired: {code: 0x8114, description: Completed function returns that were predicted correctly}
  br_return_mis_pred_retired: {code: 0x8115, description: Completed function returns that were predicted wrongly}
  br_indnr_pred_retired: {code: 0x8116, description: Completed indirect branches other than returns that were predicted correctly}
  br_indnr_mis_pred_retired: {code: 0x8117, description: Completed indirect branches other than returns that were predicted wrongly}
  br_taken_pred_retired: {code: 0x8118, description: Completed branches that were taken and predicted correctly}
  br_taken_mis_pred_retired: {code: 0x8119, description: Completed branches that were taken and predicted wrongly}
  br_skip_pred_retired: {code: 0x811a, description: Completed branches that were not taken and predicted correctly}
  br_skip_mis_pred_retired: {code: 0x811b, description: Completed branches that were not taken and predicted wrongly}
  br_pred_retired: {code: 0x811c, description: Completed branches that were predicted correctly}
  br_ind_retired: {code: 0x811d, description: "Completed indirect branches, taken or not"}
  br_indnr_retired: {code: 0x811e, description: "Completed indirect branches other than returns, taken or not"}
  brb_filtrate: {code: 0x811f, description: Branches written to the branch record buffer}
  inst_fetch_percyc: {code: 0x8120, description: "Instruction fetches in flight, added up each cycle"}
  mem_access_rd_percyc: {code: 0x8121, description: "Loads in flight, added up each cycle"}
  mem_access_wr_percyc: {code: 0x8122, description: "Stores in flight, added up each cycle"}
  mem_access_percyc: {code: 0x8123, description: "Loads and stores in flight, added up each cycle"}
  inst_fetch: {code: 0x8124, description: Instruction fetches}
  dtlb_walk_percyc: {code: 0x8128, description: "Page-table walks after data TLB misses, in flight, added up each cycle"}
  itlb_walk_percyc: {code: 0x8129, description: "Page-table walks after instruction TLB misses, in flight, added up each cycle"}
  sample_feed_br: {code: 0x812a, description: SPE samples of a branch}
  sample_feed_ld: {code: 0x812b, description: SPE samples of a load}
  sample_feed_st: {code: 0x812c, description: SPE samples of a store}
  sample_feed_op: {code: 0x812d, description: SPE samples that pass the filter on operation type}
  sample_feed_event: {code: 0x812e, description: SPE samples that pass the filter on events}
  sample_feed_lat: {code: 0x812f, description: SPE samples that pass the filter on latency}
  l1d_tlb_rw: {code: 0x8130, description: Lookups in the level 1 data TLB for demand reads and writes}
  l1i_tlb_rd: {code: 0x8131, description: Lookups in the level 1 instruction TLB for reads}
  l1d_tlb_prfm: {code: 0x8132, description: Lookups in the level 1 data TLB for software prefetches}
  l1i_tlb_prfm: {code: 0x8133, description: Lookups in the level 1 instruction TLB for software prefetches}
  dtlb_hwupd: {code: 0x8134, description: Page-table entries that hardware updated after data TLB misses}
  itlb_hwupd: {code: 0x8135, description: Page-table entries that hardware updated after instruction TLB misses}
  dtlb_step: {code: 0x8136, description: Page-table reads made for data TLB misses}
  itlb_step: {code: 0x8137, description: Page-table reads made for instruction TLB misses}
  dtlb_walk_large: {code: 0x8138, description: Page-table walks after data TLB misses that found a large page}
  itlb_walk_large: {code: 0x8139, description: Page-table walks after instruction TLB misses that found a large page}
  dtlb_walk_small: {code: 0x813a, description: Page-table walks after data TLB misses that found a small page}
  itlb_walk_small: {code: 0x813b, description: Page-table walks after instruction TLB misses that found a small page}
  dtlb_walk_rw: {code: 0x813c, description: Page-table walks after data TLB misses for demand reads and writes}
  itlb_walk_rd: {code: 0x813d, description: Page-table walks after instruction TLB misses for reads}
  dtlb_walk_prfm: {code: 0x813e, description: Page-table walks after data TLB misses for software prefetches}
  itlb_walk_prfm: {code: 0x813f, description: Page-table walks after instruction TLB misses for software prefetches}
  l1d_cache_rw: {code: 0x8140, description: Lookups in the level 1 data cache for demand reads and writes}
  l1i_cache_rd: {code: 0x8141, description: Lookups in the level 1 instruction cache for reads}
  l1d_cache_prfm: {code: 0x8142, description: Lookups in the level 1 data cache for software prefetches}
  l1i_cache_prfm: {code: 0x8143, description: Lookups in the level 1 instruction cache for software prefetches}
  l1d_cache_miss: {code: 0x8144, description: Demand misses in the level 1 data cache}
  l1i_cache_hwprf: {code: 0x8145, description: Lookups in the level 1 instruction cache for hardware prefetches}
  l1d_cache_refill_prfm: {code: 0x8146, description: Lines brought into the level 1 data cache for software prefetches}
  l1i_cache_refill_prfm: {code: 0x8147, description: Lines brought into the level 1 instruction cache for software prefetches}
  l2d_cache_rw: {code: 0x8148, description: Lookups in the level 2 cache for demand reads and writes}
  l2i_cache_rd: {code: 0x8149, description: Lookups in the level 2 instruction cache for reads}
  l2d_cache_prfm: {code: 0x814a, description: Lookups in the level 2 cache for software prefetches}
  l2i_cache_prfm: {code: 0x814b, description: Lookups in the level 2 instruction cache for software prefetches}
  l2d_cache_miss: {code: 0x814c, description: Demand misses in the level 2 cache}
  l2i_cache_hwprf: {code: 0x814d, description: Lookups in the level 2 instruction cache for hardware prefetches}
  l2d_cache_refill_prfm: {code: 0x814e, description: Lines brought into the level 2 cache for software prefetches}
  l2i_cache_refill_prfm: {code: 0x814f, description: Lines brought into the level 2 instruction cache for software prefetches}
  l3d_cache_rw: {code: 0x8150, description: Lookups in the level 3 cache for demand reads and writes}
  l3d_cache_prfm: {code: 0x8151, description: Lookups in the level 3 cache for software prefetches}
  l3d_cache_miss: {code: 0x8152, description: Demand misses in the level 3 cache}
  l3d_cache_refill_prfm: {code: 0x8153, description: Lines brought into the level 3 cache for software prefetches}
  l1d_cache_hwprf: {code: 0x8154, description: Lookups in the level 1 data cache for hardware prefetches}
  l2d_cache_hwprf: {code: 0x8155, description: Lookups in the level 2 cache for hardware prefetches}
  l3d_cache_hwprf: {code: 0x8156, description: Lookups in the level 3 cache for hardware prefetches}
  stall_frontend_membound: {code: 0x8158, description: Front-end stall cycles caused by the memory system}
  stall_frontend_l1i: {code: 0x8159, description: Front-end stall cycles while a level 1 instruction cache miss is pending}
  stall_frontend_l2i: {code: 0x815a, description: Front-end stall cycles while a level 2 instruction miss is pending}
  stall_frontend_mem: {code: 0x815b, description: Front-end stall cycles while a miss in the core's last cache level is pending}
  stall_frontend_tlb: {code: 0x815c, description: Front-end stall cycles while an instruction TLB miss is pending}
  stall_frontend_cpubound: {code: 0x8160, description: Front-end stall cycles caused by the core itself}
  stall_frontend_flow: {code: 0x8161, description: Front-end stall cycles spent waiting for the branch predictor}
  stall_frontend_flush: {code: 0x8162, description: Front-end stall cycles spent recovering from a pipeline flush}
  stall_frontend_rename: {code: 0x8163, description: Front-end stall cycles for lack of rename registers}
  stall_backend_membound: {code: 0x8164, description: Back-end stall cycles caused by the memory system}
  stall_backend_l1d: {code: 0x8165, description: Back-end stall cycles while a level 1 data cache miss is pending}
  stall_backend_l2d: {code: 0x8166, description: Back-end stall cycles while a level 2 data miss is pending}
  stall_backend_tlb: {code: 0x8167, description: Back-end stall cycles while a data TLB miss is pending}
  stall_backend_st: {code: 0x8168, description: Back-end stall cycles spent waiting on a store}
  stall_backend_cpubound: {code: 0x816a, description: Back-end stall cycles caused by the core itself}
  stall_backend_busy: {code: 0x816b, description: Back-end stall cycles because an execution unit or its queue was busy}
  stall_backend_ilock: {code: 0x816c, description: Back-end stall cycles spent waiting for an earlier result}
  stall_backend_rename: {code: 0x816d, description: Back-end stall cycles for lack of rename registers}

metrics:
  backend_bound: {children: [backend_core_bound, backend_mem_bound, backend_busy_bound, backend_stall_interlock_bound]}
  backend_busy_bound:
    description: Back-end stalls because an execution unit or its queue was busy
    formula: stall_backend_busy / stall_backend * 100
    unit: "% of back-end stalls"
    groups: [topdown_backend]
  backend_cache_l1d_bound:
    description: Data cache stalls on a level 1 miss that the core's own caches served
    formula: stall_backend_l1d / (stall_backend_l1d + stall_backend_mem) * 100
    unit: "% of data cache stalls"
    groups: [topdown_backend]
  backend_cache_l2d_bound:
    description: Data cache stalls on a miss that left the core
    formula: stall_backend_mem / (stall_backend_l1d + stall_backend_mem) * 100
    unit: "% of data cache stalls"
    groups: [topdown_backend]
  backend_core_bound:
    description: Back-end stalls caused by the core's own resources
    formula: stall_backend_cpubound / stall_backend * 100
    unit: "% of back-end stalls"
    groups: [topdown_backend]
    children: [backend_core_rename_bound]
  backend_core_rename_bound:
    description: Core stalls for lack of rename registers
    formula: stall_backend_rename / stall_backend_cpubound * 100
    unit: "% of back-end core stalls"
    groups: [topdown_backend]
  backend_mem_bound:
    description: Back-end stalls spent waiting for memory
    formula: stall_backend_mem / stall_backend * 100
    unit: "% of back-end stalls"
    groups: [topdown_backend]
    children: [backend_mem_cache_bound, backend_mem_store_bound, backend_mem_tlb_bound]
  backend_mem_cache_bound:
    description: Memory stalls on data cache misses
    formula: (stall_backend_l1d + stall_backend_mem) / stall_backend_membound * 100
    unit: "% of back-end memory stalls"
    groups: [topdown_backend]
    children: [backend_cache_l1d_bound, backend_cache_l2d_bound]
  backend_mem_store_bound:
    description: Memory stalls on stores
    formula: stall_backend_st / stall_backend_membound * 100
    unit: "% of back-end memory stalls"
    groups: [topdown_backend]
  backend_mem_tlb_bound:
    description: Memory stalls on data TLB misses
    formula: stall_backend_tlb / stall_backend_membound * 100
    unit: "% of back-end memory stalls"
    groups: [topdown_backend]
  backend_stall_interlock_bound:
    description: Back-end stalls spent waiting for an earlier result
    formula: stall_backend_ilock / stall_backend * 100
    unit: "% of back-end stalls"
    groups: [topdown_backend]
  backend_stalled_cycles: {children: [backend_core_bound, backend_mem_bound, backend_busy_bound, backend_stall_interlock_bound]}
  branch_indirect_ratio:
    description: Share of branches that are indirect
    formula: br_ind_retired / br_retired
    unit: per branch
    groups: [branch_effectiveness]
  dtlb_walk_average_depth:
    description: Page-table reads per walk for data TLB misses
    formula: dtlb_step / dtlb_walk
    unit: page table accesses
    groups: [dtlb_effectiveness]
  dtlb_walk_average_latency:
    description: Mean time of a page-table walk for data TLB misses
    formula: dtlb_walk_percyc / dtlb_walk
    unit: cycles
    groups: [average_latency, dtlb_effectiveness]
  dtlb_walk_large_ratio:
    description: Share of data TLB lookups that walked to a large page
    formula: dtlb_walk_large / l1d_tlb
    unit: per TLB access
    groups: [dtlb_effectiveness]
  dtlb_walk_small_ratio:
    description: Share of data TLB lookups that walked to a small page
    formula: dtlb_walk_small / l1d_tlb
    unit: per TLB access
    groups: [dtlb_effectiveness]
  fp16_percentage:
    description: Share of started operations that are half-precision
    formula: fp_hp_spec / inst_spec * 100
    unit: "% of operations"
    groups: [fp_precision_mix]
  fp32_percentage:
    description: Share of started operations that are single-precision
    formula: fp_sp_spec / inst_spec * 100
    unit: "% of operations"
    groups: [fp_precision_mix]
  fp64_percentage:
    description: Share of started operations that are double-precision
    formula: fp_dp_spec / inst_spec * 100
    unit: "% of operations"
    groups: [fp_precision_mix]
  fp_ops_per_cycle:
    description: Floating-point operations per cycle, with SVE vectors taken as 128 bits
    formula: (fp_scale_ops_spec + fp_fixed_ops_spec) / cpu_cycles
    unit: operations per cycle
    groups: [fp_arithmetic_intensity]
  frontend_bound: {children: [frontend_core_bound, frontend_mem_bound]}
  frontend_cache_l1i_bound:
    description: Fetch stalls on a level 1 miss that the core's own caches served
    formula: stall_frontend_l1i / (stall_frontend_l1i + stall_frontend_mem) * 100
    unit: "% of instruction cache stalls"
    groups: [topdown_frontend]
  frontend_cache_l2i_bound:
    description: Fetch stalls on a miss that left the core
    formula: stall_frontend_mem / (stall_frontend_l1i + stall_frontend_mem) * 100
    unit: "% of instruction cache stalls"
    groups: [topdown_frontend]
  frontend_core_bound:
    description: Front-end stalls caused by the core itself
    formula: stall_frontend_cpubound / stall_frontend * 100
    unit: "% of front-end stalls"
    groups: [topdown_frontend]
    children: [frontend_core_flow_bound, frontend_core_flush_bound]
  frontend_core_flow_bound:
    description: Core stalls spent waiting for the branch predictor
    formula: stall_frontend_flow / stall_frontend_cpubound * 100
    unit: "% of front-end core stalls"
    groups: [topdown_frontend]
  frontend_core_flush_bound:
    description: Core stalls spent recovering from a flush
    formula: stall_frontend_flush / stall_frontend_cpubound * 100
    unit: "% of front-end core stalls"
    groups: [topdown_frontend]
  frontend_mem_bound:
    description: Front-end stalls spent waiting for memory
    formula: stall_frontend_membound / stall_frontend * 100
    unit: "% of front-end stalls"
    groups: [topdown_frontend]
    children: [frontend_mem_cache_bound, frontend_mem_tlb_bound]
  frontend_mem_cache_bound:
    description: Memory stalls on instruction cache misses
    formula: (stall_frontend_l1i + stall_frontend_mem) / stall_frontend_membound * 100
    unit: "% of front-end memory stalls"
    groups: [topdown_frontend]
    children: [frontend_cache_l1i_bound, frontend_cache_l2i_bound]
  frontend_mem_tlb_bound:
    description: Memory stalls on instruction TLB misses
    formula: stall_frontend_tlb / stall_frontend_membound * 100
    unit: "% of front-end memory stalls"
    groups: [topdown_frontend]
  frontend_stalled_cycles: {children: [frontend_core_bound, frontend_mem_bound]}
  instruction_fetch_average_latency:
    description: Mean time of an instruction fetch
    formula: inst_fetch_percyc / inst_fetch
    unit: cycles
    groups: [average_latency]
  itlb_walk_average_depth:
    description: Page-table reads per walk for instruction TLB misses
    formula: itlb_step / itlb_walk
    unit: page table accesses
    groups: [itlb_effectiveness]
  itlb_walk_average_latency:
    description: Mean time of a page-table walk for instruction TLB misses
    formula: itlb_walk_percyc / itlb_walk
    unit: cycles
    groups: [average_latency, itlb_effectiveness]
  itlb_walk_large_ratio:
    description: Share of instruction TLB lookups that walked to a large page
    formula: itlb_walk_large / l1i_tlb
    unit: per TLB access
    groups: [itlb_effectiveness]
  itlb_walk_small_ratio:
    description: Share of instruction TLB lookups that walked to a small page
    formula: itlb_walk_small / l1i_tlb
    unit: per TLB access
    groups: [itlb_effectiveness]
  load_average_latency:
    description: Cycles that loads were in flight, per memory access
    formula: mem_access_rd_percyc / mem_access
    unit: cycles
    groups: [average_latency]
  nonsve_fp_ops_per_cycle:
    description: Scalar and NEON floating-point operations per cycle
    formula: fp_fixed_ops_spec / cpu_cycles
    unit: operations per cycle
    groups: [fp_arithmetic_intensity]
  sve_all_percentage:
    description: Share of started operations that are SVE
    formula: sve_inst_spec / inst_spec * 100
    unit: "% of operations"
    groups: [operation_mix]
  sve_fp_ops_per_cycle:
    description: SVE floating-point operations per cycle, per 128 bits of vector
    formula: fp_scale_ops_spec / cpu_cycles
    unit: operations per cycle
    groups: [fp_arithmetic_intensity]
  sve_predicate_empty_percentage:
    description: Share of predicated SVE operations with no lane active
    formula: sve_pred_empty_spec / sve_pred_spec * 100
    unit: "% of operations"
    groups: [sve_effectiveness]
  sve_predicate_full_percentage:
    description: Share of predicated SVE operations with every lane active
    formula: sve_pred_full_spec / sve_pred_spec * 100
    unit: "% of operations"
    groups: [sve_effectiveness]
  sve_predicate_partial_percentage:
    description: Share of predicated SVE operations with only some lanes active
    formula: sve_pred_partial_spec / sve_pred_spec * 100
    unit: "% of operations"
    groups: [sve_effectiveness]
  sve_predicate_percentage:
    description: Share of started operations that are predicated SVE
    formula: sve_pred_spec / inst_spec * 100
    unit: "% of operations"
    groups: [sve_effectiveness]
