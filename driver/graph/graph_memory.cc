#include "driver/graph/graph_memory.h"

#include <optional>
#include <utility>

#include "support/error.h"

namespace gpurtc::driver {
namespace {

// Null if no node before these dependencies frees suitable memory.
std::shared_ptr<GraphAllocation> Reuse(Driver& driver, const Context& context,
                                       Handle graph,
                                       std::span<const Handle> dependencies,
                                       PoolPlace place, size_t size) {
  const auto owner = driver.graphs().Find(graph);
  if (!owner.ok()) return nullptr;
  const AddressSpace& memory = driver.memory();
  return (*owner)->ReuseFreed(dependencies, [&](const GraphAllocation& freed) {
    const std::optional<Allocation> entry = memory.Find(freed.address());
    if (!entry || entry->of_graph.lock().get() != &freed ||
        entry->kind != place.kind || entry->context.get() != &context)
      return false;
    return memory.keeps_allocations_apart() ? entry->size == size
                                            : SuitsRequest(entry->size, size);
  });
}

absl::StatusOr<std::shared_ptr<GraphAllocation>> AllocateNew(
    Driver& driver, const std::shared_ptr<Context>& context, Handle graph,
    PoolPlace place, size_t size) {
  AddressSpace& memory = driver.memory();
  ASSIGN_OR_RETURN(GraphFootprint* const footprint,
                   driver.Footprint(place.location.id));
  // The address space lists it from now on, so that later nodes' uses of it
  // pass their checks.
  ASSIGN_OR_RETURN(void* const address,
                   memory.Allocate(context, place.kind, size));
  auto allocation = std::make_shared<GraphAllocation>(
      memory.TakeOwnership(address), size, graph, *footprint);
  memory.Update(address,
                [&](Allocation& entry) { entry.of_graph = allocation; });
  return allocation;
}

}  // namespace

absl::StatusOr<void*> AddAllocationNode(Driver& driver, const Stream& stream,
                                        Handle graph,
                                        std::span<const Handle> dependencies,
                                        AllocationRequest request) {
  ASSIGN_OR_RETURN(const PoolPlace place,
                   PoolPlace::At(request.location, request.is_managed,
                                 driver.device_count()));
  if (request.size == 0)
    return MakeError(ErrorKind::kInvalidValue, "The size is 0.");
  if (request.is_shareable) {
    return MakeError(ErrorKind::kNotSupported,
                     "Other processes cannot share a graph's memory.");
  }
  std::shared_ptr<GraphAllocation> allocation = Reuse(
      driver, *stream.context(), graph, dependencies, place, request.size);
  if (allocation == nullptr) {
    ASSIGN_OR_RETURN(allocation, AllocateNew(driver, stream.context(), graph,
                                             place, request.size));
  }
  RETURN_IF_ERROR(stream.Next().status());
  stream.last_node()->SetParameters(
      AllocationNode{allocation, std::move(request)});
  return allocation->address();
}

absl::Status AddFreeNode(Driver& driver, const Stream& stream, Handle graph,
                         const void* address) {
  const std::optional<Allocation> found = driver.memory().Find(address);
  std::shared_ptr<GraphAllocation> allocation =
      found && found->base == address ? found->of_graph.lock() : nullptr;
  if (allocation == nullptr) {
    return MakeError(ErrorKind::kInvalidValue,
                     "A graph frees only what a graph allocates, and %p is not "
                     "the start of that.",
                     address);
  }
  RETURN_IF_ERROR(allocation->AdmitFreeNode(graph));
  RETURN_IF_ERROR(stream.Next().status());
  stream.last_node()->SetParameters(FreeNode{std::move(allocation)});
  if (const auto owner = driver.graphs().Find(graph); owner.ok())
    (*owner)->NoteFree(*stream.last_node());
  return absl::OkStatus();
}

absl::StatusOr<std::shared_ptr<void>> FreeGraphAllocation(
    const Allocation& allocation, const void* address) {
  std::shared_ptr<GraphAllocation> found = allocation.of_graph.lock();
  if (found != nullptr && address == allocation.base && found->SetLive(false))
    return found;
  return MakeError(ErrorKind::kInvalidValue,
                   "%p is not the start of memory that a launch of its graph "
                   "has left allocated.",
                   address);
}

}  // namespace gpurtc::driver
