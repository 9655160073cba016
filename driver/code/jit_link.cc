#include "driver/code/jit_link.h"

#include "ir/ptx_writer.h"
#include "mappings/architecture_name.h"
#include "support/error.h"

namespace gpurtc::driver {
namespace {

absl::Status NoSuchOutput() {
  return MakeError(ErrorKind::kInternal, "The link has made no such output.");
}

}  // namespace

absl::Status JitLink::SetArchitecture(const std::string& name) {
  ASSIGN_OR_RETURN(const Dialect* dialect, LoadDialect(library_.dialect));
  const auto found = FindArchitectureName(*dialect, name);
  if (!found)
    return MakeError(ErrorKind::kNoBinaryForDevice,
                     "There is no architecture '%s'.", name);
  architecture_ = found->RealName();
  is_virtual_ = found->is_virtual;
  has_generations_ = !found->architecture->virtual_name.empty();
  return absl::OkStatus();
}

absl::Status JitLink::CheckOptions() const {
  if (architecture_.empty())
    return MakeError(ErrorKind::kMissingArchitecture,
                     "The option -arch is required.");
  if ((makes_ptx_ && !link_time_) || (is_virtual_ && !makes_ptx_)) {
    return MakeError(ErrorKind::kIncompatibleOptions,
                     "A virtual architecture needs -ptx, and -ptx needs -lto.");
  }
  return absl::OkStatus();
}

absl::Status JitLink::CheckKind(Input kind, const Image& unit) const {
  const bool is_link_time_ir = unit.linkage == Linkage::kLinkTime;
  const Input actual = is_link_time_ir   ? Input::kLinkTimeIr
                       : unit.is_virtual ? Input::kAssembly
                                         : Input::kBinary;
  if (kind != actual && kind != Input::kContainer && kind != Input::kAny) {
    return MakeError(ErrorKind::kWrongInputKind,
                     "The input is %s, which is not its stated kind.",
                     is_link_time_ir   ? "link-time IR"
                     : unit.is_virtual ? "assembly"
                                       : "a binary");
  }
  if (is_link_time_ir && !link_time_) {
    return MakeError(ErrorKind::kLinkTimeIrNotEnabled,
                     "Link-time IR needs the option -lto.");
  }
  if (!is_link_time_ir && makes_ptx_) {
    return MakeError(ErrorKind::kWrongInputKind,
                     "With -ptx, every input must be link-time IR.");
  }
  return absl::OkStatus();
}

absl::Status JitLink::CheckArchitecture(const Image& unit) const {
  // "sm_8" of sm_86.
  const auto generation = [](const std::string& name) {
    return name.substr(0, name.find_last_of("0123456789"));
  };
  // The suffix "f" ties code to its generation, and "a" to its architecture.
  const bool is_portable =
      (unit.is_virtual || unit.linkage == Linkage::kLinkTime) &&
      !unit.arch.ends_with('f');
  if (unit.arch == architecture_ ||
      (has_generations_ && !unit.arch.ends_with('a') &&
       IsOlderArchitecture(unit.arch, architecture_) &&
       (is_portable || generation(unit.arch) == generation(architecture_)))) {
    return absl::OkStatus();
  }
  return MakeError(ErrorKind::kNoBinaryForDevice,
                   "Code for %s cannot be linked for %s.", unit.arch,
                   architecture_);
}

absl::Status JitLink::Add(Input kind, std::string_view bytes) {
  if (architecture_.empty())
    return MakeError(ErrorKind::kMissingArchitecture,
                     "The link has no architecture.");
  if (bytes.empty())
    return MakeError(ErrorKind::kFileNotFound, "The input is empty.");
  if (kind == Input::kUnknown)
    return MakeError(ErrorKind::kWrongInputKind,
                     "The kind of input is unknown.");
  const auto units = ReadForLinking(
      library_,
      {architecture_,
       [this](const Image& unit) { return CheckArchitecture(unit); }},
      bytes);
  if (KindOf(units.status()) == ErrorKind::kInvalidImage &&
      kind != Input::kAny) {
    return MakeError(ErrorKind::kWrongInputKind,
                     std::string(units.status().message()));
  }
  RETURN_IF_ERROR(units.status());
  for (const Image& unit : *units) {
    RETURN_IF_ERROR(CheckKind(kind, unit));
    linker_.Add(unit).IgnoreError();  // Complete() reports it.
  }
  return absl::OkStatus();
}

absl::Status JitLink::Complete() {
  if (!output_.empty())
    return MakeError(ErrorKind::kInternal, "The link is complete already.");
  ASSIGN_OR_RETURN(Image linked, linker_.Finish());
  linked.api = library_.api;
  linked.arch = architecture_;
  ASSIGN_OR_RETURN(output_, makes_ptx_ ? WritePtx(linked, architecture_)
                                       : WriteImage(linked));
  return absl::OkStatus();
}

absl::StatusOr<std::string_view> JitLink::Binary() const {
  if (output_.empty() || makes_ptx_) return NoSuchOutput();
  return std::string_view(output_);
}

absl::StatusOr<std::string_view> JitLink::Ptx() const {
  if (!makes_ptx_)
    return MakeError(ErrorKind::kFileNotFound, "PTX needs the option -ptx.");
  if (output_.empty()) return NoSuchOutput();
  return std::string_view(output_);
}

}  // namespace gpurtc::driver
