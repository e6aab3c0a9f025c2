description: Hardkernel ODROID-N2
extends: g12b
match:
  compatible: ["hardkernel,odroid-n2"]
