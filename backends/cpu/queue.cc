#include "backends/cpu/queue.h"

#include <algorithm>
#include <chrono>
#include <cstring>
#include <optional>
#include <utility>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "backends/cpu/check/finding_log.h"
#include "backends/cpu/check/kinds.h"
#include "backends/cpu/check/streams.h"
#include "backends/cpu/engine/scheduling/grid.h"
#include "backends/cpu/module.h"
#include "backends/cpu/routine_command.h"
#include "backends/cpu/timeline.h"
#include "support/bookkeeping.h"
#include "support/crash_guard.h"
#include "support/device_access.h"
#include "support/error.h"

namespace gpurtc::cpu {
namespace {

using Clock = WorkerPool::Clock;

// Copies and fills are shared among threads in pieces of this many bytes.
constexpr size_t kPieceSize = size_t{256} << 10;
// A host that launches faster than kernels run is held back here, as real
// drivers hold it back, so that the queue's memory stays bounded.
constexpr uint64_t kMaxPendingCommands = uint64_t{1} << 16;

// Null unless races between streams are looked for.
using Submission = std::unique_ptr<check::Submission>;

uint64_t PiecesIn(size_t size) { return (size + kPieceSize - 1) / kPieceSize; }

absl::Status Guarded(const char* what, absl::FunctionRef<void()> access) {
  const DeviceAccess as_device;
  const std::optional<Crash> crash = CatchCrash(access);
  if (!crash) return absl::OkStatus();
  return MakeError(ErrorKind::kIllegalAddress,
                   "A %s touched %p, which is not accessible memory.", what,
                   crash->address);
}

ExclusivePointers FindExclusivePointers(const DeviceState& device,
                                        std::span<const std::byte> arguments) {
  absl::InlinedVector<std::pair<uintptr_t, size_t>, 8> pointers;
  for (size_t word = 0; word < arguments.size() / sizeof(uintptr_t); ++word) {
    uintptr_t address = 0;
    std::memcpy(&address, &arguments[word * sizeof address], sizeof address);
    if (const uintptr_t start = device.AllocationAt(address); start != 0)
      pointers.emplace_back(start, word);
  }
  std::ranges::sort(pointers);
  ExclusivePointers exclusive = 0;
  for (size_t i = 0; i < pointers.size(); ++i) {
    const auto [start, word] = pointers[i];
    if (word < 64 && (i == 0 || pointers[i - 1].first != start) &&
        (i + 1 == pointers.size() || pointers[i + 1].first != start))
      exclusive |= ExclusivePointers{1} << word;
  }
  return exclusive;
}

class KernelCommand final : public Command {
 public:
  KernelCommand(std::shared_ptr<Module> module, const KernelCode& code,
                const LaunchShape& shape, std::span<const std::byte> arguments,
                ContextState& context, int threads, Submission submission)
      : submission_(std::move(submission)),
        module_(std::move(module)),
        code_(code),
        arguments_(arguments.begin(), arguments.end()) {
    launch_.shape = shape;
    launch_.arguments = arguments_.data();
    launch_.cancelled = &context.device->fault.raised();
    launch_.heap = &context.heap;
    launch_.forbidden = context.device->forbidden;
    launch_.stack_limit = context.stack_limit;
    launch_.submission = submission_.get();
    const uint64_t blocks = parts = Volume(shape.grid);
    if (code.BlocksMayWait()) {
      // A part is one thread's work. Any one of them can finish the launch.
      parts = std::min<uint64_t>(blocks, threads);
      shared_grid_.emplace(0, blocks, shape.resident_blocks, parts);
    }
    observer_ = code.Observe(launch_);
    launch_.observer = observer_.get();
  }

  absl::Status Run(uint64_t first, uint64_t last) override {
    const DeviceAccess as_device;
    if (shared_grid_) return code_.RunBlocks(launch_, *shared_grid_);
    Grid range(first, last);
    return code_.RunBlocks(launch_, range);
  }

