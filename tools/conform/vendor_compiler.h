// Compiles through one of the sdk's libraries, as a program would.
#ifndef GPURTC_TOOLS_CONFORM_VENDOR_COMPILER_H_
#define GPURTC_TOOLS_CONFORM_VENDOR_COMPILER_H_

#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "tools/conform/vendor.h"

namespace gpurtc::conform {

struct SourceText {
  std::string file;
  std::string text;
  std::vector<std::string> name_expressions{};
};

struct KernelSizes {
  std::string name;
  uint64_t shared = 0;
  uint64_t local = 0;
  uint64_t parameters = 0;
};

struct Compiled {
  int status = 0;  // The vendor's number.
  std::string log;
  std::string image;  // Or a fat binary.
  std::vector<KernelSizes> kernels;
  uint64_t constant_size = 0;
  // For each name expression; empty where there is none.
  std::vector<std::string> lowered_names;
};

// Keeps the image in `compiled`, with the sizes of its kernels and constants.
absl::Status Measure(const std::string& image, Compiled& compiled);

// Has the library review the image's kernels for that device, into the file of
// a PortabilityReview that has been started.
absl::Status Review(const Compiled& compiled, const std::string& profile);

// Sets GPURTC_PROFILE, which is how such a library learns of its device.
absl::StatusOr<Compiled> CompileWith(const Vendor& vendor,
                                     const std::string& profile,
                                     const SourceText& source,
                                     const std::vector<std::string>& options);

}  // namespace gpurtc::conform

#endif  // GPURTC_TOOLS_CONFORM_VENDOR_COMPILER_H_
