// Builds the findings about a single access.
#ifndef GPURTC_BACKENDS_CPU_CHECK_ACCESS_REPORTS_H_
#define GPURTC_BACKENDS_CPU_CHECK_ACCESS_REPORTS_H_

#include <cstdint>
#include <string>

#include "absl/container/flat_hash_map.h"
#include "backends/cpu/check/objects.h"
#include "backends/cpu/check/races.h"
#include "backends/cpu/check/reporter.h"

namespace gpurtc::cpu::check {

// Accesses come by value, so that the callers' fast paths need not store them.
class AccessReports {
 public:
  AccessReports(Objects& objects, Reporter& reporter)
      : objects_(objects), reporter_(reporter) {}

  // For an access that is outside its object, too late for it or misaligned.
  void InvalidAddress(Access access);
  // `use` is the site where its value mattered, if that was followed.
  void Unwritten(Access access, uint32_t use = 0);
  // `declaration` is 0 if it is not known.
  void UnwrittenLocal(const Thread& thread, uint32_t use, uint32_t declaration);
  // For one that the protection of its pages refused.
  void Forbidden(Access access);
  // For one in no object.
  void Wild(const Thread& thread, uintptr_t address, uint64_t size, How how);
  void Subscript(const Thread& thread, int64_t index, uint64_t length,
                 uint32_t site);
  void BadFree(const Thread& thread, uintptr_t address, uint32_t site);

 private:
  void Report(Kind kind, const Access& access, const char* problem,
              uint32_t use = 0);
  // "Thread (0, 0, 0) of block (0, 0, 0) reads 4 bytes"
  std::string DescribeAccess(const Thread& thread, uint64_t size,
                             How how) const;

  Objects& objects_;
  Reporter& reporter_;
  absl::flat_hash_map<uint32_t, bool> wild_;  // By site: is it host memory?
};

}  // namespace gpurtc::cpu::check

#endif  // GPURTC_BACKENDS_CPU_CHECK_ACCESS_REPORTS_H_
