#include "driver/code/host_symbols.h"

#include <link.h>

#include <utility>

#include "support/error.h"

namespace gpurtc::driver {
namespace {

// How many shared libraries the process has unloaded. Exit unloads none.
uint64_t LibrariesClosed() {
  uint64_t count = 0;
  dl_iterate_phdr(
      [](dl_phdr_info* object, size_t /*size*/, void* result) {
        *static_cast<uint64_t*>(result) = object->dlpi_subs;
        return 1;
      },
      &count);
  return count;
}

}  // namespace

Handle HostSymbols::AddUnit(const void* program, Reader read) {
  const Handle unit = NewHandle();
  const MutexLock lock(mutex_);
  std::shared_ptr<Program>& shared = units_[unit] = programs_[program].lock();
  if (shared == nullptr) {
    programs_[program] = shared = std::make_shared<Program>();
    shared->address = program;
    shared->read = std::move(read);
  }
  return unit;
}

void HostSymbols::RemoveUnit(Handle unit) {
  const uint64_t closed = LibrariesClosed();
  const MutexLock lock(mutex_);
  const auto removed = units_.extract(unit);
  if (removed.empty()) return;
  std::erase_if(removed.mapped()->managed,
                [&](const Managed& variable) { return variable.unit == unit; });
  absl::erase_if(symbols_,
                 [&](const auto& entry) { return entry.second.unit == unit; });
  std::shared_ptr<Program>& program = removed.mapped();
  if (program.use_count() > 1) return;
  programs_.erase(program->address);
  if (program->library == 0) return;
  removed_.push_back({std::move(program), closed});
  any_removed_ = true;
}

void HostSymbols::UnloadRemovedPrograms() {
  const uint64_t closed = LibrariesClosed();
  std::vector<std::shared_ptr<Program>> gone;
  {
    const MutexLock lock(mutex_);
    std::erase_if(removed_, [&](const Removed& each) {
      if (each.libraries_closed >= closed) return false;
      gone.push_back(each.program);
      return true;
    });
    any_removed_ = !removed_.empty();
  }
  for (const std::shared_ptr<Program>& program : gone) {
    libraries_.Unload(program->library, PendingWork::kKeepsTheModule)
        .IgnoreError();
  }
}

absl::Status HostSymbols::AddSymbol(Handle unit, const void* address,
                                    std::string name) {
  const MutexLock lock(mutex_);
  if (!units_.contains(unit)) {
    return MakeError(ErrorKind::kInvalidHandle,
                     "The binary of '%s' is not registered.", name);
  }
  // A template's instance may be in several units, and any of them will do.
  symbols_.try_emplace(address, Symbol{unit, std::move(name)});
  return absl::OkStatus();
}

absl::Status HostSymbols::AddManaged(const std::shared_ptr<Context>& context,
                                     Handle unit, void** pointer,
                                     const std::string& name) {
  RETURN_IF_ERROR(AddSymbol(unit, static_cast<const void*>(pointer), name));
  const MutexLock lock(mutex_);
  ASSIGN_OR_RETURN(const auto module, Load(context, unit));
  Program& program = *units_.at(unit);
  program.managed_module = module;
  return Bind(program.managed.emplace_back(Managed{unit, pointer, name}),
              *module);
}

absl::Status HostSymbols::Bind(const Managed& variable,
                               const LoadedModule& module) {
  ASSIGN_OR_RETURN(
      const auto memory,
      module.FindVariable(variable.name.c_str(), AddressUse::kGivenToProgram));
  symbols_.erase(*variable.pointer);
  *variable.pointer = memory.data();
  symbols_[memory.data()] = {variable.unit, variable.name};
  return absl::OkStatus();
}

absl::StatusOr<std::shared_ptr<LoadedModule>> HostSymbols::Load(
    const std::shared_ptr<Context>& context, Handle unit) {
  Program& program = *units_.at(unit);
  if (program.library == 0) {
    ASSIGN_OR_RETURN(Image image, program.read(context->device()));
    program.library = libraries_.Load(std::move(image));
  }
  ASSIGN_OR_RETURN(const Handle handle,
                   libraries_.ModuleIn(context, program.library));
  ASSIGN_OR_RETURN(auto module, modules_.modules().Find(handle));
  if (program.managed_module != nullptr && program.managed_module != module &&
      program.managed_module->context == context) {
    program.managed_module = module;  // The context was reset.
    for (const Managed& variable : program.managed)
      RETURN_IF_ERROR(Bind(variable, *module));
  }
  return module;
}

absl::StatusOr<Handle> HostSymbols::FunctionIn(
    const std::shared_ptr<Context>& context, const void* address) {
  const MutexLock lock(mutex_);
  const auto found = symbols_.find(address);
  if (found == symbols_.end()) return 0;
  const Symbol symbol = found->second;  // Loading may change the table.
  ASSIGN_OR_RETURN(const auto module, Load(context, symbol.unit));
  absl::StatusOr<Handle> function = module->FindFunction(symbol.name.c_str());
  if (function.ok()) return function;
  return MakeError(ErrorKind::kInvalidFunction,
                   "The device code has no kernel '%s'.", symbol.name);
}

absl::StatusOr<std::span<std::byte>> HostSymbols::VariableIn(
    const std::shared_ptr<Context>& context, const void* address,
    AddressUse use) {
  const MutexLock lock(mutex_);
  if (const auto found = symbols_.find(address); found != symbols_.end()) {
    const Symbol symbol = found->second;
    ASSIGN_OR_RETURN(const auto module, Load(context, symbol.unit));
    auto variable = module->FindVariable(symbol.name.c_str(), use);
    if (variable.ok()) return variable;
  }
  return MakeError(
      ErrorKind::kInvalidSymbol,
      "%p is not a __device__, __constant__ or __managed__ variable.", address);
}

}  // namespace gpurtc::driver
