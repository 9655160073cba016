#ifndef GPURTC_BACKENDS_CPU_ENGINE_DEVICE_PRINTF_H_
#define GPURTC_BACKENDS_CPU_ENGINE_DEVICE_PRINTF_H_

#include <cstddef>
#include <string>

namespace gpurtc::cpu {

// Appends what a kernel's printf prints, and returns how many arguments it
// took, or -1 if `format` is null. support/printf_format.h gives their layout.
int FormatDevicePrintf(const char* format, const std::byte* arguments,
                       std::string& text);

}  // namespace gpurtc::cpu

#endif  // GPURTC_BACKENDS_CPU_ENGINE_DEVICE_PRINTF_H_
