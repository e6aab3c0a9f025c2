description: Arm Cortex-A72
extends: cortex-a57
match:
  midr: {implementer: 0x41, part: 0xd08}
pmu: armv8_cortex_a72
