// In HIP, a pointer that is declared with address_space(3) or address_space(5),
// for shared or local memory, has 32 bits. Images have no such pointers.
#ifndef GPURTC_IR_SHORT_POINTERS_H_
#define GPURTC_IR_SHORT_POINTERS_H_

#include <string_view>

#include "absl/status/status.h"
#include "ir/operations.h"

namespace llvm {
class Module;
}  // namespace llvm

namespace gpurtc {

// What the front end appends to its data layout.
inline constexpr std::string_view kShortPointerLayout = "-p3:32:32-p5:32:32";

constexpr bool HasShortPointers(unsigned address_space) {
  return address_space == kSharedAddressSpace ||
         address_space == kLocalAddressSpace;
}

// Takes that off the module's layout, if it is there, and keeps each object's
// size and offsets. Shared addresses must be out of initial values by now.
absl::Status LowerShortPointers(llvm::Module& module);

}  // namespace gpurtc

#endif  // GPURTC_IR_SHORT_POINTERS_H_
