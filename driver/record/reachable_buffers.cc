#include "driver/record/reachable_buffers.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "absl/container/flat_hash_set.h"
#include "driver/record/words.h"
#include "llvm/Support/xxhash.h"
#include "support/reachable_memory.h"

namespace gpurtc::journal {
namespace {

constexpr uint64_t kBudgetPerLaunch = 32;

template <typename T>
T ArgumentAt(std::span<const std::byte> arguments, size_t offset) {
  T value = {};
  std::memcpy(&value, &arguments[offset], sizeof(value));
  return value;
}

const std::byte* AsAddress(uint64_t word) {
  return reinterpret_cast<const std::byte*>(word);
}

}  // namespace

RoutedKernel::RoutedKernel(const Image& image, size_t kernel)
    : facts(AnalyzeKernel(image, kernel)) {
  const MemoryUses& found = facts.uses;
  std::vector<Use>& uses = facts.kernel.uses = {found.elsewhere};
  source_starts.assign(found.pointer_sources.size(), SIZE_MAX);
  const auto add = [&](Route route, size_t index, const Use* use,
                       const std::string& variable) {
    if (use != nullptr || !variable.empty()) {
      route.use = uses.size();
      uses.push_back(use != nullptr ? *use : Use());
      uses.back().Merge(found.elsewhere);
      uses.back().variable = variable;
    }
    for (size_t i = 0; i < source_starts.size(); ++i) {
      const PointerSource& source = found.pointer_sources[i];
      if (source.variable == variable &&
          (!variable.empty() || source.argument == index)) {
        source_starts[i] = starts.size();
      }
    }
    starts.push_back({route, index});
  };

  const std::vector<ParameterInfo>& parameters =
      image.kernels[kernel].parameters;
  for (int32_t i = 0; std::cmp_less(i, parameters.size()); ++i) {
    const auto [start, size] = parameters[i];
    for (uint32_t at = start; at + sizeof(void*) <= start + size;
         at += sizeof(void*)) {
      const auto use = found.arguments.find(at);
      add({.argument = i, .field = at - start}, at,
          use != found.arguments.end() ? &use->second : nullptr, "");
    }
  }
  for (size_t i = 0; i < image.variables.size(); ++i) {
    const std::string& name = image.variables[i].name;
    const auto use = found.variables.find(name);
    const bool is_used = use != found.variables.end();
    if (!is_used && !found.has_unknown_calls) continue;
    add({.argument = Route::kVariable,
         .field = static_cast<uint32_t>(llvm::xxh3_64bits(name))},
        i, is_used ? &use->second : nullptr, name);
  }
}

// Lists one launch's buffers. Methods return false if the budget runs out.
class ReachableBuffers::Search {
 public:
  Search(ReachableBuffers& reachable, Device& device,
         const RoutedKernel& kernel, Hasher hash, Launch& launch)
      : reachable_(reachable),
        device_(device),
        kernel_(kernel),
        hash_(hash),
        launch_(launch) {}

  void Add(Allocation& allocation, Route route) {
    if (allocation.launch != reachable_.launches_) {
      allocation.launch = reachable_.launches_;
      allocation.buffer = launch_.buffers.size();
      launch_.buffers.push_back(BufferFor(allocation));
      reachable_.listed_.push_back(&allocation);
    } else if (route.argument == Route::kStoredPointer) {
      return;
    }
    route.buffer = allocation.buffer;
    const Use& use = kernel_.facts.kernel.uses[route.use];
    launch_.buffers[route.buffer].read |= use.read;
    launch_.buffers[route.buffer].loaded |= use.loaded;
    launch_.buffers[route.buffer].written |= use.written();
    launch_.routes.push_back(route);
  }

  bool FollowPointers(std::span<const std::byte> arguments) {
    const MemoryUses& uses = kernel_.facts.uses;
    named_ = launch_.buffers.size();
    if (uses.follows_any_pointer) {
      // The list grows meanwhile.
      for (size_t i = 0; i < launch_.buffers.size(); ++i) {
        if (launch_.buffers[i].read && !FollowAllIn(*reachable_.listed_[i]))
          return false;
      }
    }
    for (size_t i = 0;
         !uses.follows_any_pointer && i < uses.pointer_sources.size(); ++i) {
      const size_t start = kernel_.source_starts[i];
      if (start != SIZE_MAX &&
          !Follow(uses.pointer_sources[i], reachable_.start_addresses_[start],
                  arguments)) {
        return false;
      }
    }
    if (!reaches_heap_) return true;
    // The heap is not looked at, and its pointers may lead anywhere.
    if (!Spend(reachable_.allocations_.all().size())) return false;
    for (const auto& [number, allocation] : reachable_.allocations_.all())
      AddStored(*allocation);
    return true;
  }

 private:
  bool Spend(uint64_t pointers) {
    if (pointers > reachable_.budget_) return false;
    reachable_.budget_ -= pointers;
    return true;
  }

  void AddStored(Allocation& allocation) {
    Add(allocation,
        {.field = static_cast<uint32_t>(launch_.buffers.size() - named_)});
  }

