description: Arm Cortex-A78AE
extends: cortex-a78
match:
  midr: {implementer: 0x41, part: 0xd42}
pmu: armv8_cortex_a78
