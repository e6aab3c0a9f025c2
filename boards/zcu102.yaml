description: ZynqMP ZCU102 Rev1.0
extends: zynqmp
match:
  compatible: ["xlnx,zynqmp-zcu102-rev1.0", "xlnx,zynqmp-zcu102"]
