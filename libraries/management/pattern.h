// Text with placeholders, in which the YAML files say how a vendor spells
// facts.
#ifndef GPURTC_LIBRARIES_MANAGEMENT_PATTERN_H_
#define GPURTC_LIBRARIES_MANAGEMENT_PATTERN_H_

#include <string>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"

namespace gpurtc::management {

using FactFinder =
    absl::FunctionRef<absl::StatusOr<std::string>(const std::string& name)>;

// Replaces each placeholder with a fact:
//
//   ${name}                  as it is
//   ${total_memory/1024}     after one of + * / with a decimal number
//   ${name:-20}, ${bus:02X}  padded, and in hexadecimal, as printf would
absl::StatusOr<std::string> Expand(const std::string& pattern, FactFinder find);

}  // namespace gpurtc::management

#endif  // GPURTC_LIBRARIES_MANAGEMENT_PATTERN_H_
