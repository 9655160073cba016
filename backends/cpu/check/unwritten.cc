#include "backends/cpu/check/unwritten.h"

#include <algorithm>
#include <bit>

namespace gpurtc::cpu::check {
namespace {

using Bytes = std::array<uint8_t, sizeof(uint64_t)>;

}  // namespace

void Unwritten::StartBlock() {
  origin_of_site_.clear();
  first_reads_.clear();
  stored_.clear();
}

bool Unwritten::Follow(const Access& read) {
  const uint32_t thread = read.thread.index;
  std::array<uint8_t, kLongestFollowedRead> origins = {};
  uint8_t own = 0;
  for (uint64_t i = 0; i < read.size; ++i) {
    const uintptr_t address = read.address + i;
    if (read.object.written->All(address - read.object.begin, 1)) continue;
    if (const auto found = stored_.find(address); found != stored_.end()) {
      origins[i] = found->second;
      continue;
    }
    if (own == 0) {
      const size_t next = origin_of_site_.size() + 1;
      if (next == kFirstLocalOrigin && !origin_of_site_.contains(read.how.site))
        return false;
      own = origin_of_site_.try_emplace(read.how.site, next).first->second;
      first_reads_.try_emplace({own, thread}, read);
      first_reads_.try_emplace({own, kAnyThread}, read);
    }
    origins[i] = own;
  }
  if (last_reads_.size() <= thread) last_reads_.resize(thread + 1);
  last_reads_[thread] = std::bit_cast<Words>(origins);
  return true;
}

void Unwritten::Use(Thread& thread, uint64_t origins, uint32_t declarations,
                    uint32_t site) {
  const uint8_t origin = std::ranges::max(std::bit_cast<Bytes>(origins));
  if (origin >= kFirstLocalOrigin) {
    const bool is_known = origin != kUnknownLocalOrigin && declarations != 0;
    return reports_.UnwrittenLocal(
        thread, site, is_known ? declarations + origin - kFirstLocalOrigin : 0);
  }
  auto read = first_reads_.find({origin, thread.index});
  if (read == first_reads_.end())
    read = first_reads_.find({origin, kAnyThread});
  if (read != first_reads_.end()) reports_.Unwritten(read->second, site);
}

void Unwritten::Escape(Thread& thread, uint64_t origins, uint32_t declarations,
                       uint32_t site) {
  auto bytes = std::bit_cast<Bytes>(origins);
  std::ranges::replace_if(
      bytes, [](uint8_t origin) { return origin >= kFirstLocalOrigin; }, 0);
  Use(thread, std::bit_cast<uint64_t>(bytes), declarations, site);
}

void Unwritten::StoreOrigins(Thread& thread, uint64_t origins,
                             uint32_t declarations, uintptr_t address,
                             uint64_t needed, uint32_t site) {
  Object* const object = objects_.Find(thread, address);
  if (object == nullptr) return;
  auto bytes = std::bit_cast<Bytes>(origins);
  for (uint64_t i = 0; i < bytes.size(); ++i) {
    if (object->space == Space::kShared && bytes[i] != 0 &&
        object->Holds(address + i, 1)) {
      object->written->Clear(address + i - object->begin, 1);
      object->written_size = 0;
      stored_[address + i] = bytes[i];
    }
    if ((needed >> i & 1) == 0) bytes[i] = 0;
  }
  origins = std::bit_cast<uint64_t>(bytes);
  if (object->space == Space::kLocal) {
    Escape(thread, origins, declarations, site);
  } else if (object->space != Space::kShared) {
    Use(thread, origins, declarations, site);
  }
}

}  // namespace gpurtc::cpu::check
