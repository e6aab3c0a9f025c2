description: NXP i.MX95 19X19 board
extends: imx95
match:
  compatible: ["fsl,imx95-19x19-evk"]

ddr:
  memory: LPDDR5 6400 MT/s x32
  peak_bytes_per_s: 25_600_000_000
