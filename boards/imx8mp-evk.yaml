description: NXP i.MX8MPlus EVK board
extends: imx8mp
match:
  compatible: ["fsl,imx8mp-evk"]

ddr:
  memory: LPDDR4 4000 MT/s x32
  peak_bytes_per_s: 16_000_000_000
