// Reads a whole module of PTX, from any compiler.
#ifndef GPURTC_IR_PTX_MODULE_READER_H_
#define GPURTC_IR_PTX_MODULE_READER_H_

#include <cstdint>
#include <string_view>

#include "absl/status/statusor.h"
#include "ir/image.h"

namespace gpurtc::ptx {

enum class Purpose : uint8_t { kLoading, kLinking };

// Fails with kInvalidPtx, giving the line, or kUnsupportedPtxVersion. An error
// in an instruction counts only if a kernel can reach it. If that is not known
// until linking, it becomes one of the image's undefined symbols. Thread-safe.
absl::StatusOr<Image> ReadModule(std::string_view text, Purpose purpose);

}  // namespace gpurtc::ptx

#endif  // GPURTC_IR_PTX_MODULE_READER_H_
