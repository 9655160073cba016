// Follows a tile's data through variables, helpers and their results.
#ifndef GPURTC_TOOLS_PTO_LINTER_FLOW_H_
#define GPURTC_TOOLS_PTO_LINTER_FLOW_H_

#include <cstdint>
#include <vector>

#include "tools/pto/linter/program.h"

namespace clang {
class ParmVarDecl;
}  // namespace clang

namespace gpurtc::pto {

struct Use {
  enum class Kind : uint8_t {
    kAsPointer,     // Or as the integer that an address is.
    kCopy,          // Where the copy goes is followed too.
    kLent,          // To a helper or a reference, or for one of its parts.
    kBuffer,        // __cce_get_tile_ptr is given it.
    kTileArgument,  // A tile function is.
    kUnknown,
  };

  Kind kind;
  Site site;
  // The tile function and its parameter, if it is known which is meant.
  const Function* callee = nullptr;
  const clang::ParmVarDecl* parameter = nullptr;
};

// A cast to void is no use.
std::vector<Use> UsesOf(const Program& program, const Site& value);

}  // namespace gpurtc::pto

#endif  // GPURTC_TOOLS_PTO_LINTER_FLOW_H_
