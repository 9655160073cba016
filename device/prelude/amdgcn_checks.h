// How an AMD builtin states its demands. Which architectures have it at all is
// in mappings/apis/hip/features.yaml.
#ifndef GPURTC_DEVICE_PRELUDE_AMDGCN_CHECKS_H_
#define GPURTC_DEVICE_PRELUDE_AMDGCN_CHECKS_H_

#include "qualifiers.h"

#define __GPURTC_REFUSE_IF(condition, message) \
  __attribute__((diagnose_if(condition, message, "error")))

// For a parameter that is a field of the instruction.
#define __GPURTC_IMMEDIATE(parameter)                  \
  __GPURTC_REFUSE_IF(!__builtin_constant_p(parameter), \
                     "the argument '" #parameter       \
                     "' must be a constant integer")

namespace __gpurtc {

// rtc/feature_tests.h explains these.
__device__ bool has_ocp_fp8() __asm__("gpurtc.has.ocp-fp8");
#define __GPURTC_NEED(name, feature) \
  __device__ void need_##name() __asm__("gpurtc.needs." feature);
__GPURTC_NEED(dpp_across_rows, "dpp-across-rows")
__GPURTC_NEED(dpp_row_share, "dpp-row-share")
__GPURTC_NEED(dpp_row_xmask, "dpp-row-xmask")
__GPURTC_NEED(dpp_undefined_controls, "dpp-undefined-controls")
__GPURTC_NEED(mfma, "mai-insts")
__GPURTC_NEED(mfma_of_gfx90a, "mfma-of-gfx90a")
__GPURTC_NEED(mfma_of_four_bytes, "mfma-of-four-bytes")
__GPURTC_NEED(mfma_of_eight_bytes, "mfma-of-eight-bytes")
__GPURTC_NEED(mfma_of_xf32, "xf32-insts")
__GPURTC_NEED(mmac_in_fours, "mmac-with-lit")

}  // namespace __gpurtc

#endif  // GPURTC_DEVICE_PRELUDE_AMDGCN_CHECKS_H_
