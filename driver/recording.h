// A queue that keeps its work, to submit it later and any number of times.
#ifndef GPURTC_DRIVER_RECORDING_H_
#define GPURTC_DRIVER_RECORDING_H_

#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

#include "backends/backend.h"

namespace gpurtc::driver {

// The work of one node of a graph. Not thread-safe.
class Recording final : public Queue {
 public:
  // Numbered as every vendor numbers its types of node.
  enum class Type : uint8_t {
    kKernel = 0,
    kCopy = 1,
    kFill = 2,
    kHost = 3,
    kChild = 4,
    kEmpty = 5,
    kAllocation = 10,
    kFree = 11,
  };

  Type type() const { return type_; }
  absl::Status Replay(Queue& queue) const;

  // Memory that a graph allocates or frees lasts as long as its nodes do.
  void Hold(Type type, std::shared_ptr<void> storage);
  bool HoldsMemory() const { return storage_ != nullptr; }

  using Command = std::function<absl::Status(Queue&)>;
  absl::Status Keep(Type type, Command command);

  absl::Status Launch(std::shared_ptr<Module> module, size_t kernel,
                      const LaunchShape& shape,
                      std::span<const std::byte> arguments) override;
  absl::Status Copy(void* to, const void* from, size_t size) override;
  absl::Status Fill(void* to, uint32_t value, size_t element_size,
                    size_t count) override;
  absl::Status CallHost(std::function<void()> function) override;

  // Nothing runs here, and a graph's edges take the place of markers.
  std::shared_ptr<Marker> Mark() override { return nullptr; }
  absl::Status WaitFor(std::shared_ptr<Marker> marker) override;
  bool Idle() const override { return true; }
  void Synchronize() override {}

 private:
  Type type_ = Type::kEmpty;
  std::vector<Command> commands_;
  std::shared_ptr<void> storage_;
};

}  // namespace gpurtc::driver

#endif  // GPURTC_DRIVER_RECORDING_H_
