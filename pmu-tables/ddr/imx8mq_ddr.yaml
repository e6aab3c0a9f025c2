# A filtered count is a burst, of no known size.
description: The DDR controller of the i.MX8MQ
extends: imx8_ddr
match:
  pmu: imx8_ddr
  identifier: i.MX8MQ

metrics:
  imx8mq_ddr_read.all:
    description: Data that all masters read
    formula: "[read-cycles] * 4 * #bus_bytes"
    scale: 0.0009765625
    unit: KiB
    groups: [ddr]
  imx8mq_ddr_write.all:
    description: Data that all masters wrote
    formula: "[write-cycles] * 4 * #bus_bytes"
    scale: 0.0009765625
    unit: KiB
    groups: [ddr]
  imx8mq_bandwidth_usage:
    description: Reads and writes as a share of the board's peak bandwidth
    formula: "(imx8mq_ddr_read.all + imx8mq_ddr_write.all) / duration_time / #peak"
    scale: 100
    unit: "% of peak"
    groups: [ddr, imx8mq_bandwidth_usage.lpddr4]

ddr:
  bus_bits: 32
  bytes_per_cycle: 16
  total:
    read: {read-cycles: 16}
    write: {write-cycles: 16}
  filter:
    events: {read: axid-read, write: axid-write}
    mask: ignore
    needs: caps/filter
