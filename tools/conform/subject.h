// Libraries that scenarios are put to, in processes of their own.
#ifndef GPURTC_TOOLS_CONFORM_SUBJECT_H_
#define GPURTC_TOOLS_CONFORM_SUBJECT_H_

#include <chrono>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "tools/conform/scenario.h"
#include "tools/conform/vendor.h"

namespace gpurtc::conform {

struct Answer {
  // Each hides those before it.
  enum class Kind : uint8_t { kAccepted, kRefused, kCrashed, kHung };

  std::string text;  // "invalid option (5)"
  Kind kind = Kind::kAccepted;
};

struct Subject {
  // Whether it has the libraries that the scenario calls.
  bool CanAnswer(const Scenario& scenario) const;
  // A crash or a hang is an answer. A library that does not load is an error,
  // and so is one that keeps hanging.
  absl::StatusOr<std::vector<Answer>> Ask(
      std::span<const Scenario> scenarios) const;

  const Vendor* vendor = nullptr;
  Libraries libraries;
  std::string architecture{};  // What it compiles for.
  std::string profile{};       // Empty leaves GPURTC_PROFILE as it is.
  // Each scenario has a process to itself, so that none can harm the next.
  bool isolated = false;
  std::chrono::milliseconds time_limit = std::chrono::seconds(60);
};

}  // namespace gpurtc::conform

#endif  // GPURTC_TOOLS_CONFORM_SUBJECT_H_
