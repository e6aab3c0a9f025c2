description: The DDR controller of the i.MX8MP
extends: imx8_ddr
match:
  pmu: imx8_ddr
  identifier: i.MX8MP

metrics:
  imx8mp_ddr_read.all_from_cycles:
    description: Data that all masters read
    formula: "[read-cycles] * 4 * #bus_bytes"
    scale: 0.0009765625
    unit: KiB
    groups: [ddr]
  imx8mp_ddr_write.all_from_cycles:
    description: Data that all masters wrote
    formula: "[write-cycles] * 4 * #bus_bytes"
    scale: 0.0009765625
    unit: KiB
    groups: [ddr]
  imx8mp_bandwidth_usage:
    description: Reads and writes as a share of the board's peak bandwidth
    formula: "(imx8mp_ddr_read.all_from_cycles + imx8mp_ddr_write.all_from_cycles) / duration_time / #peak"
    scale: 100
    unit: "% of peak"
    groups: [ddr, imx8mp_bandwidth_usage.lpddr4]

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
    bytes_per_count: 1
    bytes_need: caps/enhanced_filter
  masters:
    all: {description: Every master, filters: [{axi_id: 0x00, axi_mask: 0xffff}]}
    a53: {description: The Cortex-A53 cores, filters: [{axi_id: 0x00, axi_mask: 0x00}]}
    supermix: {description: "Cortex-M core, DMA, Ethernet, SD and other peripherals", filters: [{axi_id: 0x20, axi_mask: 0x0f}]}
    3d: {description: 3D GPU, filters: [{axi_id: 0x70, axi_mask: 0x00}]}
    2d: {description: 2D GPU, filters: [{axi_id: 0x71, axi_mask: 0x00}]}
    lcdif1: {description: Display controller 1, filters: [{axi_id: 0x68, axi_mask: 0x00}]}
    lcdif2: {description: Display controller 2, filters: [{axi_id: 0x69, axi_mask: 0x00}]}
    isi1: {description: "Camera interface, port 1", filters: [{axi_id: 0x6a, axi_mask: 0x00}]}
    isi2: {description: "Camera interface, port 2", filters: [{axi_id: 0x6b, axi_mask: 0x00}]}
    isi3: {description: "Camera interface, port 3", filters: [{axi_id: 0x6c, axi_mask: 0x00}]}
    isp1: {description: Image signal processor 1, filters: [{axi_id: 0x6d, axi_mask: 0x00}]}
    isp2: {description: Image signal processor 2, filters: [{axi_id: 0x6e, axi_mask: 0x00}]}
    dewarp: {description: Lens correction, filters: [{axi_id: 0x6f, axi_mask: 0x00}]}
    vpu1: {description: Video decoder G1, filters: [{axi_id: 0x7c, axi_mask: 0x00}]}
    vpu2: {description: Video decoder G2, filters: [{axi_id: 0x7d, axi_mask: 0x00}]}
    vpu3: {description: Video encoder, filters: [{axi_id: 0x7e, axi_mask: 0x00}]}
    npu: {description: Neural processor, filters: [{axi_id: 0x73, axi_mask: 0x00}]}
    usb1: {description: USB 1, filters: [{axi_id: 0x78, axi_mask: 0x00}]}
    usb2: {description: USB 2, filters: [{axi_id: 0x79, axi_mask: 0x00}]}
    pci: {description: PCIe, filters: [{axi_id: 0x7a, axi_mask: 0x00}]}
    hdmi_hrv_mwr: {description: HDMI write port, filters: [{axi_id: 0x74, axi_mask: 0x00}]}
    hdmi_lcdif: {description: Display controller for HDMI, filters: [{axi_id: 0x75, axi_mask: 0x00}]}
    hdmi_hdcp: {description: HDMI content protection, filters: [{axi_id: 0x76, axi_mask: 0x00}]}
    audio_dsp: {description: Audio DSP, filters: [{axi_id: 0x41, axi_mask: 0x00}]}
    audio_sdma2_per: {description: "Audio DMA 2, peripheral port", filters: [{axi_id: 0x62, axi_mask: 0x00}]}
    audio_sdma2_burst: {description: "Audio DMA 2, burst port", filters: [{axi_id: 0x63, axi_mask: 0x00}]}
    audio_sdma3_per: {description: "Audio DMA 3, peripheral port", filters: [{axi_id: 0x64, axi_mask: 0x00}]}
    audio_sdma3_burst: {description: "Audio DMA 3, burst port", filters: [{axi_id: 0x65, axi_mask: 0x00}]}
    audio_sdma_pif: {description: "Audio DMA, peripheral interface", filters: [{axi_id: 0x66, axi_mask: 0x00}]}
