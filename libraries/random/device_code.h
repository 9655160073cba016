// The kernels' generators and distributions, compiled for the host.
#ifndef GPURTC_LIBRARIES_RANDOM_DEVICE_CODE_H_
#define GPURTC_LIBRARIES_RANDOM_DEVICE_CODE_H_

#include <cmath>

// Device code finds the overloads for float without a qualifier.
namespace __gpurtc_random {  // NOLINT(bugprone-reserved-identifier)
using std::log;
using std::sqrt;
}  // namespace __gpurtc_random

#define __GPURTC_ANYWHERE inline __attribute__((always_inline))
#include <distributions.h>
#include <engines.h>
#undef __GPURTC_ANYWHERE

namespace gpurtc::random {

namespace device = ::__gpurtc_random;

}  // namespace gpurtc::random

#endif  // GPURTC_LIBRARIES_RANDOM_DEVICE_CODE_H_
