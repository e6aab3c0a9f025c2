description: BeagleBoard.org BeaglePlay
extends: am625
match:
  compatible: ["beagle,am625-beagleplay"]
