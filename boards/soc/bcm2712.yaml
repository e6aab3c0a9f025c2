description: Broadcom BCM2712
match:
  compatible: ["brcm,bcm2712"]
cores:
  cortex-a76: 0-3
