description: NXP i.MX93
match:
  compatible: ["fsl,imx93"]
  soc_id: i.MX93
cores:
  cortex-a55: 0-1
uncore:
  imx9_ddr0: imx93_ddr
