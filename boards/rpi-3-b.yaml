description: Raspberry Pi 3 Model B
extends: bcm2837
match:
  compatible: ["raspberrypi,3-model-b"]
