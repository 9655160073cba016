// What HGGC adds to CUDA's prelude.
#include "common_tail.h"
#include "hggc_names.h"

__GPURTC_ROUNDING_MODES(hggc)
__GPURTC_RUNTIME_TYPES(hggc, HGstream_st, HGevent_st)

using namespace __gpurtc_ppu;
using namespace __gpurtc_grid_constants;
using namespace __gpurtc_reductions;

#ifndef __GPURTC_SINGLE_SOURCE
#define alloca(size) __builtin_alloca(size)
#endif

// The guide lists no matrices of these types.
#define __GPURTC_MATRIX_LACKS_DOUBLE
#define __GPURTC_MATRIX_LACKS_SUB_BYTES

// The scopes of __hg_atomic_*.
#define __ATOMIC_SYSTEM 0
#define __ATOMIC_DEVICE 1
#define __ATOMIC_BLOCK 2
#define __ATOMIC_THREAD 10
