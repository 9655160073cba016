// Finds the files that are installed beside the code.
#ifndef GPURTC_SUPPORT_DATA_DIRECTORY_H_
#define GPURTC_SUPPORT_DATA_DIRECTORY_H_

#include <filesystem>

namespace gpurtc {

// The folder two levels above the library or program that holds this code, so
// that an installed tree can be moved.
const std::filesystem::path& InstallPrefix();

// GPURTC_DATA_DIR if it is set, else PREFIX/share/gpurtc. It holds mappings/.
// Absolute, and fixed at the first call.
const std::filesystem::path& DataDirectory();

}  // namespace gpurtc

#endif  // GPURTC_SUPPORT_DATA_DIRECTORY_H_
