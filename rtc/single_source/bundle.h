// The fat binary: one program's images for several architectures.
#ifndef GPURTC_RTC_SINGLE_SOURCE_BUNDLE_H_
#define GPURTC_RTC_SINGLE_SOURCE_BUNDLE_H_

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "ir/image.h"

namespace gpurtc {

// `images` must not be empty, and must all have one linkage.
std::string WriteBundle(std::span<const Image> images);

bool IsBundle(const void* data, std::optional<size_t> size = std::nullopt);
bool IsRelocatableBundle(const void* data);

// The images may have undefined symbols. Without a size, a damaged bundle is
// still never read past the end of its mapping.
absl::StatusOr<std::vector<Image>> ReadBundle(
    const void* data, std::optional<size_t> size = std::nullopt);

// A lone image, or the first of a bundle.
absl::StatusOr<Image> ReadFirstImage(const void* data, size_t size);

// The relocatable bundles inside an object file, an archive or a program.
std::vector<std::string_view> FindRelocatableBundles(std::string_view bytes);

}  // namespace gpurtc

#endif  // GPURTC_RTC_SINGLE_SOURCE_BUNDLE_H_
