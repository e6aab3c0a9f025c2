description: AMD ZynqMP
match:
  compatible: ["xlnx,zynqmp"]
cores:
  cortex-a53: 0-3
