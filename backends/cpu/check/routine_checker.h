// Checks one call of a maths library, by the operands that it declares.
#ifndef GPURTC_BACKENDS_CPU_CHECK_ROUTINE_CHECKER_H_
#define GPURTC_BACKENDS_CPU_CHECK_ROUTINE_CHECKER_H_

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "backends/cpu/check/kinds.h"
#include "backends/cpu/check/memory.h"
#include "backends/cpu/check/streams.h"
#include "backends/host_copy.h"
#include "backends/operand.h"

namespace gpurtc::cpu::check {

// It lives from the call's submission until it has ended. Not thread-safe.
class RoutineChecker {
 public:
  // `submission` is null unless races between streams are looked for.
  RoutineChecker(const char* function, Request request,
                 std::unique_ptr<Submission> submission);
  ~RoutineChecker();

  // Reports what is wrong with an operand, whose ExtentOf is `extent`. If it
  // leaves live memory, returns a *stand-in* for it: a copy with zeros in place
  // of those parts, so that the call goes on as a checked kernel does. Fails if
  // that would be too large.
  absl::StatusOr<std::optional<void*>> Check(
      const Operand& operand, std::optional<AddressRange> extent);
  // For one that the routine takes to be in ordinary host memory.
  void CheckOnHost(const Operand& operand);
  // For an address that its mapping's protection forbids.
  void ReportForbidden(const Operand& operand, uintptr_t address);

  // One of these follows the routine's run.
  void NoteWrites();
  void NoteFault(const absl::Status& fault);

 private:
  struct Output {
    Operand operand;
    std::shared_ptr<Allocation> allocation;
    std::optional<HostCopy> stand_in;
  };

  void CheckWritten(const Operand& operand, Allocation& allocation);
  void CheckOverlaps();
  void NoteFootprint(const Operand& operand);
  absl::StatusOr<void*> StandIn(const Operand& operand,
                                std::optional<AddressRange> extent,
                                std::shared_ptr<Allocation> allocation);

  void ReportOutside(const Operand& operand, const Allocation& allocation,
                     uintptr_t address);
  void ReportWild(const Operand& operand, uintptr_t address);
  void ReportAt(Kind kind, const Operand& operand, const Allocation& allocation,
                uintptr_t address, const std::string& problem);
  void Report(Kind kind, const Operand& operand, const std::string& where,
              const std::string& object) const;

  const char* const function_;
  const Request request_;
  const std::unique_ptr<Submission> submission_;
  std::vector<Output> outputs_;
  // The operands that it writes, by name. A batch may have one for each item.
  std::map<std::string_view, std::vector<Operand>> written_;
  std::vector<HostCopy> stand_ins_;
  uint64_t zeros_ = 0;  // The bytes of stand-ins that copy nothing.
  FootprintRecorder footprint_;
  std::vector<std::string> operands_;  // As in Work.
};

}  // namespace gpurtc::cpu::check

#endif  // GPURTC_BACKENDS_CPU_CHECK_ROUTINE_CHECKER_H_
