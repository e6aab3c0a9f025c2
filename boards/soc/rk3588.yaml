description: Rockchip RK3588
match:
  compatible: ["rockchip,rk3588", "rockchip,rk3588s"]
cores:
  cortex-a55: 0-3
  cortex-a76: 4-7
uncore:
  rockchip_ddr: rockchip_ddr
