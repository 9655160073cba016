#include "driver/memory/textures.h"

#include <algorithm>
#include <bit>
#include <optional>
#include <utility>

#include "support/error.h"

namespace gpurtc::driver {
namespace {

// Compiled images read this, so fields may only be added at its end.
struct Description {
  Texels texels;
  Sampling sampling;
};
static_assert(offsetof(Description, sampling) == 32 &&
              sizeof(Description) == 56);

absl::Status CheckFormat(TexelFormat format) {
  const unsigned least_bits = format.kind == ChannelKind::kFloat ? 16 : 8;
  if (format.kind != ChannelKind::kNone &&
      std::has_single_bit(format.channels) && format.channels <= 4 &&
      std::has_single_bit(format.bits) && format.bits >= least_bits &&
      format.bits <= 32) {
    return absl::OkStatus();
  }
  return MakeError(ErrorKind::kInvalidChannelFormat,
                   "A texel has 1, 2 or 4 equal channels: integers of 8, 16 or "
                   "32 bits, or floats of 16 or 32.");
}

absl::Status CheckHasTextures(const DeviceProfile& device) {
  if (!device.Lacks("textures")) return absl::OkStatus();
  return MakeError(ErrorKind::kNotSupported,
                   "%s:%s has no arrays, textures or surfaces.", device.name,
                   device.arch);
}

bool IsValidShape(std::array<size_t, 3> extent, ArrayOptions options,
                  const DeviceProfile& device) {
  constexpr size_t kFaces = 6;
  const auto [width, height, depth] = extent;
  const bool layered = options.is_layered;
  const bool cube = options.is_cubemap;
  if (width == 0) return false;
  if (cube &&
      (width != height || (layered ? depth % kFaces != 0 : depth != kFaces)))
    return false;
  if (layered || cube) {
    return depth > 0 && depth <= kMaxTextureLayers &&
           std::max(width, height) <= kMaxVolumeWidth;
  }
  if (depth == 0) return std::max(width, height) <= device.max_texture_width;
  return height > 0 && std::ranges::max(extent) <= kMaxVolumeWidth;
}

absl::Status CheckSampling(const Texels& texels, const Sampling& sampling,
                           const DeviceProfile& device) {
  if (sampling.interpolates && texels.has_depth &&
      device.Lacks("volume_filtering")) {
    return MakeError(ErrorKind::kNotSupported,
                     "%s:%s cannot filter a 3D or layered array linearly.",
                     device.name, device.arch);
  }
  const TexelFormat format = texels.format;
  if (sampling.normalizes_integers && format.bits == 32) {
    return MakeError(ErrorKind::kInvalidNormalization,
                     "Channels of 32 bits cannot be read as normalised.");
  }
  if (sampling.interpolates && format.kind != ChannelKind::kFloat &&
      !sampling.normalizes_integers) {
    return MakeError(ErrorKind::kInvalidFilter,
                     "Only a texture that is read as floats can be filtered.");
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<Handle> Textures::CreateArray(
    const std::shared_ptr<Context>& context, TexelFormat format,
    std::array<size_t, 3> extent, ArrayOptions options) {
  const DeviceProfile& device = context->device().profile();
  RETURN_IF_ERROR(CheckFormat(format));
  RETURN_IF_ERROR(CheckHasTextures(device));
  if (!IsValidShape(extent, options, device)) {
    return MakeError(ErrorKind::kInvalidValue,
                     "No array with these flags is %d by %d by %d.", extent[0],
                     extent[1], extent[2]);
  }
  Texels texels = {.pitch = extent[0] * format.size(),
                   .format = format,
                   .has_depth = extent[2] != 0};
  for (size_t axis = 0; axis < extent.size(); ++axis)
    texels.extent[axis] = std::max<size_t>(extent[axis], 1);
  ASSIGN_OR_RETURN(
      void* const data,
      memory_.Allocate(context, AllocationKind::kOpaque,
                       texels.pitch * texels.extent[1] * texels.extent[2]));
  texels.data = static_cast<std::byte*>(data);
  return arrays_.Add(
      std::make_shared<Array>(Array{texels, extent, options, context}));
}

absl::Status Textures::DestroyArray(Handle array) {
  ASSIGN_OR_RETURN(const auto removed, arrays_.Remove(array));
  memory_.Remove(removed->texels.data, {AllocationKind::kOpaque});
  return absl::OkStatus();
}

absl::Status Textures::DestroyObject(Handle object) {
  RETURN_IF_ERROR(objects_.Remove(object).status());
  memory_.Remove(reinterpret_cast<void*>(object), {AllocationKind::kOpaque});
  return absl::OkStatus();
}

void Textures::DestroyAll(const Context& context) {
  arrays_.RemoveIf(
      [&](const Array& array) { return array.context.get() == &context; });
  objects_.RemoveIf([&](const TextureObject& object) {
    return object.context.get() == &context;
  });
}

absl::StatusOr<Texels> Textures::View(void* address, TexelFormat format,
                                      size_t width, size_t height,
                                      size_t pitch) const {
  RETURN_IF_ERROR(CheckFormat(format));
  const std::optional<Allocation> allocation = memory_.Find(address);
  const size_t rows = std::max<size_t>(height, 1);
  const size_t row = width * format.size();
  const bool well_shaped = height == 0
                               ? width <= kMaxLinearTextureWidth
                               : std::max(width, height) <= kMaxTextureWidth &&
                                     pitch >= row && pitch <= kMaxPitch &&
                                     pitch % kTexturePitchAlignment == 0;
  // As on NVIDIA's cards, the texels may run past the allocation. Only a fetch
  // of one of those is a fault.
  if (width == 0 || !well_shaped || !allocation ||
      (static_cast<std::byte*>(address) - allocation->base) % kPitchAlignment !=
          0) {
    return MakeError(ErrorKind::kInvalidValue,
                     "%d by %d texels at %p, with a pitch of %d, are "
                     "misaligned, too many, or not in an allocation.",
                     width, rows, address, pitch);
  }
  return Texels{static_cast<std::byte*>(address),
                pitch,
                {static_cast<uint32_t>(width), static_cast<uint32_t>(rows), 1},
                format};
}

absl::StatusOr<Handle> Textures::CreateObject(
    const std::shared_ptr<Context>& context, const Texels& texels,
    Sampling sampling, std::any request) {
  const DeviceProfile& device = context->device().profile();
  RETURN_IF_ERROR(CheckHasTextures(device));
  RETURN_IF_ERROR(CheckSampling(texels, sampling, device));
  const uint32_t side = std::max(texels.extent[0], texels.extent[1]);
  if (texels.pitch != 0 && side > device.max_texture_width) {
    return MakeError(ErrorKind::kInvalidValue,
                     "The texture has %d texels to a side; %s allows %d.", side,
                     device.name, device.max_texture_width);
  }
  // Every backend shares pinned memory with the host.
  ASSIGN_OR_RETURN(
      void* const address,
      memory_.Allocate(context, AllocationKind::kPinned, sizeof(Description)));
  memory_.Update(address, [](Allocation& allocation) {
    allocation.kind = AllocationKind::kOpaque;
  });
  *static_cast<Description*>(address) = {texels, sampling};
  return objects_.Add(std::make_shared<TextureObject>(
                          TextureObject{context, std::move(request)}),
                      reinterpret_cast<Handle>(address));
}

}  // namespace gpurtc::driver
