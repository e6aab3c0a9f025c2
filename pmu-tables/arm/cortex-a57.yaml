description: Arm Cortex-A57
extends: arm-base
match:
  midr: {implementer: 0x41, part: 0xd07}
pmu: armv8_cortex_a57
origin: borrowed

without:
  events: [
    ld_retired, st_retired, pc_write_retired, br_immed_retired, br_return_retired,
    unaligned_ldst_retired, l1d_cache_allocate, l2d_cache_allocate, br_retired, br_mis_pred_retired,
    stall_frontend, stall_backend, l1d_tlb, l1i_tlb, l2i_cache, l2i_cache_refill,
    l3d_cache_allocate, l3d_cache_refill, l3d_cache, l3d_cache_wb, l2d_tlb_refill, l2i_tlb_refill,
    l2d_tlb, l2i_tlb, remote_access, ll_cache, ll_cache_miss, dtlb_walk, itlb_walk, ll_cache_rd,
    ll_cache_miss_rd, remote_access_rd, l1d_cache_lmiss_rd, op_retired, op_spec, stall,
    stall_slot_backend, stall_slot_frontend, stall_slot, l1d_cache_refill_inner,
    l1d_cache_refill_outer, l1d_tlb_rd, l1d_tlb_wr, l2d_tlb_refill_rd, l2d_tlb_refill_wr,
    l2d_tlb_rd, l2d_tlb_wr, strex_spec, l3d_cache_rd, l3d_cache_wr, l3d_cache_refill_rd,
    l3d_cache_refill_wr, l3d_cache_wb_victim, l3d_cache_wb_clean, l3d_cache_inval
    ]

only:
  metrics: [
    ipc, barrier_percentage, branch_percentage, crypto_percentage, integer_dp_percentage,
    load_ls_percentage, load_percentage, load_store_percentage, scalar_fp_percentage,
    simd_percentage, store_ls_percentage, store_percentage, l1d_tlb_mpki, l1i_tlb_mpki,
    l1d_cache_miss_ratio, l1d_cache_mpki, l1i_cache_miss_ratio, l1i_cache_mpki, l2_cache_miss_ratio,
    l2_cache_mpki, l1d_cache_demand_mpki, l2d_cache_demand_mpki, l2d_cache_miss_ratio,
    l2d_cache_mpki
    ]

metrics:
  retired_insns_percent: {origin: inferred}
  branch_mpki:
    formula: br_mis_pred / inst_retired * 1000
    origin: inferred
  cpi: {origin: inferred}
  branch_misprediction_ratio:
    formula: br_mis_pred / br_pred
    origin: derived
