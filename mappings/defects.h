// The known defects and limits of a vendor's stack: the rows under `defects` in
// a device's YAML file.
#ifndef GPURTC_MAPPINGS_DEFECTS_H_
#define GPURTC_MAPPINGS_DEFECTS_H_

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include "mappings/profile_file.h"

namespace gpurtc {

// What a kernel does that triggers a defect. docs/portability.md explains each.
enum class Defect : uint8_t {
  kInt128Division,
  kInt128Shift,
  kReturnBeforeBarrier,
  kUnsafeFloatAtomics,
  kRegisterLimit,
};

// In the order of Defect.
inline std::vector<std::string> DefectNames() {
  return {"int128_division", "int128_shift", "return_before_barrier",
          "unsafe_float_atomics", "register_limit"};
}

// A row is the profile's value with this prefix and its name for a key.
inline constexpr char kDefectPrefix[] = "defects.";

// Null if a profile with these values does not have the defect.
inline const ProfileValue* FindDefect(const std::vector<ProfileValue>& values,
                                      Defect defect) {
  const auto row = std::ranges::find(
      values, kDefectPrefix + DefectNames()[static_cast<size_t>(defect)],
      &ProfileValue::key);
  return row != values.end() ? &*row : nullptr;
}

}  // namespace gpurtc

#endif  // GPURTC_MAPPINGS_DEFECTS_H_
