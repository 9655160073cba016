// Each allocation that the routine reaches gets one copy on the host, so
// operands that overlap on the card overlap there too. An operand is copied in
// when it is mapped, which is before anything is written. Only the elements of
// written operands are copied back, since other streams may be writing between
// them. Pinned and registered memory is used in place.
#include "backends/gpu/staging.h"

#include <algorithm>
#include <array>
#include <iterator>
#include <map>
#include <optional>
#include <vector>

#include "backends/cpu/host_executor.h"
#include "backends/cpu/shared_pool.h"
#include "backends/host_copy.h"
#include "support/error.h"

namespace gpurtc::gpu {
namespace {

// Copying a gap of this many bytes takes about as long as another call.
constexpr size_t kLongestCopiedGap = size_t{64} << 10;

void* Pointer(uintptr_t address) { return reinterpret_cast<void*>(address); }

// Runs of one size at equal distances, which one call can copy.
struct Rows {
  // Adds `run` if it comes next.
  bool Extend(AddressRange run) {
    constexpr size_t kLargestPitch = INT32_MAX;
    const size_t distance = run.begin - first.begin;
    if (count == 1 && distance >= first.size() && distance <= kLargestPitch)
      pitch = distance;
    if (pitch == 0 || run.size() != first.size() || distance != count * pitch)
      return false;
    ++count;
    return true;
  }

  AddressRange first;
  size_t count = 1;
  size_t pitch = 0;
};

class StagingExecutor final : public cpu::HostExecutor {
 public:
  StagingExecutor(const Routine& routine, cpu::WorkerPool& pool, Card& card,
                  Handle stream)
      : HostExecutor(routine, pool),
        card_(card),
        driver_(card.driver()),
        stream_(stream) {}

 private:
  struct Allocation {
    AddressRange range;
    bool is_on_host = false;
    std::optional<HostCopy> copy{};  // It may cover others too.
  };

  struct Output {
    Operand operand;
    HostCopy copy;
  };

  absl::StatusOr<void*> Reach(const Operand& operand,
                              std::optional<AddressRange> extent) override {
    if (!extent) return Oversized(operand);
    ASSIGN_OR_RETURN(const std::vector<Allocation*> holders,
                     HoldersOf(operand, *extent));
    RETURN_IF_ERROR(CheckAlignment(operand));
    if (std::ranges::all_of(holders, &Allocation::is_on_host))
      return const_cast<void*>(operand.address);
    ASSIGN_OR_RETURN(const HostCopy copy, CopyOf(holders));
    RETURN_IF_ERROR(Transfer("copy an operand from the card",
                             [&] { return Download(operand, copy); }));
    if (operand.writes()) outputs_.push_back({operand, copy});
    return copy.At(reinterpret_cast<uintptr_t>(operand.address));
  }

  absl::Status Finish() override {
    return Transfer("copy a result to the card", [&] {
      Result result = kSuccess;
      for (size_t i = 0; i < outputs_.size() && result == kSuccess; ++i)
        result = Upload(outputs_[i]);
      return result;
    });
  }

  // Null if the driver knows of none there.
  Allocation* Find(uintptr_t address) {
    if (const auto next = allocations_.upper_bound(address);
        next != allocations_.begin() &&
        address < std::prev(next)->second.range.end)
      return &std::prev(next)->second;
    constexpr unsigned kHostMemory = 1;
    std::array attributes = {/*type*/ 2, /*start*/ 11, /*size*/ 12};
    unsigned type = 0;
    uintptr_t start = 0;
    size_t size = 0;
    std::array<void*, attributes.size()> values = {&type, &start, &size};
    card_.Use([&] {
      return driver_.PointerGetAttributes(values.size(), attributes.data(),
                                          values.data(), Pointer(address));
    });
    if (type == 0 || address - start >= size) return nullptr;
    return &(
        allocations_[start] = {{start, start + size}, type == kHostMemory});
  }

  // In rising order. A stride may lead from one allocation to another.
  absl::StatusOr<std::vector<Allocation*>> HoldersOf(const Operand& operand,
                                                     AddressRange extent) {
    for (const uintptr_t end : {extent.begin, extent.end - 1}) {
      if (Find(end) == nullptr) return Unreachable(operand, end);
    }
    std::vector<Allocation*> holders = {Find(extent.begin)};
    if (holders[0]->range.Holds(extent)) return holders;
    uintptr_t at = 0;
    const auto leaves_allocations = [&](AddressRange run) {
      for (at = run.begin; at < run.end; at = holders.back()->range.end) {
        Allocation* const holder = Find(at);
        if (holder == nullptr) return true;
        if (holder != holders.back()) holders.push_back(holder);
      }
      return false;
    };
    if (FindRun(operand, leaves_allocations)) return Unreachable(operand, at);
    std::ranges::sort(holders, {},
                      [](const Allocation* each) { return each->range.begin; });
    return holders;
  }

