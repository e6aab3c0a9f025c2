description: The level 3 cache and bus of an Arm DynamIQ cluster; not the DRAM
match:
  pmu: arm_dsu
pmu: arm_dsu_0
uncore: true
formats:
  event: config:0-31

events:
  cycles: {code: 0x11, description: Cycles of the cluster's clock}
  bus_access: {code: 0x19, description: Data beats that crossed the cluster's bus interface}
  memory_error: {code: 0x1a, description: Parity and ECC errors in the cluster's RAMs}
  bus_cycles: {code: 0x1d, description: Cycles of the cluster's bus clock}
  l3d_cache_allocate: {code: 0x29, description: Lines placed in the level 3 cache without being fetched}
  l3d_cache_refill: {code: 0x2a, description: Lines brought into the level 3 cache}
  l3d_cache: {code: 0x2b, description: Lookups in the level 3 cache}
  l3d_cache_wb: {code: 0x2c, description: Lines written back from the level 3 cache}
