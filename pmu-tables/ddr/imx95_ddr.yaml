# The filters overlap, so the masters do not add up to the total.
description: The DDR controller of the i.MX95
extends: imx9_ddr
match:
  pmu: imx9_ddr
  identifier: imx95

without:
  events: [eddrtq_pm_rd_trans_filt, eddrtq_pm_wr_trans_filt, eddrtq_pm_rd_beat_filt]

metrics:
  imx95_ddr_read.all:
    description: Data that all masters read
    formula: eddrtq_pm_rd_beat_filt0 * 32
    scale: 0.0009765625
    unit: KiB
    groups: [ddr]
  imx95_ddr_write.all:
    description: Data that all masters wrote
    formula: eddrtq_pm_wr_beat_filt * 32
    scale: 0.0009765625
    unit: KiB
    groups: [ddr]
  imx95_bandwidth_usage:
    description: Reads and writes as a share of the board's peak bandwidth
    formula: "(imx95_ddr_read.all + imx95_ddr_write.all) / duration_time / #peak"
    scale: 100
    unit: "% of peak"
    groups: [ddr, imx95_bandwidth_usage.lpddr5]

ddr:
  total:
    read: {eddrtq_pm_rd_beat_filt0: 32}
    write: {eddrtq_pm_wr_beat_filt: 32}
  filter:
    events: {read: [eddrtq_pm_rd_beat_filt0, eddrtq_pm_rd_beat_filt1, eddrtq_pm_rd_beat_filt2], write: eddrtq_pm_wr_beat_filt}
    mask: compare
    bytes_per_count: 32
  masters:
    all: {description: Every master, filters: [{axi_id: 0x00, axi_mask: 0x00}]}
    a55_all:
      description: All Cortex-A55 cores
      filters: [{axi_id: 0x00, axi_mask: 0x3fc}, {axi_id: 0x04, axi_mask: 0x3fe}]
      includes: [a55_0, a55_1, a55_2, a55_3, a55_4, a55_5]
    a55_0: {description: Cortex-A55 core 0, filters: [{axi_id: 0x00, axi_mask: 0x3ff}]}
    a55_1: {description: Cortex-A55 core 1, filters: [{axi_id: 0x01, axi_mask: 0x0f}]}
    a55_2: {description: Cortex-A55 core 2, filters: [{axi_id: 0x02, axi_mask: 0x0f}]}
    a55_3: {description: Cortex-A55 core 3, filters: [{axi_id: 0x03, axi_mask: 0x0f}]}
    a55_4: {description: Cortex-A55 core 4, filters: [{axi_id: 0x04, axi_mask: 0x0f}]}
    a55_5: {description: Cortex-A55 core 5, filters: [{axi_id: 0x05, axi_mask: 0x0f}]}
    cortexa_dsu_l3: {description: The cores' shared level 3 cache, filters: [{axi_id: 0x07, axi_mask: 0x0f}]}
    m33: {description: Cortex-M33 core, filters: [{axi_id: 0x08, axi_mask: 0x0f}]}
    m7: {description: Cortex-M7 core, filters: [{axi_id: 0x09, axi_mask: 0x0f}]}
    sentinel: {description: Secure enclave, filters: [{axi_id: 0x0a, axi_mask: 0x0f}]}
    edma1: {description: DMA engine 1, filters: [{axi_id: 0x0b, axi_mask: 0x0f}]}
    edma2: {description: DMA engine 2, filters: [{axi_id: 0x0c, axi_mask: 0x0f}]}
    netc: {description: Ethernet, filters: [{axi_id: 0x0d, axi_mask: 0x0f}]}
    npu: {description: Neural processor, filters: [{axi_id: 0x10, axi_mask: 0x3f0}]}
    gpu: {description: GPU, filters: [{axi_id: 0x20, axi_mask: 0x3f0}]}
    usdhc1: {description: SD or eMMC port 1, filters: [{axi_id: 0xb0, axi_mask: 0x3f0}]}
    usdhc2: {description: SD or eMMC port 2, filters: [{axi_id: 0xc0, axi_mask: 0x3f0}]}
    usdhc3: {description: SD or eMMC port 3, filters: [{axi_id: 0xd0, axi_mask: 0x3f0}]}
    xspi: {description: Serial flash, filters: [{axi_id: 0xf0, axi_mask: 0x3f0}]}
    pcie1: {description: PCIe port 1, filters: [{axi_id: 0x100, axi_mask: 0x3f0}]}
    pcie2: {description: PCIe port 2, filters: [{axi_id: 0x06, axi_mask: 0x0f}]}
    pcie3: {description: PCIe port 3, filters: [{axi_id: 0x120, axi_mask: 0x3f0}]}
    pcie4: {description: PCIe port 4, filters: [{axi_id: 0x130, axi_mask: 0x3f0}]}
    usb1: {description: USB 1, filters: [{axi_id: 0x140, axi_mask: 0x3f0}]}
    usb2: {description: USB 2, filters: [{axi_id: 0x150, axi_mask: 0x3f0}]}
    vpu_primy: {description: "Video codec, primary port", filters: [{axi_id: 0x180, axi_mask: 0x3f0}]}
    vpu_secndy: {description: "Video codec, secondary port", filters: [{axi_id: 0x190, axi_mask: 0x3f0}]}
    jpeg_dec: {description: JPEG decoder, filters: [{axi_id: 0x1a0, axi_mask: 0x3f0}]}
    jpeg_enc: {description: JPEG encoder, filters: [{axi_id: 0x1b0, axi_mask: 0x3f0}]}
    vpu_all:
      description: All video and JPEG codecs
      filters: [{axi_id: 0x180, axi_mask: 0x380}]
      includes: [vpu_primy, vpu_secndy, jpeg_dec, jpeg_enc]
    m0: {description: The camera block's Cortex-M0+ core, filters: [{axi_id: 0x200, axi_mask: 0x3f0}]}
    camera_edma: {description: The camera block's DMA, filters: [{axi_id: 0x210, axi_mask: 0x3f0}]}
    isi_rd: {description: "Camera interface, reading", filters: [{axi_id: 0x220, axi_mask: 0x3f0}]}
    isi_wr_y: {description: "Camera interface, Y plane", filters: [{axi_id: 0x230, axi_mask: 0x3f0}]}
    isi_wr_u: {description: "Camera interface, U plane", filters: [{axi_id: 0x240, axi_mask: 0x3f0}]}
    isi_wr_v: {description: "Camera interface, V plane", filters: [{axi_id: 0x250, axi_mask: 0x3f0}]}
    isp_in_dma1: {description: "Image signal processor, input 1", filters: [{axi_id: 0x260, axi_mask: 0x3f0}]}
    isp_in_dma2: {description: "Image signal processor, input 2", filters: [{axi_id: 0x270, axi_mask: 0x3f0}]}
    isp_out_dma1: {description: "Image signal processor, output 1", filters: [{axi_id: 0x280, axi_mask: 0x3f0}]}
    isp_out_dma2: {description: "Image signal processor, output 2", filters: [{axi_id: 0x290, axi_mask: 0x3f0}]}
    camera_all:
      description: The whole camera block
      filters: [{axi_id: 0x200, axi_mask: 0x380}, {axi_id: 0x280, axi_mask: 0x3f0}, {axi_id: 0x290, axi_mask: 0x3f0}]
      includes: [m0, camera_edma, isi_rd, isi_wr_y, isi_wr_u, isi_wr_v, isp_in_dma1, isp_in_dma2, isp_out_dma1, isp_out_dma2]
    disp_layer0: {description: Display layer 0, filters: [{axi_id: 0x2f0, axi_mask: 0x3f0}]}
    disp_layer1: {description: Display layer 1, filters: [{axi_id: 0x300, axi_mask: 0x3f0}]}
    disp_layer2: {description: Display layer 2, filters: [{axi_id: 0x310, axi_mask: 0x3f0}]}
    disp_layer3: {description: Display layer 3, filters: [{axi_id: 0x320, axi_mask: 0x3f0}]}
    disp_layer4: {description: Display layer 4, filters: [{axi_id: 0x330, axi_mask: 0x3f0}]}
    disp_layer5: {description: Display layer 5, filters: [{axi_id: 0x340, axi_mask: 0x3f0}]}
    disp_blit: {description: 2D blitter, filters: [{axi_id: 0x350, axi_mask: 0x3f0}]}
    disp_cmd: {description: Display command sequencer, filters: [{axi_id: 0x360, axi_mask: 0x3f0}]}
    disp_all:
      description: The whole display block
      filters: [{axi_id: 0x300, axi_mask: 0x300}, {axi_id: 0x2a0, axi_mask: 0x3a0}]
      includes: [disp_layer0, disp_layer1, disp_layer2, disp_layer3, disp_layer4, disp_layer5, disp_blit, disp_cmd]
