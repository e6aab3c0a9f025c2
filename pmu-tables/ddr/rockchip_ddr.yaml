# The driver knows the burst length of LPDDR2 to LPDDR4X only. With other DRAM the byte events stay
# 0.
description: The DDR monitor (DFI) of Rockchip SoCs, with the four channels of the RK3588
match:
  pmu: rockchip_ddr
pmu: rockchip_ddr
uncore: true
formats:
  event: config:0-7

events:
  cycles: {code: 0x00, description: Cycles of the controller's clock}
  read-bytes0: {code: 0x03, description: Bytes read on channel 0}
  write-bytes0: {code: 0x04, description: Bytes written on channel 0}
  read-bytes1: {code: 0x05, description: Bytes read on channel 1}
  write-bytes1: {code: 0x06, description: Bytes written on channel 1}
  read-bytes2: {code: 0x07, description: Bytes read on channel 2}
  write-bytes2: {code: 0x08, description: Bytes written on channel 2}
  read-bytes3: {code: 0x09, description: Bytes read on channel 3}
  write-bytes3: {code: 0x0a, description: Bytes written on channel 3}
  read-bytes: {code: 0x01, description: Bytes read on all channels}
  write-bytes: {code: 0x02, description: Bytes written on all channels}
  bytes: {code: 0x0b, description: Bytes read and written on all channels}

metrics:
  rockchip_ddr_read.all:
    description: Data that all masters read
    formula: "[read-bytes]"
    scale: 0.0009765625
    unit: KiB
    groups: [ddr]
    origin: derived
  rockchip_ddr_write.all:
    description: Data that all masters wrote
    formula: "[write-bytes]"
    scale: 0.0009765625
    unit: KiB
    groups: [ddr]
    origin: derived
  rockchip_bandwidth_usage:
    description: Reads and writes as a share of the board's peak bandwidth
    formula: "(rockchip_ddr_read.all + rockchip_ddr_write.all) / duration_time / #peak"
    scale: 100
    unit: "% of peak"
    groups: [ddr]
    origin: derived

ddr:
  driver: CONFIG_DEVFREQ_EVENT_ROCKCHIP_DFI in a kernel whose DFI driver has perf support, and the dfi node in the device tree
  silence: the driver counts bytes only for LPDDR2 to LPDDR4X, not for DDR3, DDR4 or LPDDR5
  clock: cycles
  total:
    read: {read-bytes: 1}
    write: {write-bytes: 1}
