description: Freescale i.MX6 UltraLiteLite 14x14 EVK Board
extends: imx6ull
match:
  compatible: ["fsl,imx6ull-14x14-evk"]
