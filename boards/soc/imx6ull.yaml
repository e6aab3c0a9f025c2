description: NXP i.MX6ULL
match:
  compatible: ["fsl,imx6ull"]
  soc_id: i.MX6ULL
cores:
  cortex-a7: 0
uncore:
  mmdc0: mmdc
