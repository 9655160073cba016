// hiprand/hiprand_kernel.h.
#ifndef GPURTC_DEVICE_LIBRARY_RANDOM_HIPRAND_H_
#define GPURTC_DEVICE_LIBRARY_RANDOM_HIPRAND_H_

#if defined(__GPURTC_SINGLE_SOURCE) || defined(__GPURTC_HOST_COMPILER)
#include <hiprand/hiprand.h>
#endif

#include "rocrand.h"

#define __STATE(name) hiprand##name
#define __FAMILY amd_through_hip
#include "named_states.h"
typedef __GPURTC_XORWOW_STATE(hiprandState, amd_through_hip) hiprandState_t;
typedef hiprandStateXORWOW hipRandState_t;
typedef rocrand_discrete_distribution hiprandDiscreteDistribution_t;

#define HIPRAND_XORWOW_DEFAULT_SEED 0ULL
#define HIPRAND_MRG32K3A_DEFAULT_SEED 12345ULL
#define HIPRAND_PHILOX4x32_DEFAULT_SEED 0ULL

#define __NAME(suffix) hiprand##suffix
#define __DOUBLES(name, count) hiprand##name##count##_double
#define __QUALIFIERS __GPURTC_RANDOM_QUALIFIERS

template <class State>
__QUALIFIERS unsigned long long hiprand_long_long(State* state) {
  return rocrand(state);
}

#include "functions.h"

#endif  // GPURTC_DEVICE_LIBRARY_RANDOM_HIPRAND_H_
