#include "rtc/commands/build.h"

#include <algorithm>
#include <cstdlib>
#include <deque>
#include <filesystem>
#include <iostream>
#include <iterator>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "llvm/Support/Process.h"
#include "rtc/commands/dependencies.h"
#include "rtc/commands/link.h"
#include "rtc/commands/passes.h"
#include "rtc/commands/runner.h"
#include "support/error.h"
#include "support/paths.h"
#include "tools/gpurtc/child.h"
#include "translate/generated/forward.h"

namespace gpurtc {
namespace {

namespace fs = std::filesystem;

class Builder {
 public:
  Builder(const Command& command, const Request& request,
          std::vector<DeviceTarget> targets, const fs::path& scratch)
      : command_(command),
        request_(request),
        targets_(std::move(targets)),
        runner_(request, scratch),
        dependencies_(request, runner_) {}

  absl::Status Run() {
    if (request_.verbose || request_.dry_run) {
      const char* const path = std::getenv("PATH");
      std::cerr << absl::StrReplaceAll(
          targets_[0].Expand(command_.banner),
          {{"$SDK", SdkFolder().string()},
           {"$PATH", path != nullptr ? path : ""}});
    }
    if (request_.inputs.empty()) return AskClang();
    WriteHeaderMaps(*command_.dialect, runner_.scratch());
    return request_.phase >= Phase::kCompile ? CompileEach()
                                             : CompileAndCombine();
  }

  // The files that Run() would write.
  Words Outputs() const {
    Words outputs = {request_.output};
    if (request_.phase < Phase::kCompile) {
      outputs.push_back(CombinedOutput(request_));
    } else if (request_.phase < Phase::kSyntax) {
      for (const Input& input : request_.inputs) {
        if (input.kind != Input::Kind::kForLinker)
          outputs.push_back(ProductOf(input));
      }
    }
    if (request_.dependencies.wanted) {
      for (const std::string& product : Words(outputs))
        outputs.push_back(RuleFileOf(product));
    }
    return outputs;
  }

 private:
  // For questions such as -dumpversion.
  absl::Status AskClang() const {
    if (!command_.forwards_unknown_options)
      return MakeError(ErrorKind::kInvalidOption,
                       "There are no input files; --help lists the options.");
    Words words = request_.common_arguments;
    Append(words, request_.host_arguments);
    return runner_.Clang(words);
  }

  absl::Status RunPass(Words pass, const Words& ending,
                       const Streams& streams = {}) {
    Append(pass, ending);
    dependencies_.Track(pass);
    return runner_.Clang(pass, streams);
  }

  // Where warpSize may be a constant, it is one only for source that needs it,
  // so that other programs run at any warp size.
  absl::Status RunDevicePass(Unit& unit, const DeviceTarget& target,
                             const Words& ending,
                             const std::string& text = "") {
    Words pass = DevicePass(unit, target);
    if (llvm::sys::Process::StandardErrHasColors())
      pass.insert(pass.begin(), "-fcolor-diagnostics");
    const std::string log = runner_.Temporary(".log");
    absl::Status status = RunPass(std::move(pass), ending, {text, log});
    if (!status.ok() && target.architecture->warp_size != 0 &&
        request_.phase < Phase::kPreprocess &&
        !std::exchange(unit.warp_size_is_constant, true)) {
      return RunDevicePass(unit, target, ending);
    }
    constexpr char kSummary[] = "when compiling for ";
    std::cerr << absl::StrReplaceAll(
        ContentsOf(log), {{absl::StrCat(kSummary, kClangArchitecture),
                           absl::StrCat(kSummary, target.Name())}});
    return status;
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
      const std::string& bitcode = texts.emplace_back(runner_.Temporary(".bc"));
      RETURN_IF_ERROR(
          RunDevicePass(unit, target, {"-emit-llvm", "-c", "-o", bitcode}));
      passes.push_back({bitcode.c_str(),
                        texts.emplace_back(target.Name()).c_str(),
                        target.is_portable, unit.warp_size_is_constant});
    }
    if (request_.dry_run) return absl::OkStatus();
    return CoreStatus(gpurtcForwardBuildDeviceCode(
        &kCompilerSite, command_.dialect->api.c_str(), command_.profile.c_str(),
        &request_.device, passes.data(), passes.size(), format,
        output.c_str()));
  }

  // Standard input would be empty by the second pass.
  absl::StatusOr<Unit> UnitFor(const Input& input) {
    Unit unit = {command_, request_, targets_, input.text, runner_.scratch()};
    if (input.text != "-") return unit;
    unit.source = runner_.Temporary(".stdin");
    unit.is_standard_input = true;
    RETURN_IF_ERROR(WriteFile(
        unit.source, "#line 1 \"<stdin>\"\n" +
                         std::string(std::istreambuf_iterator(std::cin), {})));
    return unit;
  }

  absl::Status CompileObject(const Input& input, const std::string& output) {
    const Words ending = {"-c", "-o", output};
    if (input.kind != Input::Kind::kSingleSource)
      return RunPass(PlainPass(request_, input, runner_.scratch()), ending);
    ASSIGN_OR_RETURN(Unit unit, UnitFor(input));
    const std::string fat_binary = runner_.Temporary(".fatbin");
    RETURN_IF_ERROR(
        CompileDeviceCode(unit, GPURTC_DEVICE_OUTPUT_FAT_BINARY, fat_binary));
    return RunPass(HostPass(unit, fat_binary), ending);
  }

