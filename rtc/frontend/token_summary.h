// Tells whether two device passes would give the parser the same input, for a
// small part of the cost of parsing it.
#ifndef GPURTC_RTC_FRONTEND_TOKEN_SUMMARY_H_
#define GPURTC_RTC_FRONTEND_TOKEN_SUMMARY_H_

#include <array>
#include <cstdint>
#include <string>

#include "absl/container/flat_hash_set.h"
#include "absl/status/statusor.h"
#include "rtc/compile_job.h"

namespace gpurtc {

struct TokenSummary {
  // Of each token and pragma after preprocessing, with its place, and of each
  // file that is read.
  std::array<uint8_t, 32> digest = {};
  // Every identifier outside the prelude, even in a directive.
  absl::flat_hash_set<std::string> source_names;
  // The names that were tested, expanded or passed on. Predefining any other
  // macro, or leaving it out, would change nothing.
  absl::flat_hash_set<std::string> consulted_names;
};

// Only preprocesses, under the caller's guard. It fails if the source has an
// error, or asks __has_builtin what only the parser can answer.
absl::StatusOr<TokenSummary> SummarizeTokens(const CompileJob& device_pass);

}  // namespace gpurtc

#endif  // GPURTC_RTC_FRONTEND_TOKEN_SUMMARY_H_
