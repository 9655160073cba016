// Any options choose a target, or are refused with a reason. An input's first
// line names the dialect, and each further line is an option.
#include <cstdint>
#include <cstdlib>
#include <span>
#include <string>
#include <vector>

#include "absl/strings/str_split.h"
#include "mappings/profiles.h"
#include "rtc/options.h"
#include "rtc/target.h"
#include "support/error.h"

namespace gpurtc {
namespace {

absl::Status Parse(const Dialect& dialect,
                   std::span<const std::string> options) {
  static const DeviceProfile& device = *FindProfile("dcu").value();
  ASSIGN_OR_RETURN(const Settings settings, ParseOptions(dialect, options));
  return ChooseTarget(dialect, settings, device, true).status();
}

void Check(const std::string& input) {
  std::vector<std::string> lines = absl::StrSplit(input, '\n');
  if (lines.size() > 1 && lines.back().empty()) lines.pop_back();
  const absl::StatusOr<const Dialect*> named = LoadDialect(lines.front());
  const absl::Status status =
      Parse(named.ok() ? **named : *LoadDialect("cuda").value(),
            std::span(lines).subspan(1));
  const ErrorKind kind = KindOf(status);
  const bool is_refusal =
      kind == ErrorKind::kInvalidOption || kind == ErrorKind::kCompilation;
  if (!status.ok() && (!is_refusal || status.message().empty())) std::abort();
}

}  // namespace
}  // namespace gpurtc

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  gpurtc::Check({data, data + size});
  return 0;
}
