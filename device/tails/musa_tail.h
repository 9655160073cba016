// What MUSA adds to CUDA's prelude.
#include "common_tail.h"
#include "musa_names.h"

__GPURTC_ROUNDING_MODES(musa)
__GPURTC_RUNTIME_TYPES(musa, MUstream_st, MUevent_st)

using namespace __gpurtc_musa;
using namespace __gpurtc_reductions;
using namespace __gpurtc_vector_atomics;
