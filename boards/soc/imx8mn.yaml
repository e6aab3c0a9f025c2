description: NXP i.MX8MN
match:
  compatible: ["fsl,imx8mn"]
  soc_id: i.MX8MN
cores:
  cortex-a53: 0-3
uncore:
  imx8_ddr0: imx8mn_ddr
