#include "driver/code/embedded_binaries.h"

#include <link.h>

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "driver/warn_once.h"
#include "ir/linker.h"
#include "rtc/single_source/bundle.h"
#include "support/error.h"

namespace gpurtc::driver {
namespace {

// The loaded segment that holds `address`.
std::string_view SegmentOf(const char* address) {
  std::string_view segment(address, address);  // Empty until it is found.
  dl_iterate_phdr(
      [](dl_phdr_info* object, size_t /*size*/, void* data) {
        auto& found = *static_cast<std::string_view*>(data);
        for (const auto& header :
             std::span(object->dlpi_phdr, object->dlpi_phnum)) {
          const uintptr_t start = object->dlpi_addr + header.p_vaddr;
          if (header.p_type == PT_LOAD &&
              reinterpret_cast<uintptr_t>(found.data()) - start <
                  header.p_filesz) {
            found = {reinterpret_cast<const char*>(start), header.p_filesz};
            return 1;
          }
        }
        return 0;
      },
      &segment);
  return segment;
}

// The relocatable units of one executable or shared library are one program.
absl::StatusOr<Image> LinkUnits(const CallingLibrary& library, Device& device,
                                std::string_view segment) {
  ASSIGN_OR_RETURN(
      const auto units,
      ReadForLinking(library, ChoiceFor(library, device), segment));
  ImageLinker linker;
  for (const Image& unit : units) RETURN_IF_ERROR(linker.Add(unit));
  return linker.Finish();
}

// Programs often ignore a launch's result, and would fail silently.
absl::StatusOr<Image> WarnIfFailed(absl::StatusOr<Image> image) {
  if (!image.ok()) WarnOnce(std::string(image.status().message()));
  return image;
}

}  // namespace

Handle RegisterEmbeddedBinary(HostSymbols& symbols,
                              const CallingLibrary& library,
                              const char* binary) {
  if (!IsRelocatableBundle(binary)) {
    return symbols.AddUnit(binary, [=](Device& device) {
      return WarnIfFailed(ReadForLoading(library, device, binary));
    });
  }
  const std::string_view segment = SegmentOf(binary);
  return symbols.AddUnit(&segment.back(), [=](Device& device) {
    return WarnIfFailed(LinkUnits(library, device, segment));
  });
}

}  // namespace gpurtc::driver
