description: Texas Instruments AM625
match:
  compatible: ["ti,am625"]
cores:
  cortex-a53: 0-3
