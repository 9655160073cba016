// Finds the lines of source that a finding is about.
#ifndef GPURTC_TOOLS_CONFORM_SOURCE_PLACES_H_
#define GPURTC_TOOLS_CONFORM_SOURCE_PLACES_H_

#include <cstdint>
#include <string>
#include <vector>

#include "support/finding.h"
#include "tools/conform/vendor_compiler.h"

namespace gpurtc::conform {

std::string LineOf(const std::string& text, uint32_t line);

// Of the kernel with this identifier; empty if its definition is not in sight.
std::string ParameterName(const std::string& kernel, size_t index,
                          const std::string& text);

// Each error in a log of any vendor's style, with its text as the note. One in
// a built-in header is placed where the user's source led to it.
std::vector<SourcePlace> ErrorsIn(const std::string& log,
                                  const SourceText& source);

enum class Resource : uint8_t {
  kShared,
  kLocal,
  kParameters,
  kConstant,
  kDynamicShared
};

// Where the source seems to take the resource, the largest array first. It is
// not preprocessed, so this is a guess. `kernel` is an identifier, or empty.
std::vector<SourcePlace> DeclarationsOf(Resource resource,
                                        const std::string& kernel,
                                        const SourceText& source);

}  // namespace gpurtc::conform

#endif  // GPURTC_TOOLS_CONFORM_SOURCE_PLACES_H_
