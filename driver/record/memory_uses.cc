#include "driver/record/memory_uses.h"

#include <cstdlib>
#include <utility>
#include <vector>

#include "driver/record/lines.h"
#include "ir/analysis/calls.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Operator.h"

namespace gpurtc::journal {
namespace {

using llvm::dyn_cast;
using llvm::isa;

// The half type that each parameter points to, or 0. Code that only moves
// halves about treats them as integers.
std::vector<uint16_t> HalfTypesNamed(const std::string& kernel) {
  llvm::ItaniumPartialDemangler demangler;
  if (demangler.partialDemangle(kernel.c_str())) return {};
  char* const text = demangler.getFunctionParameters(nullptr, nullptr);
  const llvm::StringRef list = text;
  std::vector<uint16_t> types;
  int depth = 0;
  for (size_t start = 1, i = 1; i < list.size(); ++i) {
    depth += llvm::StringRef("(<").contains(list[i]) -
             llvm::StringRef(")>").contains(list[i]);
    if (depth > 0 || (depth == 0 && list[i] != ',')) continue;
    const llvm::StringRef type = list.slice(std::exchange(start, i + 1), i);
    const auto points_to = [&](const std::string& name) {
      return type.ends_with(name + "*") || type.ends_with(name + "2*");
    };
    types.push_back(points_to("__half")     ? Use::kHalf
                    : points_to("bfloat16") ? Use::kBfloat
                                            : 0);
  }
  std::free(text);
  return types;
}

// Which bytes of an argument the kernel may read.
std::vector<bool> BytesRead(const llvm::Argument& argument, size_t size) {
  std::vector<bool> read(size, !argument.use_empty());
  if (!argument.hasByValAttr()) return read;
  const llvm::DataLayout& layout = argument.getParent()->getDataLayout();
  std::vector<bool> loaded(size);
  llvm::SmallVector<const llvm::User*> users(argument.users());
  while (!users.empty()) {
    const llvm::User* const user = users.pop_back_val();
    if (isa<llvm::GetElementPtrInst, llvm::AddrSpaceCastInst>(user)) {
      llvm::append_range(users, user->users());
      continue;
    }
    int64_t start = 0;
    if (!isa<llvm::LoadInst>(user) ||
        llvm::GetPointerBaseWithConstantOffset(user->getOperand(0), start,
                                               layout) != &argument) {
      return read;
    }
    const size_t end = start + layout.getTypeStoreSize(user->getType());
    for (size_t at = start; at < std::min(end, size); ++at) loaded[at] = true;
  }
  return loaded;
}

// What holds for all of a kernel's accesses.
struct Traits {
  uint16_t floats_computed = 0;
  size_t counters = 0;  // Atomic additions whose results are used.
  bool has_other_atomic_results = false;
};

Traits TraitsOf(const llvm::Function& kernel) {
  using Update = llvm::AtomicRMWInst;
  Traits traits;
  for (const llvm::Instruction& at : llvm::instructions(kernel)) {
    const llvm::Type* const type = at.getType()->getScalarType();
    if (type->isFloatTy()) traits.floats_computed |= Use::kFloat;
    if (type->isDoubleTy()) traits.floats_computed |= Use::kDouble;
    if (CallsProgramCode(at))
      traits.floats_computed |= Use::kFloat | Use::kDouble;
    if (!isa<Update, llvm::AtomicCmpXchgInst>(at) || at.use_empty()) continue;
    const auto* update = dyn_cast<Update>(&at);
    if (update != nullptr &&
        llvm::is_contained({Update::Add, Update::Sub, Update::UIncWrap},
                           update->getOperation())) {
      ++traits.counters;
    } else {
      traits.has_other_atomic_results = true;
    }
  }
  return traits;
}

Use UseOf(const Access& access, const DataFlow& flow, const Traits& traits) {
  Use use = {.read = access.reads,
             .loaded = access.reads && !(access.instruction->isAtomic() &&
                                         access.instruction->use_empty()),
             .types = access.types,
             .floats_read = access.floats_read};
  if (!use.written()) return use;
  const llvm::Instruction& at = *access.instruction;
  const uint8_t stored = flow.TaintStored(access);
  use.floats_computed = traits.floats_computed;
  use.accumulated = at.isAtomic() && (use.types & Use::kAnyFloat) != 0;
  use.ordered = (stored & kOrder) != 0;
  use.timed = (stored & kTime) != 0;
  use.seeded = (stored & kSeed) != 0;
  use.store = LineOf(at);
  if (!use.ordered) return use;

  const auto* store = dyn_cast<llvm::StoreInst>(&at);
  const bool is_placed = store != nullptr && !traits.has_other_atomic_results &&
                         (flow.TaintOf(access.pointer) & kOrder) != 0;
  const uint8_t value = is_placed ? flow.TaintOf(store->getValueOperand()) : 0;
  use.appended = is_placed && (value & kOrder) == 0;
  use.values_vary = !use.appended || flow.IsDecidedByOrder(at);
  use.scheduled = traits.counters == 1 && (value & kFetched) != 0;
  return use;
}

// Makes `source` exact if only constants and arguments index `address`.
void FindExactPlace(const llvm::Value* address, const KernelInfo& info,
                    const llvm::DataLayout& layout, PointerSource& source) {
  address = address->stripPointerCasts();
  while (const auto* step = dyn_cast<llvm::GEPOperator>(address)) {
    const unsigned bits =
        layout.getIndexSizeInBits(step->getPointerAddressSpace());
    llvm::SmallMapVector<llvm::Value*, llvm::APInt, 4> scales;
    llvm::APInt constant(bits, 0);
    if (!step->collectOffset(layout, bits, scales, constant)) return;
    source.offset += constant.getSExtValue();
    for (auto [index, scale] : scales) {
      if (isa<llvm::SExtInst, llvm::ZExtInst>(index)) {
        index = llvm::cast<llvm::CastInst>(index)->getOperand(0);
      }
      const auto* argument = dyn_cast<llvm::Argument>(index);
      if (argument == nullptr || argument->getArgNo() >= info.parameters.size())
        return;
      const auto [offset, size] = info.parameters[argument->getArgNo()];
      if (size != sizeof(int32_t) && size != sizeof(int64_t)) return;
      source.terms.push_back({offset, size, scale.getSExtValue()});
    }
    address = step->getPointerOperand()->stripPointerCasts();
  }
  // A load is of a structure's field here, since the access has a named root.
  source.is_exact =
      isa<llvm::Argument, llvm::GlobalVariable, llvm::LoadInst>(address);
}

// `load` gets a pointer that the kernel follows.
void AddPointerSources(const Access& load, const KernelInfo& info,
                       MemoryUses& uses) {
  const auto* whole =
      dyn_cast<llvm::Argument>(llvm::getUnderlyingObject(load.pointer));
  if (whole != nullptr && whole->hasByValAttr()) return;  // It is an argument.
  for (const auto& [root, offset] : load.roots) {
    const auto* argument = llvm::dyn_cast_if_present<llvm::Argument>(root);
    const auto* variable =
        llvm::dyn_cast_if_present<llvm::GlobalVariable>(root);
    PointerSource source;
    if (argument != nullptr && argument->getArgNo() < info.parameters.size()) {
      source.argument = info.parameters[argument->getArgNo()].offset + offset;
    } else if (variable != nullptr &&
               variable->getAddressSpace() != kSharedAddressSpace) {
      source.variable = variable->getName().str();
    } else {
      uses.follows_any_pointer = true;
      continue;
    }
    FindExactPlace(load.pointer, info, load.instruction->getDataLayout(),
                   source);
    uses.pointer_sources.push_back(std::move(source));
  }
}

void FindPointerSources(const DataFlow& flow, const KernelInfo& info,
                        MemoryUses& uses) {
  llvm::SmallPtrSet<const llvm::Instruction*, 8> loads;
  uses.has_unknown_calls = false;
  for (const Access& access : flow.accesses()) {
    loads.insert_range(access.pointer_loads);
    uses.has_unknown_calls |= access.pointer == nullptr;
  }
  uses.follows_any_pointer = loads.contains(nullptr);
  for (const Access& access : flow.accesses()) {
    if (loads.contains(access.instruction))
      AddPointerSources(access, info, uses);
  }
}

}  // namespace

MemoryUses FindMemoryUses(const DataFlow& flow, const KernelInfo& info) {
  MemoryUses uses;
  std::vector<uint16_t> halves = HalfTypesNamed(info.name);
  halves.resize(info.parameters.size());
  FindPointerSources(flow, info, uses);
  const Traits traits = TraitsOf(flow.kernel());
  for (const Access& access : flow.accesses()) {
    const Use use = UseOf(access, flow, traits);
    for (const auto& [root, offset] : access.roots) {
      if (root == nullptr) {
        uses.elsewhere.Merge(use);
      } else if (const auto* argument = dyn_cast<llvm::Argument>(root)) {
        const unsigned index = argument->getArgNo();
        if (index >= info.parameters.size()) continue;
        Use& total = uses.arguments[info.parameters[index].offset + offset];
        total.Merge(use);
        if (use.written() && halves[index] != 0) {
          total.types = halves[index] | (total.types & Use::kCopied);
        }
      } else if (isa<llvm::GlobalVariable>(root)) {
        uses.variables[root->getName().str()].Merge(use);
      }
    }
  }
  for (const auto& [argument, parameter] :
       llvm::zip(flow.kernel().args(), info.parameters)) {
    const std::vector<bool> read = BytesRead(argument, parameter.size);
    for (uint32_t at = 0; at < parameter.size; ++at) {
      if (!read[at])
        uses.unread_argument_bytes.push_back(parameter.offset + at);
    }
  }
  return uses;
}

}  // namespace gpurtc::journal
