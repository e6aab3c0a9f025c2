description: NXP i.MX8MNano DDR4 EVK board
extends: imx8mn
match:
  compatible: ["fsl,imx8mn-ddr4-evk"]

ddr:
  memory: DDR4 2400 MT/s x16
  peak_bytes_per_s: 4_800_000_000
