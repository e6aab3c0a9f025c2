description: Freescale i.MX8DXL EVK
extends: imx8dxl
match:
  compatible: ["fsl,imx8dxl-evk"]
