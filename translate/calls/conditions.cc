// Conditional nodes, and their handles.
#include <optional>
#include <utility>
#include <vector>

#include "translate/calls/nodes.h"

namespace gpurtc::calls {
namespace {

using driver::Condition;

// The runtimes name no context, and mean the current one.
absl::StatusOr<std::shared_ptr<driver::Context>> ContextFor(
    Call& call, gpurtcContext context) {
  if (!call.quirks().implicit_context)
    return call.driver().contexts().Find(FromC(context));
  RETURN_IF_ERROR(call.RequireContext());
  return call.context();
}

}  // namespace

absl::Status ConditionCreate(Call& call, uint64_t* handle, gpurtcGraph graph,
                             gpurtcContext context, unsigned default_value,
                             unsigned flags) {
  constexpr unsigned kAssignDefault = 1;
  RETURN_IF_ERROR(CheckFlags(flags, kAssignDefault));
  ASSIGN_OR_RETURN(const auto owner, call.driver().graphs().Find(FromC(graph)));
  ASSIGN_OR_RETURN(const auto found, ContextFor(call, context));
  driver::AddressSpace& memory = call.driver().memory();
  ASSIGN_OR_RETURN(void* const address,
                   memory.Allocate(found, driver::AllocationKind::kPinned,
                                   sizeof(uint32_t)));
  auto condition = std::make_shared<Condition>(
      memory.Own(address), found->device(), found->handle(),
      flags == kAssignDefault ? std::optional(default_value) : std::nullopt);
  *handle = condition->handle();
  owner->conditions().Add(std::move(condition));
  return absl::OkStatus();
}

absl::Status RecordConditional(Call& call, const driver::Graph* graph,
                               gpurtcConditionalNode& parameters,
                               driver::Recording& work) {
  if (graph == nullptr) {
    return MakeError(ErrorKind::kNotSupported,
                     "A conditional node cannot be changed.");
  }
  if (parameters.use > static_cast<unsigned>(Condition::Use::kSwitch)) {
    return MakeError(ErrorKind::kInvalidValue,
                     "Conditional type %d is unknown.", parameters.use);
  }
  const auto use = static_cast<Condition::Use>(parameters.use);
  RETURN_IF_ERROR(driver::CheckBodyCount(use, parameters.body_count));
  ASSIGN_OR_RETURN(const auto context, ContextFor(call, parameters.context));
  ASSIGN_OR_RETURN(auto condition, graph->conditions().Find(parameters.handle));
  if (condition->context() != context->handle()) {
    return MakeError(ErrorKind::kInvalidValue,
                     "The conditional handle was made for another context.");
  }
  std::vector<std::shared_ptr<driver::Graph>> bodies(parameters.body_count);
  const auto handles = std::make_shared<std::vector<gpurtcGraph>>();
  for (std::shared_ptr<driver::Graph>& body : bodies) {
    body = graph->NewBody();
    ToC(body->handle(), &handles->emplace_back());
  }
  parameters.bodies = handles->data();
  work.Describe(handles);
  work.Branch(std::move(condition), use, std::move(bodies));
  return absl::OkStatus();
}

}  // namespace gpurtc::calls
