#include "tools/smi/real_command.h"

#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <system_error>
#include <vector>

#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "support/data_directory.h"

namespace gpurtc::smi {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> EntriesIn(const char* variable) {
  const char* const list = std::getenv(variable);
  return absl::StrSplit(list != nullptr ? list : "", ':', absl::SkipEmpty());
}

void DropOurEntries(const char* variable) {
  std::vector<std::string> entries = EntriesIn(variable);
  std::erase_if(entries, [](const std::string& entry) {
    std::error_code error;
    // Other software may share the prefix.
    const std::string path = fs::canonical(entry, error);
    return path.starts_with((InstallPrefix() / "sdk").native()) ||
           path == InstallPrefix() / "libexec/redirect.so";
  });
  setenv(variable, absl::StrJoin(entries, ":").c_str(), 1);
}

}  // namespace

void StartRealCommand(const std::string& name, char** arguments) {
  for (const std::string& folder : EntriesIn("PATH")) {
    std::error_code error;
    const fs::path program = fs::path(folder) / name;
    // Another copy of gpurtc would hand over to this one again.
    if (access(program.c_str(), X_OK) != 0 ||
        fs::canonical(program, error).native().ends_with("/libexec/smi"))
      continue;
    DropOurEntries("LD_LIBRARY_PATH");
    DropOurEntries("LD_AUDIT");
    execv(program.c_str(), arguments);
  }
}

}  // namespace gpurtc::smi
