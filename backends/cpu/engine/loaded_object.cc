#include "backends/cpu/engine/loaded_object.h"

#include <dlfcn.h>
#include <unistd.h>

#include <optional>
#include <utility>

#include "backends/cpu/engine/debugger_entry.h"
#include "llvm/ExecutionEngine/JITLink/ELF.h"
#include "llvm/ExecutionEngine/JITLink/JITLink.h"
#include "support/error.h"

namespace gpurtc::cpu {
namespace {

namespace jitlink = llvm::jitlink;

using Allocation = jitlink::JITLinkMemoryManager::FinalizedAlloc;

struct LinkedObject final : LoadedObject {
  ~LinkedObject() override {
    debugger_entry.reset();
    if (allocation)
      memory.deallocate(std::move(allocation), llvm::consumeError);
  }

  const SymbolTable& exports() const override { return symbols; }

  // It maps all sections together, within reach of 32-bit relocations.
  jitlink::InProcessMemoryManager memory{static_cast<uint64_t>(getpagesize())};
  Allocation allocation;
  SymbolTable symbols;
  SectionAddresses sections;
  std::optional<DebuggerEntry> debugger_entry;
};

// Each step completes at once, so the link is over when link_ELF returns.
// Unwind tables are not registered, since device code throws nothing.
class LinkContext final : public jitlink::JITLinkContext {
 public:
  LinkContext(const SymbolTable& imports, LinkedObject& result,
              std::string& error)
      : JITLinkContext(nullptr),
        imports_(imports),
        result_(result),
        error_(error) {}

  jitlink::JITLinkMemoryManager& getMemoryManager() override {
    return result_.memory;
  }

  void lookup(
      const LookupMap& wanted,
      std::unique_ptr<jitlink::JITLinkAsyncLookupContinuation> next) override {
    jitlink::AsyncLookupResult found;
    for (const auto& [symbol, flags] : wanted) {
      const std::string name = (*symbol).str();
      const auto import = imports_.find(name);
      void* address = import != imports_.end()
                          ? import->second
                          : dlsym(RTLD_DEFAULT, name.c_str());
      if (address == nullptr &&
          flags == jitlink::SymbolLookupFlags::RequiredSymbol)
        return next->run(llvm::createStringError(name + " is undefined."));
      found[symbol] = {llvm::orc::ExecutorAddr::fromPtr(address),
                       llvm::JITSymbolFlags::Exported};
    }
    next->run(std::move(found));
  }

  llvm::Error notifyResolved(jitlink::LinkGraph& graph) override {
    for (const jitlink::Symbol* symbol : graph.defined_symbols()) {
      if (symbol->hasName() && symbol->getScope() != jitlink::Scope::Local)
        result_.symbols[(*symbol->getName()).str()] =
            symbol->getAddress().toPtr<void*>();
    }
    for (const jitlink::Section& section : graph.sections()) {
      result_.sections[section.getName().str()] =
          jitlink::SectionRange(section).getStart().getValue();
    }
    return llvm::Error::success();
  }

  void notifyFinalized(Allocation allocation) override {
    result_.allocation = std::move(allocation);
  }

  void notifyFailed(llvm::Error error) override {
    error_ = llvm::toString(std::move(error));
  }

 private:
  const SymbolTable& imports_;
  LinkedObject& result_;
  std::string& error_;
};

absl::Status CannotLoad(const std::string& reason) {
  return MakeError(ErrorKind::kInternal, "Cannot load machine code: %s",
                   reason);
}

}  // namespace

absl::StatusOr<std::unique_ptr<LoadedObject>> LoadedObject::Load(
    std::string_view object, const SymbolTable& imports) {
  const auto names = std::make_shared<llvm::orc::SymbolStringPool>();
  auto graph = jitlink::createLinkGraphFromELFObject({object, "kernel"}, names);
  if (!graph) return CannotLoad(llvm::toString(graph.takeError()));
  const bool has_debug_information =
      (*graph)->findSectionByName(".debug_info") != nullptr;

  auto linked = std::make_unique<LinkedObject>();
  std::string error;
  jitlink::link_ELF(std::move(*graph),
                    std::make_unique<LinkContext>(imports, *linked, error));
  if (!linked->allocation) return CannotLoad(error);
  if (has_debug_information)
    linked->debugger_entry.emplace(object, linked->sections);
  return linked;
}

}  // namespace gpurtc::cpu
