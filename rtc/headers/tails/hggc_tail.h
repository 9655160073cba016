// What HGGC adds to CUDA's prelude.
#include "common_tail.h"

__GPURTC_ROUNDING_MODES(hggc)
__GPURTC_RUNTIME_TYPES(hggc, HGstream_st, HGevent_st)

using namespace __gpurtc_ppu;
using namespace __gpurtc_reductions;

// The scopes of __hg_atomic_*.
#define __ATOMIC_SYSTEM 0
#define __ATOMIC_DEVICE 1
#define __ATOMIC_BLOCK 2
#define __ATOMIC_THREAD 10

// This vendor's names in the built-in headers.
#define __GPURTC_BFLOAT16(prefix, suffix) prefix##ppu_bfloat16##suffix
#define __GPURTC_FP8_NAME(name) __hg_##name
#define __GPURTC_FP8_CONSTANT(name) __HG_##name
#define __GPURTC_COMPLEX_NAME(prefix, name) prefix##hg##name
#define __GPURTC_MATRIX_NAMESPACE awmma
