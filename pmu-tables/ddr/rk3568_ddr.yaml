description: The DDR monitor of the RK3568
extends: rockchip_ddr

without:
  events: [read-bytes1, write-bytes1, read-bytes2, write-bytes2, read-bytes3, write-bytes3]
