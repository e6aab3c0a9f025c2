description: NXP i.MX8MP
match:
  compatible: ["fsl,imx8mp"]
  soc_id: i.MX8MP
cores:
  cortex-a53: 0-3
uncore:
  imx8_ddr0: imx8mp_ddr
