// The fake driver's record of the memory that it knows.
#ifndef GPURTC_TESTS_GPU_FAKE_MEMORY_H_
#define GPURTC_TESTS_GPU_FAKE_MEMORY_H_

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <map>
#include <optional>

namespace gpurtc::fake {

// Disjoint ranges of addresses. Not thread-safe.
class Memory {
 public:
  enum class Kind : uint8_t {
    kDevice,
    kPooled,
    kPinned,
    kRegistered,
    kVariable
  };

  struct Range {
    uintptr_t start;
    size_t size;
    Kind kind;
    void* owner;
  };

  // `owner` is a variable's module.
  void Add(const void* start, size_t size, Kind kind, void* owner = nullptr) {
    ranges_[Number(start)] = {Number(start), size, kind, owner};
  }

  // Fails unless a range of that kind starts there.
  bool Remove(const void* start, Kind kind) {
    const auto found = ranges_.find(Number(start));
    if (found == ranges_.end() || found->second.kind != kind) return false;
    ranges_.erase(found);
    return true;
  }

  void RemoveVariablesOf(void* module) {
    std::erase_if(
        ranges_, [&](const auto& each) { return each.second.owner == module; });
  }

  // Whether one range has all of these bytes, of which there is at least one.
  bool Holds(const void* start, size_t size) const {
    const auto after = ranges_.upper_bound(Number(start));
    if (after == ranges_.begin()) return false;
    const auto& [base, range] = *std::prev(after);
    return size <= range.size && Number(start) - base <= range.size - size;
  }

  std::optional<Range> Find(const void* address) const {
    if (!Holds(address, 1)) return std::nullopt;
    return std::prev(ranges_.upper_bound(Number(address)))->second;
  }

  // Whether a range has any of them.
  bool Overlaps(const void* start, size_t size) const {
    const auto after = ranges_.upper_bound(Number(start));
    return Holds(start, 1) ||
           (after != ranges_.end() && after->first - Number(start) < size);
  }

  size_t Total(Kind kind) const {
    size_t total = 0;
    for (const auto& [base, range] : ranges_)
      total += range.kind == kind ? range.size : 0;
    return total;
  }

 private:
  static uintptr_t Number(const void* address) {
    return reinterpret_cast<uintptr_t>(address);
  }

  std::map<uintptr_t, Range> ranges_;
};

}  // namespace gpurtc::fake

#endif  // GPURTC_TESTS_GPU_FAKE_MEMORY_H_
