description: Rockchip RK3399
match:
  compatible: ["rockchip,rk3399"]
cores:
  cortex-a53: 0-3
  cortex-a72: 4-5
uncore:
  rockchip_ddr: rk3399_ddr
