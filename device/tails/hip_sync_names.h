// Makes HIP's _sync functions visible if the macros ask for them. It has no
// guard: under hipcc, each #include of a runtime header reads it again.

#if defined(__GPURTC_HIP_7) ? !defined(HIP_DISABLE_WARP_SYNC_BUILTINS) \
                            : defined(HIP_ENABLE_WARP_SYNC_BUILTINS)
#define __GPURTC_HAS_SYNC_NAMES
using namespace __gpurtc_sync;
#if defined(__GPURTC_HIP_7) && defined(HIP_ENABLE_EXTRA_WARP_SYNC_TYPES)
using namespace __gpurtc_sync_extras;
#endif
#endif
