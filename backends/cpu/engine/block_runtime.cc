#include "backends/cpu/engine/block_runtime.h"

#include <chrono>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <thread>

#include "backends/cpu/engine/device_heap.h"
#include "backends/cpu/engine/device_printf.h"
#include "backends/cpu/engine/warp_results.h"
#include "support/own_stack.h"

namespace gpurtc::cpu {
namespace {

constexpr size_t kHostStackSize = size_t{8} << 20;

struct Range {
  const Launch& launch;
  ThreadState state = {};
  bool printed = false;
  ErrorKind fault_kind = ErrorKind::kLaunchFailed;
  const char* fault = "crashed";
};

struct WorkerMemory {
  FencedMemory stack;
  FencedMemory shared;
  FencedMemory arguments;
};

thread_local Range* current_range = nullptr;

int32_t Printf(const char* format, const std::byte* arguments) {
  // Formatting comes first, so that a bad pointer faults with stdout unlocked.
  std::string text;
  const int count = FormatDevicePrintf(format, arguments, text);
  std::fwrite(text.data(), 1, text.size(), stdout);
  current_range->printed = true;
  return count;
}

void AssertFail(const char* expression, const char* file, int32_t line,
                const char* function, uint32_t x, uint32_t y, uint32_t z) {
  const auto& block = current_range->state.block_id;
  std::fputs(absl::StrFormat("%s:%d: %s: block: [%d,%d,%d], thread: [%d,%d,%d] "
                             "Assertion `%s` failed.\n",
                             file, line, function, block[0], block[1], block[2],
                             x, y, z, expression)
                 .c_str(),
             stderr);
  RaiseFault(ErrorKind::kAssert, "failed an assertion");
}

void Trap() { RaiseFault(ErrorKind::kLaunchFailed, "trapped"); }

void Misaligned() {
  RaiseFault(ErrorKind::kMisalignedAddress, "accessed a misaligned address");
}

void StackOverflow() {
  RaiseFault(ErrorKind::kIllegalAddress, "overflowed its stack");
}

void DivergentBarrier() {
  RaiseFault(ErrorKind::kLaunchFailed,
             "has threads waiting at different barriers, which is undefined "
             "(GPURTC_ENGINE=reference lets them meet)");
}

uint64_t Clock() {
  return std::chrono::steady_clock::now().time_since_epoch().count();
}

// Vendors promise only a pause of at most twice the time asked for.
void Sleep(uint32_t /*nanoseconds*/) { std::this_thread::yield(); }

void* Malloc(uint64_t size) {
  DeviceHeap* heap = current_range->launch.heap;
  return heap != nullptr ? heap->Allocate(size) : nullptr;
}

void Free(void* address) {
  DeviceHeap* heap = current_range->launch.heap;
  if (address != nullptr && (heap == nullptr || !heap->Free(address))) {
    RaiseFault(ErrorKind::kIllegalAddress,
               "freed memory that it had not allocated");
  }
}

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

absl::Status DescribeFault(const KernelFrame& kernel, const Range& range,
                           const Crash& crash) {
  const auto& block = range.state.block_id;
  const std::string where =
      absl::StrFormat("Block (%d, %d, %d) of kernel %s", block[0], block[1],
                      block[2], kernel.name);
  if (crash.signal == SIGSEGV || crash.signal == SIGBUS) {
    return MakeError(ErrorKind::kIllegalAddress,
                     "%s accessed the illegal address %#x.", where,
                     reinterpret_cast<uintptr_t>(crash.address));
  }
  return MakeError(range.fault_kind, "%s %s.", where, range.fault);
}

}  // namespace

absl::Status RunEachBlock(const KernelFrame& kernel, const Launch& launch,
                          uint64_t first, uint64_t last, uint64_t stack_size,
                          absl::FunctionRef<void(const ThreadState&)> run) {
  thread_local WorkerMemory memory;
  const LaunchShape& shape = launch.shape;
  // Shared memory ends near the fence, so that an overrun soon faults.
  const uint64_t shared_size =
      (kernel.dynamic_shared_offset + shape.dynamic_shared_size +
       2 * kSharedPadding - 1) /
      kSharedPadding * kSharedPadding;
  RETURN_IF_ERROR(memory.shared.Reserve(shared_size + kSharedPadding));
  RETURN_IF_ERROR(memory.stack.Reserve(stack_size + kHostStackSize));
  RETURN_IF_ERROR(memory.arguments.Reserve(kernel.argument_size));
  std::copy_n(launch.arguments, kernel.argument_size, memory.arguments.begin());

  Range range{.launch = launch};
  const uint64_t row = first / shape.grid[0];
  range.state.block_id = {static_cast<uint32_t>(first % shape.grid[0]),
                          static_cast<uint32_t>(row % shape.grid[1]),
                          static_cast<uint32_t>(row / shape.grid[1])};
  range.state.block_dim = shape.block;
  range.state.grid_dim = shape.grid;
  range.state.dynamic_shared_size = shape.dynamic_shared_size;
  range.state.shared = memory.shared.end() - shared_size;
  range.state.arguments = memory.arguments.begin();

  current_range = &range;
  const std::optional<Crash> crash = RunOnStack(memory.stack, [&] {
    if (kernel.cpu_flushes_subnormals) FlushSubnormalsInHardware();
    for (uint64_t block = first; block < last; ++block) {
      run(range.state);
      Advance(range.state.block_id, shape.grid);
    }
  });
  current_range = nullptr;
  if (range.printed) std::fflush(stdout);
  return crash ? DescribeFault(kernel, range, *crash) : absl::OkStatus();
}

void RaiseFault(ErrorKind kind, const char* what) {
  current_range->fault_kind = kind;
  current_range->fault = what;
  AbandonGuardedWork();
}

void AddRuntimeSymbols(SymbolTable& symbols) {
  symbols.insert({
      {std::string(NameOf(Operation::kPrintf)), SymbolAddress(Printf)},
      {std::string(NameOf(Operation::kTrap)), SymbolAddress(Trap)},
      {std::string(NameOf(Operation::kClock)), SymbolAddress(Clock)},
      {std::string(NameOf(Operation::kSleep)), SymbolAddress(Sleep)},
      {std::string(NameOf(Operation::kMalloc)), SymbolAddress(Malloc)},
      {std::string(NameOf(Operation::kFree)), SymbolAddress(Free)},
      {kAssertFailSymbol, SymbolAddress(AssertFail)},
      {kMisalignedSymbol, SymbolAddress(Misaligned)},
      {kStackOverflowSymbol, SymbolAddress(StackOverflow)},
      {kDivergentBarrierSymbol, SymbolAddress(DivergentBarrier)},
      {kResolveWarpSymbol, SymbolAddress(ResolveWarp)},
  });
}

}  // namespace gpurtc::cpu
