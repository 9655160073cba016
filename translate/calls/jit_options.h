// The options that a driver's loader takes as two parallel arrays.
#ifndef GPURTC_TRANSLATE_CALLS_JIT_OPTIONS_H_
#define GPURTC_TRANSLATE_CALLS_JIT_OPTIONS_H_

#include "absl/status/status.h"
#include "absl/status/statusor.h"

namespace gpurtc::calls {

// Those that tune a vendor's assembler have no effect, since none runs here.
class JitOptions {
 public:
  // If any option is an output, `values` must outlive the result.
  static absl::StatusOr<JitOptions> Parse(unsigned count, const int* options,
                                          void** values);

  // Fills in the options that are outputs, and returns `outcome`.
  absl::Status Report(absl::Status outcome) const;

 private:
  struct Log {
    void Write(absl::string_view text) const;

    char* buffer = nullptr;
    unsigned capacity = 0;
    void** length = nullptr;
  };

  Log info_;
  Log errors_;
  void** milliseconds_ = nullptr;
};

}  // namespace gpurtc::calls

#endif  // GPURTC_TRANSLATE_CALLS_JIT_OPTIONS_H_