 private:
  const Submission submission_;
  const std::shared_ptr<Module> module_;
  const KernelCode& code_;
  const std::vector<std::byte> arguments_;
  Launch launch_;
  std::optional<Grid> shared_grid_;
  std::unique_ptr<LaunchObserver> observer_;
};

class CopyCommand final : public Command {
 public:
  CopyCommand(check::Memory* checked, Submission submission, void* to,
              const void* from, size_t size)
      : checked_(checked),
        submission_(std::move(submission)),
        to_(static_cast<char*>(to)),
        from_(static_cast<const char*>(from)),
        size_(size) {
    const auto [low, high] = std::minmax(
        {reinterpret_cast<uintptr_t>(to), reinterpret_cast<uintptr_t>(from)});
    const bool overlaps = high - low < size;
    parts = overlaps ? 1 : PiecesIn(size);
  }
  ~CopyCommand() override {
    if (submission_ != nullptr) submission_->EndTransfer(to_, from_, size_);
  }

  absl::Status Run(uint64_t first, uint64_t last) override {
    const size_t begin = first * kPieceSize;
    const size_t end = last == parts ? size_ : last * kPieceSize;
    if (checked_ != nullptr)
      checked_->NoteWrite(to_ + begin, from_ + begin, end - begin);
    return Guarded(
        "copy", [&] { std::memmove(to_ + begin, from_ + begin, end - begin); });
  }

 private:
  check::Memory* const checked_;
  const Submission submission_;
  char* const to_;
  const char* const from_;
  const size_t size_;
};

class FillCommand final : public Command {
 public:
  FillCommand(check::Memory* checked, Submission submission, void* to,
              uint32_t value, size_t element_size, size_t count)
      : checked_(checked),
        submission_(std::move(submission)),
        to_(static_cast<char*>(to)),
        size_(element_size * count),
        pattern_(element_size == 1   ? (value & 0xff) * 0x01010101
                 : element_size == 2 ? (value & 0xffff) * 0x00010001
                                     : value) {
    parts = PiecesIn(size_);
  }
  ~FillCommand() override {
    if (submission_ != nullptr) submission_->EndTransfer(to_, nullptr, size_);
  }

  absl::Status Run(uint64_t first, uint64_t last) override {
    const size_t begin = first * kPieceSize;
    const size_t size = std::min(last * kPieceSize, size_) - begin;
    if (checked_ != nullptr) checked_->NoteWrite(to_ + begin, nullptr, size);
    return Guarded("fill", [&] { Write(to_ + begin, size, pattern_); });
  }

 private:
  static void Write(char* to, size_t size, uint32_t pattern) {
    if (pattern == (pattern & 0xff) * 0x01010101) {
      std::memset(to, static_cast<int>(pattern & 0xff), size);
      return;
    }
    const size_t whole = size / sizeof pattern * sizeof pattern;
    for (size_t i = 0; i < whole; i += sizeof pattern) {
      std::memcpy(to + i, &pattern, sizeof pattern);
    }
    std::memcpy(to + whole, &pattern, size - whole);
  }

  check::Memory* const checked_;
  const Submission submission_;
  char* const to_;
  const size_t size_;
  const uint32_t pattern_;
};

class HostCommand final : public Command {
 public:
  explicit HostCommand(std::function<absl::Status()> function)
      : function_(std::move(function)) {
    calls_host = true;
  }

  absl::Status Run(uint64_t /*first*/, uint64_t /*last*/) override {
    return function_();
  }