  // A copy cannot move once the routine has it. So an operand that spans more
  // allocations than an earlier one gets a new copy, in which it overlaps
  // only later operands.
  static absl::StatusOr<HostCopy> CopyOf(
      const std::vector<Allocation*>& holders) {
    const AddressRange whole = {holders.front()->range.begin,
                                holders.back()->range.end};
    for (const Allocation* holder : holders) {
      if (holder->copy && holder->copy->range().Holds(whole))
        return *holder->copy;
    }
    ASSIGN_OR_RETURN(HostCopy copy, HostCopy::Of(whole));
    for (Allocation* holder : holders) holder->copy = copy;
    return copy;
  }

  absl::Status Transfer(const char* what, absl::FunctionRef<Result()> copies) {
    return card_.Try(what, [&] {
      const Result copied = copies();
      const Result waited = driver_.StreamSynchronize(stream_);
      return copied != kSuccess ? copied : waited;
    });
  }

  // An output comes too, so that what the routine leaves alone is kept.
  Result Download(const Operand& operand, const HostCopy& copy) {
    Result result = kSuccess;
    AddressRange piece;  // Of `holder`, and yet to be copied.
    const Allocation* holder = nullptr;
    const auto copy_piece = [&] {
      if (piece.empty() || result != kSuccess) return;
      result = driver_.MemcpyAsync(copy.At(piece.begin), Pointer(piece.begin),
                                   piece.size(), stream_);
    };
    ForEachPart(operand, [&](const Allocation* own, AddressRange part) {
      if (own == holder && part.begin <= piece.end + kLongestCopiedGap &&
          piece.begin <= part.end + kLongestCopiedGap) {
        piece = {std::min(piece.begin, part.begin),
                 std::max(piece.end, part.end)};
        return;
      }
      copy_piece();
      holder = own;
      piece = part;
    });
    copy_piece();
    return result;
  }

  Result Upload(const Output& output) {
    Result result = kSuccess;
    Rows rows;  // Of `holder`, and yet to be copied.
    const Allocation* holder = nullptr;
    const auto copy_rows = [&] {
      if (rows.first.empty() || result != kSuccess) return;
      const void* const from = output.copy.At(rows.first.begin);
      void* const to = Pointer(rows.first.begin);
      const PitchedCopy pitched = {.from = {.type = PitchedCopy::kHost,
                                            .host = from,
                                            .pitch = rows.pitch},
                                   .to = {.type = PitchedCopy::kUnified,
                                          .device = to,
                                          .pitch = rows.pitch},
                                   .width = rows.first.size(),
                                   .height = rows.count};
      result = rows.count == 1
                   ? driver_.MemcpyAsync(to, from, pitched.width, stream_)
                   : driver_.Memcpy2DAsync(&pitched, stream_);
    };
    ForEachPart(output.operand, [&](const Allocation* own, AddressRange part) {
      if (own == holder && rows.Extend(part)) return;
      copy_rows();
      holder = own;
      rows = {part};
    });
    copy_rows();
    return result;
  }

  // Visits the runs of an operand that has been reached, split where their
  // allocations end, since no copy may cross that.
  void ForEachPart(
      const Operand& operand,
      absl::FunctionRef<void(const Allocation*, AddressRange)> visit) {
    ForEachRun(operand, [&](AddressRange run) {
      for (uintptr_t at = run.begin; at < run.end;) {
        const Allocation* const holder = Find(at);
        visit(holder, {at, std::min(run.end, holder->range.end)});
        at = holder->range.end;
      }
    });
  }

  Card& card_;
  const NvidiaDriver& driver_;
  Handle stream_;
  std::map<uintptr_t, Allocation> allocations_;  // By their starts.
  std::vector<Output> outputs_;
};

}  // namespace

absl::Status RunStaged(const Routine& routine, Card& card, Handle stream) {
  ASSIGN_OR_RETURN(cpu::WorkerPool* const pool, cpu::SharedPool());
  {
    const MutexLock lock(pool->mutex());
    pool->TakePermit();
  }
  absl::Status status = StagingExecutor(routine, *pool, card, stream).Run();
  const MutexLock lock(pool->mutex());
  pool->ReturnPermit();
  return status;
}

}  // namespace gpurtc::gpu
