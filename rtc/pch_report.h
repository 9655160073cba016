// What callers see of precompiled headers, besides options and the log.
#ifndef GPURTC_RTC_PCH_REPORT_H_
#define GPURTC_RTC_PCH_REPORT_H_

#include <cstddef>
#include <cstdint>

namespace gpurtc {

struct Dialect;

enum class PchCreation : uint8_t {
  kNotAttempted,
  kSucceeded,
  kFailed,
  kHeapExhausted,
};

struct PchReport {
  PchCreation creation = PchCreation::kNotAttempted;
  size_t required_heap = 0;
};

// A bound on the size of a dialect's PCHs, for the whole process; 0 turns them
// off. Nothing is reserved. Thread-safe.
size_t PchHeapSize(const Dialect& dialect);
void SetPchHeapSize(const Dialect& dialect, size_t size);

}  // namespace gpurtc

#endif  // GPURTC_RTC_PCH_REPORT_H_
