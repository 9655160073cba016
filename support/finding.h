// One thing that `gpurtc diff`, `conform`, `check` or `pto lint` has found.
#ifndef GPURTC_SUPPORT_FINDING_H_
#define GPURTC_SUPPORT_FINDING_H_

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace gpurtc {

struct SourcePlace {
  std::string file{};
  uint32_t line = 0;   // 0 if unknown.
  std::string text{};  // That line of the source.
  std::string note{};  // What happens there: "written here by thread 3".
};

// An empty string means that a field does not apply.
struct Finding {
  std::string kind{};
  std::string kernel{};
  std::string profile{};
  std::string message{};
  SourcePlace place{};
  std::vector<SourcePlace> related{};
  // The message's facts again, for programs: lower-case names, which become
  // keys in JSON. The text form leaves them out.
  std::vector<std::pair<std::string, std::string>> details{};
  uint64_t count = 1;  // With the repeats that were folded into it.
};

// "result in sum on dcu (3 times)"
std::string Headline(const Finding& finding);

// Several lines for a terminal, each ending in a newline.
std::string FindingAsText(const Finding& finding);

// A JSON object on one line, in which a process can hand a finding to another.
std::string FindingAsJson(const Finding& finding);
std::optional<Finding> FindingFromJson(std::string_view text);

// Replaces control characters and bytes that are not UTF-8, which a terminal
// would obey or a parser refuse. Tabs and line ends stay.
std::string Printable(std::string_view text);

}  // namespace gpurtc

#endif  // GPURTC_SUPPORT_FINDING_H_
