# Codes from 0x40 mean something else on each counter, whose number is the code's high byte.
description: The DDR controller of the i.MX9 family
match:
  pmu: imx9_ddr
pmu: imx9_ddr0
uncore: true
counters: 1-10
counter_term: counter
formats:
  event: config:0-7,16-23
  counter: config:8-15
  axi_id: config1:0-17
  axi_mask: config2:0-17

events:
  cycles: {code: 0x00, counters: 0, description: Cycles of the controller's clock}
  ddrc_ddrc1_rmw_for_ecc: {code: 0x0c, description: Partial writes that ECC turned into a read and a write}
  eddrtq_pmon_rreorder: {code: 0x0d, description: Reads that the queue served out of order}
  eddrtq_pmon_wreorder: {code: 0x0e, description: Writes that the queue served out of order}
  ddrc_pm_0: {code: 0x0f, description: "Read data sent by the DRAM, 16 bytes a count on the i.MX93"}
  ddrc_pm_1: {code: 0x10, description: Signal 1 of the controller; the driver gives only its number}
  ddrc_pm_2: {code: 0x11, description: Signal 2 of the controller; subtracts from the bytes written on the i.MX93}
  ddrc_pm_3: {code: 0x12, description: Signal 3 of the controller; adds to the bytes written on the i.MX93}
  ddrc_pm_4: {code: 0x13, description: Signal 4 of the controller; subtracts from the bytes written on the i.MX93}
  ddrc_pm_5: {code: 0x16, description: Signal 5 of the controller; adds to the bytes written on the i.MX93}
  ddrc_pm_6: {code: 0x17, description: Signal 6 of the controller; subtracts from the bytes written on the i.MX93}
  ddrc_pm_7: {code: 0x18, description: Signal 7 of the controller; adds to the bytes written on the i.MX93}
  ddrc_pm_8: {code: 0x19, description: Signal 8 of the controller; subtracts from the bytes written on the i.MX93}
  ddrc_pm_9: {code: 0x1a, description: Signal 9 of the controller; adds to the bytes written on the i.MX93}
  ddrc_pm_10: {code: 0x1b, description: Signal 10 of the controller; the driver gives only its number}
  ddrc_pm_11: {code: 0x1c, description: Signal 11 of the controller; the driver gives only its number}
  ddrc_pm_12: {code: 0x1f, description: Signal 12 of the controller; the driver gives only its number}
  ddrc_pm_13: {code: 0x3b, description: Signal 13 of the controller; the driver gives only its number}
  ddrc_pm_15: {code: 0x3d, description: Signal 15 of the controller; the driver gives only its number}
  ddrc_pm_29: {code: 0x3f, description: Signal 29 of the controller; the driver gives only its number}
  ddrc_ld_riq_0: {code: 0x140, counters: 1, description: Loads of entry 0 of the read input queue}
  ddrc_ld_riq_1: {code: 0x141, counters: 1, description: Loads of entry 1 of the read input queue}
  ddrc_ld_riq_2: {code: 0x142, counters: 1, description: Loads of entry 2 of the read input queue}
  ddrc_ld_riq_3: {code: 0x143, counters: 1, description: Loads of entry 3 of the read input queue}
  ddrc_ld_riq_4: {code: 0x144, counters: 1, description: Loads of entry 4 of the read input queue}
  ddrc_ld_riq_5: {code: 0x145, counters: 1, description: Loads of entry 5 of the read input queue}
  ddrc_ld_riq_6: {code: 0x146, counters: 1, description: Loads of entry 6 of the read input queue}
  ddrc_ld_riq_7: {code: 0x147, counters: 1, description: Loads of entry 7 of the read input queue}
  ddrc_ld_wiq_0: {code: 0x240, counters: 2, description: Loads of entry 0 of the write input queue}
  ddrc_ld_wiq_1: {code: 0x241, counters: 2, description: Loads of entry 1 of the write input queue}
  ddrc_ld_wiq_2: {code: 0x242, counters: 2, description: Loads of entry 2 of the write input queue}
  ddrc_ld_wiq_3: {code: 0x243, counters: 2, description: Loads of entry 3 of the write input queue}
  ddrc_ld_wiq_4: {code: 0x244, counters: 2, description: Loads of entry 4 of the write input queue}
  ddrc_ld_wiq_5: {code: 0x245, counters: 2, description: Loads of entry 5 of the write input queue}
  ddrc_ld_wiq_6: {code: 0x246, counters: 2, description: Loads of entry 6 of the write input queue}
  ddrc_ld_wiq_7: {code: 0x247, counters: 2, description: Loads of entry 7 of the write input queue}
  eddrtq_pmon_empty: {code: 0x248, counters: 2, description: Cycles with the transaction queue empty}
  eddrtq_pm_rd_trans_filt: {code: 0x249, counters: 2, description: Read transactions of the masters that axi_id and axi_mask select (i.MX93)}
  eddrtq_pm_wr_beat_filt: {code: 0x249, counters: 2, description: "Write beats, 32 bytes each, of the masters that axi_id and axi_mask select (i.MX95)"}
  ddrc_qx_row_collision_0: {code: 0x340, counters: 3, description: Accesses from queue entry 0 that found another row open}
  ddrc_qx_row_collision_1: {code: 0x341, counters: 3, description: Accesses from queue entry 1 that found another row open}
  ddrc_qx_row_collision_2: {code: 0x342, counters: 3, description: Accesses from queue entry 2 that found another row open}
  ddrc_qx_row_collision_3: {code: 0x343, counters: 3, description: Accesses from queue entry 3 that found another row open}
  ddrc_qx_row_collision_4: {code: 0x344, counters: 3, description: Accesses from queue entry 4 that found another row open}
  ddrc_qx_row_collision_5: {code: 0x345, counters: 3, description: Accesses from queue entry 5 that found another row open}
  ddrc_qx_row_collision_6: {code: 0x346, counters: 3, description: Accesses from queue entry 6 that found another row open}
  ddrc_qx_row_collision_7: {code: 0x347, counters: 3, description: Accesses from queue entry 7 that found another row open}
  eddrtq_pmon_full: {code: 0x348, counters: 3, description: Cycles with the transaction queue full}
  eddrtq_pm_wr_trans_filt: {code: 0x349, counters: 3, description: Write transactions of the masters that axi_id and axi_mask select (i.MX93)}
  eddrtq_pm_rd_beat_filt2: {code: 0x349, counters: 3, description: "Read beats, 32 bytes each, of the masters that filter 2 selects (i.MX95)"}
  ddrc_qx_row_open_0: {code: 0x440, counters: 4, description: Accesses from queue entry 0 that found their row open}
  ddrc_qx_row_open_1: {code: 0x441, counters: 4, description: Accesses from queue entry 1 that found their row open}
  ddrc_qx_row_open_2: {code: 0x442, counters: 4, description: Accesses from queue entry 2 that found their row open}
  ddrc_qx_row_open_3: {code: 0x443, counters: 4, description: Accesses from queue entry 3 that found their row open}
  ddrc_qx_row_open_4: {code: 0x444, counters: 4, description: Accesses from queue entry 4 that found their row open}
  ddrc_qx_row_open_5: {code: 0x445, counters: 4, description: Accesses from queue entry 5 that found their row open}
  ddrc_qx_row_open_6: {code: 0x446, counters: 4, description: Accesses from queue entry 6 that found their row open}
  ddrc_qx_row_open_7: {code: 0x447, counters: 4, description: Accesses from queue entry 7 that found their row open}
  eddrtq_pmon_ld_rdq2_rmw: {code: 0x448, counters: 4, description: Read-modify-writes loaded into read queue 2}
  eddrtq_pm_rd_beat_filt: {code: 0x449, counters: 4, description: Read beats of the masters that axi_id and axi_mask select (i.MX93)}
  eddrtq_pm_rd_beat_filt1: {code: 0x449, counters: 4, description: "Read beats, 32 bytes each, of the masters that filter 1 selects (i.MX95)"}
  ddrc_qx_valid_start_0: {code: 0x540, counters: 5, description: Times that queue entry 0 was filled}
  ddrc_qx_valid_start_1: {code: 0x541, counters: 5, description: Times that queue entry 1 was filled}
  ddrc_qx_valid_start_2: {code: 0x542, counters: 5, description: Times that queue entry 2 was filled}
  ddrc_qx_valid_start_3: {code: 0x543, counters: 5, description: Times that queue entry 3 was filled}
  ddrc_qx_valid_start_4: {code: 0x544, counters: 5, description: Times that queue entry 4 was filled}
  ddrc_qx_valid_start_5: {code: 0x545, counters: 5, description: Times that queue entry 5 was filled}
  ddrc_qx_valid_start_6: {code: 0x546, counters: 5, description: Times that queue entry 6 was filled}
  ddrc_qx_valid_start_7: {code: 0x547, counters: 5, description: Times that queue entry 7 was filled}
  eddrtq_pmon_ld_rdq1: {code: 0x548, counters: 5, description: Transactions loaded into read queue 1}
  eddrtq_pm_rd_beat_filt0: {code: 0x549, counters: 5, description: "Read beats, 32 bytes each, of the masters that filter 0 selects (i.MX95)"}
  ddrc_qx_valid_end_0: {code: 0x640, counters: 6, description: Times that queue entry 0 was freed}
  eddrtq_pmon_ld_rdq2: {code: 0x648, counters: 6, description: Transactions loaded into read queue 2}
  eddrtq_pmon_1_2_full: {code: 0x740, counters: 7, description: Cycles with the transaction queue half full}
  eddrtq_pmon_ld_wrq0: {code: 0x741, counters: 7, description: Transactions loaded into write queue 0}
  eddrtq_pmon_bias_switched: {code: 0x840, counters: 8, description: Times that the queue changed between favouring reads and writes}
  eddrtq_pmon_1_4_full: {code: 0x841, counters: 8, description: Cycles with the transaction queue a quarter full}
  eddrtq_pmon_ld_wrq1: {code: 0x941, counters: 9, description: Transactions loaded into write queue 1}
  eddrtq_pmon_3_4_full: {code: 0x942, counters: 9, description: Cycles with the transaction queue three quarters full}
  eddrtq_pmon_misc_mrk: {code: 0xa41, counters: 10, description: The transaction queue's marker signal; the driver gives only its name}
  eddrtq_pmon_ld_rdq0: {code: 0xa42, counters: 10, description: Transactions loaded into read queue 0}

ddr:
  driver: CONFIG_FSL_IMX9_DDR_PMU, and the ddr-pmu node in the device tree
  clock: cycles
