// Parsing takes most of a device pass, and most sources read the same for
// several architectures. The parser learns of the architecture in three ways:
// through the tokens that the preprocessor gives it, the warp size, and the
// built-ins that the architecture lacks. One that agrees with an earlier one in
// all three takes its IR. Lowering, which checks assembly and the device's
// limits, is always done anew.
#include "rtc/commands/device_images.h"

#include <algorithm>
#include <iostream>
#include <map>
#include <optional>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "ir/linker.h"
#include "rtc/compiler.h"
#include "rtc/frontend/predefined_macros.h"
#include "rtc/frontend/token_summary.h"
#include "support/error.h"

namespace gpurtc {
namespace {

// Empty if only a parse can tell.
std::optional<TokenSummary> SummaryOf(const CompileJob& job) {
  std::optional<TokenSummary> summary;
  GuardFrontEnd([&]() -> absl::Status {
    ASSIGN_OR_RETURN(summary, SummarizeTokens(job));
    return absl::OkStatus();
  }).IgnoreError();
  return summary;
}

// Whether the source looked at a macro that the two jobs predefine differently.
bool ConsultsADifference(const TokenSummary& summary, const CompileJob& first,
                         const CompileJob& second) {
  const auto consulted = [&](const CompileJob& job) {
    Words macros = PredefinedMacros(job);
    std::erase_if(macros, [&](const std::string& macro) {
      return !summary.consulted_names.contains(
          macro.substr(0, macro.find_first_of("(=")));
    });
    return macros;
  };
  return consulted(first) != consulted(second);
}

// The features that the target lacks for this name, or for an overload of it.
std::vector<const Feature*> MissingFor(const Target& target,
                                       const std::string& name) {
  std::vector<const Feature*> missing = {target.MissingFeatureFor(name)};
  for (const Feature* feature : target.missing_features) {
    if (feature->overloads.contains(name)) missing.push_back(feature);
  }
  return missing;
}

bool AgreeOnBuiltins(const TokenSummary& summary, const Target& first,
                     const Target& second) {
  return first.missing_features == second.missing_features ||
         std::ranges::all_of(summary.source_names, [&](const auto& name) {
           return MissingFor(first, name) == MissingFor(second, name);
         });
}

// An image that reads one runs only at that warp size.
bool AgreeOnWarpSizeMacros(const Dialect& dialect, const TokenSummary& first,
                           const TokenSummary& second) {
  return std::ranges::all_of(dialect.warp_size_macros, [&](const auto& name) {
    return first.consulted_names.contains(name) ==
           second.consulted_names.contains(name);
  });
}

// Clang's first error, or else our own.
std::string FirstError(const std::string& log, const absl::Status& status) {
  const size_t error = log.find("error: ");
  if (error == std::string::npos) return std::string(status.message());
  const size_t start = log.rfind('\n', error) + 1;
  return log.substr(start, log.find('\n', error) - start);
}

class ImageCompiler {
 public:
  ImageCompiler(const Unit& unit, const Runner& runner,
                Dependencies& dependencies)
      : unit_(unit), runner_(runner), dependencies_(dependencies) {}

  absl::StatusOr<std::vector<Image>> Run() && {
    for (const DeviceTarget& target : unit_.targets) {
      std::string log;
      absl::Status status = Compile(target, log);
      if (KindOf(status) == ErrorKind::kNotSupported) {
        std::cerr << log;
        RETURN_IF_ERROR(AddUnsupported(target, status));
        continue;
      }
      if (!status.ok() && target.origin == DeviceTarget::Origin::kOptional) {
        Warn("gets no code for the default architecture ", target.Name(),
             ", where the vendor's compiler would stop: ",
             FirstError(log, status));
        continue;
      }
      std::cerr << log;
      if (status.ok()) continue;
      ExplainFailure(target, log);
      return status;
    }
    RETURN_IF_ERROR(ReportUnsupported());
    return std::move(images_);
  }

 private:
  // A source as it was parsed for one architecture.
  struct Parse {
    CompileJob job;
    ParsedSource source;
    const TokenSummary& summary;
  };

