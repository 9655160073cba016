// Copies and fills.
#include "driver/transfer.h"
#include "translate/generated/calls.h"

namespace gpurtc::calls {
namespace {

driver::Completion ToCompletion(gpurtcCompletion completion) {
  return completion == GPURTC_WAIT ? driver::Completion::kVisible
                                   : driver::Completion::kQueued;
}

absl::StatusOr<driver::Rows> ToRows(const gpurtcBox& side) {
  enum MemoryType { kHost = 1, kDevice = 2, kUnified = 4 };
  const int type = side.memory_type;
  if (type != kHost && type != kDevice && type != kUnified) {
    return MakeError(ErrorKind::kInvalidValue,
                     "Memory type %d is not host, device or unified memory.",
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

gpurtcBox ToBox(const gpurtcRectangle& side) {
  gpurtcBox box = {};
  box.x = side.x;
  box.y = side.y;
  box.memory_type = side.memory_type;
  box.host = side.host;
  box.device = side.device;
  box.pitch = side.pitch;
  return box;
}

}  // namespace

absl::Status CopyRows(Call& call, void* to, size_t to_pitch, const void* from,
                      size_t from_pitch, size_t width, size_t height,
                      int direction, gpurtcStream stream,
                      gpurtcCompletion completion) {
  ASSIGN_OR_RETURN(const driver::Stream found, call.FindStream(stream));
  if (direction < GPURTC_COPY_HOST_TO_HOST || direction > GPURTC_COPY_ANY) {
    return MakeError(ErrorKind::kInvalidCopyDirection,
                     "Copy direction %d is unknown.", direction);
  }
  const bool both = direction == GPURTC_COPY_DEVICE_TO_DEVICE;
  return driver::Copy(
      call.driver().memory(), found,
      {to, to_pitch, both || direction == GPURTC_COPY_TO_DEVICE},
      {from, from_pitch, both || direction == GPURTC_COPY_TO_HOST},
      {width, height}, ToCompletion(completion));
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
  ASSIGN_OR_RETURN(const driver::Rows to, ToRows(copy->to));
  ASSIGN_OR_RETURN(const driver::Rows from, ToRows(copy->from));
  return driver::Copy(call.driver().memory(), found, to, from,
                      {copy->width, copy->height, copy->depth},
                      ToCompletion(completion));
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
  return driver::Fill(call.driver().memory(), found, {to, pitch}, value,
                      element_size, {width, height}, ToCompletion(completion));
}

absl::Status Fill(Call& call, void* to, unsigned value, size_t element_size,
                  size_t count, gpurtcStream stream,
                  gpurtcCompletion completion) {
  return FillRows(call, to, 0, value, element_size, count, 1, stream,
                  completion);
}

}  // namespace gpurtc::calls
