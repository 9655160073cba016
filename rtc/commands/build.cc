#include "rtc/commands/build.h"

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <iostream>
#include <iterator>
#include <span>
#include <utility>

#include "absl/strings/str_replace.h"
#include "ir/ptx_writer.h"
#include "rtc/commands/dependencies.h"
#include "rtc/commands/device_images.h"
#include "rtc/commands/link.h"
#include "rtc/commands/passes.h"
#include "rtc/commands/runner.h"
#include "rtc/commands/sdk_folder.h"
#include "rtc/frontend/frontend.h"
#include "rtc/single_source/bundle.h"
#include "support/error.h"
#include "support/paths.h"
#include "support/temporary_folder.h"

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
    Words words = request_.settings.clang_flags;
    Append(words, request_.host_arguments);
    return runner_.Clang(words);
  }

  absl::Status RunPlainPass(const Input& input, const Words& ending) {
    Words pass = PlainPass(command_, request_, input, runner_.scratch());
    Append(pass, ending);
    dependencies_.Track(pass);
    return runner_.Clang(pass);
  }

  absl::Status RunJob(CompileJob job, const Words& ending,
                      bool may_fail = false) {
    Append(job.driver_arguments, ending);
    dependencies_.Track(job.driver_arguments);
    return runner_.Clang(job.driver_arguments, [&](std::string& log) {
      absl::Status status = GuardFrontEnd([&] { return RunPass(job, log); });
      if (status.ok() || !may_fail) return status;
      log.clear();
      return absl::OkStatus();
    });
  }

  absl::Status RunHostPass(const Unit& unit, std::span<const Image> images,
                           const Words& ending) {
    std::string fat_binary;
    if (!images.empty()) {
      fat_binary = runner_.Temporary(".fatbin");
      RETURN_IF_ERROR(WriteFile(fat_binary, WriteBundle(images)));
    }
    ASSIGN_OR_RETURN(CompileJob job, HostPass(unit, fat_binary));
    const auto with_code = std::ranges::find(images, "", &Image::unsupported);
    job.warp_size_is_constant =
        with_code != images.end() && with_code->assumed_warp_size != 0;
    return RunJob(std::move(job), ending);
  }

  // Standard input would be empty by the second pass.
  absl::StatusOr<Unit> UnitFor(const Input& input) {
    Unit unit = {
        command_,         request_, targets_, budget_, {input.text, "", {}},
        runner_.scratch()};
    if (input.text != "-") return unit;
    unit.source.name = runner_.Temporary(".stdin");
    unit.is_standard_input = true;
    RETURN_IF_ERROR(
        WriteFile(unit.source.name,
                  "#line 1 \"<stdin>\"\n" +
                      std::string(std::istreambuf_iterator(std::cin), {})));
    return unit;
  }

  absl::Status Compile(const Input& input, const Words& ending) {
    if (input.kind != Input::Kind::kSingleSource)
      return RunPlainPass(input, ending);
    ASSIGN_OR_RETURN(const Unit unit, UnitFor(input));
    ASSIGN_OR_RETURN(const std::vector<Image> images,
                     CompileImages(unit, runner_, dependencies_));
    return RunHostPass(unit, images, ending);
  }

  absl::Status CompileDeviceSide(const Input& input,
                                 const std::string& output) {
    if (input.kind != Input::Kind::kSingleSource) {
      return MakeError(ErrorKind::kInvalidOption,
                       "%s has no device code; give its language with -x.",
                       input.text);
    }
    if (request_.phase != Phase::kFatBinary && targets_.size() > 1) {
      return MakeError(
          ErrorKind::kInvalidOption,
          "Only a fat binary holds code for several architectures.");
    }
    ASSIGN_OR_RETURN(const Unit unit, UnitFor(input));
    ASSIGN_OR_RETURN(const std::vector<Image> images,
                     CompileImages(unit, runner_, dependencies_));
    if (request_.dry_run) return absl::OkStatus();
    if (request_.phase == Phase::kFatBinary)
      return WriteFile(output, WriteBundle(images));
    if (request_.phase == Phase::kBinary)
      return WriteFile(output, WriteImage(images[0]));
    ASSIGN_OR_RETURN(const std::string ptx,
                     WritePtx(images[0], images[0].arch));
    return WriteFile(output, ptx);
  }

  // For -E, and for -M, whose passes write only their rules.
  absl::Status Preprocess(const Input& input) {
    const bool shows_text = request_.phase == Phase::kPreprocess;
    Words files;
    const auto ending = [&] {
      return Words{"-E", "-o", files.emplace_back(runner_.Temporary(".ii"))};
    };
    if (input.kind != Input::Kind::kSingleSource) {
      RETURN_IF_ERROR(RunPlainPass(input, ending()));
    } else {
      ASSIGN_OR_RETURN(const Unit unit, UnitFor(input));
      const bool reads_all = !shows_text || command_.preprocesses_host_side;
      for (const DeviceTarget& target :
           std::span(targets_).first(reads_all ? targets_.size() : 1)) {
        ASSIGN_OR_RETURN(CompileJob job, DevicePass(unit, target));
        RETURN_IF_ERROR(
            RunJob(std::move(job), ending(),
                   target.origin == DeviceTarget::Origin::kOptional));
      }
      if (reads_all) RETURN_IF_ERROR(RunHostPass(unit, {}, ending()));
    }
    if (!shows_text || request_.dry_run) return absl::OkStatus();
    std::string text;
    for (const std::string& file : files) text += ContentsOf(file);
    return WriteFile(request_.output.empty() ? "-" : request_.output, text);
  }

  absl::Status Make(const Input& source, const std::string& product) {
    if (request_.phase > Phase::kSyntax) return Preprocess(source);
    if (request_.phase == Phase::kSyntax)
      return Compile(source, {"-fsyntax-only"});
    return request_.phase == Phase::kCompile
               ? Compile(source, {"-c", "-o", product})
               : CompileDeviceSide(source, product);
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
    return WriteFile(file.empty() ? "-" : file,
                     dependencies_.TakeRule(product));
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
      RETURN_IF_ERROR(Make(source, product));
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
      if (is_source)
        RETURN_IF_ERROR(Compile(input, {"-c", "-o", inputs.back()}));
      compiled |= is_source;
    }
    RETURN_IF_ERROR(Combine(command_, request_, runner_, inputs));
    // A makefile that links with its compiler's flags keeps its objects' rules.
    return compiled ? WriteRule(CombinedOutput(request_)) : absl::OkStatus();
  }

  const Command& command_;
  const Request& request_;
  const std::vector<DeviceTarget> targets_;
  Budget budget_{Budget::NoLimits()};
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
