description: Intel Sapphire Rapids
extends: alderlake-p
match:
  cpuid: {vendor: GenuineIntel, family: 6, models: 0x8f}
pmu: cpu
counters: 0-7

without:
  events: [
    assists.hardware, core_power.license_1, core_power.license_2, core_power.license_3,
    mem_load_l3_hit_retired.xsnp_hit, mem_load_l3_hit_retired.xsnp_hitm
    ]

events:
  exe.amx_busy: {code: 0xb7, umask: 0x02}
  fp_arith_inst_retired.512b_packed_double: {code: 0xc7, umask: 0x40}
  fp_arith_inst_retired.512b_packed_single: {code: 0xc7, umask: 0x80}
  fp_arith_inst_retired.8_flops: {code: 0xc7, umask: 0x60}
  fp_arith_inst_retired2.128b_packed_half: {code: 0xcf, umask: 0x04}
  fp_arith_inst_retired2.256b_packed_half: {code: 0xcf, umask: 0x08}
  fp_arith_inst_retired2.512b_packed_half: {code: 0xcf, umask: 0x10}
  fp_arith_inst_retired2.complex_scalar_half: {code: 0xcf, umask: 0x02}
  fp_arith_inst_retired2.scalar: {code: 0xcf, umask: 0x03}
  fp_arith_inst_retired2.scalar_half: {code: 0xcf, umask: 0x01}
  fp_arith_inst_retired2.vector: {code: 0xcf, umask: 0x1c}
  int_misc.mba_stalls: {code: 0xad, umask: 0x20}
  l2_lines_out.non_silent: {code: 0x26, umask: 0x02, counters: 0-3}
  l2_lines_out.silent: {code: 0x26, umask: 0x01, counters: 0-3}
  l2_rqsts.all_demand_references: {code: 0x24, umask: 0xe7, counters: 0-3}
  mem_load_l3_miss_retired.remote_dram: {code: 0xd3, umask: 0x02, counters: 0-3, flags: [precise]}
  mem_load_l3_miss_retired.remote_fwd: {code: 0xd3, umask: 0x08, counters: 0-3, flags: [precise]}
  mem_load_l3_miss_retired.remote_hitm: {code: 0xd3, umask: 0x04, counters: 0-3, flags: [precise]}
  mem_load_l3_miss_retired.remote_pmm: {code: 0xd3, umask: 0x10, counters: 0-3, flags: [precise]}
  mem_load_retired.local_pmm: {code: 0xd1, umask: 0x80, counters: 0-3, flags: [precise]}
  offcore_requests_outstanding.all_data_rd: {code: 0x20, umask: 0x08, counters: 0-3, flags: [deprecated]}
  offcore_requests_outstanding.cycles_with_data_rd: {code: 0x20, umask: 0x08, terms: {cmask: 1}, counters: 0-3}
  offcore_requests_outstanding.data_rd: {code: 0x20, umask: 0x08, counters: 0-3}
  rtm_retired.aborted: {code: 0xc9, umask: 0x04, flags: [precise]}
  rtm_retired.aborted_events: {code: 0xc9, umask: 0x80}
  rtm_retired.aborted_mem: {code: 0xc9, umask: 0x08}
  rtm_retired.aborted_memtype: {code: 0xc9, umask: 0x40}
  rtm_retired.aborted_unfriendly: {code: 0xc9, umask: 0x20}
  rtm_retired.commit: {code: 0xc9, umask: 0x02}
  rtm_retired.start: {code: 0xc9, umask: 0x01}
  tx_mem.abort_capacity_read: {code: 0x54, umask: 0x80, counters: 0-3}
  tx_mem.abort_capacity_write: {code: 0x54, umask: 0x02, counters: 0-3}
  tx_mem.abort_conflict: {code: 0x54, umask: 0x01, counters: 0-3}
  uops_executed.core: {code: 0xb1, umask: 0x02}
