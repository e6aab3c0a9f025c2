description: NXP i.MX95
match:
  compatible: ["fsl,imx95"]
  soc_id: i.MX95
cores:
  cortex-a55: 0-5
uncore:
  imx9_ddr0: imx95_ddr
