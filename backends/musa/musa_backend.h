// Simulates Moore Threads' GPUs.
#ifndef GPURTC_BACKENDS_MUSA_MUSA_BACKEND_H_
#define GPURTC_BACKENDS_MUSA_MUSA_BACKEND_H_

#include <memory>

#include "backends/backend.h"

namespace gpurtc {

std::unique_ptr<Backend> MakeMusaBackend();

}  // namespace gpurtc

#endif  // GPURTC_BACKENDS_MUSA_MUSA_BACKEND_H_
