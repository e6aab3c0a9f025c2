description: Raspberry Pi 4 Model B
extends: bcm2711
match:
  compatible: ["raspberrypi,4-model-b"]
