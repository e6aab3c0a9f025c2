description: The DDR monitor of the Amlogic SM1
extends: meson_ddr_bw
formats:
  nna: config1:10

ddr:
  masters:
    nna: {description: Neural processor, filters: [{nna: 1}]}
