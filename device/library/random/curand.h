// curand_kernel.h.
#ifndef GPURTC_DEVICE_LIBRARY_RANDOM_CURAND_H_
#define GPURTC_DEVICE_LIBRARY_RANDOM_CURAND_H_

#if defined(__GPURTC_SINGLE_SOURCE) || defined(__GPURTC_HOST_COMPILER)
#include <curand.h>
#endif

#include "states.h"

#define __STATE(name) curand##name
#define __FAMILY nvidia
#include "named_states.h"
typedef curandStateXORWOW curandState, curandState_t;
typedef struct curandDiscreteDistribution_st* curandDiscreteDistribution_t;

#define __NAME(suffix) curand##suffix
#define __DOUBLES(name, count) curand##name##count##_double
#define __QUALIFIERS __GPURTC_RANDOM_QUALIFIERS

// Undocumented, but attention kernels and PyTorch call them.
__QUALIFIERS uint4 curand_Philox4x32_10(uint4 counter, uint2 key) {
  return __gpurtc_random::philox::block(counter, key.x, key.y);
}
__QUALIFIERS float _curand_uniform(unsigned x) {
  return __gpurtc_random::float_of_32_bits<__gpurtc_random::nvidia>(x);
}
__QUALIFIERS float4 _curand_uniform4(uint4 x) {
  return make_float4(_curand_uniform(x.x), _curand_uniform(x.y),
                     _curand_uniform(x.z), _curand_uniform(x.w));
}
__QUALIFIERS float2 _curand_box_muller(unsigned x, unsigned y) {
  const __gpurtc_random::two<float> pair =
      __gpurtc_random::box_muller(_curand_uniform(x), _curand_uniform(y));
  return make_float2(pair.x, pair.y);
}

#include "functions.h"

#endif  // GPURTC_DEVICE_LIBRARY_RANDOM_CURAND_H_
