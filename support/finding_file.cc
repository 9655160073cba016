#include "support/finding_file.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <fstream>
#include <utility>

#include "support/error.h"

namespace gpurtc {
namespace {

std::string MarkerOf(const std::string& path) { return path + ".complete"; }

// In one write, since other processes share the file. It is opened each time,
// since a program may close descriptors that it does not know.
bool Append(const std::string& path, const std::string& line) {
  const int file = open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC);
  if (file < 0) return false;
  const bool written =
      std::cmp_equal(write(file, line.data(), line.size()), line.size());
  return close(file) == 0 && written;
}

}  // namespace

absl::Status CreateFindingFile(const std::string& path) {
  if (std::ofstream(path) && std::ofstream(MarkerOf(path)))
    return absl::OkStatus();
  return MakeError(ErrorKind::kFileNotFound,
                   "Cannot write %s: %s. Set TMPDIR to another folder.", path,
                   std::strerror(errno));
}

bool AppendFinding(const std::string& path, const Finding& finding) {
  if (Append(path, FindingAsJson(finding) + "\n")) return true;
  if (unlink(MarkerOf(path).c_str()) == 0 || errno == ENOENT) return false;
  std::fprintf(stderr, "gpurtc: Cannot write findings to %s: %s.\n",
               path.c_str(), std::strerror(errno));
  _exit(2);
}

FindingFile ReadFindingFile(const std::string& path) {
  FindingFile read;
  std::ifstream file(path);
  bool is_complete = file && access(MarkerOf(path).c_str(), F_OK) == 0;
  for (std::string line; std::getline(file, line);) {
    if (std::optional<Finding> entry = FindingFromJson(line)) {
      read.entries.push_back(*std::move(entry));
    } else if (!file.eof()) {  // A process may be killed in its last write.
      is_complete = false;
    }
  }
  if (!is_complete) {
    read.loss = MakeError(
        ErrorKind::kFileNotFound,
        "The program could not write to %s, so findings may be missing. Check "
        "the free space there and the limits on files, or set TMPDIR.",
        path);
  }
  return read;
}

}  // namespace gpurtc
