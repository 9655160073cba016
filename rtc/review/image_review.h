// Reviews an image's kernels for what would go wrong on a real device, though
// the simulated one runs them: the known defects and limits of the vendor's
// stack, and source that does not survive a port to that vendor's language.
#ifndef GPURTC_RTC_REVIEW_IMAGE_REVIEW_H_
#define GPURTC_RTC_REVIEW_IMAGE_REVIEW_H_

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "absl/functional/function_ref.h"
#include "ir/image.h"
#include "mappings/device_profile.h"

namespace gpurtc {

// Whether GPURTC_REVIEW is set now.
bool ReviewIsWanted();

// Appends what it finds to the file that GPURTC_REVIEW names, each thing once.
// A review that fails leaves a note. Not thread-safe.
class ImageReview {
 public:
  static std::unique_ptr<ImageReview> Create(const Image& image,
                                             const DeviceProfile& device);
  virtual ~ImageReview() = default;

  // If the port's shifts wrap, adds code to the image that watches them, and
  // returns the number of flags that it sets. They are then its last variable,
  // whose size is given as 0 so that it counts as none of the program's memory.
  virtual size_t WatchShifts(Image& image) = 0;
  // Reports the flags that are set, of kernels that have been reviewed.
  virtual void ReadShiftFlags(std::span<const std::byte> flags) = 0;

  // What the code alone shows.
  virtual void ReviewKernel(size_t kernel) = 0;
  // Whether a block of this many threads fits. Without a launch, it reports the
  // largest block that does.
  virtual void ReviewBlock(size_t kernel, uint32_t threads, bool is_launch) = 0;
  // What depends on the memory that the packed arguments point to.
  virtual void ReviewArguments(
      size_t kernel, std::span<const std::byte> arguments,
      absl::FunctionRef<bool(const void*)> is_fine_grained) = 0;
};

}  // namespace gpurtc

#endif  // GPURTC_RTC_REVIEW_IMAGE_REVIEW_H_
