// The linker of the driver APIs and of hipRTC.
#ifndef GPURTC_DRIVER_CODE_LINK_H_
#define GPURTC_DRIVER_CODE_LINK_H_

#include <cstdint>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "driver/code/images.h"
#include "ir/linker.h"

namespace gpurtc::driver {

// Not thread-safe.
class Link {
 public:
  // An input's format is detected from its bytes. Only these stated kinds
  // change the result.
  enum class Input : uint8_t { kAny, kBinary, kHostFile };

  // `device` is null for a compiler library's link, which takes any
  // architecture.
  Link(const CallingLibrary& library, Device* device)
      : library_(library), device_(device) {}

  absl::Status Add(Input kind, std::string_view bytes);
  // The image lasts until the next call.
  absl::StatusOr<std::string_view> Complete();

 private:
  absl::Status AddUnits(Input kind, std::string_view bytes);
  absl::Status CheckUnit(Input kind, const Image& unit) const;

  const CallingLibrary library_;
  Device* const device_;
  ImageLinker linker_;
  absl::Status
      failure_;  // Once machine code is refused, the link cannot complete.
  std::string output_;
};

}  // namespace gpurtc::driver

#endif  // GPURTC_DRIVER_CODE_LINK_H_
