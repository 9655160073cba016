// The bytes of global memory that a launch, a copy or a fill has touched.
#ifndef GPURTC_BACKENDS_CPU_CHECK_FOOTPRINT_H_
#define GPURTC_BACKENDS_CPU_CHECK_FOOTPRINT_H_

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "absl/container/node_hash_map.h"
#include "backends/cpu/check/stamp.h"
#include "backends/cpu/check/written_bytes.h"

namespace gpurtc::cpu::check {

// Footprints tell apart the first of the Use values, and ignore scopes.
inline constexpr size_t kFootprintUses = 4;

class Footprint {
 public:
  struct Touch {
    Use use;
    uint32_t site;
  };
  struct Conflict {
    uintptr_t address;
    Touch own;
    Touch other;
  };

  // The ranges of one use come in rising order, and share no line.
  void AddRange(Use use, uintptr_t address, uint64_t size);

  // Fails and does nothing, unless all of `later` lies beyond its own lines.
  bool Extend(const Footprint& later);

  std::optional<Conflict> FindConflict(const Footprint& other) const;
  std::vector<uint32_t> Sites() const;
  size_t size() const;  // A measure of the memory that it takes.

 private:
  friend class FootprintRecorder;

  // The same bytes of each of the lines from `first` to before `end`.
  struct Stretch {
    uint64_t first;
    uint64_t end;
    uint64_t bytes;
    uint32_t site;
  };

  void Append(size_t use, Stretch stretch);

  std::array<std::vector<Stretch>, kFootprintUses> stretches_;
};

// Takes accesses in any order. Each line remembers the site of its last.
class FootprintRecorder {
 public:
  [[gnu::always_inline]] void Note(Use use, uint32_t site, uintptr_t address,
                                   uint64_t size) {
    const size_t index = static_cast<size_t>(use) % kFootprintUses;
    ForEachLine(address, size, [&](uint64_t line, uint64_t bytes) {
      Group& group = GroupFor(line / kGroupLines * kFootprintUses + index);
      group.bytes[line % kGroupLines] |= bytes;
      group.sites[line % kGroupLines] = site;
    });
  }

  void Merge(FootprintRecorder other);
  Footprint Build() const;

 private:
  static constexpr uint64_t kGroupLines = 64;

  struct Group {
    std::array<uint64_t, kGroupLines> bytes = {};
    std::array<uint32_t, kGroupLines> sites = {};
  };
  struct Recent {
    uint64_t key = UINT64_MAX;
    Group* group = nullptr;
  };

  Group& GroupFor(uint64_t key) {
    Recent& recent = recent_[key % recent_.size()];
    if (recent.key != key) recent = {key, &FindGroup(key)};
    return *recent.group;
  }
  Group& FindGroup(uint64_t key);

  // By the group's number and then the use.
  absl::node_hash_map<uint64_t, Group> groups_;
  std::array<Recent, 61> recent_;
};

}  // namespace gpurtc::cpu::check

#endif  // GPURTC_BACKENDS_CPU_CHECK_FOOTPRINT_H_
