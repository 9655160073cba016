#include "rtc/budget.h"

#include <algorithm>
#include <atomic>
#include <cstdlib>

#include "absl/strings/numbers.h"
#include "ir/llvm_guard.h"
#include "support/error.h"
#include "support/log.h"

namespace gpurtc {
namespace {

constexpr char kScaleVariable[] = "GPURTC_LIMIT_SCALE";
constexpr double kMebibyte = 1 << 20;
constexpr double kMostInput = 256 * kMebibyte;

// For a mebibyte of input or less, and for each further one.
struct Rate {
  double first;
  double further;

  double For(size_t input) const {
    return first +
           further * std::max(static_cast<double>(input) / kMebibyte - 1, 0.0);
  }
};
constexpr Rate kSeconds = {8, 10};
constexpr Rate kMemory = {1280 * kMebibyte, 256 * kMebibyte};
constexpr Rate kTokens = {5e6, 4e6};

double ScaleFromEnvironment() {
  constexpr double kLargest = 1000;
  static std::atomic<bool> warned = false;
  const char* text = std::getenv(kScaleVariable);
  double scale = 1;
  if (text == nullptr || *text == '\0') return 1;
  if (absl::SimpleAtod(text, &scale) && scale > 0)
    return std::min(scale, kLargest);
  if (!warned.exchange(true)) {
    Log(LogLevel::kWarn, "%s=%s is not a positive number; using 1.",
        kScaleVariable, text);
  }
  return 1;
}

std::string Passed(const std::string& what, const std::string& limit) {
  return absl::StrFormat("the limit on %s (%s) was exceeded", what, limit);
}

}  // namespace

Budget::Budget()
    : scale_(ScaleFromEnvironment()),
      meter_(std::make_unique<ResourceMeter>(Allowance{})) {
  AddInput(0);
}

size_t Budget::most_input() const {
  return static_cast<size_t>(kMostInput * scale_);
}

void Budget::AddInput(size_t bytes) {
  if (meter_ == nullptr) return;
  input_ += bytes;
  if (input_ > most_input()) {
    Exceed("source size",
           absl::StrFormat("%.0f MiB", kMostInput * scale_ / kMebibyte));
    return;
  }
  most_tokens_ = static_cast<uint64_t>(kTokens.For(input_) * scale_);
  meter_->set_allowance(
      {std::chrono::duration<double>(kSeconds.For(input_) * scale_),
       static_cast<size_t>(kMemory.For(input_) * scale_)});
}

void Budget::Exceed(const std::string& what, const std::string& limit) {
  if (!exceeded()) passed_ = Passed(what, limit);
}

std::string Budget::Explanation() const {
  if (!passed_.empty()) return passed_;
  const Allowance allowance = meter_->allowance();
  std::string text;
  if (tokens_ > most_tokens_) {
    text = Passed("expanded tokens", std::to_string(most_tokens_));
  } else if (meter_->exhausted() == Resource::kTime) {
    text = Passed("compile time",
                  absl::StrFormat("%.1f s", allowance.processor_time.count()));
  } else {
    text = Passed("memory", absl::StrFormat("%d MiB", allowance.memory >> 20));
  }
  return absl::StrFormat("%s; %s=2 doubles it", text, kScaleVariable);
}

absl::Status Budget::Run(absl::FunctionRef<absl::Status()> work) {
  if (!exceeded()) {
    absl::Status status = RunGuarded(ErrorKind::kCompilation, work);
    // A failure with no message is explained in the log.
    if (!exceeded() || status.message().empty()) return status;
  }
  return MakeError(ErrorKind::kCompilation, Explanation());
}

}  // namespace gpurtc
