// The calls that only the portability review needs.
#include <memory>
#include <vector>

#include "driver/review/launch_review.h"
#include "mappings/profiles.h"
#include "rtc/review/image_review.h"
#include "rtc/single_source/bundle.h"
#include "translate/generated/calls.h"

namespace gpurtc::calls {

absl::Status MemAllocPinnedWithGrain(Call& call, void** address, size_t size,
                                     unsigned flags, int is_coarse) {
  RETURN_IF_ERROR(MemAllocPinned(call, address, size, flags));
  if (is_coarse != 0) {
    call.driver().memory().Update(*address, [](driver::Allocation& allocation) {
      allocation.flags |= driver::kCoarseGrained;
    });
  }
  return absl::OkStatus();
}

absl::Status ImageReviewAll(Call& /*call*/, const void* data, size_t size,
                            const char* profile) {
  if (!ReviewIsWanted())
    return MakeError(ErrorKind::kInvalidValue, "GPURTC_REVIEW is not set.");
  ASSIGN_OR_RETURN(const DeviceProfile* device, FindProfile(profile));
  ASSIGN_OR_RETURN(const Image image, ReadFirstImage(data, size));
  const std::unique_ptr<ImageReview> review =
      ImageReview::Create(image, *device);
  for (size_t kernel = 0; kernel < image.kernels.size(); ++kernel) {
    review->ReviewKernel(kernel);
    review->ReviewBlock(kernel, device->max_threads_per_block,
                        /*is_launch=*/false);
  }
  return absl::OkStatus();
}

}  // namespace gpurtc::calls
