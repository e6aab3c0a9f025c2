description: Arm Cortex-A77
extends: cortex-a76
match:
  midr: {implementer: 0x41, part: 0xd0d}
pmu: armv8_cortex_a77
