// Checks the strings that a kernel's printf reads.
#ifndef GPURTC_BACKENDS_CPU_CHECK_PRINTING_H_
#define GPURTC_BACKENDS_CPU_CHECK_PRINTING_H_

#include <cstddef>
#include <cstdint>
#include <deque>
#include <string>
#include <vector>

#include "backends/cpu/check/accesses.h"

namespace gpurtc::cpu::check {

// Its results stand in for printf's own, and last until the next Format. A
// string in them ends at its first byte that may not be read.
class Printing {
 public:
  explicit Printing(Accesses& accesses) : accesses_(accesses) {}

  const char* Format(Thread& thread, uintptr_t format, uint32_t site);
  // For the last format.
  const std::byte* Arguments(Thread& thread, const std::byte* packed,
                             uint32_t site);

 private:
  const char* Copy(Thread& thread, uintptr_t text, size_t limit, uint32_t site);

  Accesses& accesses_;
  std::deque<std::string> strings_;  // The first is the format.
  std::vector<std::byte> arguments_;
};

}  // namespace gpurtc::cpu::check

#endif  // GPURTC_BACKENDS_CPU_CHECK_PRINTING_H_
