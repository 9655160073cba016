// What a single-source program registers as it starts, and the calls that take
// the host's address of a device variable.
#include <cstdint>
#include <string>

#include "absl/strings/str_replace.h"
#include "driver/code/embedded_binaries.h"
#include "translate/generated/calls.h"

namespace gpurtc::calls {
namespace {

// The wrapper that Clang emits around a unit's fat binary.
struct BinaryRecord {
  uint32_t magic;
  uint32_t version;
  const char* binary;
};

// Clang's host and device passes mark a relocatable static name differently.
std::string DeviceName(const char* name) {
  return absl::StrReplaceAll(
      name, {{".static.", "__static__"}, {".intern.", "__intern__"}});
}

}  // namespace

absl::Status RegisterBinary(Call& call, void*** unit, const void* record) {
  const char* const binary = static_cast<const BinaryRecord*>(record)->binary;
  ToC(driver::RegisterEmbeddedBinary(call.driver().host_symbols(),
                                     call.calling_library(), binary),
      unit);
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
