// Copies and fills.
#include <algorithm>
#include <functional>
#include <span>

#include "driver/memory/transfer.h"
#include "translate/calls/arguments.h"

namespace gpurtc::calls {
namespace {

driver::Completion ToCompletion(gpurtcCompletion completion) {
  return completion == GPURTC_WAIT ? driver::Completion::kVisible
                                   : driver::Completion::kQueued;
}

absl::Status Submit(Call& call, const driver::RowCopy& copy,
                    gpurtcStream stream, gpurtcCompletion completion) {
  ASSIGN_OR_RETURN(const driver::Stream found, call.FindStream(stream));
  return driver::Copy(call.driver().memory(), found, copy.to, copy.from,
                      copy.extent, ToCompletion(completion));
}

absl::Status Submit(Call& call, const driver::BoxCopy& copy,
                    gpurtcStream stream, gpurtcCompletion completion) {
  ASSIGN_OR_RETURN(const driver::Stream found, call.FindStream(stream));
  return driver::Copy(call.driver().memory(), call.driver().textures(), found,
                      copy, ToCompletion(completion));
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

// Each set of attributes applies from its entry in `first_copies` on.
absl::Status CheckBatch(size_t count,
                        std::span<const gpurtcCopyAttributes> attributes,
                        std::span<const size_t> first_copies) {
  const bool covers_batch =
      first_copies.empty() ||
      (first_copies.front() == 0 && first_copies.back() < count &&
       std::ranges::adjacent_find(first_copies, std::greater_equal()) ==
           first_copies.end());
  if (count == 0 || !covers_batch) {
    return MakeError(ErrorKind::kInvalidValue,
                     "A batch needs a copy, and its attributes' indices must "
                     "rise from 0 and stay below the number of copies.");
  }
  for (const gpurtcCopyAttributes& each : attributes) {
    if (each.source_order < GPURTC_SOURCE_ORDER_STREAM ||
        each.source_order > GPURTC_SOURCE_ORDER_ANY) {
      return MakeError(ErrorKind::kInvalidValue,
                       "%d is not an order of access to a copy's source.",
                       each.source_order);
    }
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status CopyRows(Call& call, void* to, size_t to_pitch, const void* from,
                      size_t from_pitch, size_t width, size_t height,
                      int direction, gpurtcStream stream,
                      gpurtcCompletion completion) {
  ASSIGN_OR_RETURN(const driver::Stream found, call.FindStream(stream));
  ASSIGN_OR_RETURN(const auto decoded, DecodeCopyDirection(direction));
  const driver::RowCopy copy =
      ToRowCopy({to, to_pitch}, {from, from_pitch}, {width, height}, decoded);
  return driver::Copy(call.driver().memory(), found, copy.to, copy.from,
                      copy.extent, ToCompletion(completion));
}

absl::Status Copy(Call& call, void* to, const void* from, size_t size,
                  int direction, gpurtcStream stream,
                  gpurtcCompletion completion) {
  return CopyRows(call, to, size, from, size, size, 1, direction, stream,
                  completion);
}

absl::Status CopyBatch(Call& call, void* const* to, const void* const* from,
                       const size_t* sizes, size_t count,
                       const gpurtcCopyAttributes* attributes,
                       const size_t* first_copies, size_t attribute_count,
                       size_t* failed, gpurtcStream stream) {
  StoreIfWanted(failed, SIZE_MAX);
  if (attribute_count > 0 && (attributes == nullptr || first_copies == nullptr))
    return NullArgument(attributes == nullptr ? "attrs" : "attrsIdxs");
  ASSIGN_OR_RETURN(const driver::Stream found, call.FindStream(stream));
  if (!call.quirks().batch_has_defaults &&
      (attribute_count == 0 || found.IsDefault())) {
    return MakeError(ErrorKind::kInvalidValue,
                     "A batch needs attributes, and another stream than the "
                     "legacy default one.");
  }
  if (found.BuildsGraph())
    return MakeError(ErrorKind::kCaptureUnsupported,
                     "A batch cannot be captured.");
  const std::span all(attributes, attribute_count);
  RETURN_IF_ERROR(CheckBatch(count, all, {first_copies, attribute_count}));
  for (size_t i = 0; i < count; ++i) {
    const absl::Status status =
        sizes[i] == 0 ? MakeError(ErrorKind::kInvalidValue,
                                  "Copy %d of the batch is empty.", i)
                      : Copy(call, to[i], from[i], sizes[i], GPURTC_COPY_ANY,
                             stream, GPURTC_QUEUE);
    if (status.ok()) continue;
    StoreIfWanted(failed, i);
    return status;
  }
  // The caller may then change such sources as soon as the call returns.
  const bool reads_now =
      std::ranges::count(all, GPURTC_SOURCE_ORDER_DURING_API_CALL,
                         &gpurtcCopyAttributes::source_order) > 0;
  return reads_now ? found.Synchronize() : absl::OkStatus();
}

absl::Status CopyBox(Call& call, const gpurtcBoxCopy* copy, gpurtcStream stream,
                     gpurtcCompletion completion) {
  // A bad stream is reported before a bad memory type.
  RETURN_IF_ERROR(call.FindStream(stream).status());
  ASSIGN_OR_RETURN(const driver::BoxCopy decoded, DecodeCopy(*copy));
  return Submit(call, decoded, stream, completion);
}

absl::Status CopyVolume(Call& call, const gpurtcVolumeCopy* copy,
                        gpurtcStream stream, gpurtcCompletion completion) {
  ASSIGN_OR_RETURN(const driver::BoxCopy decoded, DecodeCopy(call, *copy));
  return Submit(call, decoded, stream, completion);
}

absl::Status CopyRectangle(Call& call, const gpurtcRectangleCopy* copy,
                           gpurtcStream stream, gpurtcCompletion completion) {
  const gpurtcBoxCopy box = {ToBox(copy->from), ToBox(copy->to), copy->width,
                             copy->height, 1};
  return CopyBox(call, &box, stream, completion);
}

absl::Status CopyArrayRows(Call& call, const void* array, size_t x, size_t y,
                           void* other, size_t pitch, size_t width,
                           size_t height, int natural_direction, int direction,
                           gpurtcStream stream, gpurtcCompletion completion) {
  using driver::MemoryType;
  ASSIGN_OR_RETURN(const auto decoded,
                   DecodeSideDirection(call, natural_direction, direction));
  const driver::BoxSide inside = {
      .type = MemoryType::kArray, .array = FromC(array), .x = x, .y = y};
  const driver::BoxSide outside = {
      .type = decoded == driver::CopyDirection::kDeviceToDevice
                  ? MemoryType::kDevice
                  : MemoryType::kUnified,
      .address = other,
      .pitch = pitch};
  const bool writes = natural_direction == GPURTC_COPY_TO_DEVICE;
  return Submit(call,
                driver::BoxCopy{writes ? inside : outside,
                                writes ? outside : inside,
                                {width, height}},
                stream, completion);
}

// The bytes continue from one row of the array into the next.
absl::Status CopyArrayBytes(Call& call, const void* array, size_t x, size_t y,
                            void* other, size_t size, int natural_direction,
                            int direction, gpurtcStream stream,
                            gpurtcCompletion completion) {
  ASSIGN_OR_RETURN(const auto found,
                   call.driver().textures().FindArray(FromC(array)));
  const driver::Texels& texels = found->texels;
  const std::span whole(texels.data, texels.pitch * texels.extent[1]);
  const bool inside = x < texels.pitch && y < texels.extent[1];
  ASSIGN_OR_RETURN(
      const driver::RowCopy copy,
      DecodeCopyWithin(call, whole, inside ? y * texels.pitch + x : SIZE_MAX,
                       other, size, natural_direction, direction));
  return Submit(call, copy, stream, completion);
}

absl::Status CopySymbol(Call& call, const void* symbol, size_t offset,
                        void* other, size_t size, int natural_direction,
                        int direction, gpurtcStream stream,
                        gpurtcCompletion completion) {
  ASSIGN_OR_RETURN(
      const driver::RowCopy copy,
      DecodeCopy(call, gpurtcSymbolCopy{symbol, offset, other, size,
                                        natural_direction, direction}));
  return Submit(call, copy, stream, completion);
}

absl::Status FillRows(Call& call, void* to, size_t pitch, unsigned value,
                      size_t element_size, size_t width, size_t height,
                      gpurtcStream stream, gpurtcCompletion completion) {
  ASSIGN_OR_RETURN(const driver::Stream found, call.FindStream(stream));
  return driver::Fill(call.driver().memory(), found, {to, pitch}, value,
                      element_size, {width, height}, ToCompletion(completion));
}

absl::Status CopyBetweenArrays(Call& call, const void* to, size_t to_x,
                               size_t to_y, const void* from, size_t from_x,
                               size_t from_y, size_t width, size_t height,
                               int direction, gpurtcStream stream) {
  if (direction != GPURTC_COPY_DEVICE_TO_DEVICE &&
      direction != GPURTC_COPY_ANY) {
    return MakeError(ErrorKind::kInvalidCopyDirection,
                     "Both arrays are on the device.");
  }
  const auto side = [](const void* array, size_t x, size_t y) {
    return gpurtcRectangle{x,       y,       GPURTC_MEMORY_ARRAY,
                           nullptr, nullptr, const_cast<void*>(array),
                           0};
  };
  const gpurtcRectangleCopy copy = {side(from, from_x, from_y),
                                    side(to, to_x, to_y), width, height};
  return CopyRectangle(call, &copy, stream, GPURTC_WAIT);
}

absl::Status FillBox(Call& call, const gpurtcPitched* to, unsigned value,
                     const size_t* extent, gpurtcStream stream,
                     gpurtcCompletion completion) {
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
