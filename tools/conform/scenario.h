// The scenarios of mappings/conform/.
#ifndef GPURTC_TOOLS_CONFORM_SCENARIO_H_
#define GPURTC_TOOLS_CONFORM_SCENARIO_H_

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "tools/conform/vendor.h"

namespace gpurtc::conform {

struct Scenario {
  // Whether a step names a function with this prefix of CUDA's.
  bool Uses(const char* prefix) const;
  // The probe's script, in the vendor's spelling. `target` is the option that
  // names the architecture.
  std::string Script(const Vendor& vendor, const std::string& target) const;

  std::string group;
  std::string name;
  std::string source;
  std::string options;
  std::vector<std::string> steps;  // With routines written out.
  bool alone = false;              // It needs a new process, or spoils one.
};

absl::StatusOr<std::vector<Scenario>> LoadScenarios(
    const std::vector<std::string>& files);

}  // namespace gpurtc::conform

#endif  // GPURTC_TOOLS_CONFORM_SCENARIO_H_
