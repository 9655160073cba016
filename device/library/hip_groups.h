// hip/hip_cooperative_groups.h. hipRTC has groups.h precompiled, and reads this
// file after the program's -D options.
#ifndef GPURTC_DEVICE_LIBRARY_HIP_GROUPS_H_
#define GPURTC_DEVICE_LIBRARY_HIP_GROUPS_H_

#include "groups.h"

#if defined(__GPURTC_HIP_7) ? !defined(HIP_DISABLE_WARP_SYNC_BUILTINS) \
                            : defined(HIP_ENABLE_WARP_SYNC_BUILTINS)
template <class>
struct __needs_warp_sync_builtins {};
#endif

#endif  // GPURTC_DEVICE_LIBRARY_HIP_GROUPS_H_
