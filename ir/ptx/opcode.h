// An instruction's name, such as "ld.global.nc.v2.u32", taken apart.
#ifndef GPURTC_IR_PTX_OPCODE_H_
#define GPURTC_IR_PTX_OPCODE_H_

#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "ir/ptx/syntax.h"
#include "support/error.h"

namespace gpurtc::ptx {

// Refers to the text that it was made from.
struct Opcode {
  explicit Opcode(std::string_view name);

  bool Has(std::string_view word) const;
  bool HasOnly(std::initializer_list<std::string_view> allowed) const;
  Type TypeAt(size_t index) const { return *TypeNamed(types[index]); }
  // The state space of an address, counting only address operands.
  Space SpaceAt(size_t index) const;
  absl::Status Unsupported() const;

  std::string_view text;
  std::string_view base;
  std::vector<std::string_view> types;
  std::vector<Space> spaces;
  // The rest, less the hints and promises that change no result here.
  std::vector<std::string_view> words;
  bool has_cache_policy = false;  // As a last operand.
};

// An error in the PTX, or something in it that is not supported.
template <typename... Arguments>
absl::Status Error(const absl::FormatSpec<Arguments...>& format,
                   const Arguments&... arguments) {
  return MakeError(ErrorKind::kCompilation,
                   absl::StrFormat(format, arguments...));
}

}  // namespace gpurtc::ptx

#endif  // GPURTC_IR_PTX_OPCODE_H_
