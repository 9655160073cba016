#include "backends/cpu/check/kinds.h"

#include <algorithm>
#include <iterator>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "support/error.h"

namespace gpurtc::cpu::check {
namespace {

constexpr const char* kNames[] = {
    "out-of-bounds",  "use-after-free",     "misaligned",  "host-pointer",
    "device-pointer", "uninitialized",      "shared-race", "global-race",
    "stream-race",    "barrier-divergence", "warp-mask",   "deadlock",
    "leak",           "portability"};

std::string Where(const SourcePlace& place) {
  return absl::StrCat(place.file, ":", place.line);
}

}  // namespace

std::string NameOf(Kind kind) { return kNames[static_cast<size_t>(kind)]; }

absl::StatusOr<Kinds> Kinds::Parse(const std::string& list) {
  const auto all =
      decltype(bits_)().set().reset(static_cast<size_t>(Kind::kLeak));
  Kinds kinds;
  bool is_off = false;
  for (const absl::string_view word :
       absl::StrSplit(list, ',', absl::SkipWhitespace())) {
    const std::string name =
        absl::AsciiStrToLower(absl::StripAsciiWhitespace(word));
    if (name == "all" || name == "1") {
      kinds.bits_ |= all;
    } else if (name == "strict") {
      kinds.is_strict_ = true;
    } else if (name == "off" || name == "0") {
      is_off = true;
    } else if (const auto* found = std::ranges::find(kNames, name);
               found != std::end(kNames)) {
      kinds.bits_.set(found - kNames);
    } else {
      return MakeError(ErrorKind::kInvalidProfile,
                       "'%s' is not a kind of check; %s takes all, off, "
                       "strict, or some of %s.",
                       word, kKindsVariable, absl::StrJoin(kNames, ", "));
    }
  }
  if (kinds.is_strict_ && kinds.empty() && !is_off) kinds.bits_ = all;
  return kinds;
}

std::string FoldingKey(const Finding& finding) {
  std::string first = Where(finding.place);
  std::string second;
  if (finding.kind.ends_with("-race") && !finding.related.empty()) {
    second = Where(finding.related.front());
    // Either access may have come first.
    if (second < first) first.swap(second);
  } else if (finding.kind == kNoteEntry) {
    second = finding.message;
  }
  // A library's call has no lines.
  for (const auto& [key, value] : finding.details) {
    if (key == "operand") first += value;
  }
  return absl::StrJoin(
      {finding.kind, finding.kernel, finding.profile, first, second}, "\n");
}

}  // namespace gpurtc::cpu::check
