description: Freescale i.MX8QXP MEK
extends: imx8qxp
match:
  compatible: ["fsl,imx8qxp-mek"]

ddr:
  memory: LPDDR4 2400 MT/s x32
  peak_bytes_per_s: 9_600_000_000
