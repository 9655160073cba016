#include "backends/cpu/engine/vector/kernels.h"

#include "backends/cpu/engine/scheduling/observer.h"
#include "backends/cpu/engine/scheduling/resident_blocks.h"
#include "backends/cpu/engine/vector/fragment_scheduler.h"

namespace gpurtc::cpu {
namespace {

void Advance(std::array<uint32_t, 3>& block,
             const std::array<uint32_t, 3>& grid) {
  if (++block[0] < grid[0]) return;
  block[0] = 0;
  if (++block[1] < grid[1]) return;
  block[1] = 0;
  ++block[2];
}

class StraightKernel : public KernelCode {
 public:
  StraightKernel(LoadedKernel kernel, void* entry, uint64_t stack_size)
      : kernel_(std::move(kernel)),
        entry_(reinterpret_cast<void (*)(const DeviceThreadState*)>(entry)),
        stack_size_(stack_size) {}

  absl::Status RunBlocks(const Launch& launch, Grid& grid) const override {
    thread_local FencedMemory shared;
    ASSIGN_OR_RETURN(RunningBlock block, NewBlock(kernel_, launch));
    RETURN_IF_ERROR(GiveSharedMemory(block, shared));
    const auto [first, last] = grid.StartAll();
    block.state.block_id = CoordinatesOf(first, launch.shape.grid);
    const std::unique_ptr<BlockObserver> observer =
        launch.observer != nullptr ? launch.observer->ObserveBlocks() : nullptr;
    if (observer != nullptr) block.state.checker = observer->RecordOf(0);
    return RunAsDevice(block, stack_size_, [&] {
      for (uint64_t index = first; index < last; ++index) {
        if (observer != nullptr) observer->StartBlock(block, {});
        entry_(&block.state);
        Advance(block.state.block_id, launch.shape.grid);
      }
    });
  }

 private:
  LoadedKernel kernel_;
  void (*entry_)(const DeviceThreadState*);
  uint64_t stack_size_;
};

class ResumableKernel : public KernelCode {
 public:
  ResumableKernel(LoadedKernel kernel, void* entry, const MachineCode& code)
      : kernel_(std::move(kernel)),
        entry_(reinterpret_cast<ResumableFunction*>(entry)),
        facts_(code.facts),
        frames_(code.frames) {}

  absl::Status RunBlocks(const Launch& launch, Grid& grid) const override {
    const auto make = [&](const RunningBlock& block,
                          std::span<std::byte> memory) {
      return MakeFragmentScheduler(block, grid, entry_, frames_, memory);
    };
    return RunResidentBlocks(
        kernel_, launch, grid,
        {.stack_size = facts_.stack_size,
         .memory_size = FragmentMemorySize(frames_, Volume(launch.shape.block),
                                           kernel_.warps.lanes),
         .make_scheduler = make});
  }

  bool BlocksMayWait() const override { return facts_.blocks_may_wait; }

 private:
  LoadedKernel kernel_;
  ResumableFunction* entry_;
  MachineCode::Facts facts_;
  FrameLayout frames_;
};

}  // namespace

std::unique_ptr<KernelCode> MakeVectorKernel(LoadedKernel kernel, void* entry,
                                             const MachineCode& code) {
  if (code.is_resumable())
    return std::make_unique<ResumableKernel>(std::move(kernel), entry, code);
  return std::make_unique<StraightKernel>(std::move(kernel), entry,
                                          code.facts.stack_size);
}

}  // namespace gpurtc::cpu
