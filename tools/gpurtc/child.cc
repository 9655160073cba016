#include "tools/gpurtc/child.h"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <thread>

#include "absl/strings/str_cat.h"
#include "support/error.h"

namespace gpurtc {
namespace {

using Clock = std::chrono::steady_clock;
namespace fs = std::filesystem;

bool Redirect(int stream, const std::string& path, int flags) {
  if (path.empty()) return true;
  const int file = open(path.c_str(), flags | O_CLOEXEC, 0600);
  return file >= 0 && dup2(file, stream) >= 0;
}

// A launcher script's children are the real program. They stay in our process
// group, so that the terminal's keys reach them.
void KillTree(pid_t pid) {
  kill(pid, SIGSTOP);
  std::error_code error;
  for (const auto& thread :
       fs::directory_iterator(absl::StrCat("/proc/", pid, "/task"), error)) {
    std::ifstream children(thread.path() / "children");
    for (pid_t child = 0; children >> child;) KillTree(child);
  }
  kill(pid, SIGKILL);
}

}  // namespace

int Become(const ChildRequest& request) {
  constexpr int kAppend = O_WRONLY | O_CREAT | O_APPEND;
  if (!Redirect(STDIN_FILENO, request.input, O_RDONLY) ||
      !Redirect(STDOUT_FILENO, request.output, kAppend) ||
      !Redirect(STDERR_FILENO, request.errors, kAppend) ||
      (request.output_joins_errors && dup2(STDERR_FILENO, STDOUT_FILENO) < 0)) {
    return errno;
  }
  for (const auto& [name, value] : request.environment) {
    setenv(name.c_str(), value.c_str(), /*replace=*/1);
  }
  std::vector<std::string> words = request.command;
  std::vector<char*> arguments(words.size() + 1);
  for (size_t i = 0; i < words.size(); ++i) arguments[i] = words[i].data();
  execvp(arguments[0], arguments.data());
  return errno;
}

absl::Status CannotRun(const std::string& program, int error) {
  const bool is_here = error == ENOENT && access(program.c_str(), X_OK) == 0 &&
                       program.find('/') == std::string::npos;
  return MakeError(ErrorKind::kFileNotFound, "Cannot run %s: %s.%s", program,
                   std::strerror(error),
                   is_here ? " Try ./" + program + "." : "");
}

std::string Ending::Describe() const {
  if (timed_out) return "ran out of time";
  if (signal == 0) return absl::StrCat("exited with ", exit_code);
  const char* const name = sigabbrev_np(signal);
  return name != nullptr ? absl::StrCat("was killed by SIG", name)
                         : absl::StrCat("was killed by signal ", signal);
}

absl::StatusOr<std::unique_ptr<Child>> Child::Start(
    const ChildRequest& request) {
  int failure[2];  // Closed by a successful exec; else it carries errno.
  if (pipe2(failure, O_CLOEXEC) != 0) {
    return CannotRun(request.command[0], errno);
  }
  const pid_t pid = fork();
  int error = errno;
  if (pid == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    error = Become(request);
    _exit(write(failure[1], &error, sizeof(error)) > 0 ? 127 : 126);
  }
  close(failure[1]);
  const bool failed = pid < 0 || read(failure[0], &error, sizeof(error)) > 0;
  close(failure[0]);
  if (!failed) return std::make_unique<Child>(pid);
  if (pid > 0) waitpid(pid, nullptr, 0);
  return CannotRun(request.command[0], error);
}

Child::~Child() { Wait(std::chrono::milliseconds(0)); }

std::optional<Ending> Child::WaitFor(std::chrono::milliseconds limit) {
  const Clock::time_point start = Clock::now();
  while (!ending_.has_value()) {
    int status = 0;
    if (waitpid(pid_, &status, WNOHANG) != 0) {
      ending_ = WIFSIGNALED(status) ? Ending{.signal = WTERMSIG(status)}
                                    : Ending{.exit_code = WEXITSTATUS(status)};
      break;
    }
    const Clock::duration waited = Clock::now() - start;
    if (waited >= limit) break;
    std::this_thread::sleep_for(
        std::min<Clock::duration>(waited / 8, std::chrono::milliseconds(50)));
  }
  return ending_;
}

Ending Child::Wait(std::optional<std::chrono::milliseconds> limit) {
  while (!WaitFor(limit.value_or(std::chrono::hours(1)))) {
    if (!limit.has_value()) continue;
    KillTree(pid_);
    waitpid(pid_, nullptr, 0);
    ending_ = {.timed_out = true};
  }
  return *ending_;
}

}  // namespace gpurtc
