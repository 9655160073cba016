#include "rtc/commands/runner.h"

#include <cerrno>
#include <cstring>
#include <fstream>
#include <iostream>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "ir/llvm_guard.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"
#include "rtc/frontend/clang_driver.h"
#include "rtc/frontend/frontend.h"
#include "support/error.h"

namespace gpurtc {

std::string Runner::Temporary(const char* suffix) {
  return scratch_ / absl::StrCat(temporaries_++, suffix);
}

bool Runner::Announce(const std::string& program,
                      const Words& arguments) const {
  if (request_.verbose || request_.dry_run)
    std::cerr << "#$ " << program << ' ' << absl::StrJoin(arguments, " ")
              << '\n';
  return !request_.dry_run;
}

bool Runner::AnnounceClang(const Words& arguments) const {
  return Announce(DriverPath(), arguments);
}

absl::Status Runner::Program(const Words& words) const {
  if (!Announce(words[0], {words.begin() + 1, words.end()}))
    return absl::OkStatus();
  const auto path = llvm::sys::findProgramByName(words[0]);
  if (!path) {
    return MakeError(ErrorKind::kFileNotFound,
                     "Cannot find %s. Install g++, which brings it.", words[0]);
  }
  if (llvm::sys::ExecuteAndWait(
          *path, llvm::to_vector_of<llvm::StringRef>(words)) == 0)
    return absl::OkStatus();
  return MakeError(ErrorKind::kCompilation, "%s failed.", words[0]);
}

absl::Status Runner::Clang(const Words& arguments) const {
  return Clang(arguments, [&](std::string& log) {
    return GuardFrontEnd([&] { return RunDriver(arguments, log); });
  });
}

absl::Status Runner::Clang(
    const Words& arguments,
    absl::FunctionRef<absl::Status(std::string&)> step) const {
  if (!AnnounceClang(arguments)) return absl::OkStatus();
  std::string log;
  absl::Status status = step(log);
  std::cerr << log;
  return status;
}

absl::Status GuardFrontEnd(absl::FunctionRef<absl::Status()> work) {
  PrepareFrontEnd();
  return RunGuarded(ErrorKind::kCompilation, work);
}

std::string ContentsOf(const std::string& path) {
  const auto file = llvm::MemoryBuffer::getFile(path);
  return file ? (*file)->getBuffer().str() : "";
}

absl::Status WriteFile(const std::string& path, std::string_view text) {
  std::ofstream file;
  if (path != "-") file.open(path, std::ios::binary);
  if ((path == "-" ? std::cout : file) << text << std::flush)
    return absl::OkStatus();
  return MakeError(ErrorKind::kFileNotFound, "Cannot write '%s': %s.", path,
                   std::strerror(errno));
}

}  // namespace gpurtc
