description: The DDR controller of the i.MX8DXL
extends: imx8_ddr
match:
  pmu: imx8_ddr
  identifier: i.MX8DXL
shared_filter: false

metrics:
  imx8dxl_ddr_read.all:
    description: Data that all masters read
    formula: "[axid-read,axi_mask=0xffff] * 8"
    scale: 0.0009765625
    unit: KiB
    groups: [ddr]
  imx8dxl_ddr_write.all:
    description: Data that all masters wrote
    formula: "[axid-write,axi_mask=0xffff] * 8"
    scale: 0.0009765625
    unit: KiB
    groups: [ddr]
  imx8dxl_bandwidth_usage:
    description: Reads and writes as a share of the board's peak bandwidth
    formula: "(imx8dxl_ddr_read.all + imx8dxl_ddr_write.all) / duration_time / #peak"
    scale: 100
    unit: "% of peak"
    groups: [ddr]
    origin: derived

ddr:
  total:
    read: {axid-read: 8}
    write: {axid-write: 8}
  filter:
    events: {read: axid-read, write: axid-write}
    mask: ignore
    needs: caps/super_filter
    bytes_per_count: 8
  masters:
    all: {description: Every master, filters: [{axi_id: 0x00, axi_mask: 0xffff}]}
    scu_m4: {description: System controller, filters: [{axi_id: 0x00, axi_mask: 0x00}]}
    dap: {description: Debug port, filters: [{axi_id: 0x10, axi_mask: 0x00}]}
    atb: {description: Trace, filters: [{axi_id: 0x18, axi_mask: 0x00}]}
    caam: {description: Crypto engine, filters: [{axi_id: 0x60, axi_mask: 0xf00}]}
    test_port: {description: Test port, filters: [{axi_id: 0x28, axi_mask: 0x00}]}
    general_m4: {description: Cortex-M4 core, filters: [{axi_id: 0x01, axi_mask: 0x00}]}
    edma0: {description: DMA engine 0, filters: [{axi_id: 0x02, axi_mask: 0x00}]}
    edma2: {description: DMA engine 2, filters: [{axi_id: 0x1812, axi_mask: 0x00}]}
    edma3: {description: DMA engine 3, filters: [{axi_id: 0x201a, axi_mask: 0x00}]}
    lcdif_regular: {description: Display controller, filters: [{axi_id: 0x2802, axi_mask: 0x00}]}
    lcdif_alpha: {description: "Display controller, alpha plane", filters: [{axi_id: 0x2842, axi_mask: 0x00}]}
    gpmi_dma: {description: NAND DMA, filters: [{axi_id: 0x03, axi_mask: 0x00}]}
    bch: {description: NAND error correction, filters: [{axi_id: 0x0b, axi_mask: 0x00}]}
    enet_rx: {description: "Ethernet, receiving", filters: [{axi_id: 0x803, axi_mask: 0x00}]}
    enet_tx: {description: "Ethernet, sending", filters: [{axi_id: 0x80b, axi_mask: 0x00}]}
    eqis_rx: {description: Ethernet QoS controller, filters: [{axi_id: 0x813, axi_mask: 0x00}]}
    usb: {description: USB, filters: [{axi_id: 0x40b, axi_mask: 0xb0}]}
    usdhc0: {description: SD or eMMC port 0, filters: [{axi_id: 0x1b, axi_mask: 0x00}]}
    usdhc1: {description: SD or eMMC port 1, filters: [{axi_id: 0x23, axi_mask: 0x00}]}
    usdhc2: {description: SD or eMMC port 2, filters: [{axi_id: 0x2b, axi_mask: 0x00}]}
    hsio: {description: PCIe and other high-speed I/O, filters: [{axi_id: 0x04, axi_mask: 0xfff8}]}
    lsio: {description: Low-speed I/O, filters: [{axi_id: 0x05, axi_mask: 0xfff8}]}
    a35: {description: The Cortex-A35 cores, filters: [{axi_id: 0x06, axi_mask: 0xfff8}]}
