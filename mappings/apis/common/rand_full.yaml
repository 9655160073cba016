# What every random-number library but acRAND has, in cuRAND's spelling.
--- !documented
format: 1
extends: [common/rand.yaml]

enums:
  curandRngType_t:
    values:
      {TEST: [0, GPURTC_RANDOM_TYPE_OTHER], PSEUDO_MTGP32: 141, PSEUDO_MT19937: 142,
       QUASI_DEFAULT: [200, GPURTC_RANDOM_TYPE_SOBOL32], QUASI_SOBOL32: 201, QUASI_SCRAMBLED_SOBOL32: 202,
       QUASI_SOBOL64: 203, QUASI_SCRAMBLED_SOBOL64: 204}
  curandOrdering_t:
    values: {PSEUDO_BEST: 100, PSEUDO_SEEDED: 102, PSEUDO_DYNAMIC: 104, QUASI_DEFAULT: 201}
  curandDirectionVectorSet_t:
    tag: curandDirectionVectorSet
    translates: gpurtcRandomType
    prefix: CURAND_
    values:
      DIRECTION_VECTORS_32_JOEKUO6: [101, GPURTC_RANDOM_TYPE_SOBOL32]
      SCRAMBLED_DIRECTION_VECTORS_32_JOEKUO6: [102, GPURTC_RANDOM_TYPE_SCRAMBLED_SOBOL32]
      DIRECTION_VECTORS_64_JOEKUO6: [103, GPURTC_RANDOM_TYPE_SOBOL64]
      SCRAMBLED_DIRECTION_VECTORS_64_JOEKUO6: [104, GPURTC_RANDOM_TYPE_SCRAMBLED_SOBOL64]

types:
  curandDiscreteDistribution_t: struct curandDiscreteDistribution_st*
  curandDirectionVectors32_t: unsigned[32]
  curandDirectionVectors64_t: unsigned long long[64]

functions:
  curandSetQuasiRandomGeneratorDimensions(curandGenerator_t generator, unsigned dimensions): RandomSetDimensions
  curandGenerateLongLong(curandGenerator_t generator, unsigned long long* output, size_t count):
    RandomBits(generator, output, count, sizeof *output)
  curandGeneratePoisson(curandGenerator_t generator, unsigned* output, size_t count, double lambda): RandomPoisson

  curandCreatePoissonDistribution(double lambda, curandDiscreteDistribution_t* distribution):
    RandomCreatePoisson(distribution, lambda, family)
  curandDestroyDistribution(curandDiscreteDistribution_t distribution): RandomDestroyDistribution

  curandGetDirectionVectors32(curandDirectionVectors32_t** vectors, curandDirectionVectorSet_t set):
    RandomDirections(vectors, set, 32)
  curandGetDirectionVectors64(curandDirectionVectors64_t** vectors, curandDirectionVectorSet_t set):
    RandomDirections(vectors, set, 64)
  curandGetScrambleConstants32(unsigned** constants): RandomScrambleConstants(constants, 32)
  curandGetScrambleConstants64(unsigned long long** constants): RandomScrambleConstants(constants, 64)
