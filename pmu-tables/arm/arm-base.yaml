# Every Arm core picks from this table. Codes and formulas are from Linux and from Arm's PMU data,
# telemetry specifications and gator.
description: The common and recommended events of the Arm PMUv3 with codes below 0x100
pmu: armv8_pmuv3
counters: 0-5
formats:
  event: config:0-15
  long: config1:0
  rdpmc: config1:1
  threshold_count: config1:2
  threshold_compare: config1:3-4
  threshold: config1:5-16

generic:
  cpu-cycles: cpu_cycles
  instructions: inst_retired
  cache-references: l1d_cache
  cache-misses: l1d_cache_refill
  branch-instructions: [br_retired, pc_write_retired]
  branch-misses: br_mis_pred
  bus-cycles: bus_cycles
  stalled-cycles-frontend: stall_frontend
  stalled-cycles-backend: stall_backend
  L1-dcache-loads: l1d_cache
  L1-dcache-load-misses: l1d_cache_refill
  L1-icache-loads: l1i_cache
  L1-icache-load-misses: l1i_cache_refill
  dTLB-loads: l1d_tlb
  dTLB-load-misses: l1d_tlb_refill
  iTLB-loads: l1i_tlb
  iTLB-load-misses: l1i_tlb_refill
  LLC-loads: ll_cache_rd
  LLC-load-misses: ll_cache_miss_rd
  branch-loads: br_pred
  branch-load-misses: br_mis_pred

topdown:
  - title: Issue slots, by what became of them
    roots: [frontend_bound, backend_bound, bad_speculation, retiring]
  - title: Cycles in which nothing was issued, by cause
    roots: [frontend_stalled_cycles, backend_stalled_cycles]
  - title: "No stall events on this core: the misses that usually cause stalls"
    roots: [
      ipc, branch_misprediction_ratio, l1i_cache_miss_ratio, l1d_cache_miss_ratio,
      l2_cache_miss_ratio, l1i_tlb_mpki, l1d_tlb_mpki
      ]

