#include "support/error.h"

#include "absl/strings/cord.h"

namespace gpurtc {
namespace {

constexpr char kKindPayload[] = "gpurtc/error_kind";

}  // namespace

absl::Status MakeError(ErrorKind kind, const std::string& message) {
  absl::Status status = absl::UnknownError(message);
  const char byte = static_cast<char>(kind);
  status.SetPayload(kKindPayload, absl::Cord(absl::string_view(&byte, 1)));
  return status;
}

ErrorKind KindOf(const absl::Status& status) {
  if (status.ok()) return ErrorKind::kSuccess;
  const auto payload = status.GetPayload(kKindPayload);
  return payload ? static_cast<ErrorKind>((*payload)[0]) : ErrorKind::kInternal;
}

}  // namespace gpurtc
