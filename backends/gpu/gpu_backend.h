// The machine's real NVIDIA cards.
#ifndef GPURTC_BACKENDS_GPU_GPU_BACKEND_H_
#define GPURTC_BACKENDS_GPU_GPU_BACKEND_H_

#include <memory>

#include "backends/backend.h"

namespace gpurtc {

std::unique_ptr<Backend> MakeGpuBackend();

}  // namespace gpurtc

#endif  // GPURTC_BACKENDS_GPU_GPU_BACKEND_H_
