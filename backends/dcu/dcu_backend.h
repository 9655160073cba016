// Simulates Hygon's DCU, and the AMD GPUs that it derives from.
#ifndef GPURTC_BACKENDS_DCU_DCU_BACKEND_H_
#define GPURTC_BACKENDS_DCU_DCU_BACKEND_H_

#include <memory>

#include "backends/backend.h"

namespace gpurtc {

std::unique_ptr<Backend> MakeDcuBackend();

}  // namespace gpurtc

#endif  // GPURTC_BACKENDS_DCU_DCU_BACKEND_H_
