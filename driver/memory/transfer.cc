#include "driver/memory/transfer.h"

#include <cstring>
#include <functional>
#include <memory>
#include <optional>
#include <utility>

#include "absl/functional/function_ref.h"
#include "driver/memory/staging_buffer.h"
#include "support/bookkeeping.h"
#include "support/device_access.h"
#include "support/error.h"

namespace gpurtc::driver {
namespace {

// kHostVisible is pinned, registered or managed memory.
enum class Residence : uint8_t { kPageable, kHostVisible, kDevice };

std::byte* Row(const Rows& rows, size_t index) {
  return static_cast<std::byte*>(const_cast<void*>(rows.address)) +
         index * rows.pitch;
}

// The bytes from the start of the first row to the end of the last.
absl::StatusOr<size_t> Span(const Rows& rows, size_t element_size,
                            Extent extent) {
  size_t width = 0;
  size_t span = 0;
  size_t slices = 0;
  if (__builtin_mul_overflow(extent.width, element_size, &width) ||
      __builtin_mul_overflow(extent.height - 1, rows.pitch, &span) ||
      __builtin_add_overflow(span, width, &span) ||
      __builtin_mul_overflow(extent.depth - 1, rows.slice_pitch, &slices) ||
      slices + span < span) {
    return MakeError(ErrorKind::kInvalidValue, "The size overflows.");
  }
  if (extent.height > 1 && width > rows.pitch) {
    return MakeError(ErrorKind::kInvalidPitch,
                     "Rows of %d bytes do not fit a pitch of %d.", width,
                     rows.pitch);
  }
  if (extent.depth > 1 && span > rows.slice_pitch) {
    return MakeError(ErrorKind::kInvalidValue,
                     "Slices of %d bytes do not fit %d.", span,
                     rows.slice_pitch);
  }
  return slices + span;
}

enum class Side : uint8_t { kSource, kDestination };

// A transfer may run on from one mapping into the next, for up to `wanted`
// bytes.
size_t MappedAfter(const AddressSpace& memory, const Allocation& first,
                   Side side, size_t wanted) {
  size_t bytes = 0;
  while (first.kind == AllocationKind::kMapped && bytes < wanted) {
    const std::optional<Allocation> next =
        memory.Find(first.base + first.size + bytes);
    if (!next || next->kind != first.kind ||
        (side == Side::kDestination && next->is_read_only))
      break;
    bytes += next->size;
  }
  return bytes;
}

absl::StatusOr<Residence> Locate(const AddressSpace& memory, Side which,
                                 const Rows& rows, size_t element_size,
                                 Extent extent) {
  const char* const side = which == Side::kSource ? "source" : "destination";
  ASSIGN_OR_RETURN(const size_t span, Span(rows, element_size, extent));
  if (rows.address == nullptr) {
    return MakeError(ErrorKind::kInvalidValue, "The %s is null.", side);
  }
  const std::optional<Allocation> allocation = memory.Find(rows.address);
  if (!allocation.has_value()) {
    if (!rows.must_be_allocated) return Residence::kPageable;
    return MakeError(ErrorKind::kInvalidValue,
                     "The %s %p is not in any live allocation.", side,
                     rows.address);
  }
  const size_t offset = Row(rows, 0) - allocation->base;
  if (which == Side::kDestination && allocation->is_read_only)
    return MakeError(ErrorKind::kInvalidValue,
                     "The destination %p is read-only.", rows.address);
  if (span > allocation->size - offset) {
    const size_t size =
        allocation->size + MappedAfter(memory, *allocation, which, span);
    if (span > size - offset) {
      return MakeError(
          ErrorKind::kInvalidValue,
          "The %s needs %d bytes from offset %d, but its allocation has %d.",
          side, span, offset, size);
    }
  }
  return allocation->HostCanAccess() ? Residence::kHostVisible
                                     : Residence::kDevice;
}

// Calls `copy` with the start of each side and the size, for each run of bytes.
absl::Status ForEachRun(
    Rows to, Rows from, Extent extent,
    absl::FunctionRef<absl::Status(void*, const void*, size_t)> copy) {
  if (to.pitch == extent.width && from.pitch == extent.width) {
    extent.width *= std::exchange(extent.height, 1);
  }
  for (size_t z = 0; z < extent.depth; ++z) {
    for (size_t y = 0; y < extent.height; ++y) {
      RETURN_IF_ERROR(copy(Row(to, y) + z * to.slice_pitch,
                           Row(from, y) + z * from.slice_pitch, extent.width));
    }
  }
  return absl::OkStatus();
}

absl::Status CopyRows(Queue& queue, Rows to, Rows from, Extent extent) {
  return ForEachRun(to, from, extent, std::bind_front(&Queue::Copy, &queue));
}

// Null if there is no room to stage the copy.
std::shared_ptr<std::byte[]> StagingBufferFor(Rows to, Extent extent) {
  const size_t rows = extent.height * extent.depth;
  const size_t runs = to.pitch == extent.width ? extent.depth : rows;
  // One more command releases the buffer.
  return TakeStagingBuffer(extent.width * rows, runs + 1);
}

// Takes a snapshot of the source, which the program may change once we return.
absl::Status CopyStaged(Queue& queue, Rows to, Rows from, Extent extent,
                        std::shared_ptr<std::byte[]> staged) {
  const size_t slice = extent.width * extent.height;
  const Rows snapshot = {
      .address = staged.get(), .pitch = extent.width, .slice_pitch = slice};
  RETURN_IF_ERROR(ForEachRun(snapshot, from, extent,
                             [](void* run, const void* source, size_t size) {
                               // The source may be from a kernel's malloc,
                               // which no allocation lists.
                               const DeviceAccess as_device;
                               std::memcpy(run, source, size);
                               return absl::OkStatus();
                             }));
  absl::Status copied = CopyRows(queue, to, snapshot, extent);
  // This keeps the buffer until the copy has run.
  RETURN_IF_ERROR(queue.CallHost([staged = std::move(staged)] {}));
  return copied;
}

BoxSide ToBoxSide(const AddressSpace& memory, const Rows& rows, Extent extent) {
  const std::optional<Allocation> allocation = memory.Find(rows.address);
  return {.type = !allocation || allocation->IsHostMemory()
                      ? MemoryType::kHost
                      : MemoryType::kDevice,
          .address = const_cast<void*>(rows.address),
          .pitch = rows.pitch,
          .rows_per_slice = extent.height};
}

absl::StatusOr<Rows> ToRows(const Textures& textures, BoxSide side,
                            Extent extent) {
  if (side.type == MemoryType::kArray) {
    ASSIGN_OR_RETURN(const auto array, textures.FindArray(side.array));
    const Texels& texels = array->texels;
    const auto fits = [](size_t start, size_t count, size_t limit) {
      return start <= limit && count <= limit - start;
    };
    if (!fits(side.x, extent.width, texels.pitch) ||
        !fits(side.y, extent.height, texels.extent[1]) ||
        !fits(side.z, extent.depth, texels.extent[2])) {
      return MakeError(ErrorKind::kInvalidValue,
                       "The copy reaches outside the array.");
    }
    side.type = MemoryType::kDevice;
    side.address = texels.data;
    side.pitch = texels.pitch;
    side.rows_per_slice = texels.extent[1];
  }
  const auto base = reinterpret_cast<uintptr_t>(side.address);
  const size_t offset =
      (side.z * side.rows_per_slice + side.y) * side.pitch + side.x;
  return Rows{
      .address = reinterpret_cast<const void*>(base == 0 ? 0 : base + offset),
      .pitch = side.pitch,
      .must_be_allocated = side.type == MemoryType::kDevice,
      .slice_pitch = side.pitch * side.rows_per_slice};
}

}  // namespace

absl::Status Copy(const AddressSpace& memory, const Stream& stream, Rows to,
                  Rows from, Extent extent, Completion completion) {
  if (extent.width == 0 || extent.height == 0 || extent.depth == 0)
    return absl::OkStatus();
  ASSIGN_OR_RETURN(const Residence writes,
                   Locate(memory, Side::kDestination, to, 1, extent));
  ASSIGN_OR_RETURN(const Residence reads,
                   Locate(memory, Side::kSource, from, 1, extent));
  ASSIGN_OR_RETURN(Queue* const queue, stream.Next());
  if (NodeWork* const node = stream.last_node()) {
    node->SetParameters(CopyNode{{ToBoxSide(memory, to, extent),
                                  ToBoxSide(memory, from, extent), extent}});
  }

  const bool queued = completion == Completion::kQueued;
  if (queued && stream.BuildsGraph()) return CopyRows(*queue, to, from, extent);
  const bool uploads =
      queued && reads == Residence::kPageable && writes != Residence::kPageable;
  // The API promises only that the source has been read, so the checker must
  // not count the wait below as the program's.
  std::optional<Bookkeeping> bookkeeping;
  if (uploads) bookkeeping.emplace();
  if (uploads && !queue->Idle()) {
    // Without a buffer, the caller is held back until the copy has run.
    if (auto staged = StagingBufferFor(to, extent))
      return CopyStaged(*queue, to, from, extent, std::move(staged));
  }
  RETURN_IF_ERROR(CopyRows(*queue, to, from, extent));
  const bool wait =
      queued ? reads == Residence::kPageable || writes == Residence::kPageable
             : reads != Residence::kDevice || writes != Residence::kDevice;
  return wait ? stream.Synchronize() : absl::OkStatus();
}

absl::Status Copy(const AddressSpace& memory, const Textures& textures,
                  const Stream& stream, const BoxCopy& copy,
                  Completion completion) {
  ASSIGN_OR_RETURN(const Rows to, ToRows(textures, copy.to, copy.extent));
  ASSIGN_OR_RETURN(const Rows from, ToRows(textures, copy.from, copy.extent));
  RETURN_IF_ERROR(Copy(memory, stream, to, from, copy.extent, completion));
  // The node reports the copy as it was given. An empty copy makes no node.
  if (NodeWork* const node = stream.last_node();
      node != nullptr && node->type() == NodeType::kMemcpy)
    node->SetParameters(CopyNode{copy});
  return absl::OkStatus();
}

absl::StatusOr<std::byte*> AddressWithin(std::span<std::byte> memory,
                                         size_t offset, size_t size) {
  if (offset <= memory.size() && size <= memory.size() - offset)
    return memory.data() + offset;
  return MakeError(ErrorKind::kInvalidValue,
                   "%d bytes from offset %d do not fit in %d.", size, offset,
                   memory.size());
}

absl::Status Fill(const AddressSpace& memory, const Stream& stream, Rows to,
                  uint32_t value, size_t element_size, Extent extent,
                  Completion completion) {
  if (extent.width == 0 || extent.height == 0 || extent.depth == 0)
    return absl::OkStatus();
  to.must_be_allocated = true;
  ASSIGN_OR_RETURN(const Residence writes, Locate(memory, Side::kDestination,
                                                  to, element_size, extent));
  if ((reinterpret_cast<uintptr_t>(to.address) | to.pitch) % element_size !=
      0) {
    return MakeError(ErrorKind::kInvalidValue,
                     "The destination %p is not aligned to its %d-byte "
                     "elements.",
                     to.address, element_size);
  }
  ASSIGN_OR_RETURN(Queue* const queue, stream.Next());
  if (NodeWork* const node = stream.last_node())
    node->SetParameters(FillNode{to, value, element_size, extent});
  for (size_t z = 0; z < extent.depth; ++z) {
    for (size_t y = 0; y < extent.height; ++y) {
      RETURN_IF_ERROR(queue->Fill(Row(to, y) + z * to.slice_pitch, value,
                                  element_size, extent.width));
    }
  }
  const bool wait =
      completion == Completion::kVisible && writes != Residence::kDevice;
  return wait ? stream.Synchronize() : absl::OkStatus();
}

}  // namespace gpurtc::driver
