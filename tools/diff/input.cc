#include "tools/diff/input.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstdio>
#include <fstream>
#include <functional>
#include <iostream>
#include <string_view>

#include "support/error.h"

namespace gpurtc::diff {
namespace {

// False if it is asked to stop first.
bool Await(int file, int16_t event, const std::stop_token& stop) {
  constexpr int kMilliseconds = 20;
  pollfd wanted = {.fd = file, .events = event, .revents = 0};
  while (!stop.stop_requested()) {
    if (poll(&wanted, 1, kMilliseconds) > 0) return true;
  }
  return false;
}

bool Send(int pipe, std::string_view bytes, const std::stop_token& stop) {
  while (!bytes.empty()) {
    if (!Await(pipe, POLLOUT, stop)) return false;
    const ssize_t size = write(pipe, bytes.data(), bytes.size());
    if (size < 0 && errno != EAGAIN) return false;
    if (size > 0) bytes.remove_prefix(size);
  }
  return true;
}

absl::Status CannotSave(const std::string& path) {
  return MakeError(ErrorKind::kFileNotFound,
                   "Cannot keep the standard input in %s. Set TMPDIR to "
                   "another folder.",
                   path);
}

}  // namespace

absl::StatusOr<std::unique_ptr<Input>> Input::Open(const std::string& folder) {
  if (isatty(STDIN_FILENO) != 0 || errno == EBADF) {
    return std::make_unique<Input>("/dev/null");
  }
  auto input = std::make_unique<Input>(folder + "/input");
  struct stat status = {};
  if (fstat(STDIN_FILENO, &status) == 0 && S_ISREG(status.st_mode)) {
    // A program may seek in a file.
    std::ofstream copy(input->path_, std::ios::binary);
    if (std::cin.peek() != EOF) copy << std::cin.rdbuf();
    if (!copy.flush()) return CannotSave(folder);
    return input;
  }
  if (mkfifo(input->path_.c_str(), 0600) != 0) return CannotSave(folder);
  input->relay_ = std::jthread(std::bind_front(&Input::Relay, input.get()));
  return input;
}

void Input::Relay(const std::stop_token& stop) {
  sigset_t broken_pipe;  // The program need not read it all.
  sigemptyset(&broken_pipe);
  sigaddset(&broken_pipe, SIGPIPE);
  pthread_sigmask(SIG_BLOCK, &broken_pipe, nullptr);

  std::ofstream saved(saved_path(), std::ios::binary);
  int pipe = -1;  // It cannot be opened until the program has the other end.
  while (pipe < 0 && !stop.stop_requested()) {
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
    pipe = open(path_.c_str(), O_WRONLY | O_NONBLOCK | O_CLOEXEC);
  }
  std::string block(size_t{64} << 10, '\0');
  while (Await(STDIN_FILENO, POLLIN, stop)) {
    const ssize_t size = read(STDIN_FILENO, block.data(), block.size());
    if (size <= 0) break;
    saved.write(block.data(), size);
    if (!Send(pipe, std::string_view(block).substr(0, size), stop)) break;
  }
  if (pipe >= 0) close(pipe);
  is_saved_ = saved.flush().good();
}

absl::Status Input::EndFirstRun() {
  if (!relay_.joinable()) return absl::OkStatus();
  relay_.request_stop();
  relay_.join();
  if (!is_saved_ || std::rename(saved_path().c_str(), path_.c_str()) != 0) {
    return CannotSave(saved_path());
  }
  return absl::OkStatus();
}

}  // namespace gpurtc::diff