  absl::Status Compile(const DeviceTarget& target, std::string& log) {
    ASSIGN_OR_RETURN(CompileJob job, DevicePass(unit_, target));
    for (const Parse& earlier : parses_) {
      if (!ReadsTheSame(earlier, job)) continue;
      job.warp_size_is_constant = earlier.job.warp_size_is_constant;
      return Lower(earlier.source, job, target, log);
    }
    CompileJob tracked = job;
    dependencies_.Track(tracked.driver_arguments);
    if (!runner_.AnnounceClang(tracked.driver_arguments))
      return absl::OkStatus();
    ASSIGN_OR_RETURN(ParsedSource source, ParsedSource::Parse(tracked, log));
    job.warp_size_is_constant = tracked.warp_size_is_constant;
    RETURN_IF_ERROR(Lower(source, job, target, log));
    if (&target == &unit_.targets.back()) return absl::OkStatus();
    if (const auto& summary = SummaryFor(job))
      parses_.push_back({job, std::move(source), *summary});
    return absl::OkStatus();
  }

  // Each architecture is preprocessed at most once in each mode.
  const std::optional<TokenSummary>& SummaryFor(const CompileJob& job) {
    const auto [entry, is_new] =
        summaries_.try_emplace({job.target.Name(), job.warp_size_is_constant});
    if (is_new) entry->second = SummaryOf(job);
    return entry->second;
  }

  bool ReadsTheSame(const Parse& earlier, CompileJob job) {
    job.warp_size_is_constant = earlier.job.warp_size_is_constant;
    if (job.target.warp_size != earlier.job.target.warp_size ||
        !AgreeOnBuiltins(earlier.summary, earlier.job.target, job.target))
      return false;
    if (!ConsultsADifference(earlier.summary, earlier.job, job)) return true;
    // The answer may be the same, as to `#if __CUDA_ARCH__ >= 600`.
    const std::optional<TokenSummary>& own = SummaryFor(job);
    return own && own->digest == earlier.summary.digest &&
           AgreeOnWarpSizeMacros(job.dialect, *own, earlier.summary);
  }

  absl::Status Lower(const ParsedSource& source, const CompileJob& job,
                     const DeviceTarget& target, std::string& log) {
    ASSIGN_OR_RETURN(Image image, source.Lower(job, log));
    image.is_virtual = target.is_portable;
    images_.push_back(std::move(image));
    return absl::OkStatus();
  }

  void ExplainFailure(const DeviceTarget& target,
                      const std::string& log) const {
    std::string note =
        AdviceForMissingHeader(unit_.command.header_libraries, log);
    if (note.empty() && target.origin == DeviceTarget::Origin::kDefault) {
      note = target.Name() +
             " is one of the default architectures; name those that you need, "
             "or set GPURTC_PROFILE.";
    }
    if (!note.empty())
      std::cerr << unit_.command.name << ": note: " << note << '\n';
  }

  // The program may never run on this architecture, so its image holds the
  // error in place of code.
  absl::Status AddUnsupported(const DeviceTarget& target,
                              const absl::Status& reason) {
    ASSIGN_OR_RETURN(Image image, ImageLinker().Finish());
    image.api = unit_.command.dialect->api;
    image.arch = target.Name();
    image.is_virtual = target.is_portable;
    if (unit_.request.settings.relocatable)
      image.linkage = Linkage::kRelocatable;
    image.unsupported = std::string(reason.message());
    images_.push_back(std::move(image));
    return absl::OkStatus();
  }

  // An error if no architecture is left to run.
  absl::Status ReportUnsupported() const {
    const auto has_code = [](const Image& image) {
      return image.unsupported.empty();
    };
    if (!images_.empty() && std::ranges::none_of(images_, has_code))
      return MakeError(ErrorKind::kCompilation, images_[0].unsupported);
    for (const Image& image : images_) {
      if (!has_code(image))
        Warn("will not load as built for ", image.arch, ": ",
             image.unsupported);
    }
    return absl::OkStatus();
  }

  template <typename... Parts>
  void Warn(const Parts&... parts) const {
    if (Contains(unit_.request.settings.clang_flags, "-w") ||
        Contains(unit_.request.host_arguments, "-w"))
      return;
    std::cerr << absl::StrCat(unit_.command.name,
                              ": warning: ", unit_.source.name, " ", parts...,
                              "\n");
  }

  const Unit& unit_;
  const Runner& runner_;
  Dependencies& dependencies_;
  std::map<std::pair<std::string, bool>, std::optional<TokenSummary>>
      summaries_;
  std::vector<Parse> parses_;
  std::vector<Image> images_;
};

}  // namespace

absl::StatusOr<std::vector<Image>> CompileImages(const Unit& unit,
                                                 const Runner& runner,
                                                 Dependencies& dependencies) {
  return ImageCompiler(unit, runner, dependencies).Run();
}

}  // namespace gpurtc