 private:
  const std::function<absl::Status()> function_;
};

// Does nothing. It marks a place in the queue, such as a wait for another
// queue.
class EmptyCommand : public Command {
 public:
  absl::Status Run(uint64_t /*first*/, uint64_t /*last*/) override {
    return absl::OkStatus();
  }
};

class CpuMarker final : public Marker {
 public:
  bool HasPassed() const { return point.timeline->finished() >= point.count; }
  bool Reached() const override {
    return HasPassed() && (stream == nullptr || stream->Learn(clock));
  }
  void Wait() override {
    point.timeline->WaitUntil(point.count);
    if (stream != nullptr) stream->Learn(clock);
  }
  double MillisecondsSince(const Marker& start) const override {
    const Clock::duration elapsed =
        time - static_cast<const CpuMarker&>(start).time;
    return std::chrono::duration<double, std::milli>(elapsed).count();
  }

  TimelinePoint point;
  Clock::time_point time;
  // For the checker, if it has a stream.
  std::shared_ptr<const check::Stream> stream;
  check::VectorClock clock;
};

// Notes the time as it is destroyed, which happens even after a fault.
class StampCommand final : public EmptyCommand {
 public:
  explicit StampCommand(std::shared_ptr<CpuMarker> marker)
      : marker_(std::move(marker)) {}
  ~StampCommand() override { marker_->time = Clock::now(); }

 private:
  const std::shared_ptr<CpuMarker> marker_;
};

class CpuQueue final : public Queue {
 public:
  CpuQueue(WorkerPool& pool, const std::shared_ptr<ContextState>& context,
           std::shared_ptr<check::Stream> stream)
      : pool_(pool),
        stream_(std::move(stream)),
        context_(context),
        device_(context->device),
        timeline_(std::make_shared<Timeline>(
            pool, std::shared_ptr<FaultLatch>(context, &device_->fault))) {}

  absl::Status Launch(std::shared_ptr<Module> module, size_t kernel,
                      const LaunchShape& shape,
                      std::span<const std::byte> arguments) override {
    const uint64_t plane = uint64_t{shape.grid[0]} * shape.grid[1];
    if (uint64_t blocks = 0;
        __builtin_mul_overflow(plane, shape.grid[2], &blocks)) {
      return MakeError(ErrorKind::kInvalidLaunch,
                       "The grid has more than 2^64 blocks.");
    }
    auto& loaded = static_cast<CpuModule&>(*module);
    const absl::StatusOr<const KernelCode*> code = loaded.executable().CodeFor(
        kernel, shape, arguments,
        [&] { return FindExclusivePointers(*device_, arguments); });
    if (!code.ok()) {
      // The program may ignore the error, and the check must not then pass.
      if (device_->checked_memory != nullptr)
        check::FindingLog::Get().Add(
            {.kind = check::kStatusEntry,
             .kernel = loaded.image().kernels[kernel].name,
             .message = std::string(code.status().message())});
      return code.status();
    }
    return AddLaunch(std::make_unique<KernelCommand>(
        std::move(module), **code, shape, arguments, *context_, pool_.permits(),
        SubmitLaunch()));
  }

  absl::Status Copy(void* to, const void* from, size_t size) override {
    return size == 0 ? absl::OkStatus()
                     : Add<CopyCommand>(device_->checked_memory, Submit(), to,
                                        from, size);
  }

  absl::Status Fill(void* to, uint32_t value, size_t element_size,
                    size_t count) override {
    return count == 0 ? absl::OkStatus()
                      : Add<FillCommand>(device_->checked_memory, Submit(), to,
                                         value, element_size, count);
  }

  absl::Status Compute(std::shared_ptr<const Routine> routine) override {
    std::unique_ptr<check::RoutineChecker> checker;
    if (device_->checked_memory != nullptr) {
      checker = std::make_unique<check::RoutineChecker>(
          routine->name(), device_->checks, SubmitLaunch());
    }
    return AddLaunch(MakeRoutineCommand(
        std::move(routine), pool_, device_->forbidden, std::move(checker)));
  }

