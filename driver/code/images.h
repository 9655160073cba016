// Reads what a program hands to a loader or a linker, and chooses among a fat
// binary's architectures.
#ifndef GPURTC_DRIVER_CODE_IMAGES_H_
#define GPURTC_DRIVER_CODE_IMAGES_H_

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "backends/backend.h"
#include "ir/image.h"

namespace gpurtc::driver {

// The library through which the program calls. Its strings are never freed.
struct CallingLibrary {
  const char* name;  // "nvJitLink"
  const char* api;   // "cuda"
  bool takes_every_dialect;
  const char* dialect;  // "cuda-12"
};

// The architecture that is preferred, and a test of whether an image's will do.
struct ImageChoice {
  std::string architecture;
  std::function<absl::Status(const Image&)> accepts;
};

ImageChoice ChoiceFor(const CallingLibrary& library, Device& device);

// Reads an image or PTX; or from a fat binary, the image that suits `device`
// best.
absl::StatusOr<Image> ReadForLoading(const CallingLibrary& library,
                                     Device& device, const void* data,
                                     std::optional<size_t> size = std::nullopt);

// The same, but it also fails if the device would refuse the image's
// architecture.
absl::StatusOr<Image> ReadAcceptedImage(const CallingLibrary& library,
                                        Device& device, const void* data,
                                        std::optional<size_t> size);

// Reads relocatable code, of which an object file or an archive may hold
// several units.
absl::StatusOr<std::vector<Image>> ReadForLinking(const CallingLibrary& library,
                                                  const ImageChoice& choice,
                                                  std::string_view bytes);

}  // namespace gpurtc::driver

#endif  // GPURTC_DRIVER_CODE_IMAGES_H_
