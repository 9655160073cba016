#include "driver/graph/condition.h"

#include <utility>

#include "support/error.h"

namespace gpurtc::driver {

Condition::Condition(std::shared_ptr<void> storage, const Device& device,
                     Handle context, std::optional<uint32_t> default_value)
    : storage_(std::move(storage)),
      device_(device),
      context_(context),
      default_value_(default_value) {
  value() = 0;
}

absl::Status Condition::AssignDefault(Queue& queue) const {
  if (!default_value_.has_value()) return absl::OkStatus();
  return queue.Fill(storage_.get(), *default_value_, sizeof(uint32_t), 1);
}

absl::Status Condition::RunSelectedBodies(
    ConditionalType type, size_t bodies, Queue& queue,
    absl::FunctionRef<absl::Status(size_t body)> submit) const {
  do {
    queue.Synchronize();
    // No kernel runs after a fault, so none could end a loop.
    if (!device_.Fault().ok()) break;
    const uint32_t current = value();
    const size_t body = type == ConditionalType::kSwitch ? current
                        : current != 0                   ? 0
                                                         : 1;
    if (body >= bodies) break;
    RETURN_IF_ERROR(submit(body));
  } while (type == ConditionalType::kWhile);
  return absl::OkStatus();
}

bool Conditions::empty() const {
  const MutexLock lock(mutex_);
  return by_handle_.empty();
}

void Conditions::Add(std::shared_ptr<Condition> condition) {
  const MutexLock lock(mutex_);
  const uint64_t handle = condition->handle();
  by_handle_[handle] = std::move(condition);
}

absl::StatusOr<std::shared_ptr<Condition>> Conditions::Find(
    uint64_t handle) const {
  const MutexLock lock(mutex_);
  const auto found = by_handle_.find(handle);
  if (found != by_handle_.end()) return found->second;
  return MakeError(ErrorKind::kInvalidValue,
                   "Conditional handle %#x was not made for this graph.",
                   handle);
}

absl::Status Conditions::CheckAllClaimed() const {
  const MutexLock lock(mutex_);
  for (const auto& [handle, condition] : by_handle_) {
    if (condition->is_claimed()) continue;
    return MakeError(ErrorKind::kInvalidValue,
                     "No node has conditional handle %#x.", handle);
  }
  return absl::OkStatus();
}

absl::Status CheckBodyCount(ConditionalType type, size_t bodies) {
  constexpr size_t kMostCases = size_t{1} << 16;
  const size_t most = type == ConditionalType::kWhile ? 1
                      : type == ConditionalType::kIf  ? 2
                                                      : kMostCases;
  if (bodies >= 1 && bodies <= most) return absl::OkStatus();
  return MakeError(ErrorKind::kInvalidValue,
                   "This kind of conditional node has 1 to %d bodies, not %d.",
                   most, bodies);
}

}  // namespace gpurtc::driver
