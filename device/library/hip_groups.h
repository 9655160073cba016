// hip/hip_cooperative_groups.h. hipRTC has groups.h precompiled, and reads this
// file after the program's -D options.
#ifndef GPURTC_DEVICE_LIBRARY_HIP_GROUPS_H_
#define GPURTC_DEVICE_LIBRARY_HIP_GROUPS_H_

#include "../tails/hip_sync_names.h"
#include "groups.h"

#ifdef __GPURTC_HAS_SYNC_NAMES
template <class>
struct __needs_warp_sync_builtins {};
#endif

#endif  // GPURTC_DEVICE_LIBRARY_HIP_GROUPS_H_
