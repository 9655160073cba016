// How much memory the host has to spare.
#ifndef GPURTC_LIBRARIES_FFT_HOST_MEMORY_H_
#define GPURTC_LIBRARIES_FFT_HOST_MEMORY_H_

#include <cstdint>

namespace gpurtc::fft {

// Linux grants larger allocations, and kills the process once it fills them.
// The result is the least that the system, the container and the process's own
// limit allow.
uint64_t SpareHostMemory();

}  // namespace gpurtc::fft

#endif  // GPURTC_LIBRARIES_FFT_HOST_MEMORY_H_
