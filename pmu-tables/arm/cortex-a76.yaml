description: Arm Cortex-A76
extends: arm-base
match:
  midr: {implementer: 0x41, part: 0xd0b}
pmu: armv8_cortex_a76
origin: borrowed

without:
  events: [
    ld_retired, st_retired, pc_write_retired, br_immed_retired, br_return_retired,
    unaligned_ldst_retired, l1d_cache_allocate, l2i_cache, l2i_cache_refill, l3d_cache_wb,
    l2i_tlb_refill, l2i_tlb, ll_cache, ll_cache_miss, remote_access_rd, l1d_cache_lmiss_rd,
    op_retired, op_spec, stall, stall_slot_backend, stall_slot_frontend, stall_slot,
    bus_access_shared, bus_access_not_shared, bus_access_normal, bus_access_periph, l3d_cache_wr,
    l3d_cache_refill_rd, l3d_cache_refill_wr, l3d_cache_wb_victim, l3d_cache_wb_clean,
    l3d_cache_inval
    ]
  metrics: [
    backend_bound, bad_speculation, branch_direct_ratio, branch_immed_spec_rate,
    branch_indirect_spec_rate, branch_pki, branch_return_ratio, branch_return_spec_rate,
    frontend_bound, ipc_rate, l3d_cache_miss_rate, l3d_cache_mpki, retired_ops_percent,
    retired_rate, retiring, spec_ipc, wasted_rate
    ]

metrics:
  retired_insns_percent: {origin: inferred}
  cpi: {origin: inferred}
