// Finds a library of NVIDIA's driver, although one of ours has the same name.
#ifndef GPURTC_BACKENDS_GPU_NVIDIA_LIBRARY_H_
#define GPURTC_BACKENDS_GPU_NVIDIA_LIBRARY_H_

#include <string>

#include "absl/status/statusor.h"

namespace gpurtc::gpu {

inline constexpr char kDriverSoname[] = "libcuda.so.1";

// Returns a handle for dlsym. If GPURTC_NVIDIA_DRIVER names the driver's file,
// any other library must lie beside it. An error's message is a clause.
absl::StatusOr<void*> OpenNvidiaLibrary(const std::string& soname);

}  // namespace gpurtc::gpu

#endif  // GPURTC_BACKENDS_GPU_NVIDIA_LIBRARY_H_
