#include "ir/ptx/symbols.h"

#include <algorithm>
#include <numeric>

#include "ir/operations.h"
#include "ir/ptx/opcode.h"
#include "ir/ptx/reconcile_calls.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Module.h"

namespace gpurtc::ptx {
namespace {

constexpr uint64_t kAddressSize = 8;

// Visits a variable's initial value in order: runs of bytes, and addresses.
void ForEachPiece(const Declaration& declaration, llvm::LLVMContext& context,
                  llvm::function_ref<void(llvm::Constant*)> on_bytes,
                  llvm::function_ref<void(const Atom&)> on_address) {
  uint64_t done = 0;
  const auto bytes_until = [&](uint64_t end) {
    const llvm::StringRef given =
        llvm::StringRef(declaration.contents).slice(done, end);
    if (!given.empty())
      on_bytes(llvm::ConstantDataArray::getString(context, given,
                                                  /*AddNull=*/false));
    done += given.size();
    if (done < end)
      on_bytes(llvm::ConstantAggregateZero::get(
          llvm::ArrayType::get(llvm::Type::getInt8Ty(context), end - done)));
  };
  for (const Relocation& relocation : declaration.relocations) {
    bytes_until(relocation.offset);
    on_address(relocation.target);
    done = relocation.offset + kAddressSize;
  }
  bytes_until(declaration.Size());
}

std::string ListOf(const std::vector<uint32_t>& sizes) {
  return llvm::join(
      llvm::map_range(sizes,
                      [](uint32_t size) { return std::to_string(size); }),
      ",");
}

}  // namespace

llvm::Type* TypeOf(Type type, llvm::LLVMContext& context) {
  if (type.kind != Type::Kind::kFloat)
    return llvm::Type::getIntNTy(context, type.bits);
  return type.bits == 32 ? llvm::Type::getFloatTy(context)
                         : llvm::Type::getDoubleTy(context);
}

llvm::Type* StorageOf(const Declaration& declaration,
                      llvm::LLVMContext& context) {
  if (!declaration.is_array && declaration.lanes == 1 &&
      declaration.alignment == declaration.ElementSize())
    return llvm::Type::getIntNTy(context, declaration.type.bits);
  const uint64_t word = std::gcd(std::min(declaration.alignment, kAddressSize),
                                 declaration.Size());
  return llvm::ArrayType::get(llvm::Type::getIntNTy(context, 8 * word),
                              declaration.Size() / word);
}

Symbol SymbolFor(const Declaration& declaration, llvm::Value* value) {
  return {.value = value,
          .space = declaration.space,
          .type = StorageOf(declaration, value->getContext()),
          .alignment = declaration.alignment,
          .element_size = declaration.ElementSize()};
}

uint64_t DisplacementOf(const Atom& atom, const Symbol& symbol) {
  return atom.counts_elements ? atom.bits * symbol.element_size : atom.bits;
}

llvm::Value* Resize(llvm::IRBuilder<>& builder, llvm::Value* value,
                    llvm::Type* type) {
  if (value->getType() == type) return value;
  const llvm::DataLayout& layout = builder.GetInsertBlock()->getDataLayout();
  const auto integer_like = [&](llvm::Type* each) {
    return builder.getIntNTy(layout.getTypeSizeInBits(each));
  };
  // Not folded into a constant, so that pointers.h can follow it.
  llvm::Value* bits =
      value->getType()->isPointerTy()
          ? builder.Insert(
                new llvm::PtrToIntInst(value, integer_like(value->getType())))
          : builder.CreateBitCast(value, integer_like(value->getType()));
  return builder.CreateBitOrPointerCast(
      builder.CreateZExtOrTrunc(bits, integer_like(type)), type);
}

llvm::GlobalVariable* DeclareVariable(const Declaration& declaration,
                                      llvm::Module& module) {
  llvm::LLVMContext& context = module.getContext();
  llvm::SmallVector<llvm::Type*> pieces;
  ForEachPiece(
      declaration, context,
      [&](llvm::Constant* bytes) { pieces.push_back(bytes->getType()); },
      [&](const Atom&) {
        pieces.push_back(llvm::PointerType::getUnqual(context));
      });
  const unsigned address_space =
      declaration.space == Space::kShared   ? kSharedAddressSpace
      : declaration.space == Space::kGlobal ? kGlobalAddressSpace
                                            : kConstantAddressSpace;
  llvm::Type* type = pieces.empty() ? StorageOf(declaration, context)
                                    : llvm::StructType::get(context, pieces,
                                                            /*isPacked=*/true);
  auto* variable = new llvm::GlobalVariable(
      module, type, /*isConstant=*/false, llvm::GlobalValue::ExternalLinkage,
      nullptr, kSymbolPrefix + declaration.name, nullptr,
      llvm::GlobalValue::NotThreadLocal, address_space);
  variable->setAlignment(llvm::Align(declaration.alignment));
  if (declaration.is_managed) variable->addAttribute(kManagedAttribute);
  return variable;
}

llvm::Constant* GenericAddressOf(llvm::GlobalValue& value) {
  return llvm::ConstantExpr::getPointerCast(
      &value, llvm::PointerType::getUnqual(value.getContext()));
}

absl::Status Initialize(llvm::GlobalVariable& variable,
                        const Declaration& declaration,
                        const SymbolTable& symbols) {
  const bool is_shared = declaration.space == Space::kShared;
  if (declaration.visibility == Visibility::kExternal ||
      (is_shared && declaration.count == 0))
    return absl::OkStatus();
  if (declaration.count == 0)
    return Error("'%s' has no size", declaration.name);
  if (is_shared) {
    variable.setInitializer(llvm::UndefValue::get(variable.getValueType()));
    return absl::OkStatus();
  }
  uint64_t end = 0;
  for (const auto& [offset, target] : declaration.relocations) {
    const auto found = symbols.find(target.name);
    if (found == symbols.end() || found->second.space == Space::kShared)
      return Error("'%s' is not a function, or a variable in .global or .const",
                   target.name);
    if (offset < end || offset + kAddressSize > declaration.Size())
      return Error("an address does not fit in '%s'", declaration.name);
    end = offset + kAddressSize;
  }
  llvm::IRBuilder<> folder(variable.getContext());
  llvm::SmallVector<llvm::Constant*> pieces;
  ForEachPiece(
      declaration, variable.getContext(),
      [&](llvm::Constant* bytes) { pieces.push_back(bytes); },
      [&](const Atom& target) {
        const Symbol& symbol = symbols.at(target.name);
        pieces.push_back(llvm::cast<llvm::Constant>(folder.CreatePtrAdd(
            symbol.value, folder.getInt64(DisplacementOf(target, symbol)))));
      });
  variable.setInitializer(
      llvm::ConstantStruct::getAnon(pieces, /*Packed=*/true));
  variable.setExternallyInitialized(true);  // The host may write to it.
  return absl::OkStatus();
}

void Signature::AddParameter(llvm::Type* storage, uint64_t alignment) {
  llvm::AttrBuilder attributes(context_);
  if (storage->isArrayTy())
    attributes.addByValAttr(storage).addAlignmentAttr(alignment);
  parameters_.push_back(
      storage->isArrayTy() ? llvm::PointerType::getUnqual(context_) : storage);
  parameter_attributes_.push_back(
      llvm::AttributeSet::get(context_, attributes));
}

llvm::FunctionType* Signature::type() const {
  llvm::Type* result = results_.empty() ? llvm::Type::getVoidTy(context_)
                       : results_.size() == 1
                           ? results_[0]
                           : llvm::StructType::get(context_, results_);
  return llvm::FunctionType::get(result, parameters_, /*isVarArg=*/false);
}

llvm::AttributeList Signature::attributes() const {
  return llvm::AttributeList::get(context_, {}, {}, parameter_attributes_)
      .addFnAttribute(context_, kPtxSignature)
      .addFnAttribute(context_, llvm::Attribute::Convergent)
      .addFnAttribute(context_, llvm::Attribute::NoUnwind);
}

llvm::Function* DeclareFunction(const Function& function,
                                llvm::Module& module) {
  llvm::LLVMContext& context = module.getContext();
  Signature signature(context);
  for (const Declaration& result : function.results)
    signature.AddResult(StorageOf(result, context));
  for (const Declaration& parameter : function.parameters)
    signature.AddParameter(StorageOf(parameter, context), parameter.alignment);
  llvm::Function* declared = llvm::Function::Create(
      signature.type(), llvm::GlobalValue::ExternalLinkage,
      kSymbolPrefix + function.name, module);
  declared->setAttributes(signature.attributes());
  if (function.is_kernel)
    declared->setCallingConv(llvm::CallingConv::PTX_Kernel);
  if (!function.largest_block.empty())
    declared->addFnAttr("nvvm.maxntid", ListOf(function.largest_block));
  if (!function.required_block.empty())
    declared->addFnAttr("nvvm.reqntid", ListOf(function.required_block));
  return declared;
}

}  // namespace gpurtc::ptx
