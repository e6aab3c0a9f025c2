# No source gives the IDs of its masters.
description: The DDR controller of the i.MX93
extends: imx9_ddr
match:
  pmu: imx9_ddr
  identifier: imx93
shared_filter: true

without:
  events: [
    eddrtq_pm_wr_beat_filt, eddrtq_pm_rd_beat_filt2, eddrtq_pm_rd_beat_filt1,
    eddrtq_pm_rd_beat_filt0
    ]

metrics:
  imx93_ddr_read.all:
    description: Data that all masters read
    formula: ddrc_pm_0 * 16
    scale: 0.0009765625
    unit: KiB
    groups: [ddr]
  imx93_ddr_write.all:
    description: Data that all masters wrote
    formula: (ddrc_pm_3 + ddrc_pm_5 + ddrc_pm_7 + ddrc_pm_9 - ddrc_pm_2 - ddrc_pm_4 - ddrc_pm_6 - ddrc_pm_8) * 32
    scale: 0.0009765625
    unit: KiB
    groups: [ddr]
  imx93_bandwidth_usage:
    description: Reads and writes as a share of the board's peak bandwidth
    formula: "(imx93_ddr_read.all + imx93_ddr_write.all) / duration_time / #peak"
    scale: 100
    unit: "% of peak"
    groups: [ddr, imx93_bandwidth_usage.lpddr4x]

ddr:
  silence: these events need bit 21 of the controller's DEBUG19 register, which only the firmware sets
  total:
    read: {ddrc_pm_0: 16}
    write: {ddrc_pm_2: -32, ddrc_pm_3: 32, ddrc_pm_4: -32, ddrc_pm_5: 32, ddrc_pm_6: -32, ddrc_pm_7: 32, ddrc_pm_8: -32, ddrc_pm_9: 32}
