#include "tools/compiler/build.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <deque>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <utility>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "support/error.h"
#include "tools/compiler/passes.h"
#include "translate/generated/forward.h"

namespace gpurtc {
namespace {

namespace fs = std::filesystem;

using Words = std::vector<std::string>;

constexpr gpurtcCallSite kSite = {GPURTC_LIBRARY_GPURTC, "The compiler", 0,
                                  nullptr};

absl::Status Check(int error) {
  if (error == GPURTC_SUCCESS) return absl::OkStatus();
  return MakeError(ErrorKind::kCompilation, gpurtcGetErrorDetail());
}

// Its bitcode must be of the LLVM that gpurtc is built with.
std::string ClangName() {
  return ChosenClang().empty() ? "clang++-22" : ChosenClang();
}

absl::Status Spawn(Words words, bool quietly) {
  std::vector<char*> pointers;
  pointers.reserve(words.size() + 1);
  for (std::string& word : words) pointers.push_back(word.data());
  pointers.push_back(nullptr);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  if (quietly)
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null",
                                     O_WRONLY, 0);
  pid_t child = 0;
  const int error = posix_spawnp(&child, pointers[0], &actions, nullptr,
                                 pointers.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) {
    return MakeError(ErrorKind::kFileNotFound,
                     "Cannot run %s: %s. Install Clang 22 and binutils, or "
                     "name Clang in GPURTC_CLANG.",
                     words[0], std::strerror(error));
  }
  int status = 0;
  if (waitpid(child, &status, 0) != child || WIFSIGNALED(status))
    return MakeError(ErrorKind::kInternal, "%s was killed.", words[0]);
  return status == 0 ? absl::OkStatus()
                     : MakeError(ErrorKind::kCompilation, "");
}

// With relocatable code, a program links its units as it starts. This finds
// now what would fail then.
absl::Status CheckDeviceSymbols(const std::string& program) {
  gpurtcLink link = nullptr;
  void* image = nullptr;
  RETURN_IF_ERROR(
      Check(gpurtcForwardLinkCreate(&kSite, 0, nullptr, nullptr, &link)));
  const absl::Cleanup destroy = [link] {
    gpurtcForwardLinkDestroy(&kSite, link);
  };
  gpurtcForwardLinkAddFile(&kSite, link, GPURTC_INPUT_ANY,
                           program.c_str());  // It may have no units.
  if (gpurtcForwardLinkComplete(&kSite, link, &image, nullptr) !=
      GPURTC_ERROR_LINK)
    return absl::OkStatus();
  std::remove(program.c_str());
  return Check(GPURTC_ERROR_LINK);
}

class Builder {
 public:
  Builder(const Command& command, const Request& request,
          std::vector<DeviceTarget> targets, fs::path scratch)
      : command_(command),
        request_(request),
        targets_(std::move(targets)),
        scratch_(std::move(scratch)) {}

  absl::Status Run() {
    if (request_.verbose || request_.dry_run) {
      std::cerr << absl::StrReplaceAll(
          targets_[0].Expand(command_.banner),
          {{"$SDK", SdkFolder().string()}, {"$PATH", Variable("PATH")}});
    }
    if (request_.inputs.empty()) return AskClang();
    WriteHeaderMaps(*command_.dialect, scratch_);
    return request_.phase >= Phase::kCompile ? CompileEach()
                                             : CompileAndCombine();
  }

 private:
  static std::string Variable(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
  }

  std::string Temporary(const char* suffix) {
    return scratch_ / absl::StrCat(temporaries_++, suffix);
  }
  std::string OutputOr(const std::string& otherwise) const {
    return request_.output.empty() ? otherwise : request_.output;
  }

  absl::Status Execute(const Words& words, bool quietly = false) const {
    if (request_.verbose || request_.dry_run)
      std::cerr << "#$ " << absl::StrJoin(words, " ") << '\n';
    return request_.dry_run ? absl::OkStatus() : Spawn(words, quietly);
  }

  absl::Status Clang(Words words, const Words& more,
                     bool quietly = false) const {
    words.insert(words.begin(), ClangName());
    words.insert(words.end(), more.begin(), more.end());
    return Execute(words, quietly);
  }

