// What the checker and `gpurtc check` agree on.
#ifndef GPURTC_BACKENDS_CPU_CHECK_KINDS_H_
#define GPURTC_BACKENDS_CPU_CHECK_KINDS_H_

#include <bitset>
#include <cstdint>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "support/finding.h"

namespace gpurtc::cpu::check {

enum class Kind : uint8_t {
  kOutOfBounds,
  kUseAfterFree,
  kMisaligned,
  kHostPointer,
  kDevicePointer,
  kUninitialized,
  kSharedRace,
  kGlobalRace,
  kStreamRace,
  kBarrierDivergence,
  kWarpMask,
  kDeadlock,
  kLeak,         // Not one of "all".
  kPortability,  // Found by rtc/review, and only under `gpurtc check`.
};

inline constexpr char kKindsVariable[] = "GPURTC_CHECK";
// Names a file to which findings are appended as JSON, instead of to stderr.
inline constexpr char kLogVariable[] = "GPURTC_CHECK_LOG";

// Entries of that file that are not findings.
inline constexpr char kLaunchEntry[] = "launch";
inline constexpr char kNoteEntry[] = "note";
// A launch failed or never ended, which is a finding whatever kinds are chosen.
inline constexpr char kStatusEntry[] = "status";

std::string NameOf(Kind kind);

class Kinds {
 public:
  // Takes a list, separated by commas, of kinds, "all", "off" and "strict".
  // "strict" alone means "all,strict".
  static absl::StatusOr<Kinds> Parse(const std::string& list);

  bool Has(Kind kind) const { return bits_[static_cast<size_t>(kind)]; }
  bool empty() const { return bits_.none(); }
  // Whether idioms that are races, but harmless on a GPU, are reported too.
  bool is_strict() const { return is_strict_; }

 private:
  std::bitset<16> bits_;
  bool is_strict_ = false;
};

// What a device checks, and its name in findings.
struct Request {
  Kinds kinds;
  std::string profile;
};

// The same for findings that are repeats of each other.
std::string FoldingKey(const Finding& finding);

}  // namespace gpurtc::cpu::check

#endif  // GPURTC_BACKENDS_CPU_CHECK_KINDS_H_
