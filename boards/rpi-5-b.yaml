description: Raspberry Pi 5
extends: bcm2712
match:
  compatible: ["raspberrypi,5-model-b"]
