// Builds the calls that hooks.h describes.
#ifndef GPURTC_BACKENDS_CPU_CHECK_HOOK_BUILDER_H_
#define GPURTC_BACKENDS_CPU_CHECK_HOOK_BUILDER_H_

#include <cstdint>
#include <vector>

#include "absl/functional/function_ref.h"
#include "backends/cpu/check/hooks.h"
#include "backends/cpu/check/kinds.h"
#include "backends/cpu/check/sites.h"
#include "backends/cpu/engine/llvm_fwd.h"
#include "ir/source_lines.h"

namespace gpurtc::cpu::check {

// ThreadNotes a local variable that only carries a value to kWriteHook.
inline constexpr char kOutgoingMetadata[] = "check.outgoing";

class HookBuilder {
 public:
  HookBuilder(const llvm::Module& module, Kinds kinds, Sites& sites)
      : lines_(module), kinds_(kinds), sites_(sites) {}

  Kinds kinds() const { return kinds_; }
  SourceLines& lines() { return lines_; }
  // A new number each time.
  uint32_t SiteOf(const llvm::Instruction& instruction);

  // Passes the thread's ThreadNotes before `arguments`.
  static llvm::CallInst* Call(llvm::IRBuilderBase& builder, const char* hook,
                              llvm::Type* result,
                              std::vector<llvm::Value*> arguments = {});
  // Before `place`, and only if `condition` holds, calls `hook` with
  // `arguments` and the site.
  void ReportIf(llvm::Value* condition, llvm::Instruction& place,
                const char* hook, std::vector<llvm::Value*> arguments);
  // The address of the field of ThreadNotes at `offset`.
  static llvm::Value* NoteAddress(llvm::IRBuilderBase& builder, size_t offset);
  static void SetNote(llvm::IRBuilderBase& builder, size_t offset,
                      llvm::Value* value);

  // Gives the hooks so far the address of the ThreadNotes, which `locate`
  // builds.
  static void BindNotes(
      llvm::Function& function,
      absl::FunctionRef<llvm::Value*(llvm::IRBuilderBase&)> locate);

  static bool IsHook(const llvm::Value& value);

 private:
  SourceLines lines_;
  Kinds kinds_;
  Sites& sites_;
};

// The operands of a hook that accesses memory.
enum AccessOperand : uint8_t {
  kNotesOperand,
  kObjectOperand,
  kAddressOperand,
  kSizeOperand,
  kHowOperand,
  kLastOperand
};

bool IsReadHook(const llvm::Value& value);
bool IsWriteHook(const llvm::Value& value);  // Not that of an atomic.
void AddFlag(llvm::CallInst& hook, How::Flag flag);

// Whether `address` certainly points into one of the function's variables.
bool IsLocal(const llvm::Value& address);

}  // namespace gpurtc::cpu::check

#endif  // GPURTC_BACKENDS_CPU_CHECK_HOOK_BUILDER_H_
