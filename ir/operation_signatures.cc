#include "ir/operation_signatures.h"

#include <string>

#include "ir/matrix/product.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/IR/Module.h"
#include "support/error.h"

namespace gpurtc {
namespace {

llvm::Type* TypeOf(OperandType type, llvm::LLVMContext& context) {
  switch (type) {
    case OperandType::kVoid:
      return llvm::Type::getVoidTy(context);
    case OperandType::kI32:
      return llvm::Type::getInt32Ty(context);
    case OperandType::kI64:
      return llvm::Type::getInt64Ty(context);
    case OperandType::kPtr:
      return llvm::PointerType::getUnqual(context);
  }
}

llvm::FunctionType* TypeOf(Operation operation, llvm::LLVMContext& context) {
  llvm::SmallVector<llvm::Type*> types;
  for (const OperandType type : SignatureOf(operation))
    types.push_back(TypeOf(type, context));
  return llvm::FunctionType::get(types.front(),
                                 llvm::ArrayRef(types).drop_front(), false);
}

std::string Spelling(const llvm::Type& type) {
  std::string text;
  llvm::raw_string_ostream(text) << type;
  return text;
}

// Returns a type other than `wanted` that `symbol` is used with, or null.
const llvm::Type* FindWrongType(const llvm::GlobalValue& symbol,
                                Operation operation,
                                const llvm::FunctionType& wanted) {
  // A program may declare vprintf itself, with integers for its pointers or
  // with no result.
  const bool only_count_matters =
      operation == Operation::kPrintf && llvm::isa<llvm::Function>(symbol);
  if (!only_count_matters && symbol.getValueType() != &wanted)
    return symbol.getValueType();
  for (const llvm::Use& use : symbol.uses()) {
    const auto* call = llvm::dyn_cast<llvm::CallBase>(use.getUser());
    if (call == nullptr || !call->isCallee(&use)) continue;
    if (only_count_matters ? call->arg_size() != wanted.getNumParams()
                           : call->getFunctionType() != &wanted)
      return call->getFunctionType();
  }
  return nullptr;
}

bool IsKnownProduct(const llvm::Use& use) {
  const auto* call = llvm::dyn_cast<llvm::CallInst>(use.getUser());
  return call != nullptr && call->isCallee(&use) && matrix::FormOf(*call);
}

}  // namespace

llvm::Function* DeclareOperation(llvm::Module& module, Operation operation) {
  return llvm::cast<llvm::Function>(
      module
          .getOrInsertFunction(NameOf(operation),
                               TypeOf(operation, module.getContext()))
          .getCallee());
}

absl::Status CheckOperationSignatures(const llvm::Module& module) {
  for (const llvm::GlobalValue& symbol : module.global_values()) {
    const std::optional<Operation> operation = OperationNamed(symbol.getName());
    if (!operation) continue;
    const llvm::FunctionType& wanted = *TypeOf(*operation, module.getContext());
    if (const llvm::Type* wrong = FindWrongType(symbol, *operation, wanted)) {
      return MakeError(ErrorKind::kInvalidImage,
                       "The image uses %s as `%s`, but its type is `%s`.",
                       symbol.getName().str(), Spelling(*wrong),
                       Spelling(wanted));
    }
    if (operation == Operation::kMatrixMultiply &&
        !llvm::all_of(symbol.uses(), IsKnownProduct)) {
      return MakeError(ErrorKind::kInvalidImage,
                       "The image uses %s with unknown types or layouts.",
                       symbol.getName().str());
    }
  }
  return absl::OkStatus();
}

}  // namespace gpurtc
