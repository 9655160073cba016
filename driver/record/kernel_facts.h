// What can be told about a kernel from its code alone.
#ifndef GPURTC_DRIVER_RECORD_KERNEL_FACTS_H_
#define GPURTC_DRIVER_RECORD_KERNEL_FACTS_H_

#include <cstddef>
#include <map>
#include <string>

#include "driver/record/events.h"
#include "driver/record/memory_uses.h"
#include "ir/image.h"

namespace gpurtc::journal {

struct KernelFacts {
  Kernel kernel;
  bool polls = false;  // It may wait for the host or for another kernel.
  MemoryUses uses;
};

// The same for the same code, in any process.
uint64_t KernelId(const Image& image, size_t kernel);

KernelFacts AnalyzeKernel(const Image& image, size_t kernel);

// The text of the files that the image was compiled from, if it keeps them.
std::map<std::string, std::string> SourcesOf(const Image& image);

}  // namespace gpurtc::journal

#endif  // GPURTC_DRIVER_RECORD_KERNEL_FACTS_H_
