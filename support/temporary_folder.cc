#include "support/temporary_folder.h"

#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <filesystem>

#include "support/error.h"

namespace gpurtc {
namespace {

namespace fs = std::filesystem;

// The paths of the live temporary folders, where a signal handler can read
// them.
std::array<std::atomic<const char*>, 16> folders;

// They can hold gigabytes. Only another process can remove them safely from
// here.
void RemoveFoldersAndDie(int signal) {
  for (const char* const path : folders) {
    if (path == nullptr) continue;
    const pid_t pid = fork();
    if (pid == 0) _exit(execl("/bin/rm", "rm", "-rf", path, nullptr));
    waitpid(pid, nullptr, 0);
  }
  raise(signal);
}

void CatchInterrupts() {
  for (const int signal : {SIGHUP, SIGINT, SIGPIPE, SIGTERM}) {
    struct sigaction action = {};
    if (sigaction(signal, nullptr, &action) != 0 ||
        action.sa_handler != SIG_DFL)
      continue;
    action.sa_handler = RemoveFoldersAndDie;
    action.sa_flags = SA_RESETHAND;
    sigaction(signal, &action, nullptr);
  }
}

void ReplaceFolder(const char* from, const char* to) {
  for (std::atomic<const char*>& folder : folders) {
    if (folder != from) continue;
    folder = to;
    return;
  }
}

}  // namespace

absl::StatusOr<std::unique_ptr<TemporaryFolder>> TemporaryFolder::Create() {
  const char* const chosen = std::getenv("TMPDIR");
  const std::string parent =
      fs::absolute(chosen != nullptr && *chosen != 0 ? chosen : "/tmp");
  std::string path = parent + "/gpurtc-XXXXXX";
  if (mkdtemp(path.data()) == nullptr) {
    return MakeError(ErrorKind::kFileNotFound,
                     "Cannot make a folder in %s: %s. Set TMPDIR to another.",
                     parent, std::strerror(errno));
  }
  return std::make_unique<TemporaryFolder>(std::move(path));
}

TemporaryFolder::TemporaryFolder(std::string path) : path_(std::move(path)) {
  CatchInterrupts();
  ReplaceFolder(nullptr, path_.c_str());
}

TemporaryFolder::~TemporaryFolder() {
  ReplaceFolder(path_.c_str(), nullptr);
  std::error_code error;
  fs::remove_all(path_, error);
}

}  // namespace gpurtc
