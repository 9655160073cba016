// Gives origins to a block's reads of unwritten shared memory, and reports the
// finding when a value that has one is used.
#ifndef GPURTC_BACKENDS_CPU_CHECK_UNWRITTEN_H_
#define GPURTC_BACKENDS_CPU_CHECK_UNWRITTEN_H_

#include <array>
#include <cstdint>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "backends/cpu/check/access_reports.h"

namespace gpurtc::cpu::check {

// The methods that take a thread are the hooks in hooks.h.
class Unwritten {
 public:
  Unwritten(Objects& objects, AccessReports& reports)
      : objects_(objects), reports_(reports) {}

  void StartBlock();

  // For a read with How::kIsFollowed. Fails if there are no origins left.
  bool Follow(const Access& read);

  uint64_t TakeOrigins(Thread& thread, uint32_t word) {
    return thread.index < last_reads_.size()
               ? std::exchange(last_reads_[thread.index][word], 0)
               : 0;
  }
  void Use(Thread& thread, uint64_t origins, uint32_t declarations,
           uint32_t site);
  void Escape(Thread& thread, uint64_t origins, uint32_t declarations,
              uint32_t site);
  void StoreOrigins(Thread& thread, uint64_t origins, uint32_t declarations,
                    uintptr_t address, uint64_t needed, uint32_t site);

 private:
  using Words = std::array<uint64_t, kLongestFollowedRead / sizeof(uint64_t)>;
  static constexpr uint32_t kAnyThread = UINT32_MAX;

  Objects& objects_;
  AccessReports& reports_;
  std::vector<Words> last_reads_;  // By thread, until they are taken.
  absl::flat_hash_map<uint32_t, uint8_t> origin_of_site_;
  // The first read with each origin, by each thread and by any.
  absl::flat_hash_map<std::pair<uint8_t, uint32_t>, Access> first_reads_;
  // The bytes of shared memory to which unwritten values were stored.
  absl::flat_hash_map<uintptr_t, uint8_t> stored_;
};

}  // namespace gpurtc::cpu::check

#endif  // GPURTC_BACKENDS_CPU_CHECK_UNWRITTEN_H_
