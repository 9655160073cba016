#include "backends/cpu/check/copies.h"

#include <algorithm>
#include <ranges>

namespace gpurtc::cpu::check {

std::optional<Copies::EarlyAccess> Copies::FindEarlyAccess(
    const Piece& piece) const {
  std::optional<EarlyAccess> early;
  const uintptr_t end = piece.address + piece.size;
  for (uintptr_t at = piece.address; at < end && !early;) {
    const uint64_t first = at % kWordSize;
    const uint64_t count = std::min(end - at, kWordSize - first);
    const Stamp bytes = kByteBits >> (kWordSize - count) << first;
    // Races between the copies of one site were settled when they were made.
    accesses_.races().ForEachStamp(*piece.object, at, [&](Stamp other) {
      if (other >= piece.since && (other & bytes) != 0 &&
          layout_.Block(other) == layout_.Block(piece.stamp) &&
          layout_.Site(other) != piece.how.site && Conflict(other, piece.stamp))
        early = {other, at};
    });
    at += count;
  }
  return early;
}

bool Copies::ReportEarlyAccess(const Piece& piece) {
  if (ordering_.exhausted()) return false;
  const std::optional<EarlyAccess> early = FindEarlyAccess(piece);
  if (early)
    accesses_.races().Report(piece.stamp, early->stamp, *piece.object,
                             early->address,
                             "That is an asynchronous copy, and nothing has "
                             "waited for it yet");
  return early.has_value();
}

void Copies::RecordAgain(const Thread& thread, const Piece& piece) {
  if (piece.object->shared == nullptr) return;
  accesses_.races().RecordShared(
      {thread, *piece.object, piece.address, piece.size, piece.how,
       piece.how.Writes() ? Pointer(piece.address) : nullptr});
}

void Copies::InFlight(Thread& thread, Object* object, uintptr_t address,
                      uint64_t size, How how, NotedRegion kind) {
  if (object == nullptr || !object->Holds(address, size))
    object = accesses_.objects().Find(thread, address);
  if (size == 0 || object == nullptr || !object->Holds(address, size) ||
      (object->shared == nullptr && object->pages == nullptr))
    return;
  if (threads_.size() <= thread.index) threads_.resize(thread.index + 1);
  ThreadCopies& copies = threads_[thread.index];
  Piece piece = {object,
                 address,
                 size,
                 how,
                 StampOf(ordering_.now(), thread, how),
                 ordering_.now(),
                 kind,
                 copies.groups[kind]};
  // An access from just before the copy must not pass for one after it.
  if (FindEarlyAccess(piece)) {
    ordering_.Tick();
    piece.since = ordering_.now();
  }

  // A loop that copies takes turns at reading and writing.
  for (Piece& last :
       copies.pieces | std::views::reverse | std::views::take(2)) {
    if (last.stamp == piece.stamp && last.since == piece.since &&
        last.object == object && last.address + last.size == address &&
        last.group == piece.group && last.barriers.empty()) {
      last.size += size;
      return;
    }
  }
  copies.pieces.push_back(std::move(piece));
  ++pieces_;
  object->written_size = 0;
}

void Copies::Commit(Thread& thread, NotedRegion kind) {
  // Global memory keeps no stamp of what a thread does at the time of its own
  // write, and only these copies write there.
  if (kind == NotedRegion::kBulkCopy) ordering_.Tick();
  if (thread.index < threads_.size()) ++threads_[thread.index].groups[kind];
}

void Copies::Wait(Thread& thread, NotedRegion kind, uint32_t left,
                  bool only_reads) {
  if (thread.index >= threads_.size()) return;
  ThreadCopies& copies = threads_[thread.index];
  const uint64_t groups = copies.groups[kind];
  pieces_ -= std::erase_if(copies.pieces, [&](const Piece& piece) {
    if (piece.kind != kind || piece.group + left >= groups ||
        (only_reads && piece.how.Writes()))
      return false;
    if (!ReportEarlyAccess(piece)) RecordAgain(thread, piece);
    return true;
  });
}

void Copies::Tie(Thread& thread, NotedRegion kind, uintptr_t barrier) {
  if (thread.index >= threads_.size()) return;
  bool any = false;
  for (Piece& piece : threads_[thread.index].pieces) {
    // A copy that names its barrier belongs to no other.
    if (piece.kind != kind ||
        std::ranges::count(piece.barriers, barrier) != 0 ||
        (kind == NotedRegion::kBarrierCopy && !piece.barriers.empty()))
      continue;
    piece.barriers.push_back(barrier);
    any = true;
  }
  if (any) tied_[barrier].push_back(thread.index);
}

void Copies::Passed(Thread& thread, uintptr_t barrier) {
  if (barrier == 0 || threads_.empty()) return;
  const bool is_shared = accesses_.objects().IsInBlock(barrier);
  // The barrier's own atomics order a copy before those who wait there. If a
  // block's barrier has since ordered it before all, the first to pass takes it
  // over, and releases it to those who pass later.
  bool takes_over = false;
  if (const auto tied = tied_.extract(barrier)) {
    for (const uint32_t issuer : tied.mapped()) {
      pieces_ -=
          std::erase_if(threads_[issuer].pieces, [&](const Piece& piece) {
            if (std::ranges::count(piece.barriers, barrier) == 0) return false;
            if (!ReportEarlyAccess(piece) && is_shared &&
                piece.stamp < ordering_.barrier()) {
              RecordAgain(thread, piece);
              takes_over = true;
            }
            return true;
          });
    }
  }
  if (takes_over) {
    ordering_.ReleaseFence(thread.index, kBlockScope);
    ordering_.Release(thread.index, barrier, /*is_shared=*/true);
  } else if (is_shared) {
    ordering_.Acquire(thread.index, barrier, /*is_shared=*/true);
    ordering_.AcquireFence(thread.index, kBlockScope);
  }
}

void Copies::PassBarrier() {
  for (ThreadCopies& copies : threads_) {
    pieces_ -= std::erase_if(copies.pieces, [&](const Piece& piece) {
      return piece.object->shared != nullptr && ReportEarlyAccess(piece);
    });
  }
}

void Copies::EndBlock() {
  for (const ThreadCopies& copies : threads_) {
    for (const Piece& piece : copies.pieces) ReportEarlyAccess(piece);
  }
  threads_.clear();
  pieces_ = 0;
  tied_.clear();
}

}  // namespace gpurtc::cpu::check
