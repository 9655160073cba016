// Finds the object that a pointer points into.
#ifndef GPURTC_BACKENDS_CPU_CHECK_OBJECTS_H_
#define GPURTC_BACKENDS_CPU_CHECK_OBJECTS_H_

#include <array>
#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <span>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "backends/cpu/check/hooks.h"
#include "backends/cpu/check/launch.h"
#include "backends/cpu/check/packet_abi.h"
#include "backends/cpu/engine/block_runtime.h"

namespace gpurtc::cpu::check {

// One host thread's view of an allocation, with all that an access needs.
struct Object : Extent {
  bool Holds(uintptr_t address, uint64_t count) const {
    return count <= size && address - begin <= size - count;
  }
  bool IsFreed() const {
    return allocation != nullptr &&
           allocation->freed.load(std::memory_order_relaxed);
  }
  std::string Describe() const;

  Space space = Space::kLocal;
  bool has_footprint = false;  // Its accesses are part of the launch's.
  WrittenBytes* written = nullptr;
  // One of these is set if it is checked for races.
  SharedShadow* shared = nullptr;
  Page* pages = nullptr;
  std::shared_ptr<Allocation> allocation{};  // Null if it is local.
};

class BlockChecker;

struct Thread : ThreadNotes {
  BlockChecker* checker = nullptr;
  Stamp identity = 0;
  uint32_t index = 0;
  uint32_t bad_accesses = 0;  // Accesses that were refused.
  // The first `depth` of `locals` are its live variables whose address escapes.
  uint32_t depth = 0;
  std::vector<std::unique_ptr<Object>> locals;
};

// Its objects last as long as it does.
class Objects {
 public:
  explicit Objects(CheckedLaunch& launch);

  // Shared memory is the same for each block, and is made unwritten again.
  void StartBlock(const RunningBlock& block);

  // Sets each shared variable's Extent::written_size.
  void MeasureWritten();

  // The object that holds `address`, or ends there; else null.
  Object* Find(const Thread& thread, uintptr_t address) {
    const Recent& recent = recent_[Hash(address)];
    return recent.address == address && recent.object != nullptr &&
                   !recent.object->IsFreed()
               ? recent.object
               : Search(thread, address);
  }
  // The nearest object to an address that is in none, or null.
  Object* Near(uintptr_t address);
  // A temporary object for an access that spans adjacent external allocations,
  // or null. It lasts until the next call, and is not checked for races.
  Object* Across(uintptr_t address, uint64_t size);
  bool IsInBlock(uintptr_t address) const {
    return Spans(stacks_, address) || Spans(shared_memory_, address);
  }

  static Object* Declare(Thread& thread, uintptr_t address, uint64_t size);

 private:
  struct Recent {
    uintptr_t address = 0;
    Object* object = nullptr;
  };

  static size_t Hash(uintptr_t address) {
    return address * 0x9e3779b97f4a7c15 >> 58;
  }
  static bool Spans(std::span<const std::byte> memory, uintptr_t address) {
    return address - AddressOf(memory.data()) < memory.size();
  }

  Object* Search(const Thread& thread, uintptr_t address);
  Object* SearchBeyondThread(uintptr_t address);
  Object* SharedObject(const SharedVariable& variable);
  Object* ViewOf(const std::shared_ptr<Allocation>& allocation);

  CheckedLaunch& launch_;
  const bool checks_races_;
  std::span<const std::byte> shared_memory_;
  std::span<const std::byte> stacks_;
  Object arguments_;
  Object spanning_;

  std::array<Recent, 64> recent_;
  std::deque<Object> objects_;
  std::map<uintptr_t, Object*> by_address_;
  absl::flat_hash_map<const Allocation*, Object*> by_allocation_;
  absl::flat_hash_map<const SharedVariable*, Object*> shared_;
  std::deque<SharedShadow> shared_shadows_;
};

}  // namespace gpurtc::cpu::check

#endif  // GPURTC_BACKENDS_CPU_CHECK_OBJECTS_H_
