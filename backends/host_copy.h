// Host memory that stands in for a range of device addresses.
#ifndef GPURTC_BACKENDS_HOST_COPY_H_
#define GPURTC_BACKENDS_HOST_COPY_H_

#include <cstdint>
#include <memory>

#include "absl/status/statusor.h"
#include "backends/operand.h"

namespace gpurtc {

// It starts as zeros, and costs nothing until it is touched. Each byte is as
// aligned as its device address, up to a page.
class HostCopy {
 public:
  // `range` is not empty.
  static absl::StatusOr<HostCopy> Of(AddressRange range);

  AddressRange range() const { return range_; }
  // `address` may lie outside the range, as an operand's origin may.
  void* At(uintptr_t address) const {
    return reinterpret_cast<void*>(address + shift_);
  }

 private:
  HostCopy() = default;

  AddressRange range_;
  uintptr_t shift_ = 0;
  std::shared_ptr<void> pages_;
};

}  // namespace gpurtc

#endif  // GPURTC_BACKENDS_HOST_COPY_H_
