# The driver takes AXI filters on this SoC and never programs them.
description: The DDR controller of the i.MX8QXP
extends: imx8_ddr

metrics:
  imx8qxp_ddr_read.all:
    description: Data that all masters read
    formula: "[read-cycles] * 4 * #bus_bytes"
    scale: 0.0009765625
    unit: KiB
    groups: [ddr]
  imx8qxp_ddr_write.all:
    description: Data that all masters wrote
    formula: "[write-cycles] * 4 * #bus_bytes"
    scale: 0.0009765625
    unit: KiB
    groups: [ddr]
  imx8qxp_bandwidth_usage:
    description: Reads and writes as a share of the board's peak bandwidth
    formula: "(imx8qxp_ddr_read.all + imx8qxp_ddr_write.all) / duration_time / #peak"
    scale: 100
    unit: "% of peak"
    groups: [ddr, imx8qxp_bandwidth_usage.lpddr4]

without:
  events: [axid-read, axid-write]

ddr:
  bus_bits: 32
  bytes_per_cycle: 16
  total:
    read: {read-cycles: 16}
    write: {write-cycles: 16}
