description: NXP i.MX93 11X11 EVK board
extends: imx93
match:
  compatible: ["fsl,imx93-11x11-evk"]

ddr:
  memory: LPDDR4X 3733 MT/s x16
  peak_bytes_per_s: 7_466_000_000
