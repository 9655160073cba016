// Finds the descriptor behind an argument of a Lt call.
#ifndef GPURTC_TRANSLATE_CALLS_LT_DESCRIPTORS_H_
#define GPURTC_TRANSLATE_CALLS_LT_DESCRIPTORS_H_

#include "libraries/lt/descriptors.h"
#include "translate/generated/lt_calls.h"

namespace gpurtc::calls {

absl::Status CheckDescriptor(const gpurtcLtRules& rules, const void* descriptor,
                             lt::Kind kind);

template <typename T>
absl::StatusOr<const T*> FindDescriptor(const gpurtcLtRules& rules,
                                        const void* descriptor) {
  RETURN_IF_ERROR(CheckDescriptor(rules, descriptor, T().kind));
  return static_cast<const T*>(descriptor);
}

}  // namespace gpurtc::calls

#endif  // GPURTC_TRANSLATE_CALLS_LT_DESCRIPTORS_H_
