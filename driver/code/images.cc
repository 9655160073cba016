#include "driver/code/images.h"

#include <algorithm>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_join.h"
#include "driver/warn_once.h"
#include "ir/linker.h"
#include "ir/ptx/fat_binary.h"
#include "mappings/dialect.h"
#include "rtc/single_source/bundle.h"
#include "support/error.h"

namespace gpurtc::driver {
namespace {

// One vendor's libraries cannot take what another's compiler made.
absl::Status CheckDialect(const CallingLibrary& library, const Image& image) {
  if (library.takes_every_dialect || image.api == library.api)
    return absl::OkStatus();
  return MakeError(
      ErrorKind::kInvalidImage,
      "The image was compiled in the %s dialect, and lib%s takes only %s.",
      image.api, library.name, library.api);
}

// Tests whether the device accepts the image's target, by loading an empty
// image for it.
absl::Status CheckArchitecture(Device& device, const Image& image) {
  ASSIGN_OR_RETURN(Image empty, ImageLinker().Finish());
  empty.api = image.api;
  empty.arch = image.arch;
  empty.is_virtual = image.is_virtual;
  empty.assumed_warp_size = image.assumed_warp_size;
  empty.chosen_warp_size = image.chosen_warp_size;
  return device.Load(std::move(empty)).status();
}

// One architecture's code in a fat binary.
struct Candidate {
  Image target;  // It need have no code.
  // Null if `target` is the whole image.
  std::function<absl::StatusOr<Image>()> read = nullptr;
};

bool IsUnsupportedPtx(const absl::Status& status) {
  return KindOf(status) == ErrorKind::kInvalidPtx ||
         KindOf(status) == ErrorKind::kUnsupportedPtxVersion;
}

// Prefers the wanted architecture, then the nearest older one, then newer ones.
// PTX that we cannot read is passed over, with a warning.
absl::StatusOr<Image> Choose(std::vector<Candidate> candidates,
                             const ImageChoice& choice) {
  const auto architecture = [](const Candidate& each) -> const std::string& {
    return each.target.arch;
  };
  std::ranges::sort(candidates, IsOlderArchitecture, architecture);
  // sm_90a is a variant of sm_90, but ppu0015 is none of ppu001.
  const auto is_newer = [&](const std::string& name) {
    return IsOlderArchitecture(choice.architecture, name) &&
           !(name.starts_with(choice.architecture) &&
             absl::ascii_isalpha(name[choice.architecture.size()]));
  };
  std::reverse(candidates.begin(),
               std::ranges::find_if(candidates, is_newer, architecture));
  absl::Status refusal;
  absl::Status unreadable;
  for (auto& [target, read] : candidates) {
    const absl::Status accepted = choice.accepts(target);
    refusal.Update(accepted);
    if (!accepted.ok()) continue;
    if (read == nullptr) return std::move(target);
    absl::StatusOr<Image> image = read();
    if (IsUnsupportedPtx(image.status())) {
      unreadable.Update(image.status());
      continue;
    }
    if (image.ok() && !unreadable.ok()) {
      WarnOnce(absl::StrFormat(
          "A fat binary's PTX for %s is used, where a card would take "
          "another, which gpurtc cannot read: %s",
          target.arch, unreadable.message()));
    }
    return image;
  }
  RETURN_IF_ERROR(unreadable);
  return MakeError(ErrorKind::kNoBinaryForDevice,
                   std::string(refusal.message()));
}

absl::StatusOr<Image> ReadFromBundle(const ImageChoice& choice,
                                     const void* data,
                                     std::optional<size_t> size) {
  ASSIGN_OR_RETURN(std::vector<Image> images, ReadBundle(data, size));
  std::vector<Candidate> candidates;
  candidates.reserve(images.size());
  for (Image& image : images) candidates.push_back({std::move(image)});
  return Choose(std::move(candidates), choice);
}

using Reader = absl::StatusOr<Image> (*)(const void*, std::optional<size_t>);

absl::StatusOr<Image> ReadLinkable(const void* data,
                                   std::optional<size_t> size) {
  return ReadLinkableImage(data, size.value_or(0));
}

// Applies `read` to the best PTX in a fat binary from NVIDIA's compiler, or to
// the data itself if that holds no choice of PTX.
absl::StatusOr<Image> ReadBest(const ImageChoice& choice, const void* data,
                               std::optional<size_t> size, Reader read) {
  if (!ptx::IsFatBinary({data, size})) return read(data, size);
  ASSIGN_OR_RETURN(const auto entries, ptx::ListPtx({data, size}));
  if (entries.empty()) return read(data, size);
  std::vector<Candidate> candidates;
  for (const ptx::FatBinaryEntry& entry : entries) {
    Candidate& candidate = candidates.emplace_back();
    candidate.target.api = "cuda";
    candidate.target.arch = entry.architecture;
    candidate.target.is_virtual = true;
    candidate.read = [&entry, read]() -> absl::StatusOr<Image> {
      ASSIGN_OR_RETURN(const std::string text, entry.expand());
      return read(text.c_str(), text.size());
    };
  }
  return Choose(std::move(candidates), choice);
}

}  // namespace

ImageChoice ChoiceFor(const CallingLibrary& library, Device& device) {
  const DeviceProfile& profile = device.profile();
  const Dialect* const foreign =
      profile.api == library.api || library.takes_every_dialect
          ? nullptr
          : LoadDialect(library.api).value_or(nullptr);
  return {
      foreign != nullptr ? foreign->foreign_architecture.name : profile.arch,
      [&device](const Image& image) {
        return CheckArchitecture(device, image);
      }};
}

absl::StatusOr<Image> ReadForLoading(const CallingLibrary& library,
                                     Device& device, const void* data,
                                     std::optional<size_t> size) {
  const ImageChoice choice = ChoiceFor(library, device);
  ASSIGN_OR_RETURN(Image image, IsBundle(data, size)
                                    ? ReadFromBundle(choice, data, size)
                                    : ReadBest(choice, data, size, ReadImage));
  RETURN_IF_ERROR(CheckDialect(library, image));
  if (image.linkage == Linkage::kLinkTime) {
    return MakeError(ErrorKind::kInvalidImage,
                     "Link-time IR must be linked before it is loaded.");
  }
  if (!image.undefined_symbols.empty()) {
    return MakeError(
        ErrorKind::kInvalidImage,
        "The relocatable code must be linked with what defines %s.",
        absl::StrJoin(image.undefined_symbols, ", "));
  }
  return image;
}

absl::StatusOr<Image> ReadAcceptedImage(const CallingLibrary& library,
                                        Device& device, const void* data,
                                        std::optional<size_t> size) {
  ASSIGN_OR_RETURN(Image image, ReadForLoading(library, device, data, size));
  RETURN_IF_ERROR(CheckArchitecture(device, image));
  return image;
}

absl::StatusOr<std::vector<Image>> ReadForLinking(const CallingLibrary& library,
                                                  const ImageChoice& choice,
                                                  std::string_view bytes) {
  if (bytes.empty())
    return MakeError(ErrorKind::kInvalidValue, "The input is empty.");
  // Our libcudadevrt.a, which clients link whether or not they use it.
  if (bytes == "!<arch>\n") return std::vector<Image>();
  std::vector<std::string_view> bundles = FindRelocatableBundles(bytes);
  if (IsBundle(bytes.data(), bytes.size())) bundles = {bytes};
  std::vector<Image> units;
  for (const std::string_view bundle : bundles) {
    ASSIGN_OR_RETURN(units.emplace_back(),
                     ReadFromBundle(choice, bundle.data(), bundle.size()));
  }
  if (bundles.empty()) {
    ASSIGN_OR_RETURN(
        units.emplace_back(),
        ReadBest(choice, bytes.data(), bytes.size(), ReadLinkable));
    RETURN_IF_ERROR(choice.accepts(units.back()));
  }
  for (const Image& unit : units) RETURN_IF_ERROR(CheckDialect(library, unit));
  return units;
}

}  // namespace gpurtc::driver
