# The PTX instructions that gpurtc implements and that some architecture lacks, as ptxas 12.9 and 13.0 judge them.
# tests/ptx/architectures.txt has a form of each. The functions are those that NVRTC declares only for some architectures.
# docs/internals/schemas.md explains the keys.
--- !seen
format: 1
features:
  stack allocation:
    architectures: [sm_52+]
    instructions: [alloca|stacksave|stackrestore]
  half arithmetic:
    architectures: [sm_53+]
    functions:
      [__hfma(__half), __hfma_sat(__half), __hfma_relu(__half), hlog(__half), hlog2(__half), hlog10(__half),
       hexp(__half), hexp10(__half), hcos(__half), hsin(__half), __hfma2(__half2), __hfma2_sat(__half2),
       __hfma2_relu(__half2), __hcmadd(__half2), h2log(__half2), h2log2(__half2), h2log10(__half2), h2exp(__half2),
       h2exp10(__half2), h2cos(__half2), h2sin(__half2)]
    instructions: [add|sub|mul|fma|abs|neg|set|setp.f16|f16x2]
  scoped and wider atomics:
    architectures: [sm_60+]
    functions: [atomic*_block, atomic*_system, atomicAdd(double), __nv_atomic_*]
    instructions: [atom|red.cta|gpu|sys|f64|f16x2, membar.proxy]
  dot products:
    architectures: [sm_61+]
    functions: [__dp2a_*, __dp4a]
    instructions: [dp2a|dp4a]
  warp instructions with no mask:
    architectures: [sm_62-]
    instructions: [shfl|vote.!sync]
  sm_70:
    architectures: [sm_70+]
    functions:
      [__nanosleep, __match_*_sync, __isGridConstant, __cvta_generic_to_grid_constant, __cvta_grid_constant_to_generic,
       __mbarrier_*, __pipeline_arrive_on, labeled_partition, atomicAdd(__half), atomicAdd(__nv_bfloat16),
       atomicCAS(unsigned short)]
    instructions:
      - fence|nanosleep|match|szext|bmsk|mma|wmma
      - ld|st|atom|red.relaxed|acquire|release|acq_rel|weak|mmio|L1::*
      - ld|ldu|st|mov.b128
      - atom|red.b16|f16
      - cvt.satfinite
      - cvta|isspacep.param
      - lop3.and|or
  eight-bit matrices:
    architectures: [sm_72+]
    instructions: [wmma.s8|u8|s32, cvt.pack]
  sm_75:
    architectures: [sm_75+]
    instructions:
      - tanh|ldmatrix|movmatrix
      - ex2.f16|f16x2
      - ld.L2::64B|L2::128B
      - cvt.pack.s4|u4
      - mma.!m8n8k4
      - wmma.m8n8k32|m8n8k128
  sm_80:
    architectures: [sm_80+]
    functions:
      [__nv_memcpy_async_shared_global_*, __nv_associate_access_property, __hfma(__nv_bfloat16),
       __hfma_sat(__nv_bfloat16), __hfma_relu(__nv_bfloat16), __hfma2(__nv_bfloat162), __hfma2_sat(__nv_bfloat162),
       __hfma2_relu(__nv_bfloat162), __hcmadd(__nv_bfloat162)]
    instructions:
      - mbarrier|redux|applypriority|discard|createpolicy|%reserved_smem_offset_*
      - cp.async
      - "*.bf16|bf16x2|tf32|L2::256B|L2::cache_hint"
      - min|max.f16|f16x2|NaN
      - fma|cvt.relu
      - cvt.f16x2
      - prefetch.L2::evict_*
      - mma|wmma.f64|and|m16n16k8|sp*
      - mma.m16n8k16|m16n8k32|m16n8k64|m16n8k128|m16n8k256
  extremes with signs:
    architectures: [sm_86+]
    instructions: [min|max.xorsign]
  fp8:
    architectures: [sm_89+]
    instructions: [cvt|mma.e4m3*|e5m2*]
  sm_90:
    architectures: [sm_90+]
    instructions:
      - elect|griddepcontrol|stmatrix|%clusterid|%nclusterid|%is_explicit_cluster
      - "%cluster_ctaid|%cluster_nctaid|%cluster_ctarank|%cluster_nctarank"
      - "*.cluster|shared::cluster"
      - add|sub|mul|ex2|tanh|set|setp|atom|red.bf16|bf16x2
      - cvt.bf16.!f32
      - cvt.tf32.rn|rz
      - add|min|max.s16x2|u16x2|relu
      - atom|red.b128|v2|v4|v8
      - fence.async
      - mbarrier.expect_tx|complete_tx|try_wait|relaxed
      - mbarrier.arrive|arrive_drop.!noComplete/3
      - cp.async.bulk
      - mma.f64.!m8n8k4
  register reallocation:
    architectures: [sm_*a, sm_*f]
    instructions: [setmaxnreg]
  sm_100:
    architectures: [sm_100+]
    instructions:
      - add|sub|mul|fma.f32x2
      - min|max.f32/4
      - cvt.tf32.satfinite.rn|rz
      - ld|st.v8.b32|s32|u32|f32
      - ld|st.v4.b64|s64|u64|f64
