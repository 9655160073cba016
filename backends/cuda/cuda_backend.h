// Simulates NVIDIA's GPUs.
#ifndef GPURTC_BACKENDS_CUDA_CUDA_BACKEND_H_
#define GPURTC_BACKENDS_CUDA_CUDA_BACKEND_H_

#include <memory>

#include "backends/backend.h"
#include "backends/cpu/vendor_rules.h"

namespace gpurtc {

std::unique_ptr<Backend> MakeCudaBackend();

// A real card loads the same images as a simulated one.
std::unique_ptr<cpu::VendorRules> MakeCudaRules();

}  // namespace gpurtc

#endif  // GPURTC_BACKENDS_CUDA_CUDA_BACKEND_H_
