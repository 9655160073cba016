# The calls behind cuRAND and its kin.
--- !documented
format: 1

private_enums:
  gpurtcRandomFamily:
    prefix: GPURTC_RANDOM_FAMILY_
    values: {NVIDIA: 1, AMD: 2}
  gpurtcRandomPlace:
    prefix: GPURTC_RANDOM_ON_
    values: {DEVICE: 1, HOST: 2, HOST_IN_STREAM: 3}
  gpurtcRandomType:
    prefix: GPURTC_RANDOM_TYPE_
    values:
      {XORWOW: 1, MRG32K3A: 2, PHILOX: 3, MT19937: 4, MTGP32: 5, SOBOL32: 6, SCRAMBLED_SOBOL32: 7, SOBOL64: 8,
       SCRAMBLED_SOBOL64: 9, OTHER: 10}
  gpurtcRandomOrdering:
    prefix: GPURTC_RANDOM_ORDERING_
    values: {BEST: 1, DEFAULT: 2, SEEDED: 3, LEGACY: 4, DYNAMIC: 5, QUASI_DEFAULT: 6}

# `size` is that of one number. A generator on the host needs no device.
functions:
  RandomCreate:
    takes: >
      void** generator, gpurtcRandomType type, gpurtcRandomPlace place, gpurtcRandomFamily family,
      gpurtcRandomOrdering ordering
    needs: nothing
    not_null: [generator]
  RandomDestroy(void* generator):
    {needs: nothing}
  RandomSetStream(void* generator, gpurtcStream stream):
    {needs: nothing}
  RandomSetSeed(void* generator, uint64_t seed):
    {needs: nothing}
  RandomSetOffset(void* generator, uint64_t offset):
    {needs: nothing}
  RandomSetOrdering(void* generator, gpurtcRandomOrdering ordering):
    {needs: nothing}
  RandomSetDimensions(void* generator, unsigned dimensions):
    {needs: nothing}
  RandomPrepare(void* generator):
    {needs: nothing}

  RandomBits(void* generator, void* output, size_t count, size_t size):
    {needs: nothing}
  RandomUniform(void* generator, void* output, size_t count, size_t size):
    {needs: nothing}
  RandomNormal(void* generator, void* output, size_t count, size_t size, double mean, double deviation):
    {needs: nothing}
  RandomLogNormal(void* generator, void* output, size_t count, size_t size, double mean, double deviation):
    {needs: nothing}
  RandomPoisson(void* generator, void* output, size_t count, double mean):
    {needs: nothing}

  RandomCreatePoisson(void** distribution, double mean, gpurtcRandomFamily family):
    {needs: context, not_null: [distribution]}
  RandomCreateDiscrete(void** distribution, const double* weights, unsigned count, unsigned first):
    {needs: context, not_null: [distribution, weights]}
  RandomDestroyDistribution(void* distribution):
    {needs: context, not_null: [distribution]}

  RandomDirections(const void** vectors, gpurtcRandomType type, int bits):
    {needs: nothing, not_null: [vectors]}
  RandomScrambleConstants(const void** constants, int bits):
    {needs: nothing, not_null: [constants]}
