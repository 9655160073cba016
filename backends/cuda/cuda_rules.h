// Which images NVIDIA's GPUs load, whether simulated or real.
#ifndef GPURTC_BACKENDS_CUDA_CUDA_RULES_H_
#define GPURTC_BACKENDS_CUDA_CUDA_RULES_H_

#include <memory>

#include "backends/vendor_rules.h"

namespace gpurtc {

std::unique_ptr<VendorRules> MakeCudaRules();

}  // namespace gpurtc

#endif  // GPURTC_BACKENDS_CUDA_CUDA_RULES_H_
