// Looks up an architecture by the name that a user gave it.
#ifndef GPURTC_MAPPINGS_ARCHITECTURE_NAME_H_
#define GPURTC_MAPPINGS_ARCHITECTURE_NAME_H_

#include <optional>
#include <string>

#include "mappings/dialect.h"

namespace gpurtc {

struct ArchitectureName {
  std::string RealName() const { return architecture->name + suffix; }

  const TargetArchitecture* architecture = nullptr;
  std::string suffix;  // "a" in sm_90a.
  bool is_virtual = false;
};

// Empty if the dialect has no such architecture, or none with that suffix.
inline std::optional<ArchitectureName> FindArchitectureName(
    const Dialect& dialect, const std::string& name) {
  for (const TargetArchitecture& each : dialect.architectures) {
    for (const std::string& base : {each.name, each.virtual_name}) {
      if (base.empty() || !name.starts_with(base)) continue;
      const std::string suffix = name.substr(base.size());
      if (suffix.size() <= 1 && each.suffixes.find(suffix) != std::string::npos)
        return ArchitectureName{&each, suffix, base != each.name};
    }
  }
  return std::nullopt;
}

}  // namespace gpurtc

#endif  // GPURTC_MAPPINGS_ARCHITECTURE_NAME_H_
