#include "translate/calls/jit_options.h"

#include <algorithm>
#include <cstdint>

#include "support/error.h"

namespace gpurtc::calls {
namespace {

// Each log's size is the option after its buffer.
enum Option {
  kWallTime = 2,
  kInfoLog = 3,
  kErrorLog = 5,
  kGlobalSymbolCount = 19,
  kLastOption = 34,
};

}  // namespace

absl::StatusOr<JitOptions> JitOptions::Parse(unsigned count, const int* options,
                                             void** values) {
  if (count > 0 && (options == nullptr || values == nullptr)) {
    return MakeError(ErrorKind::kInvalidValue,
                     "There are %d options, but an array is null.", count);
  }
  for (unsigned i = 0; i < count; ++i) {
    if (options[i] < 0 || options[i] > kLastOption) {
      return MakeError(ErrorKind::kInvalidValue, "Option %d is unknown.",
                       options[i]);
    }
    if (options[i] == kGlobalSymbolCount && values[i] != nullptr) {
      return MakeError(ErrorKind::kNotSupported,
                       "Binding symbols to host addresses is not supported.");
    }
  }
  return JitOptions({options, count}, values);
}

absl::Status JitOptions::Report(absl::Status outcome) const {
  WriteLog(kInfoLog, "");
  WriteLog(kErrorLog, outcome.message());
  if (void** const milliseconds = Find(kWallTime)) *milliseconds = nullptr;
  return outcome;
}

void** JitOptions::Find(int option) const {
  const auto found = std::ranges::find(options_, option);
  return found == options_.end() ? nullptr
                                 : values_ + (found - options_.begin());
}

void JitOptions::WriteLog(int buffer_option, absl::string_view text) const {
  void** const buffer = Find(buffer_option);
  void** const size = Find(buffer_option + 1);
  if (buffer == nullptr || *buffer == nullptr || size == nullptr) return;
  const auto capacity =
      static_cast<unsigned>(reinterpret_cast<uintptr_t>(*size));
  if (capacity == 0) return;
  char* const log = static_cast<char*>(*buffer);
  const size_t length = text.copy(log, capacity - 1);
  log[length] = '\0';
  *size = reinterpret_cast<void*>(length);
}

}  // namespace gpurtc::calls
