description: NVIDIA Tegra234
match:
  compatible: ["nvidia,tegra234"]
cores:
  cortex-a78ae: 0-11
uncore:
  arm_dsu_0: arm_dsu
  arm_dsu_1: arm_dsu
  arm_dsu_2: arm_dsu
