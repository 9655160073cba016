// NVIDIA's own NVML, to which ours passes its calls where that knows better.
#ifndef GPURTC_LIBRARIES_MANAGEMENT_REAL_LIBRARY_H_
#define GPURTC_LIBRARIES_MANAGEMENT_REAL_LIBRARY_H_

#include "mappings/device_profile.h"

namespace gpurtc::management {

// The real function of this name, if the profile is a real card or the program
// is one of NVIDIA's tools, which work with no other NVML. Otherwise, or if
// this machine has no such function, null. Thread-safe.
void* FindRealFunction(const DeviceProfile& profile, const char* name);

}  // namespace gpurtc::management

#endif  // GPURTC_LIBRARIES_MANAGEMENT_REAL_LIBRARY_H_
