// Virtual memory for one arena, kept far from the host's own.
#ifndef GPURTC_BACKENDS_CPU_ADDRESS_SPACE_H_
#define GPURTC_BACKENDS_CPU_ADDRESS_SPACE_H_

#include <cstddef>
#include <cstdint>
#include <deque>
#include <map>
#include <set>
#include <utility>
#include <vector>

#include "support/device_access.h"

namespace gpurtc::cpu {

// Hands out regions with an inaccessible granule between any two. A wide
// inaccessible margin surrounds them all, so that a kernel's wild 32-bit index
// faults instead of damaging the host. Not thread-safe.
class AddressSpace {
 public:
  // A huge page, and also the unit in which real devices map memory.
  static constexpr size_t kGranule = size_t{2} << 20;

  explicit AddressSpace(HostAccess host_access) : host_access_(host_access) {}
  AddressSpace(const AddressSpace&) = delete;
  AddressSpace& operator=(const AddressSpace&) = delete;
  ~AddressSpace();

  // `size` is a multiple of kGranule. Returns 0 if the system refuses.
  uintptr_t Map(size_t size, bool huge_pages);
  void Unmap(uintptr_t address, size_t size);
  bool Reserves(uintptr_t address) const;

 private:
  struct Range {
    uintptr_t address;
    size_t size;
  };

  uintptr_t TakeRecent(size_t size);
  uintptr_t TakeVacant(size_t size);
  bool Reserve(size_t size);
  void Discard(Range region);
  void DiscardRecent(size_t bytes_to_keep);
  void AddVacant(Range range);
  void RemoveVacant(Range range);

  const HostAccess host_access_;
  std::vector<Range> reservations_;
  std::map<uintptr_t, size_t> vacant_by_address_;
  std::set<std::pair<size_t, uintptr_t>> vacant_by_size_;

  // Recently unmapped regions. They are inaccessible but keep their pages, so a
  // loop that allocates and frees does not pay for new ones.
  std::deque<Range> recent_;
  size_t recent_bytes_ = 0;
};

}  // namespace gpurtc::cpu

#endif  // GPURTC_BACKENDS_CPU_ADDRESS_SPACE_H_