  absl::Status CallHost(std::function<void()> function) override {
    const check::VectorClock before = Now();
    const auto stream = Bookkeeping::IsActive() ? nullptr : stream_;
    if (stream != nullptr) stream->WaitForHostCode();
    return Add<HostCommand>([function = std::move(function), stream, before] {
      if (stream != nullptr) stream->Learn(before);
      function();
      if (stream != nullptr) stream->NoteHostCodeReturned();
      return absl::OkStatus();
    });
  }

  absl::Status Steer(
      const std::function<absl::Status(Queue&)>& steer) override {
    return Add<HostCommand>([steer, &pool = pool_, context = context_,
                             whole = std::shared_ptr(Submit())] {
      CpuQueue steered(
          pool, context,
          whole != nullptr ? std::make_shared<check::Stream>(*whole) : nullptr);
      absl::Status status = steer(steered);
      steered.Synchronize();
      return status;
    });
  }

  std::shared_ptr<Marker> Mark() override {
    auto marker = std::make_shared<CpuMarker>();
    marker->point.timeline = timeline_;
    marker->stream = stream_;
    marker->clock = Now();
    if (HasFinished()) {
      marker->time = Clock::now();
    } else {
      marker->point.count =
          timeline_->Add(std::make_unique<StampCommand>(marker));
    }
    return marker;
  }

  absl::Status WaitFor(std::shared_ptr<Marker> marker) override {
    const auto* ours = dynamic_cast<const CpuMarker*>(marker.get());
    if (ours == nullptr) {
      if (marker->Reached()) return absl::OkStatus();
      return CallHost([marker = std::move(marker)] { marker->Wait(); });
    }
    if (stream_ != nullptr) stream_->WaitFor(ours->clock);
    if (ours->HasPassed()) return absl::OkStatus();
    auto command = std::make_unique<EmptyCommand>();
    command->after = ours->point;
    timeline_->Add(std::move(command));
    return absl::OkStatus();
  }

  bool Idle() const override {
    const check::VectorClock now = Now();
    return HasFinished() && (stream_ == nullptr || stream_->Learn(now));
  }

  void Synchronize() override {
    const check::VectorClock now = Now();
    timeline_->WaitUntil(timeline_->added());
    if (stream_ != nullptr) stream_->Learn(now);
  }

 private:
  bool HasFinished() const {
    const uint64_t added = timeline_->added();
    return timeline_->finished() >= added;
  }

  check::VectorClock Now() const {
    return stream_ != nullptr ? stream_->Now() : check::VectorClock();
  }
  Submission Submit() const {
    return stream_ != nullptr ? stream_->Submit() : nullptr;
  }
  Submission SubmitLaunch() const {
    return stream_ != nullptr && check::Stream::HasOtherQueues() ? Submit()
                                                                 : nullptr;
  }

  absl::Status AddLaunch(std::unique_ptr<Command> command) {
    const uint64_t count = timeline_->Add(std::move(command));
    if (count > timeline_->finished() + kMaxPendingCommands) {
      timeline_->WaitUntil(count - kMaxPendingCommands / 2);
    }
    return absl::OkStatus();
  }

  template <typename Kind, typename... Arguments>
  absl::Status Add(Arguments&&... arguments) {
    timeline_->Add(
        std::make_unique<Kind>(std::forward<Arguments>(arguments)...));
    return absl::OkStatus();
  }

  WorkerPool& pool_;
  const std::shared_ptr<check::Stream> stream_;  // May be null.
  const std::shared_ptr<ContextState> context_;
  const std::shared_ptr<DeviceState> device_;
  const std::shared_ptr<Timeline> timeline_;
};

}  // namespace

std::unique_ptr<Queue> MakeQueue(WorkerPool& pool,
                                 const std::shared_ptr<ContextState>& context) {
  const check::Request& checks = context->device->checks;
  return std::make_unique<CpuQueue>(
      pool, context,
      checks.kinds.Has(check::Kind::kStreamRace)
          ? std::make_shared<check::Stream>(checks.profile)
          : nullptr);
}

}  // namespace gpurtc::cpu
