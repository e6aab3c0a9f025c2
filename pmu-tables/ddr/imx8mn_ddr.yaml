# A filtered count is a burst, of no known size.
description: The DDR controller of the i.MX8MN
extends: imx8_ddr
match:
  pmu: imx8_ddr
  identifier: i.MX8MN

metrics:
  imx8mn_ddr_read.all:
    description: Data that all masters read
    formula: "[read-cycles] * 4 * #bus_bytes"
    scale: 0.0009765625
    unit: KiB
    groups: [ddr]
  imx8mn_ddr_write.all:
    description: Data that all masters wrote
    formula: "[write-cycles] * 4 * #bus_bytes"
    scale: 0.0009765625
    unit: KiB
    groups: [ddr]
  imx8mn_bandwidth_usage:
    description: Reads and writes as a share of the board's peak bandwidth
    formula: "(imx8mn_ddr_read.all + imx8mn_ddr_write.all) / duration_time / #peak"
    scale: 100
    unit: "% of peak"
    groups: [ddr, imx8mn_bandwidth_usage.lpddr4, imx8mn_bandwidth_usage.ddr4]

ddr:
  bus_bits: 16
  bytes_per_cycle: 8
  total:
    read: {read-cycles: 8}
    write: {write-cycles: 8}
  filter:
    events: {read: axid-read, write: axid-write}
    mask: ignore
    needs: caps/filter
