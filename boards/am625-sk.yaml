description: Texas Instruments AM625 SK
extends: am625
match:
  compatible: ["ti,am625-sk"]
