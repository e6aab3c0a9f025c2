description: TI AM335x BeagleBone Black
extends: am33xx
match:
  compatible: ["ti,am335x-bone-black"]
