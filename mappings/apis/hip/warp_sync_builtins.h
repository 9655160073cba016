// Follows the include guard of each of HIP's runtime headers, because hipcc has
// included them once before a program can define the macro.

#if defined(__GPURTC_SINGLE_SOURCE) && defined(HIP_ENABLE_WARP_SYNC_BUILTINS)
using namespace __gpurtc_sync;
#endif
