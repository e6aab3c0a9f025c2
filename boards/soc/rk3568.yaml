description: Rockchip RK3568
match:
  compatible: ["rockchip,rk3568", "rockchip,rk3566"]
cores:
  cortex-a55: 0-3
uncore:
  rockchip_ddr: rk3568_ddr
