// Simulates Alibaba's PPU.
#ifndef GPURTC_BACKENDS_PPU_PPU_BACKEND_H_
#define GPURTC_BACKENDS_PPU_PPU_BACKEND_H_

#include <memory>

#include "backends/backend.h"

namespace gpurtc {

std::unique_ptr<Backend> MakePpuBackend();

}  // namespace gpurtc

#endif  // GPURTC_BACKENDS_PPU_PPU_BACKEND_H_
