description: Amlogic S905X3 (SM1)
match:
  compatible: ["amlogic,sm1"]
cores:
  cortex-a55: 0-3
uncore:
  meson_ddr_bw: sm1_ddr
