description: Amlogic S922X (G12B)
match:
  compatible: ["amlogic,g12b"]
cores:
  cortex-a53: 0-1
  cortex-a73: 2-5
uncore:
  meson_ddr_bw: g12b_ddr
