// Finds what both commands need and gpurtc does not ship.
#ifndef GPURTC_TOOLS_PTO_TOOLCHAIN_H_
#define GPURTC_TOOLS_PTO_TOOLCHAIN_H_

#include <filesystem>
#include <string>

#include "absl/status/statusor.h"

namespace gpurtc::pto {

inline constexpr char kHowToGetClang[] =
    "Install Clang 22 (on Debian: apt-get install clang-22)";

// The real path of GPURTC_CLANG, else of clang++-22. A link may have lost the
// "++" from its name.
absl::StatusOr<std::filesystem::path> FindClang();

// The real path of the folder to put on the include path. `root` is a checkout
// of the tile library, or that folder itself. If it is empty, this looks around
// `file`, and gives an empty path if that is in no checkout.
absl::StatusOr<std::filesystem::path> FindLibrary(const std::string& root,
                                                  const std::string& file);

// The whole file; empty if it cannot be read.

}  // namespace gpurtc::pto

#endif  // GPURTC_TOOLS_PTO_TOOLCHAIN_H_
