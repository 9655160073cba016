// What one node of a graph does.
#ifndef GPURTC_DRIVER_GRAPH_NODE_WORK_H_
#define GPURTC_DRIVER_GRAPH_NODE_WORK_H_

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <utility>
#include <variant>
#include <vector>

#include "backends/backend.h"
#include "driver/graph/node_parameters.h"

namespace gpurtc::driver {

// A node's parameters, and the commands that carry them out. It is a queue that
// keeps its commands instead of running them, so a node is built by the same
// code, with the same checks, as a direct call. Not thread-safe.
class NodeWork final : public Queue {
 public:
  using Command = std::function<absl::Status(Queue&)>;

  NodeType type() const;
  // Null if the node is of another type.
  template <typename Parameters>
  const Parameters* As() const {
    return std::get_if<Parameters>(&parameters_);
  }
  void SetParameters(NodeParameters parameters) {
    parameters_ = std::move(parameters);
  }

  // The memory that the node allocates or frees, or null.
  GraphAllocation* allocation() const;
  // A child node's graph, or a conditional node's bodies.
  std::span<const std::shared_ptr<Graph>> children() const;

  absl::Status Append(Command command);
  // Submits the commands. A node with children has none of its own.
  absl::Status Replay(Queue& queue) const;

  absl::Status Launch(std::shared_ptr<Module> module, size_t kernel,
                      const LaunchShape& shape,
                      std::span<const std::byte> arguments) override;
  absl::Status Copy(void* to, const void* from, size_t size) override;
  absl::Status Fill(void* to, uint32_t value, size_t element_size,
                    size_t count) override;
  absl::Status Compute(std::shared_ptr<const Routine> routine) override;
  absl::Status CallHost(std::function<void()> function) override;

  // Nothing runs here, and a graph's edges take the place of markers.
  std::shared_ptr<Marker> Mark() override { return nullptr; }
  absl::Status WaitFor(std::shared_ptr<Marker> marker) override;
  bool Idle() const override { return true; }
  void Synchronize() override {}

 private:
  NodeParameters parameters_;
  std::vector<Command> commands_;
};

}  // namespace gpurtc::driver

#endif  // GPURTC_DRIVER_GRAPH_NODE_WORK_H_
