// What HGGC adds to CUDA's prelude.
#include "common_tail.h"

__GPURTC_RUNTIME_TYPES(hggc, HGstream_st, HGevent_st)

using namespace __gpurtc_reductions;

#define __ppu_read_laneid() __gpurtc::lane_id()
#define __ppu_read_lanemask_lt() ((1u << __gpurtc::lane_id()) - 1)

// This vendor's names in the built-in headers.
#define __GPURTC_BFLOAT16(prefix, suffix) prefix##ppu_bfloat16##suffix
#define __GPURTC_FP8_NAME(name) __hg_##name
#define __GPURTC_FP8_CONSTANT(name) __HG_##name
#define __GPURTC_COMPLEX_NAME(prefix, name) prefix##hg##name
#define __GPURTC_MATRIX_NAMESPACE awmma
