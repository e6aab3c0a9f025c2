description: NXP i.MX8MQ EVK
extends: imx8mq
match:
  compatible: ["fsl,imx8mq-evk"]

ddr:
  memory: LPDDR4 3200 MT/s x32
  peak_bytes_per_s: 12_800_000_000
