description: Radxa ROCK 3A
extends: rk3568
match:
  compatible: ["radxa,rock3a"]
