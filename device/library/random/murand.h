// murand_kernel.h. Programs name its states in both cuRAND's way and rocRAND's.
#ifndef GPURTC_DEVICE_LIBRARY_RANDOM_MURAND_H_
#define GPURTC_DEVICE_LIBRARY_RANDOM_MURAND_H_

#if defined(__GPURTC_SINGLE_SOURCE) || defined(__GPURTC_HOST_COMPILER)
#include <murand.h>
#endif

#include "states.h"

#define __STATE(name) murand##name
#define __FAMILY amd
#include "named_states.h"
typedef murandStateXORWOW murandState, murandState_t;
typedef struct murandDiscreteDistribution_st* murandDiscreteDistribution_t;

typedef murandStateXORWOW murand_state_xorwow;
typedef murandStateMRG32k3a murand_state_mrg32k3a;
typedef murandStatePhilox4_32_10 murand_state_philox4x32_10;
typedef murandStateSobol32 murand_state_sobol32;
typedef murandStateSobol64 murand_state_sobol64;

#define __NAME(suffix) murand##suffix
#define __DOUBLES(name, count) murand##name##count##_double
#define __QUALIFIERS __GPURTC_ANYWHERE
#include "functions.h"

#endif  // GPURTC_DEVICE_LIBRARY_RANDOM_MURAND_H_
