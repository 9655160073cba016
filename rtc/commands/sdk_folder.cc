#include "rtc/commands/sdk_folder.h"

#include <sys/auxv.h>

#include <system_error>

#include "support/data_directory.h"

namespace gpurtc {
namespace {

namespace fs = std::filesystem;

// A user's own link, such as /usr/local/bin/nvcc, leads to one of ours, so the
// last link on the way to the program decides.
fs::path FindSdkFolder() {
  std::error_code error;
  fs::path path =
      fs::absolute(reinterpret_cast<const char*>(getauxval(AT_EXECFN)), error);
  fs::path folder;
  while (fs::is_symlink(path, error)) {
    folder = fs::canonical(path.parent_path(), error);
    path = folder / fs::read_symlink(path, error);
  }
  for (; folder.has_relative_path(); folder = folder.parent_path()) {
    if (folder.parent_path() == InstallPrefix() &&
        folder.filename().native().starts_with("sdk-"))
      return folder;
  }
  return InstallPrefix() / "sdk";
}

}  // namespace

const fs::path& SdkFolder() {
  static const auto* const folder = new fs::path(FindSdkFolder());
  return *folder;
}

}  // namespace gpurtc
