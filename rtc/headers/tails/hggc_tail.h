// What HGGC adds to CUDA's prelude.
#include "common_tail.h"

__GPURTC_RUNTIME_TYPES(hggc, HGstream_st, HGevent_st)

using namespace __gpurtc_reductions;

#define __ppu_read_laneid() __gpurtc::lane_id()
#define __ppu_read_lanemask_lt() ((1u << __gpurtc::lane_id()) - 1)
