#include "backends/ppu/ppu_backend.h"

#include "backends/cpu/device.h"

namespace gpurtc {

// All that is known to set the PPU apart is in its profile's limits.
std::unique_ptr<Backend> MakePpuBackend() {
  return cpu::MakeSimulatedBackend(std::make_unique<VendorRules>());
}

}  // namespace gpurtc
