// What a port to another vendor's language does to source code, as
// mappings/porting.yaml describes it. Patterns are extended regular expressions
// for a whole word; an empty one matches nothing.
#ifndef GPURTC_MAPPINGS_PORTING_H_
#define GPURTC_MAPPINGS_PORTING_H_

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"

namespace gpurtc {

struct Port {
  // Of the source's vendor.
  std::string vendor_macros;  // A pattern for those that its compiler defines.
  std::string architecture_macro;
  std::vector<std::string> header_macros;  // NAME=VALUE, from its headers.
  // A pattern for #include's spelling of headers that the port replaces.
  std::string replaced_headers;

  // Of the vendor that is ported to.
  std::string language;  // "HIP"
  // The macros that its porting tool renames.
  std::map<std::string, std::string> renames;
  // A pattern for the macros that projects define to build for it: USE_ROCM.
  std::string build_macros;
  // Patterns for built-ins that it has no match for, or only by another name.
  std::string lacks;
  std::string spells_otherwise;
};

// Empty if there is no such port between these two APIs.
absl::StatusOr<std::optional<Port>> FindPort(const std::string& from,
                                             const std::string& to);

}  // namespace gpurtc

#endif  // GPURTC_MAPPINGS_PORTING_H_
