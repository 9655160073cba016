#include "tools/pto/run.h"

#include <sys/mman.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <filesystem>
#include <span>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "llvm/Support/Regex.h"
#include "support/cache/digest.h"
#include "support/cache/disk_cache.h"
#include "support/error.h"
#include "support/log.h"
#include "support/read_file.h"
#include "tools/gpurtc/child.h"
#include "tools/pto/toolchain.h"

namespace gpurtc::pto {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

absl::StatusOr<Words> CompilerCommand(const RunRequest& request,
                                      const fs::path& library) {
  ASSIGN_OR_RETURN(const fs::path clang, FindClang());
  Words command = {
      clang, "--driver-mode=g++", "-std=c++20", "-O2", "-pthread",
      "-D__CPU_SIM",
      // The library's warnings are not the user's.
      "-isystem", library, "-Wno-pass-failed",
      // The library uses fixed-width integers before it includes them.
      "-include", "cstdint",
      // With more threads to an instruction, results are sometimes wrong.
      "-DPTO_CPU_MAX_THREADS=1"};
  if (request.mode == "auto") command.emplace_back("-D__PTO_AUTO__");
  for (const std::string& file : request.files) {
    if (access(file.c_str(), R_OK) != 0) {
      return MakeError(ErrorKind::kFileNotFound, "Cannot read %s: %s.", file,
                       std::strerror(errno));
    }
    if (std::error_code ignored; fs::is_directory(file, ignored))
      return MakeError(ErrorKind::kInvalidValue, "%s is a folder.", file);
    const bool is_vendors = file.ends_with(".cce") || file.ends_with(".asc");
    if (is_vendors) command.emplace_back("-xc++");
    command.push_back(file);
    if (is_vendors) command.emplace_back("-xnone");
  }
  command.insert(command.end(), request.flags.begin(), request.flags.end());
  command.emplace_back("-ldl");
  return command;
}

enum class Stage : uint8_t { kPreprocess, kLink };

absl::StatusOr<std::string> Compile(const Words& command, Stage last) {
  ASSIGN_OR_RETURN(const auto scratch, TemporaryFolder::Create());
  const std::string output = scratch->path() + "/output";
  ChildRequest request = {.command = command};
  if (last == Stage::kPreprocess) {
    // Clang refuses -o for several sources.
    request.command.insert(request.command.end(),
                           {"-E", "-w", "-Qunused-arguments"});
    request.output = output;
  } else {
    request.command.insert(request.command.end(), {"-o", output});
  }
  ASSIGN_OR_RETURN(const auto compiler, Child::Start(request));
  const Ending ending = compiler->Wait();
  if (ending.ok()) return ReadFile(output);
  return MakeError(ErrorKind::kCompilation, "The compiler %s.",
                   ending.Describe());
}

// Whether the program's own code names the type, and it is not the real one.
bool UsesFalseBfloat16(const std::string& preprocessed) {
  const llvm::Regex stand_in(
      "(_Float16|half) bfloat16_t|bfloat16_t = _Float16");
  bool own = false;
  bool used = false;
  bool replaced = false;
  for (const absl::string_view line : absl::StrSplit(preprocessed, '\n')) {
    if (absl::StartsWith(line, "# ")) {
      // In a line marker, the flag 3 means a system header.
      own = !absl::StrContains(line.substr(line.rfind('"') + 1), '3');
    } else if (absl::StrContains(line, "bfloat16_t")) {
      replaced |= stand_in.match({line.data(), line.size()});
      used |= own;
    }
  }
  return used && replaced;
}

// The preprocessed text stands for every source and header, wherever it lies.
// Empty if the linker is sent to files that cannot be known.
CacheFields CacheKey(const Words& command, const std::string& preprocessed) {
  std::error_code ignored;
  CacheFields key = command;
  key.push_back(Digest(preprocessed));
  key.push_back(absl::StrCat(
      fs::last_write_time(command[0], ignored).time_since_epoch().count()));
  for (const std::string& word : std::span(command).subspan(1)) {
    if (word.starts_with("-L") || word.starts_with("-Wl,") ||
        word.starts_with("@")) {
      return {};
    }
    if (fs::is_regular_file(word, ignored)) {
      const absl::StatusOr<std::string> contents = ReadFile(word);
      if (!contents.ok()) return {};
      key.push_back(Digest(*contents));
    }
  }
  return key;
}

absl::StatusOr<std::string> Build(const RunRequest& request) {
  ASSIGN_OR_RETURN(const fs::path library,
                   FindLibrary(request.root, request.files[0]));
  if (library.empty()) {
    return MakeError(ErrorKind::kInvalidValue,
                     "gpurtc does not ship the tile library. Name your "
                     "checkout of pto-isa with --pto-root.");
  }
  ASSIGN_OR_RETURN(const Words command, CompilerCommand(request, library));
  ASSIGN_OR_RETURN(const std::string text,
                   Compile(command, Stage::kPreprocess));
  if (UsesFalseBfloat16(text)) {
    Log(LogLevel::kWarn,
        "The simulator's bfloat16_t is a _Float16 here: it overflows past "
        "65504, and rounds differently from the NPU's.");
  }
  const DiskCache cache;
  const CacheFields key = CacheKey(command, text);
  if (const auto entry = key.empty() ? std::nullopt : cache.Find(key)) {
    Log(LogLevel::kInfo, "Cache hit for %s.", request.files[0]);
    return entry->front();
  }
  Log(LogLevel::kInfo, "Compiling %s.", request.files[0]);
  ASSIGN_OR_RETURN(std::string program, Compile(command, Stage::kLink));
  // A source may have changed while it was being compiled.
  if (!key.empty() && cache.enabled() &&
      Compile(command, Stage::kPreprocess).value_or("") == text) {
    cache.Store(key, {program});
  }
  return program;
}

}  // namespace

absl::Status Run(const RunRequest& request) {
  if (request.mode != "auto" && request.mode != "manual") {
    return MakeError(ErrorKind::kInvalidValue,
                     "--mode is auto or manual, not '%s'.", request.mode);
  }
  ASSIGN_OR_RETURN(const std::string program, Build(request));
  Words words = {fs::path(request.files[0]).stem()};
  words.insert(words.end(), request.arguments.begin(), request.arguments.end());
  std::vector<char*> pointers(words.size() + 1);
  for (size_t i = 0; i < words.size(); ++i) pointers[i] = words[i].data();
  // From memory, so that nothing is left to remove afterwards.
  const int file = memfd_create(words[0].c_str(), MFD_CLOEXEC);
  if (file >= 0 && std::cmp_equal(write(file, program.data(), program.size()),
                                  program.size())) {
    fexecve(file, pointers.data(), environ);
  }
  return MakeError(ErrorKind::kInternal, "Cannot run the program: %s.",
                   std::strerror(errno));
}

}  // namespace gpurtc::pto
