description: NXP i.MX8DXL
match:
  compatible: ["fsl,imx8dxl"]
  soc_id: i.MX8DXL
cores:
  cortex-a35: 0-1
uncore:
  imx8_ddr0: imx8dxl_ddr
