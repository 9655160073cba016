# hipRAND of ROCm 6.3. ROCm 7's and DTK's are assumed to be the same.
--- !documented
format: 1
extends: [hip/rand.yaml]
rename: {curand: hiprand, CURAND: HIPRAND, cudaStream: hipStream}
name: hiprand
files: !seen [libhiprand.so.1, libhiprand.so]

header: {includes: [hip/hip_runtime.h, rocrand/rocrand.h]}

macros: {HIPRAND_VERSION: 201100}

types:
  hiprandGenerator_t: rocrand_generator
  hiprandDiscreteDistribution_t: rocrand_discrete_distribution

functions:
  hiprandGetVersion: ReportValue(version, ROCRAND_VERSION)
  hiprandSetGeneratorOrdering:
    errors: {invalid_enum: HIPRAND_STATUS_TYPE_ERROR}
