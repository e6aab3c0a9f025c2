# Codes, formulas and master IDs of the i.MX tables are from Linux and from NXP's kernel.
description: The DDR controller of the i.MX8 family
match:
  pmu: imx8_ddr
pmu: imx8_ddr0
uncore: true
counters: 1-3
shared_filter: true
formats:
  event: config:0-7
  axi_id: config1:0-15
  axi_mask: config1:16-31
  axi_port: config2:0-2
  axi_channel: config2:3

events:
  cycles: {code: 0x00, counters: 0, description: Cycles of the controller's clock}
  selfresh: {code: 0x01, description: Cycles with the DRAM in self-refresh}
  read-accesses: {code: 0x04, description: Reads that the controller accepted}
  write-accesses: {code: 0x05, description: Writes that the controller accepted}
  read-queue-depth: {code: 0x08, description: "Entries in the read queue, added up each cycle"}
  write-queue-depth: {code: 0x09, description: "Entries in the write queue, added up each cycle"}
  lp-read-credit-cnt: {code: 0x10, description: Credits for low-priority reads}
  hp-read-credit-cnt: {code: 0x11, description: Credits for high-priority reads}
  write-credit-cnt: {code: 0x12, description: Credits for writes}
  read-command: {code: 0x20, description: Read commands given to the scheduler}
  write-command: {code: 0x21, description: Write commands given to the scheduler}
  read-modify-write-command: {code: 0x22, description: Partial writes that need a read first}
  hp-read: {code: 0x23, description: High-priority read commands}
  hp-req-nocredit: {code: 0x24, description: High-priority requests that found no credit}
  hp-xact-credit: {code: 0x25, description: High-priority reads served while their queue was critical}
  lp-req-nocredit: {code: 0x26, description: Low-priority requests that found no credit}
  lp-xact-credit: {code: 0x27, description: Low-priority reads served while their queue was critical}
  wr-xact-credit: {code: 0x29, description: Writes served while their queue was critical}
  read-cycles: {code: 0x2a, description: "Cycles that carried read data, four beats of the bus each"}
  write-cycles: {code: 0x2b, description: "Cycles that carried write data, four beats of the bus each"}
  read-write-transition: {code: 0x30, description: Times that the bus turned around between reading and writing}
  precharge: {code: 0x31, description: Commands that closed a row}
  activate: {code: 0x32, description: Commands that opened a row}
  load-mode: {code: 0x33, description: Writes to a mode register of the DRAM}
  perf-mwr: {code: 0x34, description: Masked writes sent to the DRAM}
  read: {code: 0x35, description: Read commands sent to the DRAM}
  read-activate: {code: 0x36, description: Rows opened for a read}
  refresh: {code: 0x37, description: Refresh commands}
  write: {code: 0x38, description: Write commands sent to the DRAM}
  raw-hazard: {code: 0x39, description: Reads held back behind a write to the same address}
  axid-read: {code: 0x41, description: "Reads by the masters that axi_id and axi_mask select; with neither, by ID 0 only"}
  axid-write: {code: 0x42, description: "Writes by the masters that axi_id and axi_mask select; with neither, by ID 0 only"}

ddr:
  driver: CONFIG_FSL_IMX8_DDR_PMU, and the ddr-pmu node in the device tree
  clock: cycles
