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
// returns nothing: the loads that it vets come next, from the address itself.
inline constexpr char kVetHook[] = "check.vet";
// As kReadHook. Returns whether no lane needs a hook, and is uniform.
inline constexpr char kIsQuietHook[] = "check.is_quiet";

// On a load that kVetHook precedes: its offset from the vetted address.
inline constexpr char kVettedMetadata[] = "check.vetted";
// On a kUnwrittenHook that kVetHook precedes.
inline constexpr char kVettedAttribute[] = "check.vetted";
// On a hook: if its object is shared memory, it cannot race.
inline constexpr char kRaceFreeAttribute[] = "check.race_free";
// On a kVetHook: as PacketForm::kOrdersWholeWarps.
inline constexpr char kWholeWarpsAttribute[] = "check.whole_warps";

class HookWidener {
 public:
  // As Instrumentation::Widen.
  bool Widen(Packet& packet, llvm::Instruction& instruction);

 private:
  llvm::Value* WidenVettedLoad(Packet& packet, llvm::LoadInst& load) const;

  // Of the last kVetHook.
  llvm::Value* marks_ = nullptr;
  llvm::Value* may_load_ = nullptr;
};

}  // namespace gpurtc::cpu::check

#endif  // GPURTC_BACKENDS_CPU_CHECK_HOOK_WIDENER_H_
