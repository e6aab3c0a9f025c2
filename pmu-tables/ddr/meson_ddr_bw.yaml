description: The DDR monitor of Amlogic G12 SoCs
match:
  pmu: meson_ddr_bw
pmu: meson_ddr_bw
uncore: true
counters: 0-4
formats:
  event: config:0-7
  arm: config1:0
  gpu: config1:1
  pcie: config1:2
  hdcp: config1:3
  hevc_front: config1:4
  usb3_0: config1:6
  device: config1:7
  hevc_back: config1:8
  h265enc: config1:9
  vpu_read1: config1:16
  vpu_read2: config1:17
  vpu_read3: config1:18
  vpu_write1: config1:19
  vpu_write2: config1:20
  vdec: config1:21
  hcodec: config1:22
  ge2d: config1:23
  spicc1: config1:32
  usb0: config1:33
  dma: config1:34
  arb0: config1:35
  sd_emmc_b: config1:36
  usb1: config1:37
  audio: config1:38
  aififo: config1:39
  parser: config1:41
  ao_cpu: config1:42
  sd_emmc_c: config1:43
  spicc2: config1:44
  ethernet: config1:45
  sana: config1:46

events:
  total_rw_bytes: {code: 0x00, counters: 0, description: "Data read and written, 16 bytes a count, by all masters"}
  chan_1_rw_bytes: {code: 0x01, counters: 1, description: "Data read and written, 16 bytes a count, by the masters selected for channel 1"}
  chan_2_rw_bytes: {code: 0x02, counters: 2, description: "Data read and written, 16 bytes a count, by the masters selected for channel 2"}
  chan_3_rw_bytes: {code: 0x03, counters: 3, description: "Data read and written, 16 bytes a count, by the masters selected for channel 3"}
  chan_4_rw_bytes: {code: 0x04, counters: 4, description: "Data read and written, 16 bytes a count, by the masters selected for channel 4"}

metrics:
  meson_ddr_traffic.all:
    description: Data that all masters read and wrote
    formula: total_rw_bytes * 16
    scale: 0.0009765625
    unit: KiB
    groups: [ddr]
    origin: derived

ddr:
  driver: CONFIG_MESON_DDR_PMU, and the ddr-pmu node in the device tree
  restarts_together: true
  total:
    both: {total_rw_bytes: 16}
  filter:
    events: {both: [chan_1_rw_bytes, chan_2_rw_bytes, chan_3_rw_bytes, chan_4_rw_bytes]}
    bytes_per_count: 16
  masters:
    arm: {description: The CPU cores, filters: [{arm: 1}]}
    gpu: {description: GPU, filters: [{gpu: 1}]}
    pcie: {description: PCIe, filters: [{pcie: 1}]}
    hdcp: {description: HDMI content protection, filters: [{hdcp: 1}]}
    hevc_front: {description: "HEVC decoder, front end", filters: [{hevc_front: 1}]}
    usb3_0: {description: USB 3, filters: [{usb3_0: 1}]}
    device: {description: All peripherals on the device bus, filters: [{device: 1}]}
    hevc_back: {description: "HEVC decoder, back end", filters: [{hevc_back: 1}]}
    h265enc: {description: H.265 encoder, filters: [{h265enc: 1}]}
    vpu_read1: {description: "Display, read port 1", filters: [{vpu_read1: 1}]}
    vpu_read2: {description: "Display, read port 2", filters: [{vpu_read2: 1}]}
    vpu_read3: {description: "Display, read port 3", filters: [{vpu_read3: 1}]}
    vpu_write1: {description: "Display, write port 1", filters: [{vpu_write1: 1}]}
    vpu_write2: {description: "Display, write port 2", filters: [{vpu_write2: 1}]}
    vdec: {description: Video decoder, filters: [{vdec: 1}]}
    hcodec: {description: H.264 encoder, filters: [{hcodec: 1}]}
    ge2d: {description: 2D graphics, filters: [{ge2d: 1}]}
    spicc1: {description: SPI controller 1, filters: [{spicc1: 1}]}
    usb0: {description: USB 0, filters: [{usb0: 1}]}
    dma: {description: Crypto and copy DMA, filters: [{dma: 1}]}
    arb0: {description: Peripheral arbiter 0, filters: [{arb0: 1}]}
    sd_emmc_b: {description: SD or eMMC port B, filters: [{sd_emmc_b: 1}]}
    usb1: {description: USB 1, filters: [{usb1: 1}]}
    audio: {description: Audio, filters: [{audio: 1}]}
    aififo: {description: Audio input FIFO, filters: [{aififo: 1}]}
    parser: {description: Video stream parser, filters: [{parser: 1}]}
    ao_cpu: {description: Always-on CPU, filters: [{ao_cpu: 1}]}
    sd_emmc_c: {description: SD or eMMC port C, filters: [{sd_emmc_c: 1}]}
    spicc2: {description: SPI controller 2, filters: [{spicc2: 1}]}
    ethernet: {description: Ethernet, filters: [{ethernet: 1}]}
    sana: {description: Security analyser, filters: [{sana: 1}]}
