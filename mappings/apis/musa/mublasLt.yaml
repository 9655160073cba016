# muBLASLt of MUSA SDK 5.2. Its functions have cuBLASLt's names, and its transposes are muBLAS's.
--- !seen
format: 1
extends: !assumed [common/lt_nvidia.yaml, common/lt_algorithms.yaml]
rename: {^cuda: musa, ^cu: mu, CUBLAS: MUBLAS}
builds_on: musa/mublas.yaml
name: mublasLt
api: musa
profile: musa
files: [libmublasLt.so.1, libmublasLt.so]

conversions: !assumed {KERNEL_LIMITS: false, FP8_ARCHITECTURES: '"mp_3?"'}
