description: Freescale i.MX6 Quad SABRE Smart Device Board
extends: imx6q
match:
  compatible: ["fsl,imx6q-sabresd"]
