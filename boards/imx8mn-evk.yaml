description: NXP i.MX8MNano EVK board
extends: imx8mn
match:
  compatible: ["fsl,imx8mn-evk"]

ddr:
  memory: LPDDR4 3200 MT/s x16
  peak_bytes_per_s: 6_400_000_000
