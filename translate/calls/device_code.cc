// What nvcc and its kin ask of the core.
#include <fstream>
#include <span>
#include <vector>

#include "ir/ptx_writer.h"
#include "mappings/profiles.h"
#include "rtc/budget.h"
#include "rtc/single_source/bundle.h"
#include "rtc/single_source/device_side.h"
#include "support/read_file.h"
#include "translate/generated/calls.h"

namespace gpurtc::calls {
namespace {

absl::StatusOr<Image> BuildImage(const Dialect& dialect,
                                 const DeviceProfile& device,
                                 const gpurtcDeviceSettings& wanted,
                                 const gpurtcDevicePass& pass) {
  Settings settings;
  settings.architecture = pass.architecture;
  settings.float_mode.flush_denormals = wanted.flush_denormals != 0;
  settings.float_mode.precise_division = wanted.precise_division != 0;
  settings.float_mode.precise_sqrt = wanted.precise_sqrt != 0;
  settings.float_mode.fast_functions = wanted.fast_math != 0;
  settings.contract = wanted.contract != 0;
  settings.relocatable = wanted.relocatable != 0;
  settings.line_info = wanted.line_info != 0;
  settings.launch_bound = wanted.launch_bound;
  ASSIGN_OR_RETURN(const Target target,
                   ChooseTarget(dialect, settings, device, ProfileIsChosen()));
  const Source unread;
  Budget budget;
  CompileJob job = {dialect, unread, {}, settings, target, budget};
  job.warp_size_is_constant = pass.warp_size_is_constant != 0;
  ASSIGN_OR_RETURN(const std::string bitcode, ReadFile(pass.bitcode_path));
  ASSIGN_OR_RETURN(Image image, ImageFromBitcode(job, bitcode));
  image.is_virtual = pass.is_portable != 0;
  return image;
}

absl::StatusOr<std::string> Write(std::span<const Image> images,
                                  gpurtcDeviceOutput format) {
  if (format == GPURTC_DEVICE_OUTPUT_PTX)
    return WritePtx(images[0], images[0].arch);
  return format == GPURTC_DEVICE_OUTPUT_BINARY ? WriteImage(images[0])
                                               : WriteBundle(images);
}

}  // namespace

absl::Status BuildDeviceCode(Call& /*call*/, const char* dialect,
                             const char* profile,
                             const gpurtcDeviceSettings* settings,
                             const gpurtcDevicePass* passes, size_t count,
                             gpurtcDeviceOutput format, const char* path) {
  ASSIGN_OR_RETURN(const Dialect* rules, LoadDialect(dialect));
  ASSIGN_OR_RETURN(const DeviceProfile* device, CurrentProfile(profile));
  std::vector<Image> images;
  for (const gpurtcDevicePass& pass : std::span(passes, count)) {
    ASSIGN_OR_RETURN(images.emplace_back(),
                     BuildImage(*rules, *device, *settings, pass));
  }
  ASSIGN_OR_RETURN(const std::string bytes, Write(images, format));
  std::ofstream file(std::string_view(path) == "-" ? "/dev/stdout" : path,
                     std::ios::binary);
  if (file << bytes << std::flush) return absl::OkStatus();
  return MakeError(ErrorKind::kFileNotFound, "Cannot write '%s'.", path);
}

}  // namespace gpurtc::calls
