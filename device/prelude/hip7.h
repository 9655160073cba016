// The precompiled prelude of HIP 7.
#ifndef GPURTC_DEVICE_PRELUDE_HIP7_H_
#define GPURTC_DEVICE_PRELUDE_HIP7_H_

#define __GPURTC_HIP_7
#include "hip.h"

#endif  // GPURTC_DEVICE_PRELUDE_HIP7_H_
