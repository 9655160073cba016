// Copies and fills.
#include <span>

#include "driver/memory/transfer.h"
#include "translate/calls/nodes.h"

namespace gpurtc::calls {
namespace {

driver::Completion ToCompletion(gpurtcCompletion completion) {
  return completion == GPURTC_WAIT ? driver::Completion::kVisible
                                   : driver::Completion::kQueued;
}

enum MemoryType { kHost = 1, kDevice = 2, kArray = 3, kUnified = 4 };

absl::Status CheckDirection(int direction) {
  if (direction >= GPURTC_COPY_HOST_TO_HOST && direction <= GPURTC_COPY_ANY)
    return absl::OkStatus();
  return MakeError(ErrorKind::kInvalidCopyDirection,
                   "Copy direction %d is unknown.", direction);
}

bool WritesDevice(int direction) {
  return direction == GPURTC_COPY_TO_DEVICE ||
         direction == GPURTC_COPY_DEVICE_TO_DEVICE;
}
bool ReadsDevice(int direction) {
  return direction == GPURTC_COPY_TO_HOST ||
         direction == GPURTC_COPY_DEVICE_TO_DEVICE;
}

absl::StatusOr<driver::Texels> TexelsOf(const Call& call, const void* array) {
  ASSIGN_OR_RETURN(const auto found,
                   call.driver().textures().FindArray(FromC(array)));
  return found->texels;
}

// Makes a side that is in an array refer to the array's memory.
absl::Status ResolveArray(const Call& call, gpurtcBox& side,
                          driver::Extent extent) {
  ASSIGN_OR_RETURN(const driver::Texels texels, TexelsOf(call, side.array));
  const auto fits = [](size_t start, size_t count, size_t limit) {
    return start <= limit && count <= limit - start;
  };
  if (!fits(side.x, extent.width, texels.pitch) ||
      !fits(side.y, extent.height, texels.extent[1]) ||
      !fits(side.z, extent.depth, texels.extent[2])) {
    return MakeError(ErrorKind::kInvalidValue,
                     "The copy reaches outside the array.");
  }
  side.memory_type = kDevice;
  side.device = texels.data;
  side.pitch = texels.pitch;
  side.height = texels.extent[1];
  return absl::OkStatus();
}

absl::StatusOr<driver::Rows> ToRows(const Call& call, gpurtcBox side,
                                    driver::Extent extent) {
  if (side.memory_type == kArray)
    RETURN_IF_ERROR(ResolveArray(call, side, extent));
  const int type = side.memory_type;
  if (type != kHost && type != kDevice && type != kUnified) {
    return MakeError(ErrorKind::kInvalidValue, "Memory type %d is unknown.",
                     type);
  }
  const uintptr_t base = FromC(type == kHost ? side.host : side.device);
  const size_t offset = (side.z * side.height + side.y) * side.pitch + side.x;
  return driver::Rows{
      .address = reinterpret_cast<const void*>(base == 0 ? 0 : base + offset),
      .pitch = side.pitch,
      .must_be_allocated = type == kDevice,
      .slice_pitch = side.pitch * side.height};
}

// `texel_size` becomes that of the side's array, if it has one.
absl::StatusOr<gpurtcBox> ToBox(const Call& call, const gpurtcVolume& side,
                                bool on_device, size_t& texel_size) {
  if ((side.array == nullptr) == (side.memory.address == nullptr)) {
    return MakeError(ErrorKind::kInvalidValue,
                     "Each side of the copy is either an array or a pointer.");
  }
  gpurtcBox box = {};
  box.x = side.position[0];
  box.y = side.position[1];
  box.z = side.position[2];
  box.memory_type = side.array != nullptr ? kArray
                    : on_device           ? kDevice
                                          : kUnified;
  box.device = side.memory.address;
  box.array = side.array;
  box.pitch = side.memory.pitch;
  box.height = side.memory.height;
  if (side.array != nullptr) {
    ASSIGN_OR_RETURN(const driver::Texels texels, TexelsOf(call, side.array));
    texel_size = texels.format.size();
    box.x *= texel_size;
  }
  return box;
}

gpurtcBox ToBox(const gpurtcRectangle& side) {
  gpurtcBox box = {};
  box.x = side.x;
  box.y = side.y;
  box.memory_type = side.memory_type;
  box.host = side.host;
  box.device = side.device;
  box.array = side.array;
  box.pitch = side.pitch;
  return box;
}

gpurtcBox ToBox(const Call& call, const void* address, size_t pitch,
                size_t height) {
  const auto allocation = call.driver().memory().Find(address);
  gpurtcBox box = {};
  box.memory_type = !allocation || allocation->IsHostMemory() ? kHost : kDevice;
  (box.memory_type == kHost ? box.host : box.device) =
      const_cast<void*>(address);
  box.pitch = pitch;
  box.height = height;
  return box;
}

void Describe(const driver::Stream& stream, const gpurtcBoxCopy& copy) {
  stream.recorded()->Describe(
      std::make_shared<CopyParameters>(CopyParameters{copy}));
}

// For a call whose name says which side is on the device: `natural` is its
// direction when the other side is on the host.
absl::Status CheckSideDirection(const Call& call, int natural, int direction) {
  if (direction == natural || direction == GPURTC_COPY_DEVICE_TO_DEVICE ||
      direction == GPURTC_COPY_ANY)
    return absl::OkStatus();
  return MakeError(ErrorKind::kInvalidCopyDirection,
                   "Copy direction %d does not suit %s.", direction,
                   call.function());
}

absl::Status CopyWithin(Call& call, std::span<std::byte> memory, size_t offset,
                        void* other, size_t size, int natural, int direction,
                        gpurtcStream stream, gpurtcCompletion completion) {
  RETURN_IF_ERROR(CheckSideDirection(call, natural, direction));
  if (offset > memory.size() || size > memory.size() - offset) {
    return MakeError(ErrorKind::kInvalidValue,
                     "%d bytes from offset %d do not fit in %d.", size, offset,
                     memory.size());
  }
  void* const place = memory.data() + offset;
  return natural == GPURTC_COPY_TO_DEVICE
             ? Copy(call, place, other, size, direction, stream, completion)
             : Copy(call, other, place, size, direction, stream, completion);
}

}  // namespace

absl::StatusOr<gpurtcVolumeCopy> ToVolume(const Call& call,
                                          const gpurtcBoxCopy& copy) {
  gpurtcVolumeCopy volume = {};
  size_t texel_size = 1;
  for (const auto& [box, side] :
       {std::pair(&copy.from, &volume.from), {&copy.to, &volume.to}}) {
    *side = {nullptr, {box->x, box->y, box->z}, {}};
    if (box->memory_type == kArray) {
      ASSIGN_OR_RETURN(const driver::Texels texels, TexelsOf(call, box->array));
      texel_size = texels.format.size();
      side->array = box->array;
      side->position[0] /= texel_size;
    } else {
      side->memory = {box->memory_type == kHost ? box->host : box->device,
                      box->pitch, copy.width, box->height};
    }
  }
  volume.extent[0] = copy.width / texel_size;
  volume.extent[1] = copy.height;
  volume.extent[2] = copy.depth;
  const int from = copy.from.memory_type;
  const int to = copy.to.memory_type;
  volume.direction = from == kUnified || to == kUnified ? GPURTC_COPY_ANY
                     : from == kHost ? (to == kHost ? GPURTC_COPY_HOST_TO_HOST
                                                    : GPURTC_COPY_TO_DEVICE)
                     : to == kHost   ? GPURTC_COPY_TO_HOST
                                     : GPURTC_COPY_DEVICE_TO_DEVICE;
  return volume;
}

absl::Status CopyRows(Call& call, void* to, size_t to_pitch, const void* from,
                      size_t from_pitch, size_t width, size_t height,
                      int direction, gpurtcStream stream,
                      gpurtcCompletion completion) {
  ASSIGN_OR_RETURN(const driver::Stream found, call.FindStream(stream));
  RETURN_IF_ERROR(CheckDirection(direction));
  RETURN_IF_ERROR(driver::Copy(call.driver().memory(), found,
                               {to, to_pitch, WritesDevice(direction)},
                               {from, from_pitch, ReadsDevice(direction)},
                               {width, height}, ToCompletion(completion)));
  if (found.recorded() != nullptr) {
    Describe(found, {ToBox(call, from, from_pitch, height),
                     ToBox(call, to, to_pitch, height), width, height, 1});
  }
  return absl::OkStatus();
}

absl::Status Copy(Call& call, void* to, const void* from, size_t size,
                  int direction, gpurtcStream stream,
                  gpurtcCompletion completion) {
  return CopyRows(call, to, size, from, size, size, 1, direction, stream,
                  completion);
}

absl::Status CopyBox(Call& call, const gpurtcBoxCopy* copy, gpurtcStream stream,
                     gpurtcCompletion completion) {
  ASSIGN_OR_RETURN(const driver::Stream found, call.FindStream(stream));
  const driver::Extent extent = {copy->width, copy->height, copy->depth};
  ASSIGN_OR_RETURN(const driver::Rows to, ToRows(call, copy->to, extent));
  ASSIGN_OR_RETURN(const driver::Rows from, ToRows(call, copy->from, extent));
  RETURN_IF_ERROR(driver::Copy(call.driver().memory(), found, to, from, extent,
                               ToCompletion(completion)));
  if (found.recorded() != nullptr) Describe(found, *copy);
  return absl::OkStatus();
}

absl::Status CopyVolume(Call& call, const gpurtcVolumeCopy* copy,
                        gpurtcStream stream, gpurtcCompletion completion) {
  RETURN_IF_ERROR(CheckDirection(copy->direction));
  size_t texel_size = 1;
  gpurtcBoxCopy box = {};
  ASSIGN_OR_RETURN(box.from, ToBox(call, copy->from,
                                   ReadsDevice(copy->direction), texel_size));
  ASSIGN_OR_RETURN(
      box.to, ToBox(call, copy->to, WritesDevice(copy->direction), texel_size));
  box.width = copy->extent[0] * texel_size;
  box.height = copy->extent[1];
  box.depth = copy->extent[2];
  return CopyBox(call, &box, stream, completion);
}

absl::Status CopyArrayRows(Call& call, const void* array, size_t x, size_t y,
                           void* other, size_t pitch, size_t width,
                           size_t height, int natural_direction, int direction,
                           gpurtcStream stream, gpurtcCompletion completion) {
  RETURN_IF_ERROR(CheckSideDirection(call, natural_direction, direction));
  const int other_type =
      direction == GPURTC_COPY_DEVICE_TO_DEVICE ? kDevice : kUnified;
  const gpurtcRectangle inside = {
      x, y, kArray, nullptr, nullptr, const_cast<void*>(array), 0};
  const gpurtcRectangle outside = {0,     0,       other_type, nullptr,
                                   other, nullptr, pitch};
  const bool writes = natural_direction == GPURTC_COPY_TO_DEVICE;
  const gpurtcRectangleCopy copy = {writes ? outside : inside,
                                    writes ? inside : outside, width, height};
  return CopyRectangle(call, &copy, stream, completion);
}

// The bytes run on from one row of the array to the next.
absl::Status CopyArrayBytes(Call& call, const void* array, size_t x, size_t y,
                            void* other, size_t size, int natural_direction,
                            int direction, gpurtcStream stream,
                            gpurtcCompletion completion) {
  ASSIGN_OR_RETURN(const driver::Texels texels, TexelsOf(call, array));
  const std::span whole(texels.data, texels.pitch * texels.extent[1]);
  const bool inside = x < texels.pitch && y < texels.extent[1];
  return CopyWithin(call, whole, inside ? y * texels.pitch + x : SIZE_MAX,
                    other, size, natural_direction, direction, stream,
                    completion);
}

absl::Status CopySymbol(Call& call, const void* symbol, size_t offset,
                        void* other, size_t size, int natural_direction,
                        int direction, gpurtcStream stream,
                        gpurtcCompletion completion) {
  ASSIGN_OR_RETURN(const auto variable,
                   call.driver().host_symbols().VariableIn(
                       call.context(), symbol, driver::AddressUse::kInternal));
  return CopyWithin(call, variable, offset, other, size, natural_direction,
                    direction, stream, completion);
}

absl::Status CopyRectangle(Call& call, const gpurtcRectangleCopy* copy,
                           gpurtcStream stream, gpurtcCompletion completion) {
  const gpurtcBoxCopy box = {ToBox(copy->from), ToBox(copy->to), copy->width,
                             copy->height, 1};
  return CopyBox(call, &box, stream, completion);
}

absl::Status FillRows(Call& call, void* to, size_t pitch, unsigned value,
                      size_t element_size, size_t width, size_t height,
                      gpurtcStream stream, gpurtcCompletion completion) {
  ASSIGN_OR_RETURN(const driver::Stream found, call.FindStream(stream));
  RETURN_IF_ERROR(driver::Fill(call.driver().memory(), found, {to, pitch},
                               value, element_size, {width, height},
                               ToCompletion(completion)));
  if (auto* const node = found.recorded()) {
    node->Describe(gpurtcFillNode{
        to, pitch, value, static_cast<unsigned>(element_size), width, height});
  }
  return absl::OkStatus();
}

absl::Status FillBox(Call& call, const gpurtcPitched* to, unsigned value,
                     const size_t* extent, gpurtcStream stream,
                     gpurtcCompletion completion) {
  if (extent[2] == 1) {
    return FillRows(call, to->address, to->pitch, value, 1, extent[0],
                    extent[1], stream, completion);
  }
  ASSIGN_OR_RETURN(const driver::Stream found, call.FindStream(stream));
  return driver::Fill(call.driver().memory(), found,
                      {.address = to->address,
                       .pitch = to->pitch,
                       .slice_pitch = to->pitch * to->height},
                      value, 1, {extent[0], extent[1], extent[2]},
                      ToCompletion(completion));
}

absl::Status Fill(Call& call, void* to, unsigned value, size_t element_size,
                  size_t count, gpurtcStream stream,
                  gpurtcCompletion completion) {
  return FillRows(call, to, 0, value, element_size, count, 1, stream,
                  completion);
}

}  // namespace gpurtc::calls
