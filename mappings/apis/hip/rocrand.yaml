# rocRAND of ROCm 6.3. ROCm 7's and DTK's are assumed to be the same.
--- !documented
format: 1
extends: [hip/rand.yaml]
rename:
  ^curandStatus(_t)?$: rocrand_status
  ^curandRngType(_t)?$: rocrand_rng_type
  ^curandOrdering(_t)?$: rocrand_ordering
  ^curandDirectionVectorSet(_t)?$: rocrand_direction_vector_set
  ^curandGenerator_t$: rocrand_generator
  ^curandGenerator_st$: rocrand_generator_base_type
  ^curandDiscreteDistribution_t$: rocrand_discrete_distribution
  ^curandDiscreteDistribution_st$: rocrand_discrete_distribution_st
  ^curandCreateGenerator$: rocrand_create_generator
  ^curandCreateGeneratorHost$: rocrand_create_generator_host_blocking
  ^curandDestroyGenerator$: rocrand_destroy_generator
  ^curandGetVersion$: rocrand_get_version
  ^curandSetStream$: rocrand_set_stream
  ^curandSetPseudoRandomGeneratorSeed$: rocrand_set_seed
  ^curandSetGeneratorOffset$: rocrand_set_offset
  ^curandSetGeneratorOrdering$: rocrand_set_ordering
  ^curandSetQuasiRandomGeneratorDimensions$: rocrand_set_quasi_random_generator_dimensions
  ^curandGenerateSeeds$: rocrand_initialize_generator
  ^curandGenerate$: rocrand_generate
  ^curandGenerateChar$: rocrand_generate_char
  ^curandGenerateShort$: rocrand_generate_short
  ^curandGenerateLongLong$: rocrand_generate_long_long
  ^curandGenerateUniform$: rocrand_generate_uniform
  ^curandGenerateUniformDouble$: rocrand_generate_uniform_double
  ^curandGenerateUniformHalf$: rocrand_generate_uniform_half
  ^curandGenerateNormal$: rocrand_generate_normal
  ^curandGenerateNormalDouble$: rocrand_generate_normal_double
  ^curandGenerateNormalHalf$: rocrand_generate_normal_half
  ^curandGenerateLogNormal$: rocrand_generate_log_normal
  ^curandGenerateLogNormalDouble$: rocrand_generate_log_normal_double
  ^curandGenerateLogNormalHalf$: rocrand_generate_log_normal_half
  ^curandGeneratePoisson$: rocrand_generate_poisson
  ^curandCreatePoissonDistribution$: rocrand_create_poisson_distribution
  ^curandDestroyDistribution$: rocrand_destroy_discrete_distribution
  ^curandGetDirectionVectors: rocrand_get_direction_vectors
  ^curandGetScrambleConstants: rocrand_get_scramble_constants
  ^CURAND_STATUS_NOT_INITIALIZED$: ROCRAND_STATUS_NOT_CREATED
  curand: rocrand
  CURAND: ROCRAND
  cudaStream: hipStream
name: rocrand
files: !seen [librocrand.so.1, librocrand.so]

header: {includes: [hip/hip_runtime.h]}

macros: {ROCRAND_VERSION: 300200}

result:
  codes:
    NOT_INITIALIZED: ~
    PREEXISTING_FAILURE: ~
    INITIALIZATION_FAILED: ~
    ARCH_MISMATCH: ~
    NOT_IMPLEMENTED: ~
    NOT_CREATED: [101, invalid_handle]
    TYPE_ERROR: [103, invalid_type, !assumed not_supported]
    LAUNCH_FAILURE: !assumed
      [107, invalid_size, not_permitted, capture_unsupported, capture_invalidated, capture_implicit, context_destroyed,
       illegal_address, misaligned_address, assert, launch_failed, invalid_address_space]
    INTERNAL_ERROR: [108, internal, invalid_profile]

enums:
  rocrand_rng_type:
    values:
      {TEST: ~, PSEUDO_PHILOX4_32_10: 404, PSEUDO_MT19937: 407, QUASI_SOBOL64: 504, QUASI_SCRAMBLED_SOBOL64: 505,
       PSEUDO_MRG31K3P: [405, GPURTC_RANDOM_TYPE_OTHER], PSEUDO_LFSR113: [406, GPURTC_RANDOM_TYPE_OTHER],
       PSEUDO_THREEFRY2_32_20: [408, GPURTC_RANDOM_TYPE_OTHER], PSEUDO_THREEFRY2_64_20: [409, GPURTC_RANDOM_TYPE_OTHER],
       PSEUDO_THREEFRY4_32_20: [410, GPURTC_RANDOM_TYPE_OTHER], PSEUDO_THREEFRY4_64_20: [411, GPURTC_RANDOM_TYPE_OTHER]}

types: {rocrandDirectionVectors32_t: ~, rocrandDirectionVectors64_t: ~}

functions:
  rocrand_create_generator_host(rocrand_generator* generator, rocrand_rng_type type):
    RandomCreate(generator, type, GPURTC_RANDOM_ON_HOST_IN_STREAM, family, first_ordering)
  rocrand_create_discrete_distribution:
    takes: const double* probabilities, unsigned size, unsigned offset, rocrand_discrete_distribution* distribution
    calls: RandomCreateDiscrete(distribution, probabilities, size, offset)
  rocrand_get_direction_vectors32(const unsigned** vectors, rocrand_direction_vector_set set):
    RandomDirections(vectors, set, 32)
  rocrand_get_direction_vectors64(const unsigned long long** vectors, rocrand_direction_vector_set set):
    RandomDirections(vectors, set, 64)

unsupported:
  rocrand_set_seed_uint4: rocrand_generator, uint4
