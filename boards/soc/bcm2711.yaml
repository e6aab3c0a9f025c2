description: Broadcom BCM2711
match:
  compatible: ["brcm,bcm2711"]
cores:
  cortex-a72: 0-3
