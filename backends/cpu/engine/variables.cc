#include "backends/cpu/engine/variables.h"

#include <cstring>

#include "ir/operations.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Operator.h"
#include "support/error.h"
#include "support/reachable_memory.h"

namespace gpurtc::cpu {
namespace {

using llvm::Constant;

constexpr uint64_t kLeastAlignment = 64;

class ConstantWriter {
 public:
  ConstantWriter(const llvm::DataLayout& layout, const SymbolTable& symbols)
      : layout_(layout), symbols_(symbols) {}

  // `to` is already zero. Returns false for a value that cannot be computed.
  bool Write(const Constant& value, std::byte* to) const {
    if (value.isNullValue() || llvm::isa<llvm::UndefValue>(value)) return true;
    if (const auto* data =
            llvm::dyn_cast<llvm::ConstantDataSequential>(&value)) {
      std::memcpy(to, data->getRawDataValues().data(),
                  data->getRawDataValues().size());
      return true;
    }
    if (llvm::isa<llvm::ConstantAggregate>(value))
      return WriteElements(value, to);
    const std::optional<llvm::APInt> bits = BitsOf(value);
    if (bits)
      llvm::StoreIntToMemory(*bits, reinterpret_cast<uint8_t*>(to),
                             layout_.getTypeStoreSize(value.getType()));
    return bits.has_value();
  }

 private:
  bool WriteElements(const Constant& value, std::byte* to) const {
    auto* structure = llvm::dyn_cast<llvm::StructType>(value.getType());
    for (const llvm::Use& element : value.operands()) {
      const unsigned index = element.getOperandNo();
      const uint64_t offset =
          structure != nullptr
              ? layout_.getStructLayout(structure)->getElementOffset(index)
              : layout_.getTypeAllocSize(element->getType()) * index;
      if (!Write(*llvm::cast<Constant>(element), to + offset)) return false;
    }
    return true;
  }

  std::optional<llvm::APInt> BitsOf(const Constant& value) const {
    if (const auto* integer = llvm::dyn_cast<llvm::ConstantInt>(&value))
      return integer->getValue();
    if (const auto* real = llvm::dyn_cast<llvm::ConstantFP>(&value))
      return real->getValueAPF().bitcastToAPInt();
    if (llvm::isa<llvm::ConstantPointerNull>(value)) return llvm::APInt(64, 0);
    if (llvm::isa<llvm::GlobalValue>(value)) {
      const auto found = symbols_.find(value.getName().str());
      if (found == symbols_.end()) return std::nullopt;
      return llvm::APInt(64, reinterpret_cast<uint64_t>(found->second));
    }
    const auto* expression = llvm::dyn_cast<llvm::ConstantExpr>(&value);
    const std::optional<llvm::APInt> first =
        expression != nullptr ? BitsOf(*expression->getOperand(0))
                              : std::nullopt;
    if (!first) return std::nullopt;
    if (expression->isCast())
      return first->zextOrTrunc(layout_.getTypeSizeInBits(value.getType()));
    if (const auto* element = llvm::dyn_cast<llvm::GEPOperator>(expression)) {
      llvm::APInt offset(64, 0);
      if (element->accumulateConstantOffset(layout_, offset))
        return *first + offset;
    } else if (expression->getOpcode() == llvm::Instruction::Add) {
      if (const auto second = BitsOf(*expression->getOperand(1)))
        return *first + *second;
    }
    return std::nullopt;
  }

  const llvm::DataLayout& layout_;
  const SymbolTable& symbols_;
};

}  // namespace

absl::Status Variables::Allocate(llvm::Module& module, SymbolTable& symbols,
                                 uint64_t gap) {
  for (const bool constants : {true, false}) {
    std::vector<std::pair<std::string, uint64_t>> offsets;
    uint64_t end = 0;
    for (llvm::GlobalVariable& variable : module.globals()) {
      if (variable.isDeclaration() ||
          (variable.getAddressSpace() == kConstantAddressSpace) != constants)
        continue;
      variable.setAlignment(std::max(variable.getAlign().valueOrOne(),
                                     llvm::Align(kLeastAlignment)));
      const uint64_t offset =
          llvm::alignTo(end, variable.getAlign().valueOrOne());
      offsets.emplace_back(variable.getName(), offset);
      end = offset + gap +
            std::max<uint64_t>(1, module.getDataLayout().getTypeAllocSize(
                                      variable.getValueType()));
    }
    if (offsets.empty()) continue;
    FencedMemory& memory = constants ? constants_ : others_;
    RETURN_IF_ERROR(memory.Reserve(end));
    if (constants) MarkConstantZones(memory.begin(), memory.size());
    for (const auto& [name, offset] : offsets)
      symbols[name] = memory.begin() + offset;
  }
  return absl::OkStatus();
}

absl::Status Variables::Initialize(const llvm::Module& module,
                                   const SymbolTable& symbols) {
  const ConstantWriter writer(module.getDataLayout(), symbols);
  for (const llvm::GlobalVariable& variable : module.globals()) {
    if (variable.isDeclaration()) continue;
    const std::string name = variable.getName().str();
    if (!writer.Write(*variable.getInitializer(),
                      static_cast<std::byte*>(symbols.at(name)))) {
      return MakeError(ErrorKind::kNotSupported,
                       "The initial value of %s cannot be computed at load.",
                       name);
    }
  }
  return absl::OkStatus();
}

void Variables::Import(llvm::Module& module) {
  for (llvm::GlobalVariable& variable : module.globals()) {
    if (variable.isConstant() && variable.hasDefinitiveInitializer()) {
      variable.setLinkage(llvm::GlobalValue::AvailableExternallyLinkage);
    } else {
      variable.setInitializer(nullptr);
    }
  }
}

}  // namespace gpurtc::cpu
