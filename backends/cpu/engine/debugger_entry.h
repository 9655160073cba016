// Tells a debugger of generated code, through GDB's JIT interface.
#ifndef GPURTC_BACKENDS_CPU_ENGINE_DEBUGGER_ENTRY_H_
#define GPURTC_BACKENDS_CPU_ENGINE_DEBUGGER_ENTRY_H_

#include <cstdint>
#include <string>
#include <string_view>

#include "absl/container/flat_hash_map.h"
#include "llvm/ExecutionEngine/Orc/TargetProcess/JITLoaderGDB.h"

namespace gpurtc::cpu {

using SectionAddresses = absl::flat_hash_map<std::string, uint64_t>;

// Registers an object file for as long as this lives. LLVM's own registration
// for JITLink cannot be undone, and modules are unloaded.
class DebuggerEntry {
 public:
  // `object` is a valid ELF file, which was loaded at `addresses`.
  DebuggerEntry(std::string_view object, const SectionAddresses& addresses);
  DebuggerEntry(const DebuggerEntry&) = delete;
  DebuggerEntry& operator=(const DebuggerEntry&) = delete;
  ~DebuggerEntry();

 private:
  const std::string object_;
  jit_code_entry entry_;
};

}  // namespace gpurtc::cpu

#endif  // GPURTC_BACKENDS_CPU_ENGINE_DEBUGGER_ENTRY_H_
