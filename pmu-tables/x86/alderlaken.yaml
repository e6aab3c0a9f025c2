description: Intel Alder Lake-N
extends: alderlake-e
match:
  cpuid: {vendor: GenuineIntel, family: 6, models: 0xbe}
pmu: cpu
counters: 0-5

events:
  topdown-bad-spec: {code: 0x73, umask: 0x06}
