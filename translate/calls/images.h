// Reading what a program hands to a loader or a linker.
#ifndef GPURTC_TRANSLATE_CALLS_IMAGES_H_
#define GPURTC_TRANSLATE_CALLS_IMAGES_H_

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "translate/call.h"

namespace gpurtc::calls {

// The architecture that code is wanted for, and what else will do.
struct ImageChoice {
  std::string architecture;
  std::function<absl::Status(const Image&)> accepts;
};

ImageChoice ChoiceFor(const Library& library, Device& device);

// An image or PTX; or from a fat binary, the image that suits `device` best.
absl::StatusOr<Image> ReadForLoading(const Library& library, Device& device,
                                     const void* data,
                                     std::optional<size_t> size = std::nullopt);

// The same for relocatable code, of which an object file or an archive may hold
// several units.
absl::StatusOr<std::vector<Image>> ReadForLinking(const Library& library,
                                                  const ImageChoice& choice,
                                                  std::string_view bytes);

}  // namespace gpurtc::calls

#endif  // GPURTC_TRANSLATE_CALLS_IMAGES_H_
