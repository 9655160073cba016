# What every random-number library has, in cuRAND's spelling.
--- !documented
format: 1
group: random
quirks: {implicit_context: true}

header: {name: curand.h, guards: [CURAND_H_], includes: [cuda_runtime.h]}

result:
  type: curandStatus_t
  tag: curandStatus
  success: CURAND_STATUS_SUCCESS
  prefix: CURAND_STATUS_
  codes:
    VERSION_MISMATCH: 100
    NOT_INITIALIZED: [101, invalid_handle]
    ALLOCATION_FAILED: [102, out_of_memory]
    TYPE_ERROR: [103, invalid_type]
    OUT_OF_RANGE: [104, out_of_range, invalid_enum, invalid_value]
    LENGTH_NOT_MULTIPLE: [105, length_not_multiple]
    DOUBLE_PRECISION_REQUIRED: 106
    LAUNCH_FAILURE: !assumed
      [201, invalid_pointer, invalid_size, not_permitted, capture_unsupported, capture_invalidated, capture_implicit,
       context_destroyed, !seen illegal_address, misaligned_address, assert, launch_failed, invalid_address_space]
    PREEXISTING_FAILURE: 202
    INITIALIZATION_FAILED: !assumed [203, not_initialized, no_device, invalid_profile]
    # No status says "not supported".
    ARCH_MISMATCH: !assumed [204, not_supported]
    INTERNAL_ERROR: [999, internal]

enums:
  curandRngType_t:
    tag: curandRngType
    translates: gpurtcRandomType
    prefix: CURAND_RNG_
    values:
      {PSEUDO_DEFAULT: [100, GPURTC_RANDOM_TYPE_XORWOW], PSEUDO_XORWOW: 101, PSEUDO_MRG32K3A: 121,
       PSEUDO_PHILOX4_32_10: 161}
  curandOrdering_t:
    tag: curandOrdering
    translates: gpurtcRandomOrdering
    prefix: CURAND_ORDERING_
    values: {PSEUDO_DEFAULT: 101, PSEUDO_LEGACY: 103}

types:
  curandGenerator_t: struct curandGenerator_st*

conversions:
  family: GPURTC_RANDOM_FAMILY_NVIDIA
  first_ordering: GPURTC_RANDOM_ORDERING_DEFAULT

functions:
  curandCreateGenerator(curandGenerator_t* generator, curandRngType_t type):
    RandomCreate(generator, type, GPURTC_RANDOM_ON_DEVICE, family, first_ordering)
  curandCreateGeneratorHost(curandGenerator_t* generator, curandRngType_t type):
    RandomCreate(generator, type, GPURTC_RANDOM_ON_HOST, family, first_ordering)
  curandDestroyGenerator(curandGenerator_t generator):
    calls: RandomDestroy
    errors: {invalid_pointer: CURAND_STATUS_NOT_INITIALIZED}
  curandGetVersion(int* version): ReportValue(version, CURAND_VERSION)

  curandSetStream(curandGenerator_t generator, cudaStream_t stream): RandomSetStream
  curandSetPseudoRandomGeneratorSeed(curandGenerator_t generator, unsigned long long seed): RandomSetSeed
  curandSetGeneratorOffset(curandGenerator_t generator, unsigned long long offset): RandomSetOffset
  curandSetGeneratorOrdering(curandGenerator_t generator, curandOrdering_t ordering): RandomSetOrdering
  curandGenerateSeeds(curandGenerator_t generator): RandomPrepare

  curandGenerate(curandGenerator_t generator, unsigned* output, size_t count):
    RandomBits(generator, output, count, sizeof *output)
  curandGenerateUniform(curandGenerator_t generator, float* output, size_t count):
    RandomUniform(generator, output, count, sizeof *output)
  curandGenerateUniformDouble(curandGenerator_t generator, double* output, size_t count):
    RandomUniform(generator, output, count, sizeof *output)
  curandGenerateNormal(curandGenerator_t generator, float* output, size_t count, float mean, float stddev):
    RandomNormal(generator, output, count, sizeof *output, mean, stddev)
  curandGenerateNormalDouble(curandGenerator_t generator, double* output, size_t count, double mean, double stddev):
    RandomNormal(generator, output, count, sizeof *output, mean, stddev)
  curandGenerateLogNormal(curandGenerator_t generator, float* output, size_t count, float mean, float stddev):
    RandomLogNormal(generator, output, count, sizeof *output, mean, stddev)
  curandGenerateLogNormalDouble(curandGenerator_t generator, double* output, size_t count, double mean, double stddev):
    RandomLogNormal(generator, output, count, sizeof *output, mean, stddev)
