// Reads and writes a device's memory outside the program's own queues.
#ifndef GPURTC_DRIVER_RECORD_DEVICE_MEMORY_H_
#define GPURTC_DRIVER_RECORD_DEVICE_MEMORY_H_

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "backends/backend.h"
#include "driver/record/files.h"

namespace gpurtc::journal {

// It waits for none of the program's work. Not thread-safe.
class DeviceMemory {
 public:
  // Stops early at memory that cannot be read. Blocks are whole words of 8
  // bytes, except the last.
  void Read(Device& device, const void* start, size_t size, BlockVisitor visit);
  std::string Fetch(Device& device, const void* start, size_t size);
  uint64_t Hash(Device& device, const void* start, size_t size);

  void Write(Device& device, const void* start, std::string_view bytes);
  void Clear(Device& device, void* start, size_t size);

 private:
  // Submits to a queue of our own, and waits.
  void Run(Device& device, absl::FunctionRef<absl::Status(Queue&)> submit);

  std::map<Device*, std::unique_ptr<Queue>> queues_;
  std::vector<char> block_;
};

}  // namespace gpurtc::journal

#endif  // GPURTC_DRIVER_RECORD_DEVICE_MEMORY_H_
