// Links an object file into this process, with LLVM's JITLink.
#ifndef GPURTC_BACKENDS_CPU_ENGINE_LOADED_OBJECT_H_
#define GPURTC_BACKENDS_CPU_ENGINE_LOADED_OBJECT_H_

#include <memory>
#include <string>
#include <string_view>

#include "absl/container/flat_hash_map.h"
#include "absl/status/statusor.h"

namespace gpurtc::cpu {

using SymbolTable = absl::flat_hash_map<std::string, void*>;

// Its code and data stay mapped, and known to a debugger, while it lives.
class LoadedObject {
 public:
  // The object's undefined symbols come from `imports`, or else from the C
  // library, for the calls that LLVM generates itself.
  static absl::StatusOr<std::unique_ptr<LoadedObject>> Load(
      std::string_view object, const SymbolTable& imports);

  virtual ~LoadedObject() = default;

  virtual const SymbolTable& exports() const = 0;
};

}  // namespace gpurtc::cpu

#endif  // GPURTC_BACKENDS_CPU_ENGINE_LOADED_OBJECT_H_