  // For questions such as -dumpversion.
  absl::Status AskClang() const {
    if (!command_.forwards_unknown_options)
      return MakeError(ErrorKind::kInvalidOption,
                       "There are no input files; --help lists the options.");
    return Clang(request_.common_arguments, request_.host_arguments);
  }

  // Where warpSize may be a constant, it is one only for source that needs it,
  // so that other programs run at any warp size.
  absl::Status RunDevicePass(Unit& unit, const DeviceTarget& target,
                             const std::string& bitcode) const {
    const bool may_retry =
        target.architecture->warp_size != 0 && !unit.warp_size_is_constant;
    absl::Status status = Clang(DevicePass(unit, target),
                                {"-emit-llvm", "-c", "-o", bitcode}, may_retry);
    if (status.ok() || !may_retry) return status;
    unit.warp_size_is_constant = true;
    return RunDevicePass(unit, target, bitcode);
  }

  absl::Status CompileDeviceCode(Unit& unit, gpurtcDeviceOutput format,
                                 const std::string& output) {
    if (format != GPURTC_DEVICE_OUTPUT_FAT_BINARY && targets_.size() > 1) {
      return MakeError(
          ErrorKind::kInvalidOption,
          "Only a fat binary holds code for several architectures.");
    }
    std::deque<std::string> texts;
    std::vector<gpurtcDevicePass> passes;
    for (const DeviceTarget& target : targets_) {
      const std::string& bitcode = texts.emplace_back(Temporary(".bc"));
      RETURN_IF_ERROR(RunDevicePass(unit, target, bitcode));
      passes.push_back(
          {bitcode.c_str(),
           texts.emplace_back(target.architecture->name + target.suffix)
               .c_str(),
           target.is_portable, unit.warp_size_is_constant});
    }
    if (request_.dry_run) return absl::OkStatus();
    return Check(gpurtcForwardBuildDeviceCode(
        &kSite, command_.dialect->api.c_str(), command_.profile.c_str(),
        &request_.device, passes.data(), passes.size(), format,
        output.c_str()));
  }

  // Standard input would be empty by the second pass.
  Unit UnitFor(const Input& input) {
    Unit unit = {command_, request_, targets_, input.text, scratch_};
    if (input.text == "-") {
      unit.source = Temporary(".stdin");
      std::ofstream(unit.source) << std::cin.rdbuf();
    }
    return unit;
  }

  absl::Status Compile(const Input& input, const std::string& output) {
    const bool preprocesses = request_.phase == Phase::kPreprocess;
    const Words ending = {preprocesses ? "-E" : "-c", "-o", output};
    if (input.kind != Input::Kind::kSingleSource)
      return Clang(PlainPass(request_, input, scratch_), ending);
    Unit unit = UnitFor(input);
    const std::string fat_binary = preprocesses ? "" : Temporary(".fatbin");
    if (!preprocesses)
      RETURN_IF_ERROR(
          CompileDeviceCode(unit, GPURTC_DEVICE_OUTPUT_FAT_BINARY, fat_binary));
    return Clang(HostPass(unit, fat_binary), ending);
  }

  absl::Status CompileOne(const Input& input) {
    const std::string stem = fs::path(input.text).stem();
    if (request_.phase == Phase::kPreprocess)
      return Compile(input, OutputOr("-"));
    if (request_.phase == Phase::kCompile)
      return Compile(input, OutputOr(stem + ".o"));
    if (input.kind != Input::Kind::kSingleSource) {
      return MakeError(ErrorKind::kInvalidOption,
                       "%s has no device code; give its language with -x.",
                       input.text);
    }
    Unit unit = UnitFor(input);
    if (request_.phase == Phase::kPtx)
      return CompileDeviceCode(unit, GPURTC_DEVICE_OUTPUT_PTX,
                               OutputOr(stem + ".ptx"));
    if (request_.phase == Phase::kBinary)
      return CompileDeviceCode(unit, GPURTC_DEVICE_OUTPUT_BINARY,
                               OutputOr(stem + command_.binary_suffix));
    return CompileDeviceCode(unit, GPURTC_DEVICE_OUTPUT_FAT_BINARY,
                             OutputOr(stem + ".fatbin"));
  }

