description: The DDR monitor of the RK3399
extends: rockchip_ddr

without:
  events: [read-bytes2, write-bytes2, read-bytes3, write-bytes3]
