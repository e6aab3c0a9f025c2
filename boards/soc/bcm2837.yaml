description: Broadcom BCM2837
match:
  compatible: ["brcm,bcm2837"]
cores:
  cortex-a53: 0-3
