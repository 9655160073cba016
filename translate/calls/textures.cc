// Arrays, and texture and surface objects.
#include <algorithm>
#include <any>
#include <array>
#include <optional>
#include <span>

#include "driver/memory/allocation_calls.h"
#include "support/refusal.h"
#include "translate/generated/calls.h"

namespace gpurtc::calls {
namespace {

using driver::ChannelKind;
using driver::TexelFormat;

// Channels of different widths give an invalid format, which the driver
// refuses.
TexelFormat ToFormat(const gpurtcChannels& channels) {
  const std::span bits(channels.bits);
  const auto unused =
      std::ranges::find_if(bits, [&](int each) { return each != bits[0]; });
  if (std::any_of(unused, bits.end(), [](int each) { return each != 0; }) ||
      bits[0] > UINT8_MAX)
    return {};
  return {DecodeChannelKind(channels.kind).value_or(ChannelKind::kNone),
          static_cast<uint8_t>(unused - bits.begin()),
          static_cast<uint8_t>(bits[0])};
}

gpurtcChannels ToChannels(TexelFormat format) {
  gpurtcChannels channels = {{}, Encode(format.kind)};
  std::fill_n(channels.bits, std::min<int>(format.channels, 4), format.bits);
  return channels;
}

// The drivers' names for formats.
struct NamedFormat {
  int code;
  ChannelKind kind;
  uint8_t bits;
};
constexpr NamedFormat kFormats[] = {
    {GPURTC_FORMAT_UNSIGNED_INT8, ChannelKind::kUnsigned, 8},
    {GPURTC_FORMAT_UNSIGNED_INT16, ChannelKind::kUnsigned, 16},
    {GPURTC_FORMAT_UNSIGNED_INT32, ChannelKind::kUnsigned, 32},
    {GPURTC_FORMAT_SIGNED_INT8, ChannelKind::kSigned, 8},
    {GPURTC_FORMAT_SIGNED_INT16, ChannelKind::kSigned, 16},
    {GPURTC_FORMAT_SIGNED_INT32, ChannelKind::kSigned, 32},
    {GPURTC_FORMAT_HALF, ChannelKind::kFloat, 16},
    {GPURTC_FORMAT_FLOAT, ChannelKind::kFloat, 32}};

int ToCode(TexelFormat format) {
  const auto* found = std::ranges::find_if(kFormats, [&](NamedFormat named) {
    return named.kind == format.kind && named.bits == format.bits;
  });
  return found != std::end(kFormats) ? found->code : 0;
}

gpurtcChannels ToChannels(int code, unsigned count) {
  const auto* found = std::ranges::find(kFormats, code, &NamedFormat::code);
  if (found == std::end(kFormats) || count > 4) return {};
  return ToChannels({found->kind, static_cast<uint8_t>(count), found->bits});
}

absl::StatusOr<driver::Texels> ToTexels(const Call& call,
                                        const gpurtcResource& resource) {
  const driver::Textures& textures = call.driver().textures();
  const TexelFormat format = ToFormat(resource.channels);
  switch (resource.type) {
    case GPURTC_RESOURCE_ARRAY: {
      ASSIGN_OR_RETURN(const auto array,
                       textures.FindArray(FromC(resource.data)));
      return array->texels;
    }
    case GPURTC_RESOURCE_LINEAR:
      return textures.View(resource.data, format,
                           resource.width / std::max<size_t>(format.size(), 1),
                           0, 0);
    case GPURTC_RESOURCE_PITCH_2D:
      if (resource.height == 0) break;
      return textures.View(resource.data, format, resource.width,
                           resource.height, resource.pitch);
    default:
      break;
  }
  return MakeError(
      ErrorKind::kInvalidValue,
      "The resource is empty, or of type %d, which is not supported.",
      resource.type);
}

unsigned EncodeFlags(const driver::ArrayOptions& options) {
  return (options.is_layered ? GPURTC_ARRAY_LAYERED : 0) |
         (options.is_cubemap ? GPURTC_ARRAY_CUBEMAP : 0) |
         (options.allows_surfaces ? GPURTC_ARRAY_SURFACE : 0) |
         (options.allows_gather ? GPURTC_ARRAY_GATHER : 0);
}

gpurtcResource ToResource(const gpurtcCodedResource& coded) {
  return {
      coded.type,  coded.data,   ToChannels(coded.format, coded.channel_count),
      coded.width, coded.height, coded.pitch};
}

// What an object was made from. A surface has no sampling.
struct Request {
  gpurtcResource resource;
  std::optional<gpurtcSampling> how;
};

absl::StatusOr<Request> RequestOf(const Call& call, uint64_t object) {
  ASSIGN_OR_RETURN(const auto found,
                   call.driver().textures().FindObject(object));
  return std::any_cast<Request>(found->request);
}

absl::Status CreateObject(Call& call, uint64_t* object, const Request& request,
                          const driver::Sampling& sampling) {
  ASSIGN_OR_RETURN(const driver::Texels texels,
                   ToTexels(call, request.resource));
  ASSIGN_OR_RETURN(*object, call.driver().textures().CreateObject(
                                call.context(), texels, sampling, request));
  return absl::OkStatus();
}

}  // namespace

absl::Status ChannelsDescribe(Call& /*call*/, gpurtcChannels* channels, int x,
                              int y, int z, int w, int kind) {
  *channels = {{x, y, z, w}, kind};
  return absl::OkStatus();
}

absl::Status ArrayCreate(Call& call, void** array,
                         const gpurtcChannels* channels, size_t width,
                         size_t height, size_t depth, unsigned flags) {
  RETURN_IF_ERROR(
      CheckFlags(flags, GPURTC_ARRAY_LAYERED | GPURTC_ARRAY_SURFACE |
                            GPURTC_ARRAY_CUBEMAP | GPURTC_ARRAY_GATHER));
  const driver::ArrayOptions options = {
      .is_layered = (flags & GPURTC_ARRAY_LAYERED) != 0,
      .is_cubemap = (flags & GPURTC_ARRAY_CUBEMAP) != 0,
      .allows_surfaces = (flags & GPURTC_ARRAY_SURFACE) != 0,
      .allows_gather = (flags & GPURTC_ARRAY_GATHER) != 0};
  return ToC(
      call.driver().textures().CreateArray(call.context(), ToFormat(*channels),
                                           {width, height, depth}, options),
      array);
}

absl::Status ArrayCreateCoded(Call& call, void** array,
                              const gpurtcCodedArray* shape) {
  const gpurtcChannels channels =
      ToChannels(shape->format, shape->channel_count);
  return ArrayCreate(call, array, &channels, shape->width, shape->height,
                     shape->depth, shape->flags);
}

absl::Status ArrayDescribe(Call& call, gpurtcChannels* channels, size_t* extent,
                           unsigned* flags, const void* array) {
  ASSIGN_OR_RETURN(const auto found,
                   call.driver().textures().FindArray(FromC(array)));
  StoreIfWanted(channels, ToChannels(found->texels.format));
  if (extent != nullptr) std::ranges::copy(found->extent, extent);
  StoreIfWanted(flags, EncodeFlags(found->options));
  return absl::OkStatus();
}

absl::Status ArrayDescribeCoded(Call& call, gpurtcCodedArray* shape,
                                const void* array) {
  ASSIGN_OR_RETURN(const auto found,
                   call.driver().textures().FindArray(FromC(array)));
  const auto [width, height, depth] = found->extent;
  const TexelFormat format = found->texels.format;
  *shape = {width,          height,          depth,
            ToCode(format), format.channels, EncodeFlags(found->options)};
  return absl::OkStatus();
}

absl::Status ArrayDestroy(Call& call, const void* array) {
  if (array == nullptr && call.quirks().allows_empty_allocation)
    return absl::OkStatus();
  return driver::DestroyArray(call.driver(), FromC(array));
}

absl::Status TextureCreate(Call& call, uint64_t* texture,
                           const gpurtcResource* resource,
                           const gpurtcSampling* how, const void* view) {
  if (view != nullptr || how->srgb != 0) {
    return MakeRefusal(ErrorKind::kNotSupported,
                       "Resource views and sRGB textures are not supported.");
  }
  if (how->filter > GPURTC_FILTER_LINEAR)
    return MakeError(ErrorKind::kInvalidValue, "Filter mode %d is unknown.",
                     how->filter);
  driver::Sampling sampling = {
      .interpolates = how->filter == GPURTC_FILTER_LINEAR &&
                      resource->type != GPURTC_RESOURCE_LINEAR,
      .normalized_coordinates = how->normalized_coordinates != 0,
      .normalizes_integers = how->normalizes_integers != 0};
  for (size_t axis = 0; axis < sampling.addressing.size(); ++axis) {
    ASSIGN_OR_RETURN(sampling.addressing[axis],
                     DecodeAddressMode(how->addressing[axis]));
  }
  std::ranges::copy(how->border, sampling.border.begin());
  return CreateObject(call, texture, {*resource, *how}, sampling);
}

// The driver APIs normalise integers by default, so they ignore that for 32-bit
// channels, which cannot be.
absl::Status TextureCreateCoded(Call& call, uint64_t* texture,
                                const gpurtcCodedResource* coded,
                                const gpurtcSampling* how, const void* view) {
  const gpurtcResource resource = ToResource(*coded);
  ASSIGN_OR_RETURN(const driver::Texels texels, ToTexels(call, resource));
  gpurtcSampling sampling = *how;
  if (texels.format.bits == 32) sampling.normalizes_integers = 0;
  return TextureCreate(call, texture, &resource, &sampling, view);
}

absl::Status SurfaceCreate(Call& call, uint64_t* surface,
                           const gpurtcResource* resource) {
  if (resource->type != GPURTC_RESOURCE_ARRAY)
    return MakeError(ErrorKind::kInvalidValue, "A surface must be an array.");
  return CreateObject(call, surface, {*resource, std::nullopt}, {});
}

absl::Status TextureGetResource(Call& call, gpurtcResource* resource,
                                uint64_t object) {
  ASSIGN_OR_RETURN(const Request request, RequestOf(call, object));
  *resource = request.resource;
  return absl::OkStatus();
}

absl::Status TextureGetResourceCoded(Call& call, gpurtcCodedResource* coded,
                                     uint64_t object) {
  ASSIGN_OR_RETURN(const Request request, RequestOf(call, object));
  const gpurtcResource& resource = request.resource;
  const TexelFormat format = ToFormat(resource.channels);
  *coded = {resource.type,  resource.data,   ToCode(format), format.channels,
            resource.width, resource.height, resource.pitch};
  return absl::OkStatus();
}

absl::Status TextureGetSampling(Call& call, gpurtcSampling* how,
                                uint64_t texture) {
  ASSIGN_OR_RETURN(const Request request, RequestOf(call, texture));
  if (!request.how.has_value())
    return MakeError(ErrorKind::kInvalidValue, "The object is a surface.");
  *how = *request.how;
  return absl::OkStatus();
}

absl::Status TextureDestroy(Call& call, uint64_t object) {
  if (object == 0) return absl::OkStatus();
  return driver::DestroyTextureObject(call.driver(), object);
}

}  // namespace gpurtc::calls
