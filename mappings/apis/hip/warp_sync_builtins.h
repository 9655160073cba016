// Follows the include guard of each of HIP's runtime headers, so that a program
// can define these macros before any of its #includes.

#ifdef __GPURTC_SINGLE_SOURCE
#if defined(__GPURTC_HIP_7) ? !defined(HIP_DISABLE_WARP_SYNC_BUILTINS) \
                            : defined(HIP_ENABLE_WARP_SYNC_BUILTINS)
using namespace __gpurtc_sync;
#if defined(__GPURTC_HIP_7) && defined(HIP_ENABLE_EXTRA_WARP_SYNC_TYPES)
using namespace __gpurtc_sync_extras;
#endif
#endif
#endif
