description: Freescale i.MX8QM MEK
extends: imx8qm
match:
  compatible: ["fsl,imx8qm-mek"]
cores:
  cortex-a53: 0-3

ddr:
  memory: 2 x LPDDR4 3200 MT/s x32
  peak_bytes_per_s: 25_600_000_000
