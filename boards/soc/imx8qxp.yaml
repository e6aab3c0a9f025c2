description: NXP i.MX8QXP
match:
  compatible: ["fsl,imx8qxp"]
  soc_id: i.MX8QXP
cores:
  cortex-a35: 0-3
uncore:
  imx8_ddr0: imx8qxp_ddr
