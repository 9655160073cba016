# cuRAND of CUDA 12.9.
--- !documented
format: 1
extends: [cuda/curand.yaml]

macros: {CURAND_VER_MINOR: 3, CURAND_VER_PATCH: 10, CURAND_VER_BUILD: 19}
