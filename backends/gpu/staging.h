// A library's call on a real card. The host computes, on copies of its
// operands.
#ifndef GPURTC_BACKENDS_GPU_STAGING_H_
#define GPURTC_BACKENDS_GPU_STAGING_H_

#include "backends/gpu/card.h"
#include "backends/routine.h"

namespace gpurtc::gpu {

// `stream` is idle, and is so again on return. A failure is a fault.
absl::Status RunStaged(const Routine& routine, Card& card, Handle stream);

}  // namespace gpurtc::gpu

#endif  // GPURTC_BACKENDS_GPU_STAGING_H_
