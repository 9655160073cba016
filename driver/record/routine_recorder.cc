#include "driver/record/routine_recorder.h"

#include <algorithm>
#include <functional>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "llvm/Support/xxhash.h"

namespace gpurtc::journal {
namespace {

// A larger buffer's earlier contents are not held through the call.
constexpr uint64_t kLargestHeld = uint64_t{256} << 20;

// Vendors differ in what comes before a library's family, in case and
// underscores, and in suffixes.
std::string NeutralNameOf(absl::string_view function) {
  absl::ConsumeSuffix(&function, "_64");
  absl::ConsumeSuffix(&function, "_v2");
  std::string name =
      absl::StrReplaceAll(absl::AsciiStrToLower(function), {{"_", ""}});
  for (const absl::string_view family : {"blas", "fft", "rand"}) {
    if (const size_t at = name.find(family.data()); at != std::string::npos)
      return absl::StrCat(family, " ", name.substr(at + family.size()));
  }
  return name;
}

Use::Type StoredAs(ElementType type) {
  switch (type) {
    case ElementType::kInt8:
    case ElementType::kE4M3:
    case ElementType::kE5M2:
    case ElementType::kE4M3Fnuz:
    case ElementType::kE5M2Fnuz:
      return Use::kInt8;
    case ElementType::kInt32:
      return Use::kInt32;
    case ElementType::kInt64:
      return Use::kInt64;
    case ElementType::kAddress:
      return Use::kPointer;
    case ElementType::kHalf:
      return Use::kHalf;
    case ElementType::kBfloat16:
      return Use::kBfloat;
    case ElementType::kFloat:
    case ElementType::kComplexFloat:
      return Use::kFloat;
    case ElementType::kDouble:
    case ElementType::kComplexDouble:
      break;
  }
  return Use::kDouble;
}

uint64_t HashOfShape(const Operand& operand) {
  uint64_t hash = Mix(SizeOf(operand.type), operand.length);
  for (const auto& [count, stride] : operand.axes)
    hash = Mix(Mix(hash, count), count > 1 ? stride : 0);
  if (const auto& band = operand.band)
    hash = Mix(Mix(Mix(Mix(hash, band->begin), band->end), band->slope),
               band->growth);
  return hash;
}

class WrappedRoutine final : public Routine {
 public:
  WrappedRoutine(const char* name, std::function<absl::Status(Executor&)> run)
      : Routine(name), run_(std::move(run)) {}

  absl::Status Run(Executor& executor) const override { return run_(executor); }

 private:
  const std::function<absl::Status(Executor&)> run_;
};

}  // namespace

class RoutineRecorder::Observer final : public Executor {
 public:
  Observer(RoutineRecorder& recorder, Executor& executor)
      : recorder_(recorder), executor_(executor) {}

  absl::StatusOr<void*> Map(const Operand& operand) override {
    recorder_.NoteOperand(operand);
    return executor_.Map(operand);
  }
  void NoteHostOperand(const Operand& operand) override {
    executor_.NoteHostOperand(operand);
  }
  // It is compared without its gaps.
  void NoteHostResult(const Operand& result) override {
    std::vector<char> bytes;
    ForEachRun(result, [&](AddressRange run) {
      bytes.insert(bytes.end(), reinterpret_cast<const char*>(run.begin),
                   reinterpret_cast<const char*>(run.end));
    });
    if (bytes.empty()) return;
    const auto length =
        static_cast<int64_t>(bytes.size() / SizeOf(result.type));
    recorder_.host_results_.push_back(
        {{.name = result.name, .type = result.type, .length = length},
         std::move(bytes)});
  }
  int threads() const override { return executor_.threads(); }
  void ForEach(uint64_t count,
               absl::FunctionRef<void(uint64_t, uint64_t)> body) override {
    executor_.ForEach(count, body);
  }

