// Where CUDA 12 differs from CUDA 13.
#include "cuda_tail.h"

#if __CUDA_ARCH__ < 700
using namespace __gpurtc_maskless;
#endif

// The prelude has these names of CUDA 13, which programs define for themselves
// under CUDA 12. The macros keep the two apart.
#define long4_16a long4_16a_
#define make_long4_16a make_long4_16a_
#define long4_32a long4_32a_
#define make_long4_32a make_long4_32a_
#define ulong4_16a ulong4_16a_
#define make_ulong4_16a make_ulong4_16a_
#define ulong4_32a ulong4_32a_
#define make_ulong4_32a make_ulong4_32a_
#define longlong4_16a longlong4_16a_
#define make_longlong4_16a make_longlong4_16a_
#define longlong4_32a longlong4_32a_
#define make_longlong4_32a make_longlong4_32a_
#define ulonglong4_16a ulonglong4_16a_
#define make_ulonglong4_16a make_ulonglong4_16a_
#define ulonglong4_32a ulonglong4_32a_
#define make_ulonglong4_32a make_ulonglong4_32a_
#define double4_16a double4_16a_
#define make_double4_16a make_double4_16a_
#define double4_32a double4_32a_
#define make_double4_32a make_double4_32a_
