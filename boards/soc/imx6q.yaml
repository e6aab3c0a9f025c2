description: NXP i.MX6Q
match:
  compatible: ["fsl,imx6q"]
  soc_id: i.MX6Q
cores:
  cortex-a9: 0-3
uncore:
  mmdc0: mmdc
