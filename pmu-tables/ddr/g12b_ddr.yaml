description: The DDR monitor of the Amlogic G12B
extends: sm1_ddr
formats:
  gdc: config1:11
  mipi_isp: config1:12
  arm1: config1:13
  sd_emmc_a: config1:40

ddr:
  masters:
    gdc: {description: Lens correction, filters: [{gdc: 1}]}
    mipi_isp: {description: Image signal processor, filters: [{mipi_isp: 1}]}
    arm1: {description: The second CPU cluster, filters: [{arm1: 1}]}
    sd_emmc_a: {description: SD or eMMC port A, filters: [{sd_emmc_a: 1}]}
