// Parses a file as the vendor's compiler would see it in auto mode.
#ifndef GPURTC_TOOLS_PTO_LINTER_PARSE_H_
#define GPURTC_TOOLS_PTO_LINTER_PARSE_H_

#include <set>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "tools/pto/linter/intrinsics.h"

namespace clang {
class FileEntry;
class Sema;
class SourceLocation;
}  // namespace clang

namespace gpurtc::pto {

struct Inclusion {
  const clang::FileEntry* includer;
  const clang::FileEntry* included;
};

// What the preprocessor met.
struct Directives {
  // Also those that a header's guard made idle.
  std::vector<Inclusion> inclusions;
  // The files where a test of the kind of core left some code out.
  std::set<const clang::FileEntry*> split_by_core;
};

struct Parsed {
  clang::Sema& sema;
  const Directives& directives;
  // Where Clang refused to use a tile's data, a vector, as something else.
  const std::vector<clang::SourceLocation>& refused_tile_data;
};

// `command` is Clang's path and flags. The `files` are read in order, as one
// unit. Parses again while that teaches `intrinsics` something, and calls
// `inspect` only if no real error is left.
absl::Status Parse(const std::vector<std::string>& command,
                   const std::vector<std::string>& files,
                   Intrinsics& intrinsics,
                   absl::FunctionRef<void(const Parsed&)> inspect);

}  // namespace gpurtc::pto

#endif  // GPURTC_TOOLS_PTO_LINTER_PARSE_H_
