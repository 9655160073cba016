# cuRAND of CUDA 13.0.
--- !documented
format: 1
extends: [common/rand_full.yaml]
name: curand
api: cuda
profile: cuda
files: !seen [libcurand.so.10, libcurand.so]
archive: libcurand_static.a
symbol_versions: !seen {libcurand.so.10: []}

macros:
  CURAND_VER_MAJOR: 10
  CURAND_VER_MINOR: 4
  CURAND_VER_PATCH: 0
  CURAND_VER_BUILD: 35
  CURAND_VERSION: (CURAND_VER_MAJOR * 1000 + CURAND_VER_MINOR * 100 + CURAND_VER_PATCH)

enums:
  curandMethod_t:
    tag: curandMethod
    prefix: CURAND_
    values:
      {CHOOSE_BEST: 0, ITR: 1, KNUTH: 2, HITR: 3, M1: 4, M2: 5, BINARY_SEARCH: 6, DISCRETE_GAUSS: 7, REJECTION: 8,
       DEVICE_API: 9, FAST_REJECTION: 10, 3RD: 11, DEFINITION: 12, POISSON: 13}

functions:
  curandGetProperty(libraryPropertyType type, int* value):
    requires: [(unsigned)type <= PATCH_LEVEL]
    calls: >
      ReportValue(value, type == MAJOR_VERSION ? CURAND_VER_MAJOR : type == MINOR_VERSION ? CURAND_VER_MINOR
      : CURAND_VER_PATCH)
  curandCreateGenerator:
    errors: !seen {illegal_address: CURAND_STATUS_INITIALIZATION_FAILED}
  curandDestroyDistribution:
    errors: !seen {invalid_value: CURAND_STATUS_NOT_INITIALIZED}

unsupported:
  curandGeneratePoissonMethod: curandGenerator_t, unsigned*, size_t, double, curandMethod_t
