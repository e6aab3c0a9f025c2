description: FSL i.MX8MM EVK board
extends: imx8mm
match:
  compatible: ["fsl,imx8mm-evk"]

ddr:
  memory: LPDDR4 3000 MT/s x32
  peak_bytes_per_s: 12_000_000_000
