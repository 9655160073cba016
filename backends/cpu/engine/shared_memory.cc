#include "backends/cpu/engine/shared_memory.h"

#include "backends/cpu/engine/abi.h"
#include "backends/cpu/engine/ir_helpers.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ReplaceConstant.h"

namespace gpurtc::cpu {
namespace {

using llvm::GlobalVariable;
using llvm::Value;

constexpr char kOffsetAttribute[] = "shared-offset";
constexpr char kTypeMetadata[] = "declared-type";
constexpr uint64_t kDynamicAlignment = kSharedPadding;
// A whole vector register, so that packets do not straddle cache lines.
constexpr uint64_t kArrayAlignment = 64;

// Its type has no size: kernels do index past what they declare.
GlobalVariable* DeclareAt(llvm::Module& module, uint64_t offset,
                          llvm::Align alignment) {
  auto* variable = new GlobalVariable(
      module,
      llvm::ArrayType::get(llvm::Type::getInt8Ty(module.getContext()), 0),
      false, llvm::GlobalValue::ExternalLinkage, nullptr, "cpu.shared");
  variable->setAlignment(alignment);
  variable->addAttribute(kOffsetAttribute, std::to_string(offset));
  return variable;
}

void Replace(GlobalVariable& variable, GlobalVariable* replacement) {
  variable.replaceAllUsesWith(
      llvm::ConstantExpr::getAddrSpaceCast(replacement, variable.getType()));
  variable.eraseFromParent();
}

void Bind(GlobalVariable& variable, size_t field, uint64_t offset,
          absl::FunctionRef<Value*(llvm::IRBuilderBase&)> state) {
  llvm::convertUsersOfConstantsToInstructions({&variable});
  llvm::DenseMap<llvm::Function*, Value*> addresses;
  for (llvm::Use& use : llvm::make_early_inc_range(variable.uses())) {
    auto* user = llvm::dyn_cast<llvm::Instruction>(use.getUser());
    if (user == nullptr) continue;
    Value*& address = addresses[user->getFunction()];
    if (address == nullptr) {
      llvm::IRBuilder<> builder(&user->getFunction()->getEntryBlock().front());
      address = builder.CreatePtrAdd(
          LoadStateField(builder, state(builder), field, builder.getPtrTy()),
          builder.getInt64(offset));
    }
    use = address;
  }
}

}  // namespace

std::vector<SharedVariable> LayOutSharedMemory(llvm::Module& module,
                                               uint64_t gap) {
  std::vector<GlobalVariable*> fixed;
  std::vector<GlobalVariable*> dynamic;
  for (GlobalVariable& variable : module.globals()) {
    if (variable.getAddressSpace() != kSharedAddressSpace) continue;
    (variable.isDeclaration() ? dynamic : fixed).push_back(&variable);
  }

  std::vector<SharedVariable> layout;
  uint64_t end = gap;
  for (GlobalVariable* variable : fixed) {
    const uint64_t size =
        module.getDataLayout().getTypeAllocSize(variable->getValueType());
    const llvm::Align alignment = std::max(variable->getAlign().valueOrOne(),
                                           llvm::Align(kArrayAlignment));
    const uint64_t offset = llvm::alignTo(end, alignment);
    end = offset + size + gap;
    layout.push_back({variable->getName().str(), offset, size});
    GlobalVariable* placed = DeclareAt(module, offset, alignment);
    if (variable->getValueType()->isStructTy())
      placed->setMetadata(
          kTypeMetadata,
          llvm::MDNode::get(
              module.getContext(),
              llvm::ConstantAsMetadata::get(
                  llvm::PoisonValue::get(variable->getValueType()))));
    Replace(*variable, placed);
  }
  end = llvm::alignTo(end, kDynamicAlignment);
  GlobalVariable* all_dynamic =
      DeclareAt(module, end, llvm::Align(kDynamicAlignment));
  for (GlobalVariable* variable : dynamic) Replace(*variable, all_dynamic);
  layout.push_back({"", end, std::nullopt});
  return layout;
}

llvm::Type* DeclaredTypeOf(const GlobalVariable& variable) {
  const llvm::MDNode* type = variable.getMetadata(kTypeMetadata);
  return type != nullptr
             ? llvm::mdconst::extract<llvm::Constant>(type->getOperand(0))
                   ->getType()
             : variable.getValueType();
}

bool IsSharedAddress(const Value& address) {
  llvm::SmallVector<const Value*> objects;
  llvm::getUnderlyingObjects(&address, objects);
  return llvm::all_of(objects, [](const Value* object) {
    const auto* variable = llvm::dyn_cast<GlobalVariable>(object);
    return variable != nullptr && variable->hasAttribute(kOffsetAttribute);
  });
}

void BindBlockMemory(llvm::Module& module,
                     absl::FunctionRef<Value*(llvm::IRBuilderBase&)> state) {
  for (GlobalVariable& variable : module.globals()) {
    if (variable.hasAttribute(kOffsetAttribute)) {
      const uint64_t offset = std::stoull(
          variable.getAttribute(kOffsetAttribute).getValueAsString().str());
      Bind(variable, offsetof(DeviceThreadState, shared), offset, state);
    } else if (variable.getName() == kArgumentsSymbol) {
      Bind(variable, offsetof(DeviceThreadState, arguments), 0, state);
    }
  }
}

}  // namespace gpurtc::cpu
