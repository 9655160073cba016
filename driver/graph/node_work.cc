#include "driver/graph/node_work.h"

#include <utility>

#include "backends/routine.h"
#include "support/error.h"

namespace gpurtc::driver {

absl::Status NodeWork::Replay(Queue& queue) const {
  for (const Command& command : commands_) RETURN_IF_ERROR(command(queue));
  return absl::OkStatus();
}

NodeType NodeWork::type() const {
  return std::visit(
      []<typename Parameters>(const Parameters&) { return Parameters::kType; },
      parameters_);
}

GraphAllocation* NodeWork::allocation() const {
  if (const auto* node = As<AllocationNode>()) return node->allocation.get();
  if (const auto* node = As<FreeNode>()) return node->allocation.get();
  return nullptr;
}

std::span<const std::shared_ptr<Graph>> NodeWork::children() const {
  if (const auto* node = As<ChildNode>()) return {&node->graph, 1};
  if (const auto* node = As<ConditionalNode>()) return node->bodies;
  return {};
}

absl::Status NodeWork::Launch(std::shared_ptr<Module> module, size_t kernel,
                              const LaunchShape& shape,
                              std::span<const std::byte> arguments) {
  return Append(
      [module = std::move(module), kernel, shape,
       copy = std::vector(arguments.begin(), arguments.end())](Queue& queue) {
        return queue.Launch(module, kernel, shape, copy);
      });
}

absl::Status NodeWork::Copy(void* to, const void* from, size_t size) {
  return Append([=](Queue& queue) { return queue.Copy(to, from, size); });
}

absl::Status NodeWork::Fill(void* to, uint32_t value, size_t element_size,
                            size_t count) {
  return Append(
      [=](Queue& queue) { return queue.Fill(to, value, element_size, count); });
}

absl::Status NodeWork::Compute(std::shared_ptr<const Routine> routine) {
  SetParameters(RoutineNode{routine->name()});
  return Append([routine = std::move(routine)](Queue& queue) {
    return queue.Compute(routine);
  });
}

absl::Status NodeWork::CallHost(std::function<void()> function) {
  return Append([function = std::move(function)](Queue& queue) {
    return queue.CallHost(function);
  });
}

absl::Status NodeWork::WaitFor(std::shared_ptr<Marker> /*marker*/) {
  return MakeError(ErrorKind::kInternal,
                   "A node's work cannot wait for a marker.");
}

absl::Status NodeWork::Append(Command command) {
  commands_.push_back(std::move(command));
  return absl::OkStatus();
}

}  // namespace gpurtc::driver
