description: Radxa ROCK 5B
extends: rk3588
match:
  compatible: ["radxa,rock-5b"]