events:
  sw_incr: {code: 0x00, description: Increments that software asked for by writing PMSWINC}
  l1i_cache_refill: {code: 0x01, flags: [listed], description: Lines brought into the level 1 instruction cache}
  l1i_tlb_refill: {code: 0x02, flags: [listed], description: Misses in the level 1 instruction TLB}
  l1d_cache_refill: {code: 0x03, flags: [listed], description: Lines brought into the level 1 data cache}
  l1d_cache: {code: 0x04, flags: [listed], description: Lookups in the level 1 data cache}
  l1d_tlb_refill: {code: 0x05, flags: [listed], description: Misses in the level 1 data TLB}
  ld_retired: {code: 0x06, flags: [listed], description: Load instructions completed}
  st_retired: {code: 0x07, flags: [listed], description: Store instructions completed}
  inst_retired: {code: 0x08, flags: [listed], description: Instructions completed}
  exc_taken: {code: 0x09, flags: [listed], description: Exceptions and interrupts entered}
  exc_return: {code: 0x0a, flags: [listed], description: Returns from an exception}
  cid_write_retired: {code: 0x0b, flags: [listed], description: Changes of the context ID register}
  pc_write_retired: {code: 0x0c, flags: [listed], description: "Instructions that changed the program counter, such as taken branches"}
  br_immed_retired: {code: 0x0d, flags: [listed], description: Direct branches completed}
  br_return_retired: {code: 0x0e, flags: [listed], description: Function returns completed}
  unaligned_ldst_retired: {code: 0x0f, flags: [listed], description: Completed loads and stores at an unaligned address}
  br_mis_pred: {code: 0x10, flags: [listed], description: "Branches predicted wrongly or not at all, wrong paths included"}
  cpu_cycles: {code: 0x11, fixed_counter: 0, flags: [listed], description: Cycles in which the core's clock ran}
  br_pred: {code: 0x12, flags: [listed], description: "Branches that the predictor handles, wrong paths included"}
  mem_access: {code: 0x13, flags: [listed], description: Loads and stores sent to the memory system}
  l1i_cache: {code: 0x14, flags: [listed], description: Lookups in the level 1 instruction cache}
  l1d_cache_wb: {code: 0x15, flags: [listed], description: Lines written back from the level 1 data cache}
  l2d_cache: {code: 0x16, flags: [listed], description: Lookups in the level 2 cache}
  l2d_cache_refill: {code: 0x17, flags: [listed], description: Lines brought into the level 2 cache}
  l2d_cache_wb: {code: 0x18, flags: [listed], description: Lines written back from the level 2 cache}
  bus_access: {code: 0x19, flags: [listed], description: Data beats that crossed the core's bus interface}
  memory_error: {code: 0x1a, flags: [listed], description: Parity and ECC errors in the core's own RAMs}
  inst_spec: {code: 0x1b, flags: [listed], description: "Operations started, wrong paths included"}
  ttbr_write_retired: {code: 0x1c, flags: [listed], description: "Changes of a page-table base register, as on a process switch"}
  bus_cycles: {code: 0x1d, flags: [listed], description: Cycles of the clock of the core's bus interface}
  chain: {code: 0x1e, description: Overflows of the counter below; the driver keeps it for 64-bit counts}
  l1d_cache_allocate: {code: 0x1f, flags: [listed], description: Lines placed in the level 1 data cache without being fetched}
  l2d_cache_allocate: {code: 0x20, flags: [listed], description: Lines placed in the level 2 cache without being fetched}
  br_retired: {code: 0x21, flags: [listed], description: "Branches completed, taken or not"}
  br_mis_pred_retired: {code: 0x22, flags: [listed], description: Completed branches that were predicted wrongly}
  stall_frontend: {code: 0x23, flags: [listed], description: Cycles with nothing issued because no instruction was ready}
  stall_backend: {code: 0x24, flags: [listed], description: Cycles with nothing issued because the back end could take nothing}
  l1d_tlb: {code: 0x25, flags: [listed], description: Lookups in the level 1 data TLB}
  l1i_tlb: {code: 0x26, flags: [listed], description: Lookups in the level 1 instruction TLB}
  l2i_cache: {code: 0x27, flags: [listed], description: Lookups in the level 2 instruction cache}
  l2i_cache_refill: {code: 0x28, flags: [listed], description: Lines brought into the level 2 instruction cache}
  l3d_cache_allocate: {code: 0x29, flags: [listed], description: Lines placed in the level 3 cache without being fetched}
  l3d_cache_refill: {code: 0x2a, flags: [listed], description: Lines brought into the level 3 cache}
  l3d_cache: {code: 0x2b, flags: [listed], description: Lookups in the level 3 cache}
  l3d_cache_wb: {code: 0x2c, flags: [listed], description: Lines written back from the level 3 cache}
  l2d_tlb_refill: {code: 0x2d, flags: [listed], description: Misses in the level 2 TLB}
  l2i_tlb_refill: {code: 0x2e, flags: [listed], description: Misses in the level 2 instruction TLB}
  l2d_tlb: {code: 0x2f, flags: [listed], description: Lookups in the level 2 TLB}
  l2i_tlb: {code: 0x30, flags: [listed], description: Lookups in the level 2 instruction TLB}
  remote_access: {code: 0x31, flags: [listed], description: Accesses that went to another socket}
  ll_cache: {code: 0x32, flags: [listed], description: Lookups in the last-level cache}
  ll_cache_miss: {code: 0x33, flags: [listed], description: Misses in the last-level cache}
  dtlb_walk: {code: 0x34, flags: [listed], description: Page-table walks after data TLB misses}
  itlb_walk: {code: 0x35, flags: [listed], description: Page-table walks after instruction TLB misses}
  ll_cache_rd: {code: 0x36, flags: [listed], description: Reads that reached the last-level cache}
  ll_cache_miss_rd: {code: 0x37, flags: [listed], description: Reads that missed the last-level cache}
  remote_access_rd: {code: 0x38, flags: [listed], description: Reads that went to another socket}
  l1d_cache_lmiss_rd: {code: 0x39, flags: [listed], description: Slow misses in the level 1 data cache for reads}
  op_retired: {code: 0x3a, flags: [listed], description: Micro-operations completed}
  op_spec: {code: 0x3b, flags: [listed], description: "Micro-operations started, wrong paths included"}
  stall: {code: 0x3c, flags: [listed], description: "Cycles with nothing issued, for any reason"}
  stall_slot_backend: {code: 0x3d, flags: [listed], description: Issue slots left empty because the back end could take nothing}
  stall_slot_frontend: {code: 0x3e, flags: [listed], description: Issue slots left empty because no instruction was ready}
  stall_slot: {code: 0x3f, flags: [listed], description: "Issue slots left empty, for any reason"}
  l1d_cache_rd: {code: 0x40, description: Lookups in the level 1 data cache for reads}
  l1d_cache_wr: {code: 0x41, description: Lookups in the level 1 data cache for writes}
  l1d_cache_refill_rd: {code: 0x42, description: Lines brought into the level 1 data cache for reads}
  l1d_cache_refill_wr: {code: 0x43, description: Lines brought into the level 1 data cache for writes}
  l1d_cache_refill_inner: {code: 0x44, description: Lines brought into the level 1 data cache from inside the cluster}
  l1d_cache_refill_outer: {code: 0x45, description: Lines brought into the level 1 data cache from outside the cluster}
  l1d_cache_wb_victim: {code: 0x46, description: Lines written back from the level 1 data cache to make room}
  l1d_cache_wb_clean: {code: 0x47, description: Lines written back from the level 1 data cache for maintenance or coherency}
  l1d_cache_inval: {code: 0x48, description: Lines invalidated in the level 1 data cache}
  l1d_tlb_refill_rd: {code: 0x4c, description: Misses in the level 1 data TLB for reads}
  l1d_tlb_refill_wr: {code: 0x4d, description: Misses in the level 1 data TLB for writes}
  l1d_tlb_rd: {code: 0x4e, description: Lookups in the level 1 data TLB for reads}
  l1d_tlb_wr: {code: 0x4f, description: Lookups in the level 1 data TLB for writes}
  l2d_cache_rd: {code: 0x50, description: Lookups in the level 2 cache for reads}
  l2d_cache_wr: {code: 0x51, description: Lookups in the level 2 cache for writes}
  l2d_cache_refill_rd: {code: 0x52, description: Lines brought into the level 2 cache for reads}
  l2d_cache_refill_wr: {code: 0x53, description: Lines brought into the level 2 cache for writes}
  l2d_cache_wb_victim: {code: 0x56, description: Lines written back from the level 2 cache to make room}
  l2d_cache_wb_clean: {code: 0x57, description: Lines written back from the level 2 cache for maintenance or coherency}
  l2d_cache_inval: {code: 0x58, description: Lines invalidated in the level 2 cache}
  l2d_tlb_refill_rd: {code: 0x5c, description: Misses in the level 2 TLB for reads}
  l2d_tlb_refill_wr: {code: 0x5d, description: Misses in the level 2 TLB for writes}
  l2d_tlb_rd: {code: 0x5e, description: Lookups in the level 2 TLB for reads}
  l2d_tlb_wr: {code: 0x5f, description: Lookups in the level 2 TLB for writes}
  bus_access_rd: {code: 0x60, description: Bus beats that carried read data}
  bus_access_wr: {code: 0x61, description: Bus beats that carried write data}
  bus_access_shared: {code: 0x62, description: "Bus beats for cacheable, shareable memory"}
  bus_access_not_shared: {code: 0x63, description: Bus beats for memory that is not both cacheable and shareable}
  bus_access_normal: {code: 0x64, description: Bus beats for normal memory}
  bus_access_periph: {code: 0x65, description: Bus beats for device memory}
  mem_access_rd: {code: 0x66, description: Loads sent to the memory system}
  mem_access_wr: {code: 0x67, description: Stores sent to the memory system}
  unaligned_ld_spec: {code: 0x68, description: "Unaligned loads, wrong paths included"}
  unaligned_st_spec: {code: 0x69, description: "Unaligned stores, wrong paths included"}
  unaligned_ldst_spec: {code: 0x6a, description: "Unaligned loads and stores, wrong paths included"}
  ldrex_spec: {code: 0x6c, description: Exclusive loads started}
  strex_pass_spec: {code: 0x6d, description: Exclusive stores that succeeded}
  strex_fail_spec: {code: 0x6e, description: Exclusive stores that failed and must be retried}
  strex_spec: {code: 0x6f, description: Exclusive stores started}
  ld_spec: {code: 0x70, description: "Loads, wrong paths included"}
  st_spec: {code: 0x71, description: "Stores, wrong paths included"}
  ldst_spec: {code: 0x72, description: "Loads and stores, wrong paths included"}
  dp_spec: {code: 0x73, description: Integer data-processing operations started}
  ase_spec: {code: 0x74, description: NEON operations started}
  vfp_spec: {code: 0x75, description: Scalar floating-point operations started}
  pc_write_spec: {code: 0x76, description: Operations started that change the program counter}
  crypto_spec: {code: 0x77, description: Cryptographic operations started}
  br_immed_spec: {code: 0x78, description: Direct branches started}
  br_return_spec: {code: 0x79, description: Function returns started}
  br_indirect_spec: {code: 0x7a, description: Indirect branches started}
  isb_spec: {code: 0x7c, description: ISB barriers started}
  dsb_spec: {code: 0x7d, description: DSB barriers started}
  dmb_spec: {code: 0x7e, description: DMB barriers started}
  exc_undef: {code: 0x81, description: Undefined instructions and other synchronous exceptions handled at this level}
  exc_svc: {code: 0x82, description: System calls}
  exc_pabort: {code: 0x83, description: "Faults on an instruction fetch, handled at this level"}
  exc_dabort: {code: 0x84, description: "Faults on a data access and system errors, handled at this level"}
  exc_irq: {code: 0x86, description: IRQs handled at this level}
  exc_fiq: {code: 0x87, description: FIQs handled at this level}
  exc_smc: {code: 0x88, description: Calls to the secure monitor}
  exc_hvc: {code: 0x8a, description: Calls to the hypervisor}
  exc_trap_pabort: {code: 0x8b, description: "Faults on an instruction fetch, sent to the hypervisor or monitor"}
  exc_trap_dabort: {code: 0x8c, description: "Faults on a data access and system errors, sent to the hypervisor or monitor"}
  exc_trap_other: {code: 0x8d, description: Other traps to the hypervisor or monitor}
  exc_trap_irq: {code: 0x8e, description: IRQs sent to the hypervisor or monitor}
  exc_trap_fiq: {code: 0x8f, description: FIQs sent to the hypervisor or monitor}
  rc_ld_spec: {code: 0x90, description: Load-acquire operations started}
  rc_st_spec: {code: 0x91, description: Store-release operations started}
  l3d_cache_rd: {code: 0xa0, description: Lookups in the level 3 cache for reads}
  l3d_cache_wr: {code: 0xa1, description: Lookups in the level 3 cache for writes}
  l3d_cache_refill_rd: {code: 0xa2, description: Lines brought into the level 3 cache for reads}
  l3d_cache_refill_wr: {code: 0xa3, description: Lines brought into the level 3 cache for writes}
  l3d_cache_wb_victim: {code: 0xa6, description: Lines written back from the level 3 cache to make room}
  l3d_cache_wb_clean: {code: 0xa7, description: Lines written back from the level 3 cache for maintenance or coherency}
  l3d_cache_inval: {code: 0xa8, description: Lines invalidated in the level 3 cache}

metrics:
  backend_bound:
    description: Issue slots lost because the back end was waiting for data or a unit
    formula: 100 * (stall_slot_backend / (#slots * cpu_cycles))
    unit: "% of slots"
    groups: [topdown_l1]
  backend_stalled_cycles:
    description: Cycles lost because the back end was waiting for data or a unit
    formula: stall_backend / cpu_cycles * 100
    unit: "% of cycles"
    groups: [cycle_accounting, stalls]
  bad_speculation:
    description: Issue slots wasted on wrong paths and on recovering from them
    formula: 100 * ((1 - op_retired / op_spec) * (1 - stall_slot / (#slots * cpu_cycles)))
    unit: "% of slots"
    groups: [topdown_l1]
  barrier_percentage:
    description: Share of started operations that are barriers
    formula: (isb_spec + dsb_spec + dmb_spec) / inst_spec * 100
    unit: "% of operations"
    groups: [operation_mix]
  branch_direct_ratio:
    description: Share of branches that are direct
    formula: br_immed_retired / br_retired
    unit: per branch
    groups: [branch_effectiveness]
  branch_immed_spec_rate:
    description: Share of started operations that are direct branches
    formula: (br_immed_spec / inst_spec) * 100
    unit: "%"
    groups: [operation_mix]
  branch_indirect_spec_rate:
    description: Share of started operations that are indirect branches
    formula: (br_indirect_spec / inst_spec) * 100
    unit: "%"
    groups: [operation_mix]
  branch_misprediction_ratio:
    description: Share of branches that were predicted wrongly
    formula: br_mis_pred_retired / br_retired
    unit: per branch
    groups: [branch, branch_effectiveness, miss_ratio]
  branch_mpki:
    description: Wrongly predicted branches per 1000 instructions
    formula: br_mis_pred_retired / inst_retired * 1000
    unit: MPKI
    groups: [branch, branch_effectiveness, mpki]
  branch_percentage:
    description: Share of started operations that are branches
    formula: (br_immed_spec + br_indirect_spec) / inst_spec * 100
    unit: "% of operations"
    groups: [operation_mix]
  branch_pki:
    description: Branches per 1000 instructions
    formula: br_retired / inst_retired * 1000
    unit: PKI
    groups: [branch, branch_effectiveness, mpki]
  branch_return_ratio:
    description: Share of branches that are function returns
    formula: br_return_retired / br_retired
    unit: per branch
    groups: [branch_effectiveness]
  branch_return_spec_rate:
    description: Share of started operations that are function returns
    formula: (br_return_spec / inst_spec) * 100
    unit: "%"
    groups: [operation_mix]
  cpi:
    description: Cycles per completed instruction
    formula: cpu_cycles / inst_retired
    unit: cycles per instruction
    groups: [general]
  crypto_percentage:
    description: Share of started operations that are cryptographic
    formula: crypto_spec / inst_spec * 100
    unit: "% of operations"
    groups: [operation_mix]
  dtlb_mpki:
    description: Page-table walks for data TLB misses per 1000 instructions
    formula: dtlb_walk / inst_retired * 1000
    unit: MPKI
    groups: [dtlb_effectiveness, mpki, tlb]
  dtlb_walk_ratio:
    description: Share of data TLB lookups that ended in a page-table walk
    formula: dtlb_walk / l1d_tlb
    unit: per TLB access
    groups: [dtlb_effectiveness, miss_ratio, tlb]
  frontend_bound:
    description: Issue slots lost because no instruction was ready
    formula: 100 * (stall_slot_frontend / (#slots * cpu_cycles))
    unit: "% of slots"
    groups: [topdown_l1]
  frontend_stalled_cycles:
    description: Cycles lost because no instruction was ready
    formula: stall_frontend / cpu_cycles * 100
    unit: "% of cycles"
    groups: [cycle_accounting, stalls]
  integer_dp_percentage:
    description: Share of started operations that are integer data processing
    formula: (dp_spec - dsb_spec) / inst_spec * 100
    unit: "% of operations"
    groups: [operation_mix]
  ipc:
    description: Instructions completed per cycle
    formula: inst_retired / cpu_cycles
    unit: per cycle
    groups: [general]
  ipc_rate:
    description: Instructions per cycle, as a share of what the core can issue
    formula: "(inst_retired / cpu_cycles / #slots) * 100"
    unit: "%"
    groups: [general]
  itlb_mpki:
    description: Page-table walks for instruction TLB misses per 1000 instructions
    formula: itlb_walk / inst_retired * 1000
    unit: MPKI
    groups: [itlb_effectiveness, mpki, tlb]
  itlb_walk_ratio:
    description: Share of instruction TLB lookups that ended in a page-table walk
    formula: itlb_walk / l1i_tlb
    unit: per TLB access
    groups: [itlb_effectiveness, miss_ratio, tlb]
  l1d_cache_demand_mpki:
    description: Misses of loads and stores in the level 1 data cache per 1000 instructions
    formula: (l1d_cache_refill_rd + l1d_cache_refill_wr) / inst_retired * 1000
    unit: MPKI
    groups: [l1d_cache_effectiveness, mpki]
  l1d_cache_miss_ratio:
    description: Share of lookups that missed the level 1 data cache
    formula: l1d_cache_refill / l1d_cache
    unit: per cache access
    groups: [cache, l1d_cache_effectiveness, miss_ratio]
  l1d_cache_mpki:
    description: Misses in the level 1 data cache per 1000 instructions
    formula: l1d_cache_refill / inst_retired * 1000
    unit: MPKI
    groups: [cache, l1d_cache_effectiveness, mpki]
  l1d_tlb_miss_ratio:
    description: Share of lookups that missed the level 1 data TLB
    formula: l1d_tlb_refill / l1d_tlb
    unit: per TLB access
    groups: [dtlb_effectiveness, miss_ratio, tlb]
  l1d_tlb_mpki:
    description: Misses in the level 1 data TLB per 1000 instructions
    formula: l1d_tlb_refill / inst_retired * 1000
    unit: MPKI
    groups: [dtlb_effectiveness, mpki, tlb]
  l1i_cache_miss_ratio:
    description: Share of lookups that missed the level 1 instruction cache
    formula: l1i_cache_refill / l1i_cache
    unit: per cache access
    groups: [cache, l1i_cache_effectiveness, miss_ratio]
  l1i_cache_mpki:
    description: Misses in the level 1 instruction cache per 1000 instructions
    formula: l1i_cache_refill / inst_retired * 1000
    unit: MPKI
    groups: [cache, l1i_cache_effectiveness, mpki]
  l1i_tlb_miss_ratio:
    description: Share of lookups that missed the level 1 instruction TLB
    formula: l1i_tlb_refill / l1i_tlb
    unit: per TLB access
    groups: [itlb_effectiveness, miss_ratio, tlb]
  l1i_tlb_mpki:
    description: Misses in the level 1 instruction TLB per 1000 instructions
    formula: l1i_tlb_refill / inst_retired * 1000
    unit: MPKI
    groups: [itlb_effectiveness, mpki, tlb]
  l2_cache_miss_ratio:
    description: Share of lookups that missed the level 2 cache
    formula: l2d_cache_refill / l2d_cache
    unit: per cache access
    groups: [cache, l2_cache_effectiveness, miss_ratio]
  l2_cache_mpki:
    description: Misses in the level 2 cache per 1000 instructions
    formula: l2d_cache_refill / inst_retired * 1000
    unit: MPKI
    groups: [cache, l2_cache_effectiveness, mpki]
  l2_tlb_miss_ratio:
    description: Share of lookups that missed the level 2 TLB
    formula: l2d_tlb_refill / l2d_tlb
    unit: per TLB access
    groups: [dtlb_effectiveness, itlb_effectiveness, miss_ratio, tlb]
  l2_tlb_mpki:
    description: Misses in the level 2 TLB per 1000 instructions
    formula: l2d_tlb_refill / inst_retired * 1000
    unit: MPKI
    groups: [dtlb_effectiveness, itlb_effectiveness, mpki, tlb]
  l2d_cache_demand_mpki:
    description: Misses of loads and stores in the level 2 cache per 1000 instructions
    formula: (l2d_cache_refill_rd + l2d_cache_refill_wr) / inst_retired * 1000
    unit: MPKI
    groups: [l2d_cache_effectiveness, mpki]
  l2d_cache_miss_ratio:
    description: Share of lookups that missed the level 2 cache
    formula: l2d_cache_refill / l2d_cache
    unit: per cache access
    groups: [l2d_cache_effectiveness, miss_ratio]
  l2d_cache_mpki:
    description: Misses in the level 2 cache per 1000 instructions
    formula: l2d_cache_refill / inst_retired * 1000
    unit: MPKI
    groups: [l2d_cache_effectiveness, mpki]
  l3_cache_miss_ratio:
    description: Share of lookups that missed the level 3 cache
    formula: l3d_cache_refill / l3d_cache
    unit: per cache access
    groups: [cache, l3_cache_effectiveness, miss_ratio]
  l3_cache_mpki:
    description: Misses in the level 3 cache per 1000 instructions
    formula: l3d_cache_refill / inst_retired * 1000
    unit: MPKI
    groups: [cache, l3_cache_effectiveness, mpki]
  l3d_cache_miss_rate:
    description: Share of lookups that missed the level 3 cache
    formula: (l3d_cache_refill / l3d_cache) * 100
    unit: "%"
    groups: [cache, l3_cache_effectiveness, miss_ratio]
  l3d_cache_mpki:
    description: Misses in the level 3 cache per 1000 instructions
    formula: l3d_cache_refill / inst_retired * 1000
    unit: MPKI
    groups: [cache, l3_cache_effectiveness, mpki]
  ll_cache_read_hit_ratio:
    description: Share of reads in the last-level cache that hit
    formula: (ll_cache_rd - ll_cache_miss_rd) / ll_cache_rd
    unit: per cache access
    groups: [ll_cache_effectiveness]
  ll_cache_read_miss_ratio:
    description: Share of reads in the last-level cache that missed
    formula: ll_cache_miss_rd / ll_cache_rd
    unit: per cache access
    groups: [cache, ll_cache_effectiveness, miss_ratio]
  ll_cache_read_mpki:
    description: Read misses in the last-level cache per 1000 instructions
    formula: ll_cache_miss_rd / inst_retired * 1000
    unit: MPKI
    groups: [cache, ll_cache_effectiveness, mpki]
  load_ls_percentage:
    description: Share of loads among loads and stores
    formula: ld_spec / ldst_spec * 100
    unit: "% of load/store operations"
    groups: [operation_mix]
  load_percentage:
    description: Share of started operations that are loads
    formula: ld_spec / inst_spec * 100
    unit: "% of operations"
    groups: [operation_mix]
  load_store_percentage:
    description: Share of started operations that are loads or stores
    formula: ldst_spec / inst_spec * 100
    unit: "% of operations"
    groups: [operation_mix]
  retired_insns_percent:
    description: Share of started instructions that completed
    formula: inst_retired / inst_spec * 100
    unit: "% of operations"
    groups: [topdown_l1]
  retired_ops_percent:
    description: Share of started micro-operations that completed
    formula: op_retired / op_spec * 100
    unit: "% of operations"
    groups: [topdown_l1]
  retired_rate:
    description: Share of started micro-operations that completed
    formula: (op_retired / op_spec) * 100
    unit: "%"
    groups: [general]
  retiring:
    description: Issue slots spent on work that completed
    formula: 100 * ((op_retired / op_spec) * (1 - stall_slot / (#slots * cpu_cycles)))
    unit: "% of slots"
    groups: [topdown_l1]
  scalar_fp_percentage:
    description: Share of started operations that are scalar floating point
    formula: vfp_spec / inst_spec * 100
    unit: "% of operations"
    groups: [operation_mix]
  simd_percentage:
    description: Share of started operations that are NEON
    formula: ase_spec / inst_spec * 100
    unit: "% of operations"
    groups: [operation_mix]
  spec_ipc:
    description: Operations started per cycle, wrong paths included
    formula: inst_spec / cpu_cycles
    unit: per cycle
    groups: [general]
  store_ls_percentage:
    description: Share of stores among loads and stores
    formula: st_spec / ldst_spec * 100
    unit: "% of load/store operations"
    groups: [operation_mix]
  store_percentage:
    description: Share of started operations that are stores
    formula: st_spec / inst_spec * 100
    unit: "% of operations"
    groups: [operation_mix]
  wasted_rate:
    description: Share of started micro-operations that were thrown away
    formula: (1 - op_retired / op_spec) * 100
    unit: "%"
    groups: [general]
