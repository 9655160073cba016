// Says why two runs may have differed, and where in the source.
#ifndef GPURTC_TOOLS_DIFF_CAUSES_H_
#define GPURTC_TOOLS_DIFF_CAUSES_H_

#include <optional>
#include <string>
#include <vector>

#include "driver/record/events.h"
#include "support/finding.h"
#include "tools/diff/run.h"

namespace gpurtc::diff {

struct Cause {
  static constexpr size_t kMaxPlaces = 4;  // That are shown.

  // Adds the cause to the message, with the places and with what it assumes of
  // `run`'s device.
  void Explain(const Run& run, Finding& finding) const;

  std::string text{};
  std::vector<SourcePlace> places{};
  std::vector<std::string> profile_keys{};  // The values that it rests on.
  // The pattern is rare in portable code, so the device is very likely the
  // cause.
  bool is_strong_evidence = false;
};

// "reduce<float>", without the parameters.
std::string NameOf(const journal::Kernel& kernel);

SourcePlace PlaceOf(const journal::Kernel& kernel, const journal::Line& line,
                    std::string note);

// "argument 2 (out)", or a variable's name.
std::string NameOf(const journal::Kernel& kernel, const journal::Route& route,
                   uint64_t allocation);

// One launch in one run.
struct Launched {
  const journal::Kernel& kernel() const { return run.kernel(launch.kernel); }
  const std::string& name() const {
    return run.recording().NameOf(launch.kernel);
  }
  journal::Use UseOf(size_t buffer) const {
    return journal::UseOf(kernel(), launch, buffer);
  }

  const Run& run;
  const journal::Launch& launch;
};

// If the program may have sized a block from a warp size that kernels lack.
std::optional<Cause> HostWarpSize(const Run& run);
Cause CauseOfResult(const Launched& expected, const Launched& actual);
Cause CauseOfWarning(const Launched& warned);
// Of a kernel that faults or never ends in `run`, but not in `other`.
Cause CauseInKernel(const Run& run, const journal::Kernel& kernel,
                    const Run& other);

}  // namespace gpurtc::diff

#endif  // GPURTC_TOOLS_DIFF_CAUSES_H_
