// rocrand/rocrand_kernel.h.
#ifndef GPURTC_DEVICE_LIBRARY_RANDOM_ROCRAND_H_
#define GPURTC_DEVICE_LIBRARY_RANDOM_ROCRAND_H_

#if defined(__GPURTC_SINGLE_SOURCE) || defined(__GPURTC_HOST_COMPILER)
#include <rocrand/rocrand.h>
#endif

#include "states.h"

__GPURTC_XORWOW_STATE(rocrand_state_xorwow, amd);
__GPURTC_MRG_STATE(rocrand_state_mrg32k3a, amd);
__GPURTC_PHILOX_STATE(rocrand_state_philox4x32_10, amd);
__GPURTC_SOBOL_STATE(rocrand_state_sobol32, amd, unsigned, false);
__GPURTC_SOBOL_STATE(rocrand_state_scrambled_sobol32, amd, unsigned, true);
__GPURTC_SOBOL_STATE(rocrand_state_sobol64, amd, unsigned long long, false);
__GPURTC_SOBOL_STATE(rocrand_state_scrambled_sobol64, amd, unsigned long long,
                     true);
__GPURTC_MISSING_STATE(rocrand_state_mtgp32);
__GPURTC_MISSING_STATE(rocrand_state_lfsr113);
__GPURTC_MISSING_STATE(rocrand_state_mrg31k3p);
__GPURTC_MISSING_STATE(rocrand_state_threefry2x32_20);
__GPURTC_MISSING_STATE(rocrand_state_threefry2x64_20);
__GPURTC_MISSING_STATE(rocrand_state_threefry4x32_20);
__GPURTC_MISSING_STATE(rocrand_state_threefry4x64_20);
typedef struct rocrand_discrete_distribution_st* rocrand_discrete_distribution;

#define ROCRAND_XORWOW_DEFAULT_SEED 0ULL
#define ROCRAND_MRG32K3A_DEFAULT_SEED 12345ULL
#define ROCRAND_PHILOX4x32_DEFAULT_SEED 0xdeadbeefdeadbeefULL

#define __NAME(suffix) rocrand##suffix
#define __DOUBLES(name, count) rocrand##name##_double##count
#define __QUALIFIERS __GPURTC_ANYWHERE
#include "functions.h"

__GPURTC_ANYWHERE float2 rocrand_uniform2(rocrand_state_philox4x32_10* state) {
  const float first = rocrand_uniform(state);
  return make_float2(first, rocrand_uniform(state));
}

#endif  // GPURTC_DEVICE_LIBRARY_RANDOM_ROCRAND_H_
