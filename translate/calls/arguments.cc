#include "translate/calls/arguments.h"

#include <algorithm>
#include <utility>

#include "driver/memory/transfer.h"

namespace gpurtc::calls {
namespace {

using driver::BoxSide;
using driver::CopyDirection;
using driver::MemoryType;

absl::StatusOr<size_t> TexelSizeOf(const Call& call, driver::Handle array) {
  ASSIGN_OR_RETURN(const auto found, call.driver().textures().FindArray(array));
  return found->texels.format.size();
}

absl::StatusOr<BoxSide> DecodeSide(const gpurtcBox& box) {
  ASSIGN_OR_RETURN(const MemoryType type, DecodeMemoryType(box.memory_type));
  return BoxSide{.type = type,
                 .address = type == MemoryType::kHost ? box.host : box.device,
                 .array = FromC(box.array),
                 .x = box.x,
                 .y = box.y,
                 .z = box.z,
                 .pitch = box.pitch,
                 .rows_per_slice = box.height};
}

// `texel_size` becomes that of the side's array, if it has one.
absl::StatusOr<BoxSide> DecodeSide(const Call& call, const gpurtcVolume& volume,
                                   bool on_device, size_t& texel_size) {
  if ((volume.array == nullptr) == (volume.memory.address == nullptr)) {
    return MakeError(ErrorKind::kInvalidValue,
                     "Each side of the copy is either an array or a pointer.");
  }
  BoxSide side = {
      .type = on_device ? MemoryType::kDevice : MemoryType::kUnified,
      .address = volume.memory.address,
      .array = FromC(volume.array),
      .x = volume.position[0],
      .y = volume.position[1],
      .z = volume.position[2],
      .pitch = volume.memory.pitch,
      .rows_per_slice = volume.memory.height,
      .stated_width = volume.memory.width};
  if (volume.array != nullptr) {
    ASSIGN_OR_RETURN(texel_size, TexelSizeOf(call, side.array));
    side.type = MemoryType::kArray;
    side.x *= texel_size;
  }
  return side;
}

gpurtcBox EncodeSide(const BoxSide& side) {
  gpurtcBox box = {};
  box.x = side.x;
  box.y = side.y;
  box.z = side.z;
  box.memory_type = Encode(side.type);
  (side.type == MemoryType::kHost ? box.host : box.device) = side.address;
  ToC(side.array, &box.array);
  box.pitch = side.pitch;
  box.height = side.rows_per_slice;
  return box;
}

CopyDirection DirectionBetween(MemoryType from, MemoryType to) {
  if (from == MemoryType::kUnified || to == MemoryType::kUnified)
    return CopyDirection::kAny;
  if (from == MemoryType::kHost)
    return to == MemoryType::kHost ? CopyDirection::kHostToHost
                                   : CopyDirection::kToDevice;
  return to == MemoryType::kHost ? CopyDirection::kToHost
                                 : CopyDirection::kDeviceToDevice;
}

}  // namespace

absl::StatusOr<std::vector<driver::Handle>> DecodeDependencies(
    const gpurtcNode* nodes, size_t count) {
  if (count > 0 && nodes == nullptr) return NullArgument("dependencies");
  std::vector<driver::Handle> handles(count);
  std::transform(nodes, nodes + count, handles.begin(), FromC);
  return handles;
}

absl::StatusOr<driver::Location> DecodeLocation(gpurtcLocation location) {
  ASSIGN_OR_RETURN(const driver::LocationType type,
                   DecodeLocationType(location.type));
  return driver::Location{type, location.id};
}

absl::StatusOr<driver::Location> DecodeExistingLocation(
    const Call& call, gpurtcLocation location) {
  if (location.type == GPURTC_LOCATION_DEVICE)
    RETURN_IF_ERROR(call.CheckDevice(location.id));
  return DecodeLocation(location);
}

absl::StatusOr<bool> DecodeIsManaged(int allocation_type) {
  if (allocation_type == GPURTC_ALLOCATION_PINNED) return false;
  if (allocation_type == GPURTC_ALLOCATION_MANAGED) return true;
  return MakeError(ErrorKind::kInvalidValue, "Allocation type %d is unknown.",
                   allocation_type);
}

absl::StatusOr<driver::KernelLaunch> DecodeLaunch(
    const Call& call, gpurtcFunction function, const LaunchShape& shape,
    const KernelArguments& arguments) {
  const void* buffer = nullptr;
  const size_t* size = nullptr;
  for (void** pair = arguments.extra;
       pair != nullptr && pair[0] != arguments.extra_end; pair += 2) {
    switch (FromC(pair[0])) {
      case GPURTC_LAUNCH_KEY_BUFFER_POINTER:
        buffer = pair[1];
        break;
      case GPURTC_LAUNCH_KEY_BUFFER_SIZE:
        size = static_cast<const size_t*>(pair[1]);
        break;
      default:
        return MakeError(ErrorKind::kInvalidValue,
                         "Key %p in 'extra' is unknown.", pair[0]);
    }
  }
  driver::KernelLaunch launch = {
      .kernel = call.KernelName(function),
      .shape = shape,
      .values = arguments.values,
      .packed_may_be_padded = !call.quirks().exact_argument_buffer};
  if (buffer != nullptr && size != nullptr)
    launch.packed.emplace(static_cast<const std::byte*>(buffer), *size);
  return launch;
}

driver::RowCopy ToRowCopy(driver::Rows to, driver::Rows from,
                          driver::Extent extent, CopyDirection direction) {
  to.must_be_allocated = driver::WritesDevice(direction);
  from.must_be_allocated = driver::ReadsDevice(direction);
  return {to, from, extent};
}

absl::StatusOr<CopyDirection> DecodeSideDirection(const Call& call, int natural,
                                                  int direction) {
  if (direction == natural || direction == GPURTC_COPY_DEVICE_TO_DEVICE ||
      direction == GPURTC_COPY_ANY)
    return DecodeCopyDirection(direction);
  return MakeError(ErrorKind::kInvalidCopyDirection,
                   "Copy direction %d does not suit %s.", direction,
                   call.function());
}

absl::StatusOr<driver::RowCopy> DecodeCopyWithin(const Call& call,
                                                 std::span<std::byte> memory,
                                                 size_t offset, void* other,
                                                 size_t size, int natural,
                                                 int direction) {
  ASSIGN_OR_RETURN(const CopyDirection decoded,
                   DecodeSideDirection(call, natural, direction));
  ASSIGN_OR_RETURN(void* const inside,
                   driver::AddressWithin(memory, offset, size));
  const bool writes = natural == GPURTC_COPY_TO_DEVICE;
  return ToRowCopy({writes ? inside : other, size},
                   {writes ? other : inside, size}, {size}, decoded);
}

absl::StatusOr<driver::RowCopy> DecodeCopy(const Call& call,
                                           const gpurtcSymbolCopy& copy) {
  ASSIGN_OR_RETURN(const auto variable, call.driver().host_symbols().VariableIn(
                                            call.context(), copy.symbol,
                                            driver::AddressUse::kInternal));
  return DecodeCopyWithin(call, variable, copy.offset, copy.other, copy.size,
                          copy.natural_direction, copy.direction);
}

absl::StatusOr<driver::BoxCopy> DecodeCopy(const gpurtcBoxCopy& copy) {
  ASSIGN_OR_RETURN(const BoxSide to, DecodeSide(copy.to));
  ASSIGN_OR_RETURN(const BoxSide from, DecodeSide(copy.from));
  return driver::BoxCopy{to, from, {copy.width, copy.height, copy.depth}};
}

absl::StatusOr<driver::BoxCopy> DecodeCopy(const Call& call,
                                           const gpurtcVolumeCopy& copy) {
  ASSIGN_OR_RETURN(const CopyDirection direction,
                   DecodeCopyDirection(copy.direction));
  size_t texel_size = 1;
  ASSIGN_OR_RETURN(
      const BoxSide from,
      DecodeSide(call, copy.from, driver::ReadsDevice(direction), texel_size));
  ASSIGN_OR_RETURN(
      const BoxSide to,
      DecodeSide(call, copy.to, driver::WritesDevice(direction), texel_size));
  return driver::BoxCopy{
      to,
      from,
      {copy.extent[0] * texel_size, copy.extent[1], copy.extent[2]},
      direction};
}

gpurtcBoxCopy EncodeBox(const driver::BoxCopy& copy) {
  return {EncodeSide(copy.from), EncodeSide(copy.to), copy.extent.width,
          copy.extent.height, copy.extent.depth};
}

absl::StatusOr<gpurtcVolumeCopy> EncodeVolume(const Call& call,
                                              const driver::BoxCopy& copy) {
  gpurtcVolumeCopy encoded = {};
  size_t texel_size = 1;
  for (const auto& [side, volume] :
       {std::pair(&copy.from, &encoded.from), {&copy.to, &encoded.to}}) {
    *volume = {nullptr, {side->x, side->y, side->z}, {}};
    if (side->type == MemoryType::kArray) {
      ASSIGN_OR_RETURN(texel_size, TexelSizeOf(call, side->array));
      ToC(side->array, &volume->array);
      volume->position[0] /= texel_size;
    } else {
      volume->memory = {side->address, side->pitch,
                        side->stated_width.value_or(copy.extent.width),
                        side->rows_per_slice};
    }
  }
  encoded.extent[0] = copy.extent.width / texel_size;
  encoded.extent[1] = copy.extent.height;
  encoded.extent[2] = copy.extent.depth;
  encoded.direction = Encode(copy.stated_direction.value_or(
      DirectionBetween(copy.from.type, copy.to.type)));
  return encoded;
}

}  // namespace gpurtc::calls
