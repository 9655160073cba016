// What MUSA adds to CUDA's prelude.
#include "common_tail.h"

__GPURTC_RUNTIME_TYPES(musa, MUstream_st, MUevent_st)

using namespace __gpurtc_reductions;

#define __syncthreads_lm() __syncthreads()
#define __musa_exp2_f(value) exp2f(value)
