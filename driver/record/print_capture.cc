#include "driver/record/print_capture.h"

#include <fcntl.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <utility>

namespace gpurtc::journal {
namespace {

// A real device's buffer holds 1 MiB of arguments by default.
constexpr size_t kMostBytes = size_t{32} << 20;

}  // namespace

PrintCapture::PrintCapture(const std::string& folder) {
  std::fflush(stdout);
  output_ = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
  if (output_ < 0) return;
  std::string path = folder + "printedXXXXXX";
  file_ = mkostemp(path.data(), O_APPEND | O_CLOEXEC);
  if (file_ < 0) {
    close(output_);
    return;
  }
  unlink(path.c_str());
  dup2(file_, STDOUT_FILENO);
}

std::optional<std::string> PrintCapture::Finish() {
  if (file_ < 0) return std::nullopt;
  std::fflush(stdout);
  dup2(output_, STDOUT_FILENO);
  close(output_);
  std::string text;
  char block[4096];
  for (ssize_t size = 0, done = 0;
       (size = pread(file_, block, sizeof(block), done)) > 0; done += size) {
    std::fwrite(block, 1, size, stdout);
    if (text.size() <= kMostBytes) text.append(block, size);
  }
  std::fflush(stdout);
  close(std::exchange(file_, -1));
  if (text.size() > kMostBytes) return std::nullopt;
  return text;
}

}  // namespace gpurtc::journal
