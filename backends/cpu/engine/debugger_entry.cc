#include "backends/cpu/engine/debugger_entry.h"

#include "llvm/Object/ELF.h"
#include "support/fork_safe_mutex.h"

// LLVM defines these. The debugger has a breakpoint in the function.
extern "C" jit_descriptor __jit_debug_descriptor
    ABSL_GUARDED_BY(gpurtc::ForkSafeMutex<jit_descriptor>());
extern "C" void __jit_debug_register_code();

namespace gpurtc::cpu {
namespace {

// The debugger relocates the debug information itself, by the addresses in the
// section headers.
std::string WithAddresses(std::string_view object,
                          const SectionAddresses& addresses) {
  using Elf = llvm::object::ELF64LEFile;
  std::string copy(object);
  const Elf file = llvm::cantFail(Elf::create(copy));
  for (const Elf::Elf_Shdr& section : llvm::cantFail(file.sections())) {
    const auto found =
        addresses.find(llvm::cantFail(file.getSectionName(section)).str());
    if ((section.sh_flags & llvm::ELF::SHF_ALLOC) != 0 &&
        found != addresses.end())
      const_cast<Elf::Elf_Shdr&>(section).sh_addr = found->second;
  }
  return copy;
}

void Announce(jit_code_entry& entry, jit_actions_t action)
    ABSL_EXCLUSIVE_LOCKS_REQUIRED(ForkSafeMutex<jit_descriptor>()) {
  __jit_debug_descriptor.relevant_entry = &entry;
  __jit_debug_descriptor.action_flag = action;
  __jit_debug_register_code();
}

}  // namespace

DebuggerEntry::DebuggerEntry(std::string_view object,
                             const SectionAddresses& addresses)
    : object_(WithAddresses(object, addresses)) {
  const MutexLock lock(ForkSafeMutex<jit_descriptor>());
  entry_ = {__jit_debug_descriptor.first_entry, nullptr, object_.data(),
            object_.size()};
  if (entry_.next_entry != nullptr) entry_.next_entry->prev_entry = &entry_;
  __jit_debug_descriptor.first_entry = &entry_;
  Announce(entry_, JIT_REGISTER_FN);
}

DebuggerEntry::~DebuggerEntry() {
  const MutexLock lock(ForkSafeMutex<jit_descriptor>());
  (entry_.prev_entry != nullptr ? entry_.prev_entry->next_entry
                                : __jit_debug_descriptor.first_entry) =
      entry_.next_entry;
  if (entry_.next_entry != nullptr)
    entry_.next_entry->prev_entry = entry_.prev_entry;
  Announce(entry_, JIT_UNREGISTER_FN);
}

}  // namespace gpurtc::cpu
