#include "driver/code/link.h"

#include "support/error.h"
#include "support/refusal.h"

namespace gpurtc::driver {

absl::Status Link::CheckUnit(Input kind, const Image& unit) const {
  if (kind == Input::kBinary && unit.is_virtual) {
    return MakeError(ErrorKind::kInvalidImage,
                     "The input is PTX, not a binary.");
  }
  if (device_ != nullptr && !unit.is_virtual &&
      unit.linkage == Linkage::kWholeProgram) {
    return MakeError(ErrorKind::kNoBinaryForDevice,
                     "The binary was not compiled as relocatable code.");
  }
  return absl::OkStatus();
}

absl::Status Link::AddUnits(Input kind, std::string_view bytes) {
  const auto accept_any = [](const Image& /*unit*/) {
    return absl::OkStatus();
  };
  const ImageChoice choice = device_ != nullptr ? ChoiceFor(library_, *device_)
                                                : ImageChoice{"", accept_any};
  ASSIGN_OR_RETURN(const auto units, ReadForLinking(library_, choice, bytes));
  for (const Image& unit : units) {
    RETURN_IF_ERROR(CheckUnit(kind, unit));
    RETURN_IF_ERROR(linker_.Add(unit));
  }
  return absl::OkStatus();
}

absl::Status Link::Add(Input kind, std::string_view bytes) {
  absl::Status added = AddUnits(kind, bytes);
  if (KindOf(added) == ErrorKind::kNoBinaryForDevice) failure_ = added;
  if (kind != Input::kHostFile || KindOf(added) != ErrorKind::kInvalidImage)
    return added;
  // NVIDIA's driver has no error code for a bad object or archive.
  if (bytes.find("__nv_relfatbin") == std::string_view::npos)
    return MakeError(ErrorKind::kInternal, std::string(added.message()));
  return MakeRefusal(ErrorKind::kInternal,
                     "Objects and archives from NVIDIA's nvcc cannot be "
                     "linked. Compile their source with gpurtc's nvcc.");
}

absl::StatusOr<std::string_view> Link::Complete() {
  RETURN_IF_ERROR(failure_);
  ASSIGN_OR_RETURN(Image linked, linker_.Finish());
  const bool is_empty = linked.api.empty();
  linked.api = library_.api;
  // PTX for an older architecture becomes a binary for the device's.
  if ((linked.is_virtual || is_empty) && device_ != nullptr) {
    const DeviceProfile& profile = device_->profile();
    if (profile.api == linked.api &&
        IsOlderArchitecture(linked.arch, profile.arch))
      linked.arch = profile.arch;
  }
  output_ = WriteImage(linked);
  return std::string_view(output_);
}

}  // namespace gpurtc::driver
