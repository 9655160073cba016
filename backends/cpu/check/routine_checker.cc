#include "backends/cpu/check/routine_checker.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "absl/strings/str_cat.h"
#include "backends/cpu/check/finding_log.h"
#include "backends/cpu/check/open_launches.h"
#include "support/error.h"

namespace gpurtc::cpu::check {
namespace {

// An address this close to an allocation, or to null, is taken to come from it.
constexpr uint64_t kReach = uint64_t{1} << 20;
// Beyond this many bytes outside live memory, a call fails.
constexpr uint64_t kMostZeros = uint64_t{256} << 20;

AddressRange RangeOf(const Allocation& allocation) {
  return {allocation.begin, allocation.begin + allocation.size};
}

AddressRange Intersection(AddressRange a, AddressRange b) {
  const uintptr_t begin = std::max(a.begin, b.begin);
  return {begin, std::max(begin, std::min(a.end, b.end))};
}

// Live or not.
std::shared_ptr<Allocation> HolderOf(uintptr_t address) {
  std::shared_ptr<Allocation> before = Memory::Get().Around(address).first;
  if (before != nullptr && address - before->begin < before->size)
    return before;
  return Memory::Get().Unmapped(address);
}

std::shared_ptr<Allocation> NearestTo(uintptr_t address) {
  const auto [before, after] = Memory::Get().Around(address);
  const uint64_t past = before ? address - RangeOf(*before).end : kReach;
  const uint64_t ahead = after ? after->begin - address : kReach;
  if (std::min(past, ahead) >= kReach) return nullptr;
  return past <= ahead ? before : after;
}

// The first byte of `run` that a pointer into `home` may not reach. Mappings
// may form one array.
std::optional<uintptr_t> FirstOutside(AddressRange run,
                                      const Allocation& home) {
  uintptr_t at = run.begin;
  if (at - home.begin < home.size) at = RangeOf(home).end;
  while (at < run.end && IsExternal(home.space)) {
    const std::shared_ptr<Allocation> next = HolderOf(at);
    if (next == nullptr || next->freed || !IsExternal(next->space)) break;
    at = RangeOf(*next).end;
  }
  return at < run.end ? std::optional(at) : std::nullopt;
}

std::optional<uintptr_t> FirstOutside(const Operand& operand,
                                      AddressRange extent,
                                      const Allocation& home) {
  std::optional<uintptr_t> address = FirstOutside(extent, home);
  if (address) {
    FindRun(operand, [&](AddressRange run) {
      address = FirstOutside(run, home);
      return address.has_value();
    });
  }
  return address;
}

}  // namespace

RoutineChecker::RoutineChecker(const char* function, Request request,
                               std::unique_ptr<Submission> submission)
    : function_(function),
      request_(std::move(request)),
      submission_(std::move(submission)) {
  OpenLaunches::Get().AddLaunch();
  FindingLog::Get().Add(
      {.kind = kLaunchEntry, .kernel = function_, .profile = request_.profile});
}

RoutineChecker::~RoutineChecker() {
  if (submission_ != nullptr) {
    submission_->End({.subject = absl::StrCat("the call ", function_),
                      .kernel = function_,
                      .footprint = footprint_.Build(),
                      .operands = std::move(operands_)});
  }
  OpenLaunches::Get().EndLaunch();
}

absl::StatusOr<std::optional<void*>> RoutineChecker::Check(
    const Operand& operand, std::optional<AddressRange> extent) {
  const uintptr_t origin = AddressOf(operand.address);
  const uintptr_t start = extent ? extent->begin : origin;
  // A negative stride may lead out of the allocation, or start outside it.
  std::shared_ptr<Allocation> home = HolderOf(start);
  if (home == nullptr) home = HolderOf(origin);
  if (home == nullptr && !Memory::Get().IsHostMemory(start))
    home = NearestTo(start);

  if (!extent) {
    Report(Kind::kOutOfBounds, operand,
           absl::StrFormat("at %#x, and its size leaves the address space",
                           origin),
           "");
  } else if (home == nullptr) {
    ReportWild(operand, start);
  } else if (home->freed) {
    ReportOutside(operand, *home, start);
    home = nullptr;
  } else if (const auto address = FirstOutside(operand, *extent, *home)) {
    ReportOutside(operand, *home, *address);
  } else {
    if (origin % SizeOf(operand.type) != 0) {
      ReportAt(Kind::kMisaligned, operand, *home, start,
               absl::StrCat("which is not aligned to ", SizeOf(operand.type)));
    }
    if (operand.reads()) CheckWritten(operand, *home);
    if (submission_ != nullptr) NoteFootprint(operand);
    if (operand.writes() && request_.kinds.Has(Kind::kGlobalRace))
      written_[operand.name].push_back(operand);
    if (operand.writes() && home->written)
      outputs_.push_back({operand, std::move(home), std::nullopt});
    return std::nullopt;
  }
  ASSIGN_OR_RETURN(void* const stand_in,
                   StandIn(operand, extent, std::move(home)));
  return stand_in;
}

void RoutineChecker::CheckOnHost(const Operand& operand) {
  const uintptr_t start = AddressOf(operand.address);
  const std::shared_ptr<Allocation> holder = HolderOf(start);
  if (holder != nullptr && holder->freed)
    return ReportOutside(operand, *holder, start);
  FindingLog::Get().Add(
      {.kind = kNoteEntry,
       .message = absl::StrFormat(
           "The operand %s of %s is in ordinary host memory, where its bounds "
           "and initialisation are not checked.",
           operand.name, function_)});
}

// A card's threads write those elements in no order.
void RoutineChecker::CheckOverlaps() {
  for (const auto& [name, operands] : written_) {
    if (!HasRepeats(operands)) continue;
    const std::shared_ptr<Allocation> holder =
        HolderOf(AddressOf(operands[0].address));
    Report(Kind::kGlobalRace, operands[0],
           "more than once in some elements: the items of its batch overlap, "
           "or a stride is too small",
           holder == nullptr ? "" : Describe(*holder));
  }
}

void RoutineChecker::CheckWritten(const Operand& operand,
                                  Allocation& allocation) {
  if (!allocation.written || !request_.kinds.Has(Kind::kUninitialized)) return;
  const std::optional<AddressRange> run =
      FindRun(operand, [&](AddressRange each) {
        return !allocation.IsWritten(each.begin - allocation.begin,
                                     each.size());
      });
  if (!run || allocation.TrustIfExported()) return;
  uintptr_t address = run->begin;
  while (address + 1 < run->end &&
         allocation.IsWritten(address - allocation.begin, 1))
    ++address;
  ReportAt(Kind::kUninitialized, operand, allocation, address,
           "which nothing has written");
}

void RoutineChecker::NoteFootprint(const Operand& operand) {
  const size_t site =
      std::ranges::find(operands_, operand.name) - operands_.begin();
  if (site == operands_.size()) operands_.emplace_back(operand.name);
  ForEachRun(operand, [&](AddressRange run) {
    footprint_.Note(operand.writes() ? Use::kWrite : Use::kRead, site,
                    run.begin, run.size());
  });
}

// `allocation` is live, or null.
absl::StatusOr<void*> RoutineChecker::StandIn(
    const Operand& operand, std::optional<AddressRange> extent,
    std::shared_ptr<Allocation> allocation) {
  AddressRange live;
  if (extent && allocation) live = Intersection(*extent, RangeOf(*allocation));
  if (extent) zeros_ += extent->size() - live.size();
  if (!extent || zeros_ > kMostZeros) {
    return MakeError(ErrorKind::kIllegalAddress,
                     "Too much of the operand %s is outside live memory.",
                     operand.name);
  }
  ASSIGN_OR_RETURN(const HostCopy copy, HostCopy::Of(*extent));
  stand_ins_.push_back(copy);
  if (!live.empty()) {
    std::memcpy(copy.At(live.begin), Pointer(live.begin), live.size());
    if (operand.writes())
      outputs_.push_back({operand, std::move(allocation), copy});
  }
  return copy.At(AddressOf(operand.address));
}

// Only now, since an output that is declared first may also be an input.
void RoutineChecker::NoteWrites() {
  CheckOverlaps();
  for (const Output& output : outputs_) {
    Allocation& allocation = *output.allocation;
    ForEachRun(output.operand, [&](AddressRange run) {
      run = Intersection(run, RangeOf(allocation));
      if (run.empty()) return;
      if (output.stand_in) {
        std::memcpy(Pointer(run.begin), output.stand_in->At(run.begin),
                    run.size());
      }
      if (allocation.written)
        allocation.written->Set(run.begin - allocation.begin, run.size());
    });
  }
}

void RoutineChecker::NoteFault(const absl::Status& fault) {
  FindingLog::Get().Add(
      {.kind = kStatusEntry,
       .kernel = function_,
       .profile = request_.profile,
       .message = absl::StrFormat("A call of %s failed: %s", function_,
                                  fault.message())});
}

void RoutineChecker::ReportForbidden(const Operand& operand,
                                     uintptr_t address) {
  const std::shared_ptr<Allocation> holder = HolderOf(address);
  if (holder == nullptr) return ReportWild(operand, address);
  ReportAt(Kind::kOutOfBounds, operand, *holder, address,
           IsReadable(address) && operand.writes()
               ? "which is read-only"
               : "to which the device has been given no access");
}

void RoutineChecker::ReportOutside(const Operand& operand,
                                   const Allocation& allocation,
                                   uintptr_t address) {
  const char* problem = allocation.space == Space::kMapped
                            ? "which has been unmapped"
                            : "which has been freed";
  if (!allocation.freed)
    problem = address < allocation.begin ? "before its start" : "past its end";
  ReportAt(allocation.freed ? Kind::kUseAfterFree : Kind::kOutOfBounds, operand,
           allocation, address, problem);
}

void RoutineChecker::ReportWild(const Operand& operand, uintptr_t address) {
  const bool is_host = Memory::Get().IsHostMemory(address);
  Report(is_host ? Kind::kHostPointer : Kind::kOutOfBounds, operand,
         absl::StrFormat(
             "at %#x, which is %s", address,
             is_host ? "in ordinary host memory, out of a device's reach"
             : address < kReach ? "reached through a null pointer"
                                : "in no allocation"),
         is_host ? "host memory" : "");
}

void RoutineChecker::ReportAt(Kind kind, const Operand& operand,
                              const Allocation& allocation, uintptr_t address,
                              const std::string& problem) {
  const std::string object = Describe(allocation);
  Report(kind, operand,
         absl::StrFormat("at offset %d of %s, %s",
                         static_cast<int64_t>(address - allocation.begin),
                         object, problem),
         object);
}

void RoutineChecker::Report(Kind kind, const Operand& operand,
                            const std::string& where,
                            const std::string& object) const {
  if (!request_.kinds.Has(kind)) return;
  const bool writes = operand.writes() && kind != Kind::kUninitialized;
  FindingLog::Get().Add(
      {.kind = NameOf(kind),
       .kernel = function_,
       .profile = request_.profile,
       .message =
           absl::StrFormat("%s %s its operand %s %s.", function_,
                           writes ? "writes" : "reads", operand.name, where),
       .details = {{"allocation", object}, {"operand", operand.name}}});
}

}  // namespace gpurtc::cpu::check
