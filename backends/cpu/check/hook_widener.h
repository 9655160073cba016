// Emits the hooks of packet_abi.h, for the calls that PacketHooks leaves.
#ifndef GPURTC_BACKENDS_CPU_CHECK_HOOK_WIDENER_H_
#define GPURTC_BACKENDS_CPU_CHECK_HOOK_WIDENER_H_

#include "backends/cpu/check/hook_builder.h"
#include "backends/cpu/engine/llvm_fwd.h"
#include "backends/cpu/engine/vector/instrumentation.h"

namespace gpurtc::cpu::check {

// These exist only while compiling.
//
// As kReadCopyHook, + whether it is one, + null or a variable to copy into. It
// returns nothing: the loads that it checks come next, from the address itself.
inline constexpr char kPrecheckHook[] = "check.precheck";
// As kReadHook. Returns whether no lane needs a hook, and is uniform.
inline constexpr char kNeedsNoHookHook[] = "check.needs_no_hook";

// On a load that kPrecheckHook precedes: its offset from the checked address.
inline constexpr char kPrecheckedMetadata[] = "check.prechecked";
// On a kUnwrittenHook that kPrecheckHook precedes.
inline constexpr char kPrecheckedAttribute[] = "check.prechecked";
// On a hook: if its object is shared memory, it cannot race.
inline constexpr char kRaceFreeAttribute[] = "check.race_free";
// On a kPrecheckHook: as PacketForm::kOrdersWholeWarps.
inline constexpr char kWholeWarpsAttribute[] = "check.whole_warps";

class HookWidener {
 public:
  // As Instrumentation::Widen.
  bool Widen(Packet& packet, llvm::Instruction& instruction);

 private:
  llvm::Value* WidenPrecheckedLoad(Packet& packet, llvm::LoadInst& load) const;

  // Of the last kPrecheckHook.
  llvm::Value* notes_ = nullptr;
  llvm::Value* may_load_ = nullptr;
};

}  // namespace gpurtc::cpu::check

#endif  // GPURTC_BACKENDS_CPU_CHECK_HOOK_WIDENER_H_
