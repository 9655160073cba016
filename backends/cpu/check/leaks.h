// Reports the device memory that is never freed.
#ifndef GPURTC_BACKENDS_CPU_CHECK_LEAKS_H_
#define GPURTC_BACKENDS_CPU_CHECK_LEAKS_H_

#include <string>

namespace gpurtc::cpu::check {

// When this process exits, after the program's own destructors, what is still
// allocated becomes findings. Only the first call has an effect.
void ReportLeaksAtExit(const std::string& profile);

}  // namespace gpurtc::cpu::check

#endif  // GPURTC_BACKENDS_CPU_CHECK_LEAKS_H_
