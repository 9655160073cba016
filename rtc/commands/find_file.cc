#include "rtc/commands/find_file.h"

#include <glob.h>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"

namespace gpurtc {

std::string FindFile(const std::string& folder, const std::string& pattern) {
  const std::string literal = absl::StrReplaceAll(
      folder, {{"\\", "\\\\"}, {"*", "\\*"}, {"?", "\\?"}, {"[", "\\["}});
  glob_t found = {};
  glob(absl::StrCat(literal, "/", pattern).c_str(), 0, nullptr, &found);
  const std::string path = found.gl_pathc != 0 ? found.gl_pathv[0] : "";
  globfree(&found);
  return path;
}

}  // namespace gpurtc
