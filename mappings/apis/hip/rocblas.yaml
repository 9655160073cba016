# rocBLAS 4, of ROCm 6.3.
--- !documented
format: 1
extends: [rocm7/rocblas.yaml]
files: !seen [librocblas.so.4, librocblas.so]

macros: !seen {ROCBLAS_VERSION_MAJOR: 4, ROCBLAS_VERSION_MINOR: 3}
conversions: {ATOMICS: true, VERSION: '"4.3.0"'}
