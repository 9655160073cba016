// The limits on one compilation, and how much of them it has used.
#ifndef GPURTC_RTC_BUDGET_H_
#define GPURTC_RTC_BUDGET_H_

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "support/resource_meter.h"

namespace gpurtc {

// Time, memory and tokens grow with the input, so that only a cost out of all
// proportion meets them. For the thread that makes it alone.
class Budget {
 public:
  Budget();
  // One that is never exceeded, and so measures nothing.
  struct NoLimits {};
  explicit Budget(NoLimits /*tag*/) {}

  // Allows for more source text.
  void AddInput(size_t bytes);
  size_t most_input() const;

  void CountTokens(size_t count) { tokens_ += count; }
  uint64_t tokens() const { return tokens_; }

  // Records that a limit which the caller measures was passed.
  void Exceed(const std::string& what, const std::string& limit);

  bool exceeded() const {
    return meter_ != nullptr &&
           (tokens_ > most_tokens_ || meter_->exhausted() != Resource::kNone ||
            !passed_.empty());
  }

  // Names the limit. Only if exceeded().
  std::string Explanation() const;

  // RunGuarded, except that a failure past a limit names the limit.
  absl::Status Run(absl::FunctionRef<absl::Status()> work);

 private:
  double scale_ = 1;
  size_t input_ = 0;
  uint64_t tokens_ = 0;
  uint64_t most_tokens_ = 0;
  std::string passed_;
  std::unique_ptr<ResourceMeter> meter_;  // Null if there are no limits.
};

}  // namespace gpurtc

#endif  // GPURTC_RTC_BUDGET_H_
