#include "driver/record/recorder.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "driver/record/replay.h"
#include "driver/record/words.h"
#include "llvm/Support/xxhash.h"
#include "support/crash_guard.h"

namespace gpurtc::journal {
namespace {

// Buffers up to this size are always hashed. For larger ones each launch adds
// this much to the budget, and more for each thread, so that hashing keeps in
// proportion to the kernels' own work.
constexpr uint64_t kAlwaysHashedSize = uint64_t{256} << 10;
constexpr uint64_t kBudgetPerThread = 256;
constexpr uint64_t kMostCountedThreads = uint64_t{1} << 32;

// The first run keeps inputs up to this size.
constexpr uint64_t kSmallInput = uint64_t{64} << 10;

uint64_t CountedThreads(const LaunchShape& shape) {
  uint64_t threads = 1;
  for (size_t i = 0; i < shape.grid.size(); ++i) {
    threads = std::min(threads * shape.grid[i], kMostCountedThreads);
    threads = std::min(threads * shape.block[i], kMostCountedThreads);
  }
  return threads;
}

bool DependsOnOrder(const Use& use) { return use.ordered || use.accumulated; }

}  // namespace

const RoutedKernel& Recorder::Analyze(const std::shared_ptr<Module>& module,
                                      size_t kernel) {
  KnownKernel& known = known_kernels_[{module.get(), kernel}];
  if (!known.module.expired()) return *known.kernel;
  const auto [entry, is_new] = kernels_.try_emplace(
      KernelId(module->image(), kernel), module->image(), kernel);
  if (is_new) {
    files_.Write(entry->second.facts.kernel);
    entry->second.facts.kernel.sources.clear();
  }
  known = {module, &entry->second};
  return entry->second;
}

void Recorder::Earn(uint64_t launches, uint64_t threads) {
  budget_ += launches * kAlwaysHashedSize +
             std::min(threads, kMostCountedThreads) * kBudgetPerThread;
}

uint64_t Recorder::Rehash(Allocation& allocation) {
  allocation.epoch = allocations_.epoch();
  return allocation.hash.emplace(
      memory_.Hash(*device_, allocation.base, allocation.size));
}

std::optional<uint64_t> Recorder::HashWithinBudget(Allocation& allocation,
                                                   uint64_t later) {
  const bool is_stale = allocations_.IsStale(allocation);
  const bool is_needed = is_stale || allocation.host_visible;
  const uint64_t cost = allocation.size <= kAlwaysHashedSize
                            ? 0
                            : allocation.size * (is_needed + later);
  if (cost > budget_) return std::nullopt;
  budget_ -= cost;
  if (!is_needed) return allocation.hash;
  const std::optional<uint64_t> last = allocation.hash;
  const uint64_t hash = Rehash(allocation);
  const bool host_has_written =
      allocation.host_visible &&
      (is_stale ? allocation.lineage == 0 : hash != last);
  if (host_has_written) allocation.lineage = allocation.uploads = hash;
  return hash;
}

void Recorder::Keep(size_t buffer, Snapshot& snapshot) {
  const Allocation& allocation = *listed_[buffer];
  files_.Keep(snapshot, allocation.size,
              SnapshotKey(launch(), buffer, snapshot.hash),
              Files::Purpose::kLaunch, [&](BlockVisitor visit) {
                memory_.Read(*device_, allocation.base, allocation.size, visit);
              });
}

// Finds the scale of the floats that the launch reads from `offset` on.
void Recorder::Sample(Buffer& buffer, const Allocation& allocation,
                      const Use& use, uint64_t offset) {
  constexpr uint64_t kSampleSize = 128;
  const uint16_t type = std::bit_floor(use.floats_read);
  if (type == 0 || buffer.float_size != 0) return;
  const uint32_t width = buffer.float_size = WidthOf(type);
  memory_.Read(*device_, allocation.base + offset,
               std::min(kSampleSize, buffer.size - offset),
               [&](std::string_view sample) {
                 double sum = 0;
                 for (size_t at = 0; at < sample.size(); at += width) {
                   const double value =
                       ValueOf(WordAt(sample, at, width), type);
                   if (IsOrdinary(value)) sum += std::abs(value);
                 }
                 buffer.magnitude = sum * width / sample.size();
               });
}

void Recorder::Identify() {
  Launch& launch = this->launch();
  const uint64_t arguments = llvm::xxh3_64bits(launch.arguments);
  auto& [contents, lineage, sources, uploads] =
      launch.identity = {arguments, arguments, arguments, 0};
  for (size_t i = 0; i < launch.buffers.size(); ++i) {
    const Buffer& buffer = launch.buffers[i];
    const Allocation& allocation = *listed_[i];
    if (!buffer.read) continue;
    contents =
        Mix(contents, buffer.skipped ? allocation.lineage : buffer.before.hash);
    lineage = Mix(lineage, allocation.lineage);
    if (buffer.written) continue;
    sources = Mix(sources, allocation.lineage);
    uploads = Mix(uploads, allocation.uploads);
  }
  const Kernel& kernel = *launched_;
  launch.replay_key = 0;
  if (std::ranges::any_of(kernel.uses, DependsOnOrder)) {
    uint64_t input = Mix(contents, llvm::xxh3_64bits(kernel.name));
    for (const Buffer& buffer : launch.buffers) input = Mix(input, buffer.size);
    launch.replay_key = Mix(input, repeats_[input]++) | 1;
  }
  for (size_t i = 0; i < launch.grid.size(); ++i) {
    contents = Mix(contents, uint64_t{launch.grid[i]} << 32 | launch.block[i]);
  }
}

const KernelFacts& Recorder::Begin(Device& device,
                                   const std::shared_ptr<Module>& module,
                                   size_t kernel, const LaunchShape& shape,
                                   std::span<const std::byte> arguments,
                                   bool is_ready) {
  const CrashBatch batch;
  device_ = &device;
  const RoutedKernel& routed = Analyze(module, kernel);
  launched_ = &routed.facts.kernel;
  Earn(/*launches=*/1, CountedThreads(shape));
  Launch& launch = this->launch();
  launch.kernel = launched_->id;
  launch.grid = shape.grid;
  launch.block = shape.block;
  launch.dynamic_shared_size = shape.dynamic_shared_size;
  launch.warning = module->LaunchWarning(kernel, shape).value_or("");
  launch.printed.clear();
  launch.is_print_lost = false;
  reachable_.List(
      device, *module, routed, arguments,
      [&](Allocation& table) { return HashWithinBudget(table, 0); }, launch);
  listed_ = reachable_.listed();

  for (size_t i = 0; i < launch.buffers.size(); ++i) {
    Buffer& buffer = launch.buffers[i];
    buffer.SetBefore(is_ready ? HashWithinBudget(*listed_[i], buffer.written)
                              : std::nullopt);
  }
  Identify();
  for (const Route& route : launch.routes) {
    if (route.argument == Route::kStoredPointer) continue;
    Sample(launch.buffers[route.buffer], *listed_[route.buffer],
           launched_->uses[route.use], route.offset);
  }
  // Inputs show which of the differences in a copy came from the host.
  const bool copies = std::ranges::any_of(launched_->uses, [](const Use& use) {
    return (use.types & Use::kCopied) != 0;
  });
  for (size_t i = 0; i < launch.buffers.size(); ++i) {
    Buffer& buffer = launch.buffers[i];
    const bool is_wanted =
        buffer.written ||
        (buffer.read && copies &&
         (files_.earlier_run().exists() || buffer.size <= kSmallInput));
    if (is_wanted && !buffer.skipped) Keep(i, buffer.before);
  }
  return routed.facts;
}

void Recorder::End(bool is_done) {
  Launch& launch = this->launch();
  if (launch.writes_unlisted) allocations_.NoteWriteAnywhere();
  for (size_t i = 0; i < launch.buffers.size(); ++i) {
    Buffer& buffer = launch.buffers[i];
    Allocation& allocation = *listed_[i];
    allocation.is_used_since_upload = true;
    if (!buffer.written) continue;
    allocation.hash.reset();
    allocation.is_in_flight |= !is_done;
    buffer.skipped |= !is_done || launch.faulted;
    if (!buffer.skipped) {
      buffer.left_hash = buffer.after.hash = Rehash(allocation);
      Keep(i, buffer.after);
      // Only its results tell a library's call from one with other scalars.
      if (launched_->is_routine()) {
        launch.identity.contents =
            Mix(launch.identity.contents, buffer.after.hash);
      }
    }
    allocation.lineage = Mix(launch.identity.lineage, i);
    allocation.uploads = Mix(launch.identity.uploads, i);
    allocation.writer = files_.next_event();
    allocation.has_unread_results = true;
  }
  if (launch.replay_key != 0 && !launch.writes_unlisted) {
    ReplayResults(files_.earlier_run(), *device_, memory_, *launched_, listed_,
                  launch);
  }
  files_.Write(launch_);
}

void Recorder::NoteUpload(Allocation& destination, const void* to,
                          const void* from, size_t size) {
  const uint64_t digest = memory_.Hash(*device_, from, size);
  uint64_t portable = digest;
  if (size <= kSmallInput && size % sizeof(void*) == 0) {
    memory_.Read(*device_, from, size, [&](std::string_view block) {
      portable = 0;
      for (size_t at = 0; at < block.size(); at += sizeof(void*)) {
        uint64_t word = WordAt(block, at, sizeof(void*));
        if (const Allocation* target =
                allocations_.Find(reinterpret_cast<void*>(word))) {
          word -= reinterpret_cast<uintptr_t>(target->base);
        }
        portable = std::rotl(portable, 23) * 0x9e3779b97f4a7c15 + word;
      }
    });
  }
  const uint64_t offset = static_cast<const std::byte*>(to) - destination.base;
  const bool is_whole = size == destination.size;
  destination.NoteUpload(Mix(digest, offset), Mix(portable, offset), is_whole);
  if (!is_whole) return;
  destination.hash = digest;
  destination.epoch = allocations_.epoch();
}

void Recorder::NoteFill(const void* to, uint32_t value, size_t size) {
  Allocation* const destination = allocations_.Find(to);
  if (destination == nullptr) return;
  const uint64_t digest = Mix(
      Mix(value, size), static_cast<const std::byte*>(to) - destination->base);
  destination->NoteUpload(digest, value + 1, size == destination->size);
}

void Recorder::NoteUnobservedCopy(const void* to, const void* from) {
  Allocation* const destination = allocations_.Find(to);
  if (destination != nullptr) {
    destination->is_in_flight = true;
    destination->uploads_hash = 0;
  }
  // A source that holds results has its final state compared instead, which
  // shows what this copy got only if nothing writes there again.
  const Allocation* const source = allocations_.Find(from);
  if (source != nullptr && source->has_unread_results)
    ++files_.status().unobserved_copies;
}

void Recorder::Write(Copy copy, const Allocation& source) {
  copy.from = source.number;
  copy.is_whole = copy.size == source.size;
  copy.lineage = source.lineage;
  copy.uploads = source.uploads;
  copy.writer = source.writer;
  copy.uploads_hash = source.host_visible ? 0 : source.uploads_hash;
  // The host may have changed memory that it can see since that was hashed.
  const bool is_current =
      !copy.is_final || !source.host_visible || allocations_.IsStale(source);
  if (copy.host_visible && is_current) {
    files_.Keep(copy.contents, copy.size, SnapshotKey(copy),
                Files::Purpose::kCopy, [&](BlockVisitor visit) {
                  memory_.Read(*device_, source.base + copy.offset, copy.size,
                               visit);
                });
  }
  files_.Write(copy);
}

void Recorder::RecordCopy(Device& device, const void* to, const void* from,
                          size_t size) {
  if (!device.Fault().ok()) return;
  device_ = &device;
  Allocation* const source = allocations_.Find(from);
  Allocation* const destination = allocations_.Find(to);
  if (source != nullptr) {
    Copy copy = {
        .to = destination != nullptr ? destination->number : 0,
        .offset = static_cast<uint64_t>(static_cast<const std::byte*>(from) -
                                        source->base),
        .size = size,
        .host_visible = destination == nullptr || destination->host_visible};
    if (copy.host_visible) {
      copy.contents.hash = memory_.Hash(device, from, size);
      if (size == source->size) {
        source->has_unread_results = false;
        source->hash = copy.contents.hash;
        source->epoch = allocations_.epoch();
      }
    }
    Write(copy, *source);
  }
  if (destination == nullptr) return;
  if (source == nullptr || source->host_visible)
    return NoteUpload(*destination, to, from, size);
  // The two may be one allocation.
  const auto [lineage, uploads, writer] =
      std::tuple(source->lineage, source->uploads, source->writer);
  destination->NoteUpload(source->uploads_hash, uploads,
                          size == destination->size);
  destination->lineage = Mix(destination->lineage, lineage);
  if (writer == kNoEvent) return;
  destination->writer = writer;
  destination->has_unread_results = true;
}

void Recorder::RecordFinalState(Allocation& allocation) {
  const bool may_be_written = allocation.epoch != allocations_.epoch();
  if ((!allocation.has_unread_results && !may_be_written) ||
      !device_->Fault().ok())
    return;
  const uint64_t hash =
      allocations_.IsStale(allocation)
          ? memory_.Hash(*device_, allocation.base, allocation.size)
          : *allocation.hash;
  Write({.size = allocation.size,
         .contents = {.hash = hash},
         .host_visible = true,
         .is_final = true},
        allocation);
  allocation.has_unread_results = false;
  allocation.epoch = allocations_.epoch();
}

void Recorder::Remove(const void* base) {
  Allocation* const allocation = allocations_.Find(base);
  if (allocation == nullptr) return;
  RecordFinalState(*allocation);
  allocations_.Remove(*allocation);
}

void Recorder::RecordExit() {
  for (const auto& [number, allocation] : allocations_.all())
    RecordFinalState(*allocation);
  files_.status().has_exited = true;
}

}  // namespace gpurtc::journal
