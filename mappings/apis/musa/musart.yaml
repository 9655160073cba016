# The runtime of MUSA SDK 5.2.0. Its numbers and layouts are assumed to be CUDA's.
format: 1
extends: !assumed [common/runtime_cuda12.yaml, common/runtime_older_fields.yaml]
rename: !seen {cuda: musa, Cuda: Musa, CUDA: MUSA, ^CU: MU}
name: musart
api: musa
profile: musa
files: [!seen libmusart.so, !assumed libmusart.so.5]

macros: !assumed {MUSART_VERSION: 50200}
