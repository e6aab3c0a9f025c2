description: NXP i.MX8MQ
match:
  compatible: ["fsl,imx8mq"]
  soc_id: i.MX8MQ
cores:
  cortex-a53: 0-3
uncore:
  imx8_ddr0: imx8mq_ddr
