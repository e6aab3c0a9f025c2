description: Arm Cortex-A35
extends: [arm-base, cortex-a53]
match:
  midr: {implementer: 0x41, part: 0xd04}
pmu: armv8_cortex_a35
origin: derived

only:
  events: [
    sw_incr, l1i_cache_refill, l1i_tlb_refill, l1d_cache_refill, l1d_cache, l1d_tlb_refill,
    ld_retired, st_retired, inst_retired, exc_taken, exc_return, cid_write_retired,
    pc_write_retired, br_immed_retired, br_return_retired, unaligned_ldst_retired, br_mis_pred,
    cpu_cycles, br_pred, mem_access, l1i_cache, l1d_cache_wb, l2d_cache, l2d_cache_refill,
    l2d_cache_wb, bus_access, memory_error, inst_spec, bus_cycles, chain, bus_access_rd,
    bus_access_wr, dp_spec, ase_spec, vfp_spec, crypto_spec, br_indirect_spec, exc_irq, exc_fiq,
    ext_mem_req, ext_mem_req_nc, prefetch_linefill, read_alloc_enter, read_alloc, pre_decode_err,
    stall_sb_full, ext_snoop, br_cond, br_indirect_mispred, br_indirect_mispred_addr,
    br_cond_mispred, l1i_cache_err, l1d_cache_err, tlb_err, other_iq_dep_stall, ic_dep_stall,
    iutlb_dep_stall, decode_dep_stall, other_interlock_stall, agu_dep_stall, simd_dep_stall,
    ld_dep_stall, st_dep_stall
    ]
  metrics: [
    branch_misprediction_ratio, l2_cache_miss_ratio, frontend_stalled_cycles,
    backend_stalled_cycles, other_iq_dep_stall_percent, ic_dep_stall_percent,
    iutlb_dep_stall_percent, decode_dep_stall_percent, other_interlock_stall_percent,
    agu_dep_stall_percent, simd_dep_stall_percent, ld_dep_stall_percent, st_dep_stall_percent
    ]

metrics:
  ipc: {origin: borrowed}
  retired_insns_percent: {origin: inferred}
  crypto_percentage: {origin: borrowed}
  integer_dp_percentage:
    formula: dp_spec / inst_spec * 100
    origin: borrowed
  scalar_fp_percentage: {origin: borrowed}
  simd_percentage: {origin: borrowed}
  branch_mpki: {origin: inferred}
  l1d_tlb_mpki: {origin: borrowed}
  l1i_tlb_mpki: {origin: borrowed}
  l1d_cache_miss_ratio: {origin: borrowed}
  l1d_cache_mpki: {origin: borrowed}
  l1i_cache_miss_ratio: {origin: borrowed}
  l1i_cache_mpki: {origin: borrowed}
  cpi: {origin: inferred}
