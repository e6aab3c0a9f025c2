# A board file as written for release 0.1.0. It is never edited: every later release must open it.
description: Acme camera
extends: imx8mp
ddr:
  memory: LPDDR4 3200 MT/s x16
  peak_bytes_per_s: 6.4e9
  bus_bits: 16
  groups:
    vision: [isi1, isp1, npu]
  masters:
    fpga: {filters: [{axi_id: 0x7b}]}
metrics:
  load_stall_share:
    description: Cycles spent waiting for loads
    formula: ld_dep_stall / cycles
    scale: 100
    unit: "%"
    groups: [mine]
tables:
  cortex-a53:
    events:
      snoops: {code: 0xf0, description: Lines taken from another core}
    metrics:
      snoop_pki: {formula: snoops / inst_retired * 1000, unit: PKI, groups: [mine]}
