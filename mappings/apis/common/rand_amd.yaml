# What the random-number libraries of AMD's family share, in cuRAND's spelling and with hipRAND's numbers.
--- !documented
format: 1
extends: [common/rand_full.yaml]

result:
  codes: {ARCH_MISMATCH: 204, NOT_IMPLEMENTED: [1000, not_supported]}

enums:
  curandRngType_t:
    values:
      {PSEUDO_DEFAULT: [400, GPURTC_RANDOM_TYPE_XORWOW], PSEUDO_XORWOW: 401, PSEUDO_MRG32K3A: 402, PSEUDO_MTGP32: 403,
       PSEUDO_MT19937: 404, PSEUDO_PHILOX4_32_10: 405, QUASI_DEFAULT: [500, GPURTC_RANDOM_TYPE_SOBOL32],
       QUASI_SOBOL32: 501, QUASI_SCRAMBLED_SOBOL32: 502, QUASI_SOBOL64: 503, QUASI_SCRAMBLED_SOBOL64: 504}

conversions: {family: GPURTC_RANDOM_FAMILY_AMD}

functions:
  curandDestroyGenerator:
    errors: {invalid_pointer: CURAND_STATUS_SUCCESS}
  curandGenerateChar(curandGenerator_t generator, unsigned char* output, size_t count):
    RandomBits(generator, output, count, sizeof *output)
  curandGenerateShort(curandGenerator_t generator, unsigned short* output, size_t count):
    RandomBits(generator, output, count, sizeof *output)
  curandGetScrambleConstants32(const unsigned** constants): RandomScrambleConstants(constants, 32)
  curandGetScrambleConstants64(const unsigned long long** constants): RandomScrambleConstants(constants, 64)

public_symbols:
  half: [curandGenerateUniformHalf, curandGenerateNormalHalf, curandGenerateLogNormalHalf]
