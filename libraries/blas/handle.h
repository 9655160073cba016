// What a BLAS handle remembers.
#ifndef GPURTC_LIBRARIES_BLAS_HANDLE_H_
#define GPURTC_LIBRARIES_BLAS_HANDLE_H_

#include <array>
#include <atomic>
#include <cstdint>

#include "driver/handle_table.h"
#include "libraries/blas/validation.h"

namespace gpurtc::blas {

// Only the first two change what a call does. The others choose among a card's
// algorithms, and programs read them back.
enum class Setting : uint8_t {
  kStream,
  kPointerMode,  // 1 if scalars are in device memory.
  kAtomicsMode,
  kMathMode,
  kProcessorTarget,
  kPerformanceMetric,
  kWorkspaceSize,
  kEmulationStrategy,
  kEmulatedSpecialValues,
  kMantissaControl,
  kMantissaLimit,
  kMantissaOffset,
  kTileSize,
  kPinningMode,
};

// Thread-safe.
class Handle {
 public:
  explicit Handle(const Rules& rules) : rules_(rules) {}

  const Rules& rules() const { return rules_; }
  std::atomic<int64_t>& operator[](Setting setting) {
    return settings_[static_cast<size_t>(setting)];
  }

 private:
  static constexpr size_t kSettings =
      static_cast<size_t>(Setting::kPinningMode) + 1;

  const Rules rules_;
  std::array<std::atomic<int64_t>, kSettings> settings_{};
};

inline driver::HandleTable<Handle>& Handles() {
  static auto* const table = new driver::HandleTable<Handle>("BLAS handle");
  return *table;
}

}  // namespace gpurtc::blas

#endif  // GPURTC_LIBRARIES_BLAS_HANDLE_H_
