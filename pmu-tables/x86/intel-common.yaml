# The codes and formulas of the Intel tables are from Linux's perf.
description: What the core PMUs of Intel share
pmu: cpu
formats:
  event: config:0-7
  umask: config:8-15
  edge: config:18
  pc: config:19
  any: config:21
  inv: config:23
  cmask: config:24-31
  offcore_rsp: config1:0-63
  ldlat: config1:0-15
  frontend: config1:0-23

generic:
  cpu-cycles: [cpu_clk_unhalted.thread, cpu_clk_unhalted.core]
  instructions: inst_retired.any

topdown:
  - title: Issue slots, by what became of them
    roots: [tma_frontend_bound, tma_backend_bound, tma_bad_speculation, tma_retiring]
  - title: Issue slots, by what became of them
    roots: [frontend_bound, backend_bound, bad_speculation, retiring]
