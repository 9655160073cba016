// The types of node in a graph, and the parameters that each was made from.
#ifndef GPURTC_DRIVER_GRAPH_NODE_PARAMETERS_H_
#define GPURTC_DRIVER_GRAPH_NODE_PARAMETERS_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "backends/backend.h"
#include "driver/graph/condition.h"
#include "driver/graph/graph_allocation.h"
#include "driver/handle_table.h"
#include "driver/memory/location.h"
#include "driver/memory/regions.h"

namespace gpurtc::driver {

class Graph;

enum class NodeType : uint8_t {
  kEmpty,
  kKernel,
  kMemcpy,
  kMemset,
  kHost,
  kGraph,
  kWaitEvent,
  kEventRecord,
  kMemAlloc,
  kMemFree,
  kConditional
};

struct EmptyNode {
  static constexpr NodeType kType = NodeType::kEmpty;
};

// A launch's attributes, by the API's numbers and in its encoding. They are
// only reported back.
using LaunchAttributes = std::map<int, std::array<std::byte, 32>>;

struct KernelNode {
  static constexpr NodeType kType = NodeType::kKernel;

  std::string name;
  Handle function =
      0;  // Or the kernel's host address, if the program gave that.
  Handle library_kernel = 0;
  Handle context = 0;
  LaunchShape shape;
  std::vector<std::byte> arguments{};
  std::vector<void*> values{};  // Where each argument is in `arguments`.
  LaunchAttributes attributes{};
};

// A captured call of a maths library. On a card that is one or more kernels, so
// it has their type, but it has no function or arguments to report.
struct RoutineNode {
  static constexpr NodeType kType = NodeType::kKernel;

  const char* name = "";
};

struct CopyNode {
  static constexpr NodeType kType = NodeType::kMemcpy;

  BoxCopy copy;
};

struct FillNode {
  static constexpr NodeType kType = NodeType::kMemset;

  Rows to;
  uint32_t value = 0;
  size_t element_size = 1;
  Extent extent;
};

struct HostNode {
  static constexpr NodeType kType = NodeType::kHost;

  void (*function)(void* data) = nullptr;
  void* data = nullptr;
};

struct ChildNode {
  static constexpr NodeType kType = NodeType::kGraph;

  std::shared_ptr<Graph> graph;
};

struct EventWaitNode {
  static constexpr NodeType kType = NodeType::kWaitEvent;

  Handle event = 0;
};

struct EventRecordNode {
  static constexpr NodeType kType = NodeType::kEventRecord;

  Handle event = 0;
};

struct AllocationRequest {
  Location location;
  bool is_managed = false;
  bool is_shareable = false;  // With other processes.
  size_t size = 0;
  // These two are only reported back, the second in the API's own encoding.
  size_t max_pool_size = 0;
  std::vector<std::byte> access_descriptors{};
};

struct AllocationNode {
  static constexpr NodeType kType = NodeType::kMemAlloc;

  std::shared_ptr<GraphAllocation> allocation;
  AllocationRequest request;
};

struct FreeNode {
  static constexpr NodeType kType = NodeType::kMemFree;

  std::shared_ptr<GraphAllocation> allocation;
};

struct ConditionalNode {
  static constexpr NodeType kType = NodeType::kConditional;

  std::shared_ptr<Condition> condition;
  ConditionalType type = ConditionalType::kIf;
  std::vector<std::shared_ptr<Graph>> bodies{};
  std::vector<Handle> body_handles{};  // The program is given this array.
};

using NodeParameters =
    std::variant<EmptyNode, KernelNode, RoutineNode, CopyNode, FillNode,
                 HostNode, ChildNode, EventWaitNode, EventRecordNode,
                 AllocationNode, FreeNode, ConditionalNode>;

}  // namespace gpurtc::driver

#endif  // GPURTC_DRIVER_GRAPH_NODE_PARAMETERS_H_
