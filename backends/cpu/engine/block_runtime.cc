#include "backends/cpu/engine/block_runtime.h"

#include <algorithm>
#include <boost/context/detail/fcontext.hpp>
#include <csignal>
#include <cstdio>
#include <thread>
#include <vector>

#include "backends/cpu/engine/grid_barrier.h"
#include "support/own_stack.h"

namespace gpurtc::cpu {
namespace {

namespace context = boost::context::detail;

constexpr size_t kHostStackSize = size_t{8} << 20;

struct BlockMemory {
  FencedMemory stack;
  FencedMemory shared;
};

thread_local RunningBlock* current_block = nullptr;
// Where a block of a cooperative launch goes when it yields.
thread_local context::fcontext_t turn_giver = nullptr;

// RunOnStack restores the mode.
void FlushSubnormalsInHardware() {
#ifdef __x86_64__
  constexpr unsigned kFlushResultsAndOperands = 0x8040;
  __builtin_ia32_ldmxcsr(__builtin_ia32_stmxcsr() | kFlushResultsAndOperands);
#endif
}

void Advance(std::array<uint32_t, 3>& block,
             const std::array<uint32_t, 3>& grid) {
  if (++block[0] < grid[0]) return;
  block[0] = 0;
  if (++block[1] < grid[1]) return;
  block[1] = 0;
  ++block[2];
}

absl::Status Prepare(RunningBlock& block, uint64_t index, BlockMemory& memory,
                     uint64_t stack_size) {
  const LaunchShape& shape = block.launch->shape;
  // Shared memory ends near the fence, so that an overrun soon faults.
  const uint64_t shared_size =
      (block.kernel->dynamic_shared_offset + shape.dynamic_shared_size +
       2 * kSharedPadding - 1) /
      kSharedPadding * kSharedPadding;
  RETURN_IF_ERROR(memory.shared.Reserve(shared_size + kSharedPadding));
  RETURN_IF_ERROR(memory.stack.Reserve(stack_size + kHostStackSize));

  const uint64_t row = index / shape.grid[0];
  block.state.block_id = {static_cast<uint32_t>(index % shape.grid[0]),
                          static_cast<uint32_t>(row % shape.grid[1]),
                          static_cast<uint32_t>(row / shape.grid[1])};
  block.state.block_dim = shape.block;
  block.state.grid_dim = shape.grid;
  block.state.dynamic_shared_size = shape.dynamic_shared_size;
  block.state.is_cooperative = shape.cooperative;
  block.state.shared = memory.shared.end() - shared_size;
  block.shared_memory = {block.state.shared, shared_size};
  block.local_memory = {memory.stack.begin(), memory.stack.size()};
  return absl::OkStatus();
}

absl::Status DescribeFault(const RunningBlock& block, const Crash& crash) {
  const auto& id = block.state.block_id;
  const std::string where =
      absl::StrFormat("Block (%d, %d, %d) of kernel %s", id[0], id[1], id[2],
                      block.kernel->name);
  if (crash.signal == SIGSEGV || crash.signal == SIGBUS) {
    return MakeError(ErrorKind::kIllegalAddress,
                     "%s accessed the illegal address %#x.", where,
                     reinterpret_cast<uintptr_t>(crash.address));
  }
  return MakeError(block.fault_kind, "%s %s.", where, block.fault);
}

// `work` may switch from `block` to others.
absl::Status RunAsDevice(RunningBlock& block, const FencedMemory& stack,
                         absl::FunctionRef<void()> work) {
  current_block = &block;
  const std::optional<Crash> crash = RunOnStack(stack, [&] {
    if (block.kernel->cpu_flushes_subnormals) FlushSubnormalsInHardware();
    work();
  });
  const RunningBlock& latest = *std::exchange(current_block, nullptr);
  return crash ? DescribeFault(latest, *crash) : absl::OkStatus();
}

// A block of a cooperative launch, which is a fiber.
struct Resident {
  RunningBlock block;
  BlockMemory memory;
  context::fcontext_t context = nullptr;
  bool ended = false;
};

// A turn ends with a non-null message if the block has ended.
void StartResident(context::transfer_t from) {
  turn_giver = from.fctx;
  RunningBlock& block = *current_block;
  (*static_cast<absl::FunctionRef<void(RunningBlock&)>*>(from.data))(block);
  block.launch->grid_barrier->EndBlock(block.grid_barrier_visits);
  context::jump_fcontext(turn_giver, &block);
}

void TakeTurns(std::vector<Resident>& residents,
               absl::FunctionRef<void(RunningBlock&)> run) {
  for (Resident& resident : residents) {
    const FencedMemory& stack = resident.memory.stack;
    resident.context =
        context::make_fcontext(stack.end(), stack.size(), StartResident);
  }
  const std::atomic<bool>* cancelled = current_block->launch->cancelled;
  while (!std::ranges::all_of(residents, &Resident::ended) &&
         (cancelled == nullptr || !*cancelled)) {
    for (Resident& resident : residents) {
      if (resident.ended) continue;
      current_block = &resident.block;
      const context::transfer_t turn =
          context::jump_fcontext(resident.context, &run);
      resident.context = turn.fctx;
      resident.ended = turn.data != nullptr;
    }
    // They may all be waiting for another thread's blocks.
    std::this_thread::yield();
  }
}

}  // namespace

absl::Status RunEachBlock(const KernelFrame& kernel, const Launch& launch,
                          uint64_t first, uint64_t last, uint64_t stack_size,
                          absl::FunctionRef<void(RunningBlock&)> run) {
  thread_local BlockMemory memory;
  thread_local FencedMemory arguments;
  RETURN_IF_ERROR(arguments.Reserve(kernel.argument_size));
  std::copy_n(launch.arguments, kernel.argument_size, arguments.begin());
  RunningBlock block;
  block.kernel = &kernel;
  block.launch = &launch;
  block.state.arguments = arguments.begin();
  RETURN_IF_ERROR(Prepare(block, first, memory, stack_size));

  std::vector<Resident> residents(launch.shape.cooperative ? last - first : 0);
  for (size_t i = 0; i < residents.size(); ++i) {
    residents[i].block = block;
    residents[i].block.resident_index = i;
    RETURN_IF_ERROR(Prepare(residents[i].block, first + i, residents[i].memory,
                            stack_size));
  }

  absl::Status status = RunAsDevice(block, memory.stack, [&] {
    if (!residents.empty()) return TakeTurns(residents, run);
    for (uint64_t index = first; index < last; ++index) {
      run(block);
      Advance(block.state.block_id, launch.shape.grid);
    }
  });
  if (block.printed ||
      std::ranges::any_of(residents, [](const Resident& resident) {
        return resident.block.printed;
      })) {
    std::fflush(stdout);
  }
  return status;
}

RunningBlock& CurrentBlock() { return *current_block; }

void YieldToOtherBlocks() {
  if (current_block->launch->shape.cooperative) {
    turn_giver = context::jump_fcontext(turn_giver, nullptr).fctx;
  }
}

void RaiseFault(ErrorKind kind, const char* what) {
  current_block->fault_kind = kind;
  current_block->fault = what;
  AbandonGuardedWork();
}

}  // namespace gpurtc::cpu
