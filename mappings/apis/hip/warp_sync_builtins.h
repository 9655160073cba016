// Follows the include guard of each of HIP's runtime headers, so that a program
// can define these macros before any of its #includes.

#ifdef __GPURTC_SINGLE_SOURCE
#include <hip_sync_names.h>
#endif
