description: Texas Instruments AM335x
match:
  compatible: ["ti,am33xx"]
cores:
  cortex-a8: 0
