description: Pine64 RockPro64 v2.1
extends: rk3399
match:
  compatible: ["pine64,rockpro64-v2.1", "pine64,rockpro64"]
