# The SDKs that `--sdk` chooses from, with the libraries that are generated for each.
# An API's first SDK is its default. docs/internals/schemas.md explains the keys.
--- !documented
format: 1
unified: unified/gpurtc.yaml
groups: [blas, lt, fft, random, management]
sdks:
  cuda-13:
    title: CUDA Toolkit 13.0
    api: cuda
    folder: cuda
    libraries:
      [cuda/nvrtc.yaml, cuda/cuda.yaml, cuda/cudart.yaml, cuda/nvJitLink.yaml,
       cuda/cublas.yaml, cuda/cublasLt.yaml,
       cuda/cufft.yaml,
       cuda/nvml.yaml,
       cuda/curand.yaml,
      ]
  cuda-12:
    title: CUDA Toolkit 12.9
    api: cuda
    folder: cuda12
    libraries:
      [cuda12/nvrtc.yaml, cuda12/cuda.yaml, cuda12/cudart.yaml, cuda12/nvJitLink.yaml,
       cuda12/cublas.yaml, cuda12/cublasLt.yaml,
       cuda12/cufft.yaml,
       cuda12/nvml.yaml,
       cuda12/curand.yaml,
      ]
  dtk-26.04:
    title: Hygon DTK 26.04 (HIP 6.3)
    api: hip
    folder: dtk
    libraries:
      [dtk/hiprtc.yaml, dtk/galaxyhip.yaml,
       hip/hipblas.yaml, hip/rocblas.yaml, hip/hipblaslt.yaml,
       dtk/hipfft.yaml,
       dtk/rocm_smi.yaml,
       hip/rocrand.yaml, hip/hiprand.yaml,
      ]
  dtk-26.10:
    title: Hygon DTK 26.10 (HIP 7.2)
    api: hip
    folder: dtk7
    libraries:
      [dtk7/hiprtc.yaml, dtk7/galaxyhip.yaml,
       rocm7/hipblas.yaml, rocm7/rocblas.yaml, rocm7/hipblaslt.yaml,
       dtk7/hipfft.yaml,
       dtk/rocm_smi.yaml,
       hip/rocrand.yaml, hip/hiprand.yaml,
      ]
  rocm-6:
    title: AMD ROCm 6.3
    api: hip
    folder: hip
    libraries:
      [hip/hiprtc.yaml, hip/amdhip64.yaml,
       hip/hipblas.yaml, hip/rocblas.yaml, hip/hipblaslt.yaml,
       hip/hipfft.yaml,
       hip/rocm_smi.yaml,
       hip/rocrand.yaml, hip/hiprand.yaml,
      ]
  rocm-7:
    title: AMD ROCm 7.1
    api: hip
    folder: rocm7
    libraries:
      [rocm7/hiprtc.yaml, rocm7/amdhip64.yaml,
       rocm7/hipblas.yaml, rocm7/rocblas.yaml, rocm7/hipblaslt.yaml,
       rocm7/hipfft.yaml,
       rocm7/rocm_smi.yaml,
       hip/rocrand.yaml, hip/hiprand.yaml,
      ]
  musa-5:
    title: Moore Threads MUSA SDK 5.2
    api: musa
    folder: musa
    libraries:
      [musa/mtrtc.yaml, musa/musa.yaml, musa/musart.yaml,
       musa/mublas.yaml, musa/mublasLt.yaml,
       musa/mufft.yaml,
       musa/mtml.yaml,
       musa/murand.yaml,
      ]
  hggc-v3:
    title: T-Head SAIL SDK 2.1.1, runtime API v3
    api: hggc
    folder: hggc
    libraries:
      [hggc/hgrtc.yaml, hggc/hgJitLink.yaml, hggc/hggc.yaml, hggc/hggcrt1.yaml,
       hggc/acblas.yaml, hggc/acblasLt.yaml,
       hggc/acfft.yaml,
       hggc/hgml.yaml,
       hggc/acrand.yaml,
      ]
  hggc-v2:
    title: T-Head SAIL SDK 2.1.1, runtime API v2
    api: hggc
    folder: hggc2
    libraries:
      [hggc/hgrtc.yaml, hggc/hgJitLink.yaml, hggc2/hggc.yaml, hggc2/hggcrt1.yaml,
       hggc/acblas.yaml, hggc/acblasLt.yaml,
       hggc/acfft.yaml,
       hggc2/hgml.yaml,
       hggc/acrand.yaml,
      ]
