description: Amlogic S905X2 (G12A)
match:
  compatible: ["amlogic,g12a"]
cores:
  cortex-a53: 0-3
uncore:
  meson_ddr_bw: meson_ddr_bw
