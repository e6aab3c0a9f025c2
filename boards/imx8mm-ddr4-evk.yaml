description: FSL i.MX8MM DDR4 EVK with CYW43455 WIFI/BT board
extends: imx8mm
match:
  compatible: ["fsl,imx8mm-ddr4-evk"]

ddr:
  memory: DDR4 2400 MT/s x32
  peak_bytes_per_s: 9_600_000_000
