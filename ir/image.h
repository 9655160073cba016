// The compiled image: an ELF file that holds portable bitcode and a manifest.
#ifndef GPURTC_IR_IMAGE_H_
#define GPURTC_IR_IMAGE_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"

namespace gpurtc {

// Where a parameter lies in a kernel's packed argument buffer.
struct ParameterInfo {
  uint32_t offset = 0;
  uint32_t size = 0;
};

struct KernelInfo {
  std::string name;
  std::vector<ParameterInfo> parameters;
  uint64_t static_shared_size = 0;
  uint64_t local_size = 0;
  uint32_t launch_bound = 0;  // Most threads per block; 0 if none was declared.
  // The only shape of block that may launch it; zeros if any may.
  std::array<uint32_t, 3> required_block = {};

  // The end of the last parameter, with no padding after it.
  uint32_t ParameterSize() const {
    return parameters.empty()
               ? 0
               : parameters.back().offset + parameters.back().size;
  }
};

// A __device__ or __constant__ variable.
struct VariableInfo {
  std::string name;
  uint64_t size = 0;
  bool is_constant = false;
};

// What an image was compiled for. Manifests store these numbers.
enum class Linkage : uint8_t {
  kUnstated = 0,
  kWholeProgram = 1,
  kRelocatable = 2,
  kLinkTime = 3,  // Only a linker takes it.
};

struct Image {
  std::string api;   // The API that compiled it: "cuda".
  std::string arch;  // In that API's spelling, without features: "sm_90".
  // It arrived as PTX, so newer architectures can load it too.
  bool is_virtual = false;
  Linkage linkage = Linkage::kUnstated;
  // The warp size that the source used as a constant; 0 if it used none.
  uint32_t assumed_warp_size = 0;
  // The warp size that an option chose, where the architecture has two; else 0.
  uint32_t chosen_warp_size = 0;
  // Set if it is PTX with an instruction that `arch` lacks. The vendor's
  // compiler leaves that to its driver, so no device or linker takes it.
  std::string assembler_error;
  // Set if the source uses what gpurtc lacks when it is built for `arch`. The
  // image then has no code, and loading it fails with this text.
  std::string unsupported;

  std::vector<KernelInfo> kernels;
  std::vector<VariableInfo> variables;
  // What another image must supply. ReadImage refuses an image that has any.
  std::vector<std::string> undefined_symbols;
  std::string bitcode;  // See operations.h for what it may contain.
};

// Refuses an image that is `unsupported`.
absl::Status CheckSupported(const Image& image);

std::string WriteImage(const Image& image);

// Copies and verifies an image, or PTX that we wrote. The vendors' load calls
// pass no size, so it is optional; a damaged image is never read past the end
// of its mapping.
absl::StatusOr<Image> ReadImage(const void* data,
                                std::optional<size_t> size = std::nullopt);

// The same for relocatable code, which may have undefined symbols.
absl::StatusOr<Image> ReadLinkableImage(const void* data, size_t size);

}  // namespace gpurtc

#endif  // GPURTC_IR_IMAGE_H_
