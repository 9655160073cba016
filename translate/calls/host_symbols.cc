// What a single-source program registers as it starts, and the calls that take
// the host's address of a device variable.
#include <link.h>

#include <cstring>
#include <span>
#include <string_view>

#include "absl/strings/str_replace.h"
#include "ir/linker.h"
#include "rtc/single_source/bundle.h"
#include "translate/calls/images.h"
#include "translate/generated/calls.h"

namespace gpurtc::calls {
namespace {

// What Clang points to a unit's fat binary with.
struct BinaryRecord {
  uint32_t magic;
  uint32_t version;
  const char* binary;
};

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
              FromC(found.data()) - start < header.p_filesz) {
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
absl::StatusOr<Image> LinkUnits(const Library& library, Device& device,
                                std::string_view segment) {
  ASSIGN_OR_RETURN(
      const auto units,
      ReadForLinking(library, ChoiceFor(library, device), segment));
  ImageLinker linker;
  for (const Image& unit : units) RETURN_IF_ERROR(linker.Add(unit));
  return linker.Finish();
}

// A program often ignores the code of a launch, and would fail in silence.
absl::StatusOr<Image> Reported(absl::StatusOr<Image> image) {
  if (!image.ok()) WarnOnce(std::string(image.status().message()));
  return image;
}

// Clang's host and device passes mark a relocatable static name differently.
std::string DeviceName(const char* name) {
  return absl::StrReplaceAll(
      name, {{".static.", "__static__"}, {".intern.", "__intern__"}});
}

}  // namespace

absl::Status RegisterBinary(Call& call, void*** unit, const void* record) {
  const char* const binary = static_cast<const BinaryRecord*>(record)->binary;
  const Library* const library = &call.library();
  driver::HostSymbols& symbols = call.driver().host_symbols();
  if (IsRelocatableBundle(binary)) {
    const std::string_view segment = SegmentOf(binary);
    ToC(symbols.AddUnit(&segment.back(),
                        [=](Device& device) {
                          return Reported(LinkUnits(*library, device, segment));
                        }),
        unit);
  } else {
    ToC(symbols.AddUnit(binary,
                        [=](Device& device) {
                          return Reported(
                              ReadForLoading(*library, device, binary));
                        }),
        unit);
  }
  return absl::OkStatus();
}

absl::Status UnregisterBinary(Call& call, const void* unit) {
  call.driver().host_symbols().RemoveUnit(FromC(unit));
  return absl::OkStatus();
}

absl::Status RegisterSymbol(Call& call, const void* unit, const void* address,
                            const char* name) {
  return call.driver().host_symbols().AddSymbol(FromC(unit), address,
                                                DeviceName(name));
}

absl::Status RegisterManaged(Call& call, const void* unit, void** pointer,
                             void* initial, const char* name) {
  *pointer = initial;  // So that host code survives having no device.
  RETURN_IF_ERROR(call.RequireContext());
  return call.driver().host_symbols().AddManaged(call.context(), FromC(unit),
                                                 pointer, DeviceName(name));
}

absl::Status SymbolGetFunction(Call& call, gpurtcFunction* function,
                               const void* symbol) {
  ASSIGN_OR_RETURN(
      const driver::Handle found,
      call.driver().host_symbols().FunctionIn(call.context(), symbol));
  if (found == 0)
    return MakeError(ErrorKind::kInvalidFunction, "%p is not a kernel.",
                     symbol);
  ToC(found, function);
  return absl::OkStatus();
}

absl::Status SymbolGetVariable(Call& call, void** address, size_t* size,
                               const void* symbol) {
  if (address == nullptr && size == nullptr) return NullArgument("output");
  ASSIGN_OR_RETURN(const auto variable,
                   call.driver().host_symbols().VariableIn(
                       call.context(), symbol,
                       address != nullptr ? driver::AddressUse::kGivenToProgram
                                          : driver::AddressUse::kInternal));
  StoreIfWanted(address, variable.data());
  StoreIfWanted(size, variable.size());
  return absl::OkStatus();
}

}  // namespace gpurtc::calls
