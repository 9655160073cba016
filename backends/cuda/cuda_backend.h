// Simulates NVIDIA's GPUs.
#ifndef GPURTC_BACKENDS_CUDA_CUDA_BACKEND_H_
#define GPURTC_BACKENDS_CUDA_CUDA_BACKEND_H_

#include <memory>

#include "backends/backend.h"

namespace gpurtc {

std::unique_ptr<Backend> MakeCudaBackend();

}  // namespace gpurtc

#endif  // GPURTC_BACKENDS_CUDA_CUDA_BACKEND_H_
