#include "ir/ptx/calls.h"

#include "ir/module_tools.h"
#include "ir/operation_signatures.h"
#include "ir/operations.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Cloning.h"

namespace gpurtc::ptx {
namespace {

constexpr llvm::StringLiteral kExit = "ptx exit";

std::span<const Atom> TakeList(std::span<const Operand>& operands) {
  if (operands.empty() || operands[0].kind != Operand::Kind::kList) return {};
  return std::exchange(operands, operands.subspan(1))[0].atoms;
}

// Builds a call with the types of its operands.
class CallBuilder {
 public:
  explicit CallBuilder(Frame& frame)
      : frame_(frame), signature_(frame.builder().getContext()) {}

  absl::Status Build(std::span<const Atom> results, const Atom& callee,
                     std::span<const Atom> arguments) {
    const Symbol* symbol = frame_.Find(callee.name);
    direct_ = symbol != nullptr
                  ? llvm::dyn_cast_or_null<llvm::Function>(symbol->value)
                  : nullptr;
    llvm::Value* target = direct_;
    if (direct_ == nullptr) {
      ASSIGN_OR_RETURN(target,
                       frame_.Read(callee, frame_.builder().getPtrTy()));
    } else if (direct_->getCallingConv() == llvm::CallingConv::PTX_Kernel) {
      return Error("'%s' is a kernel", callee.name);
    } else if (arguments.size() != direct_->arg_size() ||
               (!results.empty() && direct_->getReturnType()->isVoidTy())) {
      return Error("the operands do not match the declaration of '%s'",
                   callee.name);
    }
    for (const Atom& argument : arguments)
      RETURN_IF_ERROR(AddArgument(argument));
    for (const Atom& result : results) {
      llvm::Type* type = StorageFor(result);
      if (type == nullptr)
        return Error("the result '%s' is not a register or parameter",
                     result.name);
      signature_.AddResult(type);
    }
    llvm::IRBuilder<>& builder = frame_.builder();
    llvm::CallInst* call =
        builder.CreateCall(signature_.type(), target, arguments_);
    call->setAttributes(signature_.attributes());
    for (unsigned i = 0; i < results.size(); ++i) {
      llvm::Value* value =
          results.size() == 1 ? call : builder.CreateExtractValue(call, i);
      if (const Symbol* parameter = ParameterNamed(results[i])) {
        builder.CreateAlignedStore(value, parameter->value,
                                   llvm::Align(parameter->alignment));
      } else {
        RETURN_IF_ERROR(frame_.Write(results[i], value));
      }
    }
    return absl::OkStatus();
  }

 private:
  const Symbol* ParameterNamed(const Atom& atom) {
    const Symbol* symbol = frame_.Find(atom.name);
    return symbol != nullptr && symbol->space == Space::kParameter ? symbol
                                                                   : nullptr;
  }

  // Null unless `atom` is a parameter or a scalar register.
  llvm::Type* StorageFor(const Atom& atom) {
    if (const Symbol* parameter = ParameterNamed(atom)) return parameter->type;
    const Symbol* symbol = frame_.Find(atom.name);
    if (symbol == nullptr || symbol->space != Space::kRegister ||
        symbol->value == nullptr)
      return nullptr;
    return frame_.builder().getIntNTy(symbol->type->getPrimitiveSizeInBits());
  }

  absl::Status AddArgument(const Atom& atom) {
    llvm::Type* type = StorageFor(atom);
    if (const Symbol* parameter = ParameterNamed(atom)) {
      signature_.AddParameter(type, parameter->alignment);
      arguments_.push_back(type->isArrayTy() ? parameter->value
                                             : frame_.builder().CreateLoad(
                                                   type, parameter->value));
      return absl::OkStatus();
    }
    if (type == nullptr && direct_ != nullptr)
      type = direct_->getArg(arguments_.size())->getType();
    if (type == nullptr || !type->isSingleValueType())
      return Error(
          "gpurtc supports only registers and parameters as this call's "
          "arguments");
    signature_.AddParameter(type, 1);
    ASSIGN_OR_RETURN(arguments_.emplace_back(), frame_.Read(atom, type));
    return absl::OkStatus();
  }

  Frame& frame_;
  Signature signature_;
  llvm::Function* direct_ = nullptr;
  Values arguments_;
};

void FailAssertion(llvm::IRBuilder<>& builder) {
  llvm::Module& module = *builder.GetInsertBlock()->getModule();
  const auto text = [&](llvm::StringRef contents) {
    return GenericAddressOf(*builder.CreateGlobalString(contents, "__ptx_text",
                                                        kGlobalAddressSpace));
  };
  builder.CreateCall(DeclareOperation(module, Operation::kAssertFail),
                     {text("gpurtc does not support 'exit' in a function that "
                           "it cannot inline"),
                      text("PTX"), builder.getInt32(0), text("exit")});
}

}  // namespace

absl::Status TranslateCall(Frame& frame, std::span<const Operand> operands) {
  const std::span<const Atom> results = TakeList(operands);
  if (operands.empty() || operands[0].kind != Operand::Kind::kSingle)
    return Error("the function is missing");
  const Atom& callee = operands[0].atoms[0];
  operands = operands.subspan(1);
  return CallBuilder(frame).Build(results, callee, TakeList(operands));
}

void Exit(llvm::IRBuilder<>& builder) {
  llvm::Function& function = *builder.GetInsertBlock()->getParent();
  if (IsKernel(function)) {
    builder.CreateRetVoid();
  } else {
    builder.CreateCall(
        function.getParent()->getOrInsertFunction(kExit, builder.getVoidTy()));
    builder.CreateUnreachable();
  }
}

void ResolveExits(llvm::Module& module) {
  llvm::Function* exit = module.getFunction(kExit);
  if (exit == nullptr) return;
  llvm::SmallPtrSet<llvm::Function*, 8> inlined;
  for (size_t done = -1;
       std::exchange(done, inlined.size()) != inlined.size();) {
    for (llvm::CallInst* call : CallsOf(*exit)) {
      llvm::Function* function = call->getFunction();
      if (IsKernel(*function) || !inlined.insert(function).second) continue;
      for (llvm::CallInst* use : CallsOf(*function)) {
        llvm::InlineFunctionInfo unused;
        if (use->getFunction() != function) llvm::InlineFunction(*use, unused);
      }
    }
  }
  for (llvm::CallInst* call : CallsOf(*exit)) {
    llvm::IRBuilder<> builder(call);
    if (IsKernel(*call->getFunction())) {
      llvm::ReplaceInstWithInst(call->getNextNode(),
                                llvm::ReturnInst::Create(module.getContext()));
    } else {
      FailAssertion(builder);
    }
    call->eraseFromParent();
  }
  exit->eraseFromParent();
}

}  // namespace gpurtc::ptx
