# The SDKs that `--sdk` chooses from. An API's first SDK is its default.
# docs/internals/schemas.md explains the keys.
--- !documented
format: 1
sdks:
  cuda-13: {api: cuda, folder: cuda, title: CUDA Toolkit 13.0}
  cuda-12: {api: cuda, folder: cuda12, title: CUDA Toolkit 12.9}
  dtk-26.04: {api: hip, folder: dtk, title: Hygon DTK 26.04 (HIP 6.3)}
  dtk-26.10: {api: hip, folder: dtk7, title: Hygon DTK 26.10 (HIP 7.2)}
  rocm-6: {api: hip, folder: hip, title: AMD ROCm 6.3}
  rocm-7: {api: hip, folder: rocm7, title: AMD ROCm 7.1}
  musa-5: {api: musa, folder: musa, title: Moore Threads MUSA SDK 5.2}
  hggc-v3: {api: hggc, folder: hggc, title: T-Head SAIL SDK 2.1.1 (runtime API v3)}
  hggc-v2: {api: hggc, folder: hggc2, title: T-Head SAIL SDK 2.1.1 (runtime API v2)}
