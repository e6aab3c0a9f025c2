# A filtered count is a burst, of no known size.
description: The DDR controller of the i.MX8MM
extends: imx8_ddr
match:
  pmu: imx8_ddr
  identifier: i.MX8MM

metrics:
  imx8mm_ddr_read.all:
    description: Data that all masters read
    formula: "[read-cycles] * 4 * #bus_bytes"
    scale: 0.0009765625
    unit: KiB
    groups: [ddr]
  imx8mm_ddr_write.all:
    description: Data that all masters wrote
    formula: "[write-cycles] * 4 * #bus_bytes"
    scale: 0.0009765625
    unit: KiB
    groups: [ddr]
  imx8mm_bandwidth_usage:
    description: Reads and writes as a share of the board's peak bandwidth
    formula: "(imx8mm_ddr_read.all + imx8mm_ddr_write.all) / duration_time / #peak"
    scale: 100
    unit: "% of peak"
    groups: [ddr, imx8mm_bandwidth_usage.lpddr4, imx8mm_bandwidth_usage.ddr4]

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
  masters:
    a53: {description: The Cortex-A53 cores, filters: [{axi_id: 0x00, axi_mask: 0x00}]}
    3d: {description: 3D GPU, filters: [{axi_id: 0x0c, axi_mask: 0x01}]}
    2d: {description: 2D GPU, filters: [{axi_id: 0x04, axi_mask: 0x01}]}
    dispmix: {description: Display and camera interfaces, filters: [{axi_id: 0x02, axi_mask: 0x00}]}
    vpu: {description: Video codecs, filters: [{axi_id: 0x01, axi_mask: 0x00}]}
    hsiomix: {description: USB and PCIe, filters: [{axi_id: 0x03, axi_mask: 0x00}]}
    gic: {description: Interrupt controller, filters: [{axi_id: 0x06, axi_mask: 0x00}]}
    supermix: {description: "Cortex-M core, DMA, Ethernet, SD and other peripherals", filters: [{axi_id: 0x10, axi_mask: 0x0f}]}
