// acrand_kernel.h.
#ifndef GPURTC_DEVICE_LIBRARY_RANDOM_ACRAND_H_
#define GPURTC_DEVICE_LIBRARY_RANDOM_ACRAND_H_

#if defined(__GPURTC_SINGLE_SOURCE) || defined(__GPURTC_HOST_COMPILER)
#include <acrand.h>
#endif

#include "states.h"

#define __STATE(name) acrand##name
#define __FAMILY nvidia
#define __WITHOUT_SOBOL
#include "named_states.h"
typedef acrandStateXORWOW acrandState, acrandState_t;

#define __NAME(suffix) acrand##suffix
#define __DOUBLES(name, count) acrand##name##count##_double
#define __QUALIFIERS __GPURTC_RANDOM_QUALIFIERS
#define __WITHOUT_POISSON
#include "functions.h"

#endif  // GPURTC_DEVICE_LIBRARY_RANDOM_ACRAND_H_
