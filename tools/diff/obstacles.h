// The reasons for findings of the kind `unchecked`.
#ifndef GPURTC_TOOLS_DIFF_OBSTACLES_H_
#define GPURTC_TOOLS_DIFF_OBSTACLES_H_

#include <string>

#include "tools/diff/finding_set.h"

namespace gpurtc::diff {

inline Obstacle OrderOfAtomics() {
  return {"the order of atomics",
          "The order of atomics may decide this, so it cannot be compared.",
          true};
}

// `is_removable` unless the two layouts are seen to hold different things.
inline Obstacle LaunchShapes(bool is_removable) {
  return {"the launch's shape",
          "It follows the launch's shape, which is not the same, so it cannot "
          "be compared.",
          is_removable};
}

inline Obstacle OneForEachWarp() {
  return {"the number of warps",
          "There is one for each warp, so it cannot be compared."};
}

inline Obstacle HostInput() {
  return {"the host's input",
          "The host gave it other input, so it cannot be compared.", true};
}

// `is_from_host` if the launches were given different input.
inline Obstacle RunToRun(const std::string& profile, bool is_from_host) {
  return {"variation from run to run",
          "It also differs between two runs on " + profile +
              ", so it cannot be compared. " +
              (is_from_host ? "Give the program the same input each time."
                            : "Look for a race with gpurtc check."),
          !is_from_host};
}

inline Obstacle SeedFromClock() {
  return {"a seed from the device's clock",
          "It is made from a reading of the device's clock, so it cannot be "
          "compared."};
}

inline Obstacle MemoryNotKept() {
  return {"memory that was not kept",
          "There was no room to keep the memory, or a second run gave "
          "something else. Set TMPDIR to a folder with more room."};
}

// `is_removable` if both launch the kernel, as a loop over the device's share
// of the work does.
inline Obstacle LaunchedOnOneOnly(bool is_removable) {
  return {"a launch on one device only",
          "The other run has no such launch to compare it with.", is_removable};
}

}  // namespace gpurtc::diff

#endif  // GPURTC_TOOLS_DIFF_OBSTACLES_H_