 private:
  RoutineRecorder& recorder_;
  Executor& executor_;
};

RoutineRecorder::RoutineRecorder(Recorder& recorder, Device& device,
                                 std::shared_ptr<const Routine> routine)
    : recorder_(recorder),
      launch_(recorder.launch()),
      routine_(std::move(routine)),
      kernel_{.name = routine_->name(),
              .neutral_name = NeutralNameOf(routine_->name()),
              .uses = {Use()}} {
  recorder_.device_ = &device;
  recorder_.Earn(/*launches=*/1, /*threads=*/0);
  launch_ = {};
  WriteKernel();
}

std::shared_ptr<const Routine> RoutineRecorder::Observed() {
  return std::make_shared<WrappedRoutine>(routine_->name(),
                                          [this](Executor& executor) {
                                            Observer observer(*this, executor);
                                            return routine_->Run(observer);
                                          });
}

std::shared_ptr<const Routine> RoutineRecorder::Unobserved() {
  launch_.writes_unlisted = true;
  return std::make_shared<WrappedRoutine>(
      routine_->name(),
      [routine = routine_,
       &allocations = recorder_.allocations_](Executor& executor) {
        absl::Status status = routine->Run(executor);
        allocations.NoteWriteAnywhere();
        return status;
      });
}

// Calls of one function that use their operands alike share a Kernel.
void RoutineRecorder::WriteKernel() {
  uint64_t id = llvm::xxh3_64bits(kernel_.name);
  for (const Use& use : kernel_.uses) {
    id = Mix(
        Mix(id, llvm::xxh3_64bits(use.variable)),
        uint64_t{use.types} << 32 | uint64_t{use.floats_read} << 1 | use.read);
  }
  launch_.kernel = kernel_.id = id | 1;
  if (recorder_.routines_.insert(kernel_.id).second)
    recorder_.files_.Write(kernel_);
}

uint32_t RoutineRecorder::UseFor(const Operand& operand) {
  std::vector<Use>& uses = kernel_.uses;
  const size_t index = std::ranges::find(uses.begin() + 1, uses.end(),
                                         operand.name, &Use::variable) -
                       uses.begin();
  if (index == uses.size()) uses.push_back({.variable = operand.name});
  const uint16_t type = StoredAs(operand.type);
  if (operand.writes()) uses[index].types |= type;
  if (operand.reads()) {
    uses[index].read = uses[index].loaded = true;
    uses[index].floats_read |= type & Use::kAnyFloat;
  }
  return index;
}

// The operand has not been validated yet, and the search ends where it leaves
// the allocations.
void RoutineRecorder::NoteOperand(const Operand& operand) {
  const std::optional<AddressRange> extent = ExtentOf(operand);
  if (!extent || extent->empty()) return;
  const uint32_t use = UseFor(operand);
  layout_ = Mix(layout_, HashOfShape(operand));
  recorder_.Earn(/*launches=*/0,
                 /*threads=*/extent->size() / SizeOf(operand.type));
  AddressRange latest;
  const auto leaves_allocations = [&](AddressRange run) {
    for (uintptr_t at = run.begin; at < run.end; at = latest.end) {
      if (latest.Holds({at, at + 1})) continue;
      Allocation* const allocation =
          recorder_.allocations_.Find(reinterpret_cast<const void*>(at));
      if (allocation == nullptr) return true;
      const auto base = reinterpret_cast<uintptr_t>(allocation->base);
      latest = {base, base + allocation->size};
      layout_ = Mix(layout_, at - base);
      AddRoute(*allocation, use, at - base);
    }
    return false;
  };
  if (!leaves_allocations({extent->begin, extent->begin + 1}) &&
      !latest.Holds(*extent))
    FindRun(operand, leaves_allocations);
}

void RoutineRecorder::AddRoute(Allocation& allocation, uint32_t use,
                               uint64_t offset) {
  const auto [entry, is_new] =
      buffer_of_.try_emplace(&allocation, listed_.size());
  const uint32_t index = entry->second;
  if (is_new) {
    listed_.push_back(&allocation);
    earlier_contents_.emplace_back();
    launch_.buffers.push_back(BufferFor(allocation));
  }
  if (routed_.insert({use, index}).second) {
    launch_.routes.push_back({.argument = Route::kOperand,
                              .field = static_cast<uint32_t>(llvm::xxh3_64bits(
                                  kernel_.uses[use].variable)),
                              .buffer = index,
                              .use = use,
                              .offset = offset});
  }
  Buffer& buffer = launch_.buffers[index];
  buffer.read = buffer.loaded |= kernel_.uses[use].read;
  const bool is_first_write = kernel_.uses[use].written() && !buffer.written;
  buffer.written |= is_first_write;
  if (is_new || is_first_write)
    buffer.SetBefore(recorder_.HashWithinBudget(allocation, buffer.written));
  recorder_.Sample(buffer, allocation, kernel_.uses[use], offset);
  // What to keep depends on the whole launch's identity, and by the time that
  // is known the routine has written.
  if (is_first_write && !buffer.skipped && allocation.size <= kLargestHeld) {
    earlier_contents_[index] = recorder_.memory_.Fetch(
        *recorder_.device_, allocation.base, allocation.size);
  }
}

// It counts as a new allocation that the call writes and the host then copies.
void RoutineRecorder::ListHostResult(HostResult& result) {
  std::vector<char>& bytes = result.bytes;
  const std::vector<char> value = bytes;
  std::ranges::fill(bytes, 0);
  recorder_.allocations_.Add(bytes.data(), bytes.size(),
                             /*host_visible=*/false);
  result.operand.address = bytes.data();
  result.operand.access = Operand::kWrite;
  NoteOperand(result.operand);
  std::ranges::copy(value, bytes.begin());
}

void RoutineRecorder::End() {
  for (HostResult& result : host_results_) ListHostResult(result);
  WriteKernel();
  launch_.arguments.assign(reinterpret_cast<const char*>(&layout_),
                           sizeof layout_);
  recorder_.launched_ = &kernel_;
  recorder_.listed_ = listed_;
  recorder_.Identify();
  for (size_t i = 0; i < listed_.size(); ++i) {
    const std::optional<std::string>& contents = earlier_contents_[i];
    if (!contents) continue;
    Snapshot& before = launch_.buffers[i].before;
    recorder_.files_.Keep(
        before, contents->size(), SnapshotKey(launch_, i, before.hash),
        Files::Purpose::kLaunch, [&](BlockVisitor visit) { visit(*contents); });
  }
  recorder_.End(/*is_done=*/true);
  for (const auto& [operand, bytes] : host_results_) {
    recorder_.RecordCopy(*recorder_.device_, nullptr, bytes.data(),
                         bytes.size());
    recorder_.Remove(bytes.data());
  }
}

}  // namespace gpurtc::journal
