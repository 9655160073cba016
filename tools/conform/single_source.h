// Builds the device side of a file that also has host code, with the sdk's nvcc
// or its kin.
#ifndef GPURTC_TOOLS_CONFORM_SINGLE_SOURCE_H_
#define GPURTC_TOOLS_CONFORM_SINGLE_SOURCE_H_

#include <string>
#include <vector>

#include "tools/conform/vendor_compiler.h"

namespace gpurtc::conform {

// Whether the text has a main function, a launch or a call of a runtime API.
bool HasHostCode(const std::string& text);

// Compiles for `profile`'s architecture, unless the options name another.
absl::StatusOr<Compiled> CompileSingleSource(
    const Vendor& vendor, const std::string& profile, const SourceText& source,
    const std::vector<std::string>& options);

}  // namespace gpurtc::conform

#endif  // GPURTC_TOOLS_CONFORM_SINGLE_SOURCE_H_
