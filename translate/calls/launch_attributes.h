// The attributes of a launch, which a graph's kernel node keeps.
#ifndef GPURTC_TRANSLATE_CALLS_LAUNCH_ATTRIBUTES_H_
#define GPURTC_TRANSLATE_CALLS_LAUNCH_ATTRIBUTES_H_

#include "driver/code/launch.h"
#include "translate/generated/calls.h"

namespace gpurtc::calls {

// `attribute` is a gpurtcLaunchAttributeId, and `value` is a vendor's union.
absl::Status ApplyAttribute(Call& call, int attribute, const void* value,
                            driver::KernelLaunch& launch);

// Gives `launch` the attributes of `node`, in place of its own.
void TakeAttributes(const driver::KernelNode& node,
                    driver::KernelLaunch& launch);

}  // namespace gpurtc::calls

#endif  // GPURTC_TRANSLATE_CALLS_LAUNCH_ATTRIBUTES_H_
