description: Arm Cortex-A7
extends: arm-base
match:
  midr: {implementer: 0x41, part: 0xc07}
pmu: armv7_cortex_a7
counters: 0-3
formats:
  event: config:0-7
origin: derived

only:
  events: [
    sw_incr, l1i_cache_refill, l1i_tlb_refill, l1d_cache_refill, l1d_cache, l1d_tlb_refill,
    ld_retired, st_retired, inst_retired, exc_taken, exc_return, cid_write_retired,
    pc_write_retired, br_immed_retired, br_return_retired, unaligned_ldst_retired, br_mis_pred,
    br_pred, mem_access, l1i_cache, l1d_cache_wb, l2d_cache, l2d_cache_refill, l2d_cache_wb,
    bus_access, bus_cycles, bus_access_rd, bus_access_wr, exc_irq, exc_fiq
    ]
  metrics: [
    ipc, l1d_cache_miss_ratio, l1i_cache_miss_ratio, l2_cache_miss_ratio, l1d_tlb_mpki, l1i_tlb_mpki
    ]

events:
  cpu_cycles: {code: 0x11, flags: [listed]}
  ext_mem_req: {code: 0xc0, description: Requests to memory outside the cluster}
  ext_mem_req_nc: {code: 0xc1, description: Uncached requests to memory outside the cluster}
  prefetch_linefill: {code: 0xc2, description: Cache lines fetched by the data prefetcher}
  rc3: {code: 0xc3, description: Prefetched lines that were dropped}
  read_alloc_enter: {code: 0xc4, description: Times that streaming writes began to bypass the data cache}
  read_alloc: {code: 0xc5, description: Cycles in which streaming writes bypassed the data cache}
  rc6: {code: 0xc6, description: Reserved by Arm; it has no documented meaning}
  rc7: {code: 0xc7, description: Signals on output 0 of the trace unit}
  rc8: {code: 0xc8, description: Signals on output 1 of the trace unit}
  rc9: {code: 0xc9, description: Stores that held up the pipeline because the store buffer was full}
  rca: {code: 0xca, description: Times that this core took data from another core's cache}

metrics:
  branch_misprediction_ratio:
    formula: br_mis_pred / br_pred
