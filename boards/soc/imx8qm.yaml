description: NXP i.MX8QM
match:
  compatible: ["fsl,imx8qm"]
  soc_id: i.MX8QM
cores:
  cortex-a53: 0-3
  cortex-a72: 4-5
uncore:
  imx8_ddr0: imx8qm_ddr
  imx8_ddr1: imx8qm_ddr
