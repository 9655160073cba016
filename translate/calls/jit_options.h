// The options that a driver's loader takes as two parallel arrays.
#ifndef GPURTC_TRANSLATE_CALLS_JIT_OPTIONS_H_
#define GPURTC_TRANSLATE_CALLS_JIT_OPTIONS_H_

#include <span>

#include "absl/status/status.h"
#include "absl/status/statusor.h"

namespace gpurtc::calls {

// Those that tune a vendor's assembler have no effect, since none runs here.
class JitOptions {
 public:
  // Both arrays must outlive the result.
  static absl::StatusOr<JitOptions> Parse(unsigned count, const int* options,
                                          void** values);

  // Fills in the options that are outputs, and returns `outcome`.
  absl::Status Report(absl::Status outcome) const;

 private:
  JitOptions(std::span<const int> options, void** values)
      : options_(options), values_(values) {}

  // Null if the option was not given.
  void** Find(int option) const;
  void WriteLog(int buffer_option, absl::string_view text) const;

  std::span<const int> options_;
  void** values_;
};

}  // namespace gpurtc::calls

#endif  // GPURTC_TRANSLATE_CALLS_JIT_OPTIONS_H_
