# What becomes of CUDA source when it is ported to another vendor's language.
# porting.h explains the keys. Each pattern must fit a whole word.
#
# hggc has no entry: the PPU's CUDA-compatible toolchain takes CUDA as it is.
format: 1

from: cuda
vendor_macros: "__CUDA.*|__NVCC.*"
architecture_macro: __CUDA_ARCH__
header_macros: [CUDA_VERSION=13000, CUDART_VERSION=13000]
replaced_headers: '(cub|thrust|nv|crt)/.*|cuda/(std/.*|[a-z_]+)|(cuda(_runtime(_api)?|_fp16|_bf16|_fp8)?|mma|cooperative_groups)\.h'

ports:
  # HIPIFY's tables, and what hipRTC 6.3.3 declares.
  hip: !seen
    language: HIP
    renames: {__CUDACC__: __HIPCC__}
    build_macros: "(.*_)?(USE|WITH|ENABLE|HAVE|HAS|BUILD)_(HIP|ROCM|DCU|DTK|AMD)(BLAS)?|__HIP_PLATFORM_(AMD|HCC)__"
    lacks: "__v(abs|add|avg|cmp|hadd|max|min|neg|sad|set|sub)[a-z]*[24]|__dp4a|__dp2a_(lo|hi)|__reduce_[a-z]+_sync|wmma|__pipeline_[a-z_]+"
    spells_otherwise: "__CUDA_ARCH__|__nanosleep|__trap"
  # torch_musa's utils/mapping/general.json.
  musa: !seen
    language: MUSA
    renames: {__CUDACC__: __MUSACC__, __CUDA_ARCH__: __MUSA_ARCH__}
    build_macros: "(.*_)?(USE|WITH|ENABLE|HAVE|HAS|BUILD)_MUSA"
