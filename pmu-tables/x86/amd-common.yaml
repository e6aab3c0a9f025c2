# The codes and formulas of the AMD tables are from Linux's perf.
description: What the core PMUs of AMD Zen share
pmu: cpu
counters: 0-5
formats:
  event: config:0-7,32-35
  umask: config:8-15
  edge: config:18
  inv: config:23
  cmask: config:24-31

generic:
  cpu-cycles: ls_not_halted_cyc
  instructions: ex_ret_instr

topdown:
  - title: Dispatch slots, by what became of them
    roots: [frontend_bound, backend_bound, bad_speculation, smt_contention, retiring]
  - title: "No slot events on this core: the misses that usually cause stalls"
    roots: [
      ipc, branch_misprediction_ratio, ic_fetch_miss_ratio, all_l2_cache_misses, l1_itlb_misses
      ]
