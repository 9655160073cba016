# What only some of AMD's and Hygon's architectures have. Where Clang has a name for a feature, it is used.
# AMD's rows are hipRTC 6.3.3's verdicts, and Clang 22's for gfx950. Hygon's chips are assumed to have all that gfx906
# has, and whatever else might be there; gfx94* covers their gfx946.
# docs/internals/schemas.md explains the keys.
--- !seen
format: 1
features:
  amdgcn:
    architectures: [gfx*]
    macros: [__HAS_FMAF__, __HAS_FP64__, __HAS_LDEXPF__, FP_FAST_FMA]
  # Clang has these because gpurtc compiles every dialect for NVPTX.
  nvptx:
    architectures: []
    functions: [__nvvm_*]
  gfx9-insts:
    architectures: [gfx9*, gfx1*]
    macros: [FP_FAST_FMAF]
  wavefrontsize32:
    architectures: [gfx*]
    warp_size: 32
    builtins: [__builtin_amdgcn_ballot_w32]
  xnack:
    architectures: [gfx9*, gfx101*]
    switch_macro: __amdgcn_feature_xnack__
  sramecc:
    architectures: [gfx906, gfx908, gfx90a, gfx94*, gfx950, !assumed gfx92*, !assumed gfx93*]
    switch_macro: __amdgcn_feature_sramecc__

  image-insts:
    architectures: [gfx8*, gfx90*, gfx1*, !assumed gfx92*, !assumed gfx93*, !assumed gfx946]
    functions: [tex1D*, tex2D*, tex3D*, texCubemap*, surf1D*, surf2D*, surf3D*, surfCubemap*]
  no-image-insts:
    architectures: [gfx940, gfx941, gfx942, gfx950]
    macros: [__HIP_NO_IMAGE_SUPPORT, __HIP_NO_IMAGE_SUPPORT__]

  before-gfx10:
    architectures: [gfx8*, gfx9*]
    macros: [__AMDGCN_CUMODE__=1]
  gfx10-insts:
    architectures: [gfx1*]
    macros: [__AMDGCN_CUMODE__=0]
    builtins: [__builtin_amdgcn_mov_dpp8, __builtin_amdgcn_permlane16, __builtin_amdgcn_permlanex16]
  gfx11-insts:
    architectures: [gfx11*, gfx12*]
    builtins: [__builtin_amdgcn_permlane64]
  gfx12-insts:
    architectures: [gfx12*]
    builtins: [__builtin_amdgcn_s_barrier_signal, __builtin_amdgcn_s_barrier_wait]
  s-memtime-inst:
    architectures: [gfx8*, gfx9*, gfx10*]
    builtins: [__builtin_amdgcn_s_memtime, __builtin_amdgcn_s_memrealtime]

  dot1-insts:
    architectures: [gfx906, gfx908, gfx90a, gfx94*, gfx950, gfx1011, gfx1012, gfx103*, !assumed gfx92*, !assumed gfx93*]
    builtins: [__builtin_amdgcn_sdot2, __builtin_amdgcn_udot2, __builtin_amdgcn_sdot4, __builtin_amdgcn_sdot8]
  dot7-insts:
    architectures:
      [gfx906, gfx908, gfx90a, gfx94*, gfx950, gfx1011, gfx1012, gfx103*, gfx11*, gfx12*, !assumed gfx92*,
       !assumed gfx93*]
    builtins: [__builtin_amdgcn_fdot2, __builtin_amdgcn_udot4, __builtin_amdgcn_udot8]
  dot8-insts:
    architectures: [gfx11*, gfx12*]
    builtins: [__builtin_amdgcn_sudot4, __builtin_amdgcn_sudot8]

  atomic-fadd-rtn-insts:
    architectures: [gfx90a, gfx94*, gfx950, gfx11*, gfx12*, !assumed gfx92*, !assumed gfx93*]
    builtins: [__builtin_amdgcn_global_atomic_fadd_f32]
  gfx90a-insts:
    architectures: [gfx90a, gfx94*, gfx950, !assumed gfx92*, !assumed gfx93*]
    builtins: [__builtin_amdgcn_global_atomic_fadd_f64, __builtin_amdgcn_flat_atomic_fadd_f64]
  gfx940-insts:
    architectures: [gfx94*, gfx950]
    builtins: [__builtin_amdgcn_flat_atomic_fadd_f32]
  fp8-conversion-insts:
    architectures: [gfx940, gfx941, gfx942, gfx950, gfx12*]
    builtins: [__builtin_amdgcn_cvt_*_fp8, __builtin_amdgcn_cvt_*_bf8, __builtin_amdgcn_cvt_*8_f32]
  hcu-buffer-loads:
    architectures: [gfx928, gfx936, gfx938, !assumed gfx92*, !assumed gfx946]
    builtins:
      [__builtin_amdgcn_buffer_load_dwordx4, __builtin_amdgcn_raw_buffer_load_lds, __builtin_hcu_raw_buffer_load_lds]
  vmem-to-lds-load-insts:
    architectures: [gfx9*, gfx10*]
    builtins: [__builtin_amdgcn_raw_ptr_buffer_load_lds]
  hcu-of-gfx938:
    architectures: [gfx938, !assumed gfx92a, !assumed gfx946]
    builtins: [__builtin_hcu_cvt_*, __builtin_hcu_ds_read_matrix_*, __builtin_hcu_matrix_load_*]

  mai-insts:
    architectures: [gfx908, gfx90a, gfx940, gfx941, gfx942, gfx950]
    builtins: [__builtin_amdgcn_mfma_*]
  fp8-insts:
    architectures: [gfx940, gfx941, gfx942, gfx950]
    builtins: [__builtin_amdgcn_mfma_*_fp8, __builtin_amdgcn_mfma_*_bf8]
  mfma-of-gfx950:
    architectures: [gfx950]
    builtins:
      [__builtin_amdgcn_mfma_*_f16, __builtin_amdgcn_mfma_*_bf16, __builtin_amdgcn_mfma_i32_16x16x64_i8,
       __builtin_amdgcn_mfma_i32_32x32x32_i8]
  wmma-of-gfx11-wave32: {architectures: [gfx11*], warp_size: 32, builtins: [__builtin_amdgcn_wmma_*_w32]}
  wmma-of-gfx11-wave64: {architectures: [gfx11*], warp_size: 64, builtins: [__builtin_amdgcn_wmma_*_w64]}
  wmma-of-gfx12-wave32: {architectures: [gfx120*], warp_size: 32, builtins: [__builtin_amdgcn_wmma_*_w32_gfx12]}
  wmma-of-gfx12-wave64: {architectures: [gfx120*], warp_size: 64, builtins: [__builtin_amdgcn_wmma_*_w64_gfx12]}

  # Hygon's rows follow DTK's du_mma.h, and the guards in Hygon's own libraries.
  mmac-insts:
    architectures: [gfx926, gfx928, gfx92a, gfx936, gfx938, gfx946]
    builtins: [__builtin_amdgcn_mmac_*, __builtin_hcu_mmac_*]
  mmac-of-gfx928:
    architectures: [gfx928, gfx92a, gfx936, gfx938, gfx946]
    builtins:
      [__builtin_amdgcn_mmac_*_16x16x8*, __builtin_amdgcn_mmac_*_16x16x16*, __builtin_amdgcn_mmac_i32_*,
       __builtin_hcu_mmac_16x16x8_*, __builtin_hcu_mmac_f32_*, __builtin_hcu_mmac_i32_*]
  mmac-of-doubles:
    architectures: [gfx926, gfx936, gfx938, !assumed gfx946]
    builtins: [__builtin_amdgcn_mmac_f64_*, __builtin_hcu_mmac_16x16x4_f64*]
  mmac-of-four-bits:
    architectures: [gfx936, gfx938, !assumed gfx946]
    builtins: [__builtin_hcu_mmac_i32_16x16x64_*]
  mmac-of-fp8:
    architectures: [gfx92a, gfx938, gfx946]
    builtins: [__builtin_hcu_mmac_f32_16x16x32_*]

  # The prelude asks for the rest by name: see rtc/feature_tests.h.
  # The others have the FNUZ formats.
  ocp-fp8: {architectures: !documented [gfx950, gfx12*, !assumed gfx938, !assumed gfx946]}
  dpp-across-rows: {architectures: [gfx8*, gfx9*]}
  dpp-row-share: {architectures: [gfx90a, gfx94*, gfx950, gfx1*, !assumed gfx92*, !assumed gfx93*]}
  dpp-row-xmask: {architectures: [gfx1*]}
  dpp-undefined-controls: {architectures: []}
  mfma-of-gfx90a: {architectures: [gfx90a, gfx94*, gfx950]}
  mfma-of-four-bytes: {architectures: [gfx908, gfx90a]}
  mfma-of-eight-bytes: {architectures: [gfx94*, gfx950]}
  xf32-insts: {architectures: [gfx940, gfx941, gfx942]}
  mmac-with-lit: {architectures: [gfx92a, gfx938, gfx946]}
