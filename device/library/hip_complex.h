// hip/hip_complex.h.
#ifndef GPURTC_DEVICE_LIBRARY_HIP_COMPLEX_H_
#define GPURTC_DEVICE_LIBRARY_HIP_COMPLEX_H_

#include "complex.h"

__GPURTC_DEVICE float hipCsqabsf(float2 a) { return a.x * a.x + a.y * a.y; }
__GPURTC_DEVICE double hipCsqabs(double2 a) { return a.x * a.x + a.y * a.y; }

#endif  // GPURTC_DEVICE_LIBRARY_HIP_COMPLEX_H_
