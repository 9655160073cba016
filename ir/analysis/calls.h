// What a call instruction calls.
#ifndef GPURTC_IR_ANALYSIS_CALLS_H_
#define GPURTC_IR_ANALYSIS_CALLS_H_

#include <optional>
#include <string_view>

#include "ir/operations.h"

namespace llvm {
class Value;
}  // namespace llvm

namespace gpurtc {

// Marks a function that a backend has declared, and supplies itself.
inline constexpr char kRuntimeAttribute[] = "gpurtc.runtime";

// The operation that `value` calls, if it is such a call.
std::optional<Operation> OperationOf(const llvm::Value& value);

bool IsCallTo(const llvm::Value& value, std::string_view symbol);

// Whether it calls one of the program's own functions, directly or through a
// pointer. Its definition may be in another module.
bool CallsProgramCode(const llvm::Value& value);

// Whether it waits or arrives at one of the 16 numbered barriers.
bool IsNamedBarrier(Operation operation);

}  // namespace gpurtc

#endif  // GPURTC_IR_ANALYSIS_CALLS_H_
