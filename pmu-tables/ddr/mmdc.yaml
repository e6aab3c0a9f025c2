description: The DDR controller (MMDC) of the i.MX6 family
match:
  pmu: mmdc
pmu: mmdc0
uncore: true
counters: 0-5
shared_filter: true
formats:
  event: config:0-63
  axi_id: config1:0-63

events:
  total-cycles: {code: 0x00, counters: 0, description: Cycles of the controller's clock}
  busy-cycles: {code: 0x01, counters: 1, description: Cycles in which the controller had work}
  read-accesses: {code: 0x02, counters: 2, description: Reads that the controller accepted}
  write-accesses: {code: 0x03, counters: 3, description: Writes that the controller accepted}
  read-bytes: {code: 0x04, counters: 4, description: Bytes read}
  write-bytes: {code: 0x05, counters: 5, description: Bytes written}

metrics:
  imx6_ddr_read.all:
    description: Data that all masters read
    formula: "[read-bytes]"
    scale: 0.0009765625
    unit: KiB
    groups: [ddr]
    origin: derived
  imx6_ddr_write.all:
    description: Data that all masters wrote
    formula: "[write-bytes]"
    scale: 0.0009765625
    unit: KiB
    groups: [ddr]
    origin: derived
  imx6_bandwidth_usage:
    description: Reads and writes as a share of the board's peak bandwidth
    formula: "(imx6_ddr_read.all + imx6_ddr_write.all) / duration_time / #peak"
    scale: 100
    unit: "% of peak"
    groups: [ddr]
    origin: derived

ddr:
  driver: CONFIG_HAVE_IMX_MMDC and CONFIG_PERF_EVENTS, and the MMDC's node in the device tree
  restarts_together: true
  clock: total-cycles
  total:
    read: {read-bytes: 1}
    write: {write-bytes: 1}