  absl::Status CompileEach() {
    std::vector<Input> sources = request_.inputs;
    std::erase_if(sources, [](const Input& input) {
      return input.kind == Input::Kind::kForLinker;
    });
    if (sources.empty())
      return MakeError(ErrorKind::kInvalidOption,
                       "None of the inputs is a source file.");
    if (sources.size() > 1 && !request_.output.empty())
      return MakeError(
          ErrorKind::kInvalidOption,
          "One output file cannot hold what several sources compile to.");
    for (const Input& source : sources) RETURN_IF_ERROR(CompileOne(source));
    return absl::OkStatus();
  }

  absl::Status CompileAndCombine() {
    if (request_.phase == Phase::kDeviceLink) {
      // The program links its device code itself, so this object is empty.
      return Clang({"-c", "-x", "c", "/dev/null"},
                   {"-o", OutputOr("a_dlink.o")});
    }
    Words inputs;
    for (const Input& input : request_.inputs) {
      const bool is_source = input.kind != Input::Kind::kForLinker;
      inputs.push_back(is_source ? Temporary(".o") : input.text);
      if (is_source) RETURN_IF_ERROR(Compile(input, inputs.back()));
    }
    return request_.phase == Phase::kArchive ? Archive(std::move(inputs))
                                             : Link(std::move(inputs));
  }

  absl::Status Archive(Words inputs) const {
    std::erase_if(inputs, [](const std::string& input) {
      return input.starts_with('-');
    });
    inputs.insert(inputs.begin(), {"ar", "rcs", OutputOr("a.a")});
    if (!request_.dry_run) std::remove(inputs[2].c_str());
    return Execute(inputs);
  }

  // An old-style run path wins over a real toolkit in LD_LIBRARY_PATH.
  absl::Status RunLinker(const Words& inputs, bool quietly) const {
    const std::string libraries = SdkFolder() / "lib";
    Words words = {"-Qunused-arguments", "-L" + libraries,
                   "-Wl,--disable-new-dtags", "-Xlinker",
                   "-rpath=" + libraries};
    for (const Words* more :
         {&request_.common_arguments, &request_.host_arguments, &inputs,
          &command_.runtimes.at(request_.runtime)}) {
      words.insert(words.end(), more->begin(), more->end());
    }
    return Clang(words, {"-o", OutputOr("a.out")}, quietly);
  }

  absl::Status Link(Words inputs) const {
    RETURN_IF_ERROR(RunLinker(inputs, /*quietly=*/false));
    if (request_.dry_run) return absl::OkStatus();
    absl::Status symbols = CheckDeviceSymbols(OutputOr("a.out"));
    if (symbols.ok()) return symbols;
    // The host's linker leaves out a member that only device code needs.
    inputs.insert(inputs.begin(), "-Wl,--whole-archive");
    inputs.emplace_back("-Wl,--no-whole-archive");
    return RunLinker(inputs, /*quietly=*/true).ok()
               ? CheckDeviceSymbols(OutputOr("a.out"))
               : symbols;
  }

  const Command& command_;
  const Request& request_;
  const std::vector<DeviceTarget> targets_;
  const fs::path scratch_;
  int temporaries_ = 0;
};

}  // namespace

absl::Status Build(const Command& command, const Request& request) {
  ASSIGN_OR_RETURN(std::vector<DeviceTarget> targets,
                   ChooseTargets(command, request));
  std::error_code error;
  for (const Input& input : request.inputs) {
    if (fs::equivalent(input.text, request.output, error)) {
      return MakeError(ErrorKind::kInvalidOption,
                       "The output would overwrite the input %s.", input.text);
    }
  }
  std::string scratch = fs::temp_directory_path(error) / "gpurtc-XXXXXX";
  if (mkdtemp(scratch.data()) == nullptr)
    return MakeError(ErrorKind::kFileNotFound, "Cannot create %s: %s.", scratch,
                     std::strerror(errno));
  const absl::Cleanup remove = [&] { fs::remove_all(scratch, error); };
  return Builder(command, request, std::move(targets), scratch).Run();
}

}  // namespace gpurtc