  absl::Status CompileDeviceSide(const Input& input,
                                 const std::string& output) {
    if (input.kind != Input::Kind::kSingleSource) {
      return MakeError(ErrorKind::kInvalidOption,
                       "%s has no device code; give its language with -x.",
                       input.text);
    }
    ASSIGN_OR_RETURN(Unit unit, UnitFor(input));
    return CompileDeviceCode(
        unit,
        request_.phase == Phase::kPtx      ? GPURTC_DEVICE_OUTPUT_PTX
        : request_.phase == Phase::kBinary ? GPURTC_DEVICE_OUTPUT_BINARY
                                           : GPURTC_DEVICE_OUTPUT_FAT_BINARY,
        output);
  }

  // For the phases that make no code.
  absl::Status Read(const Input& input) {
    const Words ending = {request_.phase == Phase::kSyntax ? "-fsyntax-only"
                                                           : "-E"};
    const bool preprocesses = request_.phase == Phase::kPreprocess;
    const std::string text =
        preprocesses && request_.output != "-" ? request_.output : "";
    if (!text.empty() && !request_.dry_run)
      RETURN_IF_ERROR(WriteFile(text, ""));
    if (input.kind != Input::Kind::kSingleSource)
      return RunPass(PlainPass(request_, input, runner_.scratch()), ending,
                     {text});
    ASSIGN_OR_RETURN(Unit unit, UnitFor(input));
    for (const DeviceTarget& target : targets_) {
      RETURN_IF_ERROR(RunDevicePass(unit, target, ending, text));
      if (preprocesses && !command_.preprocesses_host_side)
        return absl::OkStatus();
    }
    return RunPass(HostPass(unit, ""), ending, {text});
  }

  std::string ProductOf(const Input& input) const {
    const std::string stem = fs::path(input.text).stem();
    switch (request_.phase) {
      case Phase::kPtx:
        return request_.OutputOr(stem + ".ptx");
      case Phase::kBinary:
        return request_.OutputOr(stem + command_.binary_suffix);
      case Phase::kFatBinary:
        return request_.OutputOr(stem + ".fatbin");
      case Phase::kDependencies:  // The output is for the rule.
        return fs::path(request_.output_folder) / (stem + ".o");
      default:
        return request_.OutputOr(stem + ".o");
    }
  }

  std::string RuleFileOf(const std::string& product) const {
    if (!request_.dependencies.file.empty()) return request_.dependencies.file;
    return request_.phase == Phase::kDependencies
               ? request_.output
               : fs::path(product).replace_extension(".d").string();
  }

  absl::Status WriteRule(const std::string& product) {
    if (!request_.dependencies.wanted || request_.dry_run)
      return absl::OkStatus();
    const std::string file = RuleFileOf(product);
    const std::string rule = dependencies_.TakeRule(product);
    if (!file.empty() && file != "-") return WriteFile(file, rule);
    std::cout << rule << std::flush;
    return absl::OkStatus();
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
    for (const Input& source : sources) {
      const std::string product = ProductOf(source);
      RETURN_IF_ERROR(request_.phase >= Phase::kSyntax ? Read(source)
                      : request_.phase == Phase::kCompile
                          ? CompileObject(source, product)
                          : CompileDeviceSide(source, product));
      RETURN_IF_ERROR(WriteRule(product));
    }
    return absl::OkStatus();
  }

  absl::Status CompileAndCombine() {
    Words inputs;
    bool compiled = false;
    for (const Input& input : request_.inputs) {
      const bool is_source = input.kind != Input::Kind::kForLinker;
      inputs.push_back(is_source ? runner_.Temporary(".o") : input.text);
      if (is_source) RETURN_IF_ERROR(CompileObject(input, inputs.back()));
      compiled |= is_source;
    }
    RETURN_IF_ERROR(Combine(command_, request_, runner_, inputs));
    // A makefile that links with its compiler's flags keeps its objects' rules.
    return compiled ? WriteRule(CombinedOutput(request_)) : absl::OkStatus();
  }

  const Command& command_;
  const Request& request_;
  const std::vector<DeviceTarget> targets_;
  Runner runner_;
  Dependencies dependencies_;
};

// The headers that the request's sources include, from a run with -MM.
absl::StatusOr<Words> IncludedFiles(const Command& command,
                                    const Request& request,
                                    const std::vector<DeviceTarget>& targets,
                                    const fs::path& scratch) {
  Request listing = request;
  listing.phase = Phase::kDependencies;
  listing.output = "";
  listing.verbose = false;
  listing.dependencies = {
      .wanted = true, .file = scratch / "included.d", .targets = {"all"}};
  Words files;
  for (const Input& input : request.inputs) {
    if (input.kind == Input::Kind::kForLinker || input.text == "-") continue;
    listing.inputs = {input};
    RETURN_IF_ERROR(Builder(command, listing, targets, scratch).Run());
    for (const std::string& path :
         PrerequisitesIn(ContentsOf(listing.dependencies.file)))
      files.push_back(UnescapeForMake(path));
  }
  return files;
}

}  // namespace

absl::Status Build(const Command& command, const Request& request) {
  ASSIGN_OR_RETURN(const std::vector<DeviceTarget> targets,
                   ChooseTargets(command, request));
  ASSIGN_OR_RETURN(const auto scratch, TemporaryFolder::Create());
  Builder builder(command, request, targets, scratch->path());
  const Words outputs = builder.Outputs();
  Words inputs = request.options_files;
  for (const Input& input : request.inputs)
    inputs.push_back(input.text == "-" ? "/dev/stdin" : input.text);
  // Listing the headers takes time, and few outputs could be one.
  if (!request.dry_run && std::ranges::any_of(outputs, IsSourceFile)) {
    ASSIGN_OR_RETURN(const Words included,
                     IncludedFiles(command, request, targets, scratch->path()));
    Append(inputs, included);
  }
  for (const std::string& output : outputs)
    RETURN_IF_ERROR(CheckSpares(output, inputs));
  return builder.Run();
}

}  // namespace gpurtc
