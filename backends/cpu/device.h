// A GPU simulated on this machine's CPUs.
#ifndef GPURTC_BACKENDS_CPU_DEVICE_H_
#define GPURTC_BACKENDS_CPU_DEVICE_H_

#include <memory>

#include "backends/backend.h"
#include "backends/vendor_rules.h"

namespace gpurtc::cpu {

// Opens devices that follow `rules`. They all share one pool of threads. The
// backend outlives them, as do their profiles.
std::unique_ptr<Backend> MakeSimulatedBackend(
    std::unique_ptr<const VendorRules> rules);

}  // namespace gpurtc::cpu

#endif  // GPURTC_BACKENDS_CPU_DEVICE_H_
