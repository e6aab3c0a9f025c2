description: NVIDIA Jetson AGX Orin Developer Kit
extends: tegra234
match:
  compatible: ["nvidia,p3737-0000+p3701-0000"]
