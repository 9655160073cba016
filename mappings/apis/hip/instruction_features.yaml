# Which architectures have each instruction of inline assembly that gpurtc reads. One that is in no row is on all.
# AMD's rows are the verdicts of LLVM 22's assembler, and tests/gcn/ compares them with it. Hygon's chips are assumed to
# have what gfx906 or gfx90a has. A row is named after one of its instructions, and a word after a dot is a modifier.
# docs/internals/schemas.md explains the keys.
--- !seen
format: 1
features:
  global_store_short_d16_hi:
    architectures: [gfx9*, gfx1*]
    instructions:
      [buffer_load_short_d16, buffer_load_short_d16_hi, buffer_store_short_d16_hi, ds_read_u16_d16, ds_read_u16_d16_hi,
       ds_write_b16_d16_hi, flat_store_short_d16_hi, global_atomic_*, global_load_*, global_store_*, s_mul_hi_i32,
       s_mul_hi_u32, s_pack_ll_b32_b16, v_add3_u32, v_add_co_u32, v_add_lshl_u32, v_and_or_b32, v_lshl_add_u32,
       v_lshl_or_b32, v_mad_i32_i16, v_mad_u32_u16, v_max3_f16, v_max3_i16, v_max3_u16, v_med3_f16, v_med3_i16,
       v_med3_u16, v_min3_f16, v_min3_i16, v_min3_u16, v_or3_b32, v_pack_b32_f16, v_pk_*16, v_sub_co_u32,
       v_subrev_co_u32, v_xad_u32]
  s_barrier:
    architectures: [gfx8*, gfx9*, gfx10*, gfx11*]
    instructions: [s_barrier]
  s_memrealtime:
    architectures: [gfx8*, gfx9*, gfx10*]
    instructions: [ds_cmpst_rtn_b32, ds_cmpst_rtn_b64, s_memrealtime, s_memtime]
  s_dcache_wb:
    architectures: [gfx8*, gfx9*, gfx101*]
    instructions: [s_dcache_wb]
  v_sub_u32:
    architectures: [gfx8*, gfx9*, gfx11*, gfx12*]
    instructions: [v_add_u32, v_sub_u32, v_subrev_u32]
  v_fma_mixhi_f16:
    architectures: [gfx904, gfx906, gfx908, gfx90a, gfx94*, gfx950, gfx1*, !assumed gfx92*, !assumed gfx93*]
    instructions: [v_fma_mix*]
  v_add_i32:
    architectures: [gfx9*, gfx11*, gfx12*]
    instructions: [v_add_i32, v_sub_i32]
  v_fmac_f32:
    architectures: [gfx906, gfx908, gfx90a, gfx94*, gfx950, gfx1*, !assumed gfx92*, !assumed gfx93*]
    instructions: [v_fmac_f32, v_xnor_b32]
  v_madak_f32:
    architectures: [gfx8*, gfx90*, gfx101*, !assumed gfx92*, !assumed gfx93*, !assumed gfx946]
    instructions: [v_mac_f32, v_mad_f32, v_madak_f32, v_madmk_f32]
  v_pk_fmac_f16:
    architectures: [gfx908, gfx90a, gfx94*, gfx950, gfx1*, !assumed gfx92*, !assumed gfx93*]
    instructions: [v_pk_fmac_f16]
  v_madak_f16:
    architectures: [gfx8*, gfx9*]
    instructions: [v_add_u16, v_mac_f16, v_mad_f16, v_madak_f16, v_madmk_f16, v_sub_u16, v_subrev_u16]
  v_dot4_u32_u8:
    architectures:
      [gfx906, gfx908, gfx90a, gfx94*, gfx950, gfx1011, gfx1012, gfx103*, gfx11*, gfx12*, !assumed gfx92*,
       !assumed gfx93*]
    instructions: [v_dot2_f32_f16, v_dot4_i32_i8, v_dot4_u32_u8, v_dot8_i32_i4, v_dot8_u32_u4]
  v_sub_i16:
    architectures: [gfx9*]
    instructions: [v_add_i16, v_addc_co_u32, v_sub_i16, v_subb_co_u32, v_subbrev_co_u32]
  v_fmaak_f32:
    architectures: [gfx940, gfx941, gfx942, gfx950, gfx1*]
    instructions: [v_fmaak_f32, v_fmamk_f32]
  buffer_wbinvl1:
    architectures: [gfx8*, gfx90*, !assumed gfx92*, !assumed gfx93*, !assumed gfx946]
    instructions: [buffer_wbinvl1, buffer_wbinvl1_vol]
  v_dot2c_f32_f16:
    architectures: [gfx908, gfx90a, gfx94*, gfx950, gfx1011, gfx1012, gfx103*, gfx11*, !assumed gfx92*, !assumed gfx93*]
    instructions: [v_dot2c_f32_f16]
  v_add_nc_u32:
    architectures: [gfx1*]
    instructions:
      [s_*_saveexec_b32, s_clause, s_waitcnt_depctr, v_*_co_ci_u32, v_add_nc_*, v_fmaak_f16, v_fmac_f16, v_fmamk_f16,
       v_permlane16_b32, v_permlanex16_b32, v_sub_nc_*, v_subrev_nc_u32, v_xor3_b32]
  v_dot2_i32_i16:
    architectures: [gfx906, gfx908, gfx90a, gfx94*, gfx950, gfx1011, gfx1012, gfx103*, !assumed gfx92*, !assumed gfx93*]
    instructions: [v_dot2_i32_i16, v_dot2_u32_u16]
  buffer_atomic_add_f32:
    architectures: [gfx908, gfx90a, gfx94*, gfx950, gfx11*, gfx12*, !assumed gfx92*, !assumed gfx93*]
    instructions: [buffer_atomic_add_f32, global_atomic_add_f32]
  s_waitcnt_lgkmcnt:
    architectures: [gfx10*, gfx11*]
    instructions: [buffer_gl0_inv, buffer_gl1_inv, s_waitcnt_lgkmcnt, s_waitcnt_vmcnt, s_waitcnt_vscnt]
  v_dot4c_i32_i8:
    architectures: [gfx908, gfx90a, gfx94*, gfx950, gfx1011, gfx1012, gfx103*, !assumed gfx92*, !assumed gfx93*]
    instructions: [v_dot4c_i32_i8]
  buffer_atomic_pk_add_f16:
    architectures: [gfx908, gfx90a, gfx94*, gfx950, gfx12*, !assumed gfx92*, !assumed gfx93*]
    instructions: [buffer_atomic_pk_add_f16, global_atomic_pk_add_f16]
  flat_atomic_add_f32:
    architectures: [gfx940, gfx941, gfx942, gfx950, gfx11*, gfx12*]
    instructions: [flat_atomic_add_f32]
  v_accvgpr_write_b32:
    architectures: [gfx908, gfx90a, gfx94*, gfx950, !assumed gfx92*, !assumed gfx93*]
    instructions: [v_accvgpr_read*, v_accvgpr_write*, v_dot2c_i32_i16, v_dot8c_i32_i4]
  v_mfma_f32_32x32x2f32:
    architectures: [gfx908, gfx90a, gfx940, gfx941, gfx942, gfx950]
    instructions:
      [v_mfma_f32_16x16x16f16, v_mfma_f32_16x16x1f32, v_mfma_f32_16x16x4f32, v_mfma_f32_32x32x2f32,
       v_mfma_f32_32x32x8f16, v_mfma_f32_4x4x1f32, v_mfma_f32_4x4x4f16]
  v_dot2_f32_bf16:
    architectures: [gfx950, gfx11*, gfx12*]
    instructions: [v_dot2_f32_bf16]
  v_mad_mixhi_f16:
    architectures: [gfx900, gfx902, gfx909, gfx90c]
    instructions: [v_mad_mix*]
  v_accvgpr_mov_b32:
    architectures: [gfx90a, gfx94*, gfx950, !assumed gfx92*, !assumed gfx93*]
    instructions:
      [buffer_atomic_add_f64, buffer_wbl2, ds_add_f64, ds_add_rtn_f64, flat_atomic_add_f64, global_atomic_add_f64,
       v_accvgpr_mov_b32, v_fmac_f64, v_pk_*_f32, v_pk_mov_b32]
  v_mfma_f32_4x4x4bf16_1k:
    architectures: [gfx90a, gfx940, gfx941, gfx942, gfx950]
    instructions:
      [v_mfma_f32_16x16x16bf16_1k, v_mfma_f32_32x32x8bf16_1k, v_mfma_f32_4x4x4bf16_1k, v_mfma_f64_16x16x4f64]
  flat_load_b96:
    architectures: [gfx11*, gfx12*]
    instructions:
      [buffer_load_b128, buffer_load_b32, buffer_load_b64, buffer_load_b96, buffer_load_i16, buffer_load_i8,
       buffer_load_u16, buffer_load_u8, buffer_store_b128, buffer_store_b16, buffer_store_b32, buffer_store_b64,
       buffer_store_b8, buffer_store_b96, ds_load_*, ds_store_*, flat_atomic_*_b32, flat_atomic_*_b64,
       flat_atomic_*_i32, flat_atomic_*_i64, flat_atomic_*_u32, flat_atomic_*_u64, flat_load_b128, flat_load_b32,
       flat_load_b64, flat_load_b96, flat_load_i16, flat_load_i8, flat_load_u16, flat_load_u8, flat_store_b128,
       flat_store_b16, flat_store_b32, flat_store_b64, flat_store_b8, flat_store_b96, global_atomic_*_b32,
       global_atomic_*_b64, global_atomic_*_i32, global_atomic_*_i64, global_atomic_*_u32, global_atomic_*_u64,
       global_load_b128, global_load_b32, global_load_b64, global_load_b96, global_load_i16, global_load_i8,
       global_load_u16, global_load_u8, global_store_b128, global_store_b16, global_store_b32, global_store_b64,
       global_store_b8, global_store_b96, s_and_not1_b32, s_and_not1_b64, s_load_b*, s_or_not1_b32, s_or_not1_b64,
       v_cls_i32, v_clz_i32_u32, v_ctz_i32_b32, v_cvt_pk_rtz_f16_f32, v_dot4_i32_iu8, v_dot8_i32_iu4, v_permlane64_b32]
  flat_atomic_pk_add_f16:
    architectures: [gfx940, gfx941, gfx942, gfx950, gfx12*]
    instructions: [flat_atomic_pk_add_bf16, flat_atomic_pk_add_f16, global_atomic_pk_add_bf16]
  v_cvt_pk_f32_bf8:
    architectures: [gfx940, gfx941, gfx942, gfx950, gfx12*, !assumed gfx938, !assumed gfx946]
    instructions: [v_cvt_*8_f32, v_cvt_*_bf8, v_cvt_*_fp8]
  buffer_atomic_pk_add_bf16:
    architectures: [gfx950, gfx12*]
    instructions: [buffer_atomic_pk_add_bf16]
  v_mfma_f32_16x16x4_f32:
    architectures: [gfx940, gfx941, gfx942, gfx950]
    instructions:
      [buffer_inv, global_load_lds_*, v_lshl_add_u64, v_mfma_f32_16x16x16_bf16, v_mfma_f32_16x16x16_f16,
       v_mfma_f32_16x16x1_4b_f32, v_mfma_f32_16x16x32_bf8_bf8, v_mfma_f32_16x16x32_fp8_fp8, v_mfma_f32_16x16x4_f32,
       v_mfma_f32_32x32x16_bf8_bf8, v_mfma_f32_32x32x16_fp8_fp8, v_mfma_f32_32x32x2_f32, v_mfma_f32_32x32x8_bf16,
       v_mfma_f32_32x32x8_f16, v_mfma_f32_4x4x1_16b_f32, v_mfma_f32_4x4x4_16b_bf16, v_mfma_f32_4x4x4_16b_f16,
       v_mfma_f64_16x16x4_f64, v_mfma_i32_16x16x32_i8, v_mfma_i32_32x32x16_i8]
  v_mov_b64:
    architectures: [gfx940, gfx941, gfx942, gfx950, gfx936, !assumed gfx938, !assumed gfx946]
    instructions: [v_mov_b64]
  v_dot2acc_f32_f16:
    architectures: [gfx11*]
    instructions: [v_dot2acc_f32_f16]
  v_mfma_i32_16x16x16i8:
    architectures: [gfx908, gfx90a]
    instructions: [v_mfma_i32_16x16x16i8, v_mfma_i32_32x32x8i8]
  buffer_invl2:
    architectures: [gfx90a, !assumed gfx92*, !assumed gfx93*, !assumed gfx946]
    instructions: [buffer_invl2]
  v_dot2c_f32_bf16:
    architectures: [gfx950]
    instructions:
      [global_load_lds_dwordx3, global_load_lds_dwordx4, v_cvt_pk_bf16_f32, v_cvt_pk_f16_f32, v_dot2c_f32_bf16,
       v_mfma_f32_16x16x32_bf16, v_mfma_f32_16x16x32_f16, v_mfma_f32_32x32x16_bf16, v_mfma_f32_32x32x16_f16]
  s_wait_storecnt:
    architectures: [gfx12*]
    instructions:
      [s_add_co_i32, s_add_co_u32, s_barrier_signal, s_barrier_wait, s_sub_co_i32, s_sub_co_u32, s_wait_*, v_*_num_f16,
       v_*_num_f32, v_*_num_f64, v_mad_co_i64_i32, v_mad_co_u64_u32]
  v_subb_u32:
    architectures: [gfx8*]
    instructions: [v_addc_u32, v_subb_u32, v_subbrev_u32]
  global_load_lds_dwordx2:
    architectures: []
    instructions: [global_load_lds_dwordx2]
  mmac:
    architectures: [gfx926, gfx928, gfx92a, gfx936, gfx938, gfx946]
    instructions: [v_mmac_*]
  mmac-of-later-types:
    architectures: [gfx928, gfx92a, gfx936, gfx938, gfx946]
    instructions: [v_mmac_16x16x8_*, v_mmac_f32_*, v_mmac_i32_*]

  op_sel: {architectures: [gfx9*, gfx1*], instructions: [v_*.op_sel]}
  sdwa: {architectures: [gfx8*, gfx9*, gfx10*], instructions: [v_*.dst_sel|dst_unused|src0_sel|src1_sel]}
  row_bcast: {architectures: [gfx8*, gfx9*], instructions: [v_*.row_bcast|wave_*]}
  row_newbcast:
    architectures: [gfx90a, gfx94*, gfx950, !assumed gfx92*, !assumed gfx93*]
    instructions: [v_*.row_newbcast]
  row_share: {architectures: [gfx1*], instructions: [v_*.row_share|row_xmask|dpp8]}
  glc:
    architectures: [gfx8*, gfx90*, gfx10*, gfx11*, gfx92*, gfx93*, !assumed gfx946]
    instructions: [buffer_*|flat_*|global_*.glc|slc]
  sc0: {architectures: [gfx940, gfx941, gfx942, gfx950], instructions: ["*.sc0|sc1|nt"]}
  dlc: {architectures: [gfx10*, gfx11*], instructions: ["*.dlc"]}
  scope: {architectures: [gfx12*], instructions: ["*.scope|th"]}
  lds: {architectures: [gfx8*, gfx9*, gfx10*], instructions: [buffer_*.lds]}
  lds-of-four-words:
    architectures: [gfx950, gfx936, gfx938, !assumed gfx92*, !assumed gfx946]
    instructions: [buffer_load_dwordx3|buffer_load_dwordx4.lds]
  lds-of-two-words:
    architectures: [gfx936, gfx938, !assumed gfx92*, !assumed gfx946]
    instructions: [buffer_load_dwordx2.lds]
