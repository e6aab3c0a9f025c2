# Every Arm core picks from this table. Codes and formulas are from Linux and from Arm's PMU data,
# telemetry specifications and gator.
description: The common and recommended events of the Arm PMUv3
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
  backend_bound:
    description: Issue slots lost because the back end was waiting for data or a unit
    formula: 100 * (stall_slot_backend / (#slots * cpu_cycles))
    unit: "% of slots"
    groups: [topdown_l1]
    children: [
      backend_core_bound, backend_mem_bound, backend_busy_bound, backend_stall_interlock_bound
      ]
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
  backend_stalled_cycles:
    description: Cycles lost because the back end was waiting for data or a unit
    formula: stall_backend / cpu_cycles * 100
    unit: "% of cycles"
    groups: [cycle_accounting, stalls]
    children: [
      backend_core_bound, backend_mem_bound, backend_busy_bound, backend_stall_interlock_bound
      ]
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
  branch_indirect_ratio:
    description: Share of branches that are indirect
    formula: br_ind_retired / br_retired
    unit: per branch
    groups: [branch_effectiveness]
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
  dtlb_walk_ratio:
    description: Share of data TLB lookups that ended in a page-table walk
    formula: dtlb_walk / l1d_tlb
    unit: per TLB access
    groups: [dtlb_effectiveness, miss_ratio, tlb]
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
  frontend_bound:
    description: Issue slots lost because no instruction was ready
    formula: 100 * (stall_slot_frontend / (#slots * cpu_cycles))
    unit: "% of slots"
    groups: [topdown_l1]
    children: [frontend_core_bound, frontend_mem_bound]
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
  frontend_stalled_cycles:
    description: Cycles lost because no instruction was ready
    formula: stall_frontend / cpu_cycles * 100
    unit: "% of cycles"
    groups: [cycle_accounting, stalls]
    children: [frontend_core_bound, frontend_mem_bound]
  instruction_fetch_average_latency:
    description: Mean time of an instruction fetch
    formula: inst_fetch_percyc / inst_fetch
    unit: cycles
    groups: [average_latency]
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
  itlb_walk_ratio:
    description: Share of instruction TLB lookups that ended in a page-table walk
    formula: itlb_walk / l1i_tlb
    unit: per TLB access
    groups: [itlb_effectiveness, miss_ratio, tlb]
  itlb_walk_small_ratio:
    description: Share of instruction TLB lookups that walked to a small page
    formula: itlb_walk_small / l1i_tlb
    unit: per TLB access
    groups: [itlb_effectiveness]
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
  load_average_latency:
    description: Cycles that loads were in flight, per memory access
    formula: mem_access_rd_percyc / mem_access
    unit: cycles
    groups: [average_latency]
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
  nonsve_fp_ops_per_cycle:
    description: Scalar and NEON floating-point operations per cycle
    formula: fp_fixed_ops_spec / cpu_cycles
    unit: operations per cycle
    groups: [fp_arithmetic_intensity]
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
  wasted_rate:
    description: Share of started micro-operations that were thrown away
    formula: (1 - op_retired / op_spec) * 100
    unit: "%"
    groups: [general]
