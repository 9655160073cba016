#include "translate/calls/jit_options.h"

#include <cstdint>

#include "support/error.h"
#include "support/refusal.h"
#include "translate/generated/forward.h"

namespace gpurtc::calls {
namespace {

bool IsKnown(int option) {
  return (option >= 0 && option <= GPURTC_JIT_LAST) ||
         option == GPURTC_JIT_IR_TO_ISA_OPT ||
         option == GPURTC_JIT_IR_TO_ISA_OPT_COUNT;
}

}  // namespace

absl::StatusOr<JitOptions> JitOptions::Parse(unsigned count, const int* options,
                                             void** values) {
  if (count > 0 && (options == nullptr || values == nullptr)) {
    return MakeError(ErrorKind::kInvalidValue,
                     "There are %d options, but an array is null.", count);
  }
  JitOptions parsed;
  for (unsigned i = 0; i < count; ++i) {
    const int option = options[i];
    Log& log = option <= GPURTC_JIT_INFO_LOG_BUFFER_SIZE ? parsed.info_
                                                         : parsed.errors_;
    if (option == GPURTC_JIT_WALL_TIME) {
      parsed.milliseconds_ = &values[i];
    } else if (option == GPURTC_JIT_INFO_LOG_BUFFER ||
               option == GPURTC_JIT_ERROR_LOG_BUFFER) {
      log.buffer = static_cast<char*>(values[i]);
    } else if (option == GPURTC_JIT_INFO_LOG_BUFFER_SIZE ||
               option == GPURTC_JIT_ERROR_LOG_BUFFER_SIZE) {
      log.capacity = reinterpret_cast<uintptr_t>(values[i]);
      log.length = &values[i];
    } else if (option == GPURTC_JIT_GLOBAL_SYMBOL_COUNT &&
               values[i] != nullptr) {
      return MakeRefusal(ErrorKind::kNotSupported,
                         "Binding symbols to host addresses is not supported.");
    } else if (!IsKnown(option)) {
      return MakeError(ErrorKind::kInvalidValue, "Option %d is unknown.",
                       option);
    }
  }
  return parsed;
}

absl::Status JitOptions::Report(absl::Status outcome) const {
  info_.Write("");
  errors_.Write(outcome.message());
  if (milliseconds_ != nullptr) *milliseconds_ = nullptr;
  return outcome;
}

void JitOptions::Log::Write(absl::string_view text) const {
  if (buffer == nullptr || capacity == 0) return;
  const size_t written = text.copy(buffer, capacity - 1);
  buffer[written] = '\0';
  *length = reinterpret_cast<void*>(written);
}

}  // namespace gpurtc::calls