  // The allocation that `word` points into or to the end of, or null.
  Allocation* Resolve(uint64_t word, bool& points_to_heap) const {
    if (!reachable_.allocations_.MayBeAddress(word)) return nullptr;
    Allocation* found = reachable_.allocations_.Find(AsAddress(word));
    if (found == nullptr)
      found = reachable_.allocations_.Find(AsAddress(word - 1));
    points_to_heap |= found == nullptr && IsReachable(word);
    return found;
  }

  bool Follow(const PointerSource& source, const std::byte* start,
              std::span<const std::byte> arguments) {
    Allocation* const table =
        Resolve(reinterpret_cast<uintptr_t>(start), reaches_heap_);
    if (table == nullptr) return true;
    uint64_t offset = start - table->base + source.offset;
    for (const auto& [argument, size, scale] : source.terms) {
      offset +=
          static_cast<uint64_t>(scale) *
          (size == sizeof(int32_t) ? ArgumentAt<int32_t>(arguments, argument)
                                   : ArgumentAt<int64_t>(arguments, argument));
    }
    if (!source.is_exact) return FollowAllIn(*table);
    if (offset >= table->size || table->size - offset < sizeof(void*))
      return true;
    const std::string word =
        reachable_.memory_.Fetch(device_, table->base + offset, sizeof(void*));
    if (Allocation* target =
            Resolve(WordAt(word, 0, sizeof(void*)), reaches_heap_))
      AddStored(*target);
    return true;
  }

  bool FollowAllIn(Allocation& table) {
    if (!followed_.insert(&table).second) return true;
    // It most likely has as many as last time, and hashing it costs too.
    if (table.pointees.size() > reachable_.budget_) return false;
    const std::optional<uint64_t> hash = hash_(table);
    if (!hash.has_value()) return false;
    if (table.scanned_hash != hash) Scan(table);
    table.scanned_hash = hash;
    if (!Spend(table.pointees.size())) return false;
    reaches_heap_ |= table.points_to_heap;
    for (const std::byte* address : table.pointees) {
      if (Allocation* target = reachable_.allocations_.Find(address))
        AddStored(*target);
    }
    return true;
  }

  void Scan(Allocation& table) {
    table.pointees.clear();
    table.points_to_heap = false;
    absl::flat_hash_set<const Allocation*> seen;
    reachable_.memory_.Read(
        device_, table.base, table.size, [&](std::string_view block) {
          for (size_t at = 0; at < block.size(); at += sizeof(void*)) {
            const uint64_t word = WordAt(block, at, sizeof(void*));
            const Allocation* const target =
                Resolve(word, table.points_to_heap);
            if (target == nullptr || !seen.insert(target).second) continue;
            table.pointees.push_back(
                std::min(AsAddress(word), target->base + target->size - 1));
          }
        });
  }

  ReachableBuffers& reachable_;
  Device& device_;
  const RoutedKernel& kernel_;
  const Hasher hash_;
  Launch& launch_;
  size_t named_ = 0;  // How many buffers the arguments and variables gave.
  bool reaches_heap_ = false;
  absl::flat_hash_set<const Allocation*> followed_;
};

void ReachableBuffers::List(Device& device, const Module& module,
                            const RoutedKernel& kernel,
                            std::span<const std::byte> arguments, Hasher hash,
                            Launch& launch) {
  ++launches_;
  budget_ += kBudgetPerLaunch;
  listed_.clear();
  start_addresses_.clear();
  launch.buffers.clear();
  launch.routes.clear();
  launch.arguments.assign(reinterpret_cast<const char*>(arguments.data()),
                          arguments.size());
  Search search(*this, device, kernel, hash, launch);
  for (auto [route, index] : kernel.starts) {
    const bool is_argument = route.argument >= 0;
    const std::byte* const address = start_addresses_.emplace_back(
        is_argument
            ? ArgumentAt<const std::byte*>(arguments, index)
            : static_cast<const std::byte*>(module.VariableAddress(index)));
    Allocation* allocation = allocations_.Find(address);
    // The end of a range is no way into its allocation, but lies as it does.
    const Allocation* const holder = allocation != nullptr || address == nullptr
                                         ? allocation
                                         : allocations_.Find(address - 1);
    if (holder == nullptr) continue;
    route.offset = address - holder->base;
    if (is_argument)
      std::memcpy(&launch.arguments[index], &route.offset,
                  sizeof(route.offset));
    if (allocation != nullptr) search.Add(*allocation, route);
  }
  const MemoryUses& uses = kernel.facts.uses;
  for (const uint32_t at : uses.unread_argument_bytes) {
    if (at < launch.arguments.size()) launch.arguments[at] = 0;
  }
  const bool is_complete =
      (!uses.elsewhere.read && !uses.elsewhere.written()) ||
      search.FollowPointers(arguments);
  launch.writes_unlisted = !is_complete && uses.elsewhere.written();
}

}  // namespace gpurtc::journal
