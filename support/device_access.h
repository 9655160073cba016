// Keeps host code out of a simulated device's memory, at no cost to kernels,
// with a protection key of the CPU. Where there is none, nothing is kept out.
#ifndef GPURTC_SUPPORT_DEVICE_ACCESS_H_
#define GPURTC_SUPPORT_DEVICE_ACCESS_H_

#include <cstddef>
#include <cstdint>

namespace gpurtc {

enum class HostAccess : uint8_t { kAllowed, kRefused };

// The key of pages that refuse the host, or -1.
int DeviceMemoryKey();

// Makes whole pages readable and writable. If they refuse the host, that is
// only within a DeviceAccess. Returns false if the system refuses.
bool OpenPages(void* begin, size_t size, HostAccess host_access);

// While one lives, this thread may access device memory. They do not nest.
class DeviceAccess {
 public:
  DeviceAccess();
  DeviceAccess(const DeviceAccess&) = delete;
  DeviceAccess& operator=(const DeviceAccess&) = delete;
  ~DeviceAccess();
};

}  // namespace gpurtc

#endif  // GPURTC_SUPPORT_DEVICE_ACCESS_H_
