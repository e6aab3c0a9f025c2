description: Arm Neoverse V2
extends: neoverse-n2
match:
  midr: {implementer: 0x41, part: 0xd4f}
pmu: armv8_neoverse_v2
slots: 8

metrics:
  backend_bound:
    formula: 100 * (stall_slot_backend / (cpu_cycles * 8) - br_mis_pred * 3 / cpu_cycles)
  bad_speculation:
    formula: 100 * ((1 - op_retired / op_spec) * (1 - stall_slot / (cpu_cycles * 8)) + br_mis_pred * 4 / cpu_cycles)
  barrier_percentage:
    description: Share of started operations that are barriers
    formula: (isb_spec + dsb_spec + dmb_spec) / inst_spec * 100
    unit: "% of operations"
    groups: [operation_mix]
  fp16_percentage:
    description: Share of started operations that are half-precision
    formula: fp_hp_spec / inst_spec * 100
    unit: "% of operations"
    groups: [fp_precision_mix]
  fp32_percentage:
    description: Share of started operations that are single-precision
    formula: fp_sp_spec / inst_spec * 100
    unit: "% of operations"
    groups: [fp_precision_mix]
  fp64_percentage:
    description: Share of started operations that are double-precision
    formula: fp_dp_spec / inst_spec * 100
    unit: "% of operations"
    groups: [fp_precision_mix]
  fp_ops_per_cycle:
    description: Floating-point operations per cycle, with SVE vectors taken as 128 bits
    formula: (fp_scale_ops_spec + fp_fixed_ops_spec) / cpu_cycles
    unit: operations per cycle
    groups: [fp_arithmetic_intensity]
  frontend_bound:
    formula: 100 * (stall_slot_frontend / (cpu_cycles * 8) - br_mis_pred / cpu_cycles)
  nonsve_fp_ops_per_cycle:
    description: Scalar and NEON floating-point operations per cycle
    formula: fp_fixed_ops_spec / cpu_cycles
    unit: operations per cycle
    groups: [fp_arithmetic_intensity]
  retiring:
    formula: 100 * (op_retired / op_spec * (1 - stall_slot / (cpu_cycles * 8)))
  sve_fp_ops_per_cycle:
    description: SVE floating-point operations per cycle, per 128 bits of vector
    formula: fp_scale_ops_spec / cpu_cycles
    unit: operations per cycle
    groups: [fp_arithmetic_intensity]
  sve_predicate_empty_percentage:
    description: Share of predicated SVE operations with no lane active
    formula: sve_pred_empty_spec / sve_pred_spec * 100
    unit: "% of operations"
    groups: [sve_effectiveness]
  sve_predicate_full_percentage:
    description: Share of predicated SVE operations with every lane active
    formula: sve_pred_full_spec / sve_pred_spec * 100
    unit: "% of operations"
    groups: [sve_effectiveness]
  sve_predicate_partial_percentage:
    description: Share of predicated SVE operations with only some lanes active
    formula: sve_pred_partial_spec / sve_pred_spec * 100
    unit: "% of operations"
    groups: [sve_effectiveness]
  sve_predicate_percentage:
    description: Share of started operations that are predicated SVE
    formula: sve_pred_spec / inst_spec * 100
    unit: "% of operations"
    groups: [sve_effectiveness]
