#include "backends/cuda/cuda_backend.h"

#include "backends/cpu/device.h"
#include "backends/cuda/cuda_rules.h"

namespace gpurtc {

std::unique_ptr<Backend> MakeCudaBackend() {
  return cpu::MakeSimulatedBackend(MakeCudaRules());
}

}  // namespace gpurtc
