description: NXP i.MX8MM
match:
  compatible: ["fsl,imx8mm"]
  soc_id: i.MX8MM
cores:
  cortex-a53: 0-3
uncore:
  imx8_ddr0: imx8mm_ddr
