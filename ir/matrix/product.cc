#include "ir/matrix/product.h"

#include <map>

#include "ir/operations.h"
#include "llvm/IR/Module.h"

namespace gpurtc::matrix {
namespace {

using llvm::IRBuilderBase;
using llvm::Value;

// The operation's arguments after those of its form.
enum Argument : uint8_t { kD = std::tuple_size_v<Form::Code>, kA, kB, kC };

Registers Load(IRBuilderBase& builder, const Operand& operand, Value* address) {
  llvm::Type* type = builder.getIntNTy(operand.register_bits());
  Registers registers;
  for (unsigned i = 0; i < operand.registers(); ++i)
    registers.push_back(
        builder.CreateLoad(type, builder.CreateConstGEP1_32(type, address, i)));
  return registers;
}

void Store(IRBuilderBase& builder, const Registers& registers, Value* address) {
  for (const auto [i, value] : llvm::enumerate(registers))
    builder.CreateStore(
        value, builder.CreateConstGEP1_32(value->getType(), address, i));
}

Value* Allocate(IRBuilderBase& builder, const Operand& operand) {
  llvm::BasicBlock& entry =
      builder.GetInsertBlock()->getParent()->getEntryBlock();
  return llvm::IRBuilder<>(&entry, entry.begin())
      .CreateAlloca(llvm::ArrayType::get(
          builder.getIntNTy(operand.register_bits()), operand.registers()));
}

}  // namespace

Inputs Inputs::Split(const Form& form, llvm::ArrayRef<Value*> all) {
  return {Registers(all.take_front(form.a.registers())),
          Registers(all.slice(form.a.registers(), form.b.registers())),
          Registers(all.take_back(form.c.registers()))};
}

Registers Inputs::Joined() const {
  Registers all = a;
  all.append(b);
  all.append(c);
  return all;
}

std::optional<Form> FormOf(const llvm::CallBase& call) {
  Form::Code code;
  for (size_t i = 0; i < code.size(); ++i) {
    const auto* part = llvm::dyn_cast<llvm::ConstantInt>(call.getArgOperand(i));
    if (part == nullptr) return std::nullopt;
    code[i] = part->getZExtValue();
  }
  return Form::Decode(code);
}

llvm::SmallVector<Value*, 8> FormArguments(IRBuilderBase& builder,
                                           const Form& form) {
  const Form::Code code = form.Encode();
  return {builder.getInt32(code[0]), builder.getInt64(code[1]),
          builder.getInt64(code[2]), builder.getInt64(code[3])};
}

Registers EmitProduct(IRBuilderBase& builder, const Form& form,
                      const Inputs& inputs) {
  llvm::SmallVector<Value*, 8> arguments = FormArguments(builder, form);
  for (const Operand* operand : {&form.d, &form.a, &form.b, &form.c})
    arguments.push_back(Allocate(builder, *operand));
  Store(builder, inputs.a, arguments[kA]);
  Store(builder, inputs.b, arguments[kB]);
  Store(builder, inputs.c, arguments[kC]);
  llvm::SmallVector<llvm::Type*> types;
  for (const Value* argument : arguments) types.push_back(argument->getType());
  llvm::CallInst* call = builder.CreateCall(
      builder.GetInsertBlock()->getModule()->getOrInsertFunction(
          NameOf(Operation::kMatrixMultiply),
          llvm::FunctionType::get(builder.getVoidTy(), types, false)),
      arguments);
  call->getCalledFunction()->setConvergent();
  return Load(builder, form.d, arguments[kD]);
}

void LowerProducts(
    llvm::Module& module, absl::FunctionRef<bool(const Form&)> chosen,
    absl::FunctionRef<Registers(IRBuilderBase&, const Form&, const Inputs&)>
        lower) {
  llvm::Function* operation =
      module.getFunction(NameOf(Operation::kMatrixMultiply));
  if (operation == nullptr) return;
  for (llvm::User* user : llvm::to_vector(operation->users())) {
    auto& call = llvm::cast<llvm::CallInst>(*user);
    // Reading the image has checked it.
    const Form form = FormOf(call).value();
    if (!chosen(form)) continue;
    llvm::IRBuilder<> builder(&call);
    const Inputs inputs = {Load(builder, form.a, call.getArgOperand(kA)),
                           Load(builder, form.b, call.getArgOperand(kB)),
                           Load(builder, form.c, call.getArgOperand(kC))};
    Store(builder, lower(builder, form, inputs), call.getArgOperand(kD));
    call.eraseFromParent();
  }
}

Value* MoveBits(IRBuilderBase& builder, Value* source, const BitMoves& moves) {
  std::map<int, unsigned> masks;  // By how far left they move.
  for (const auto& [from, to] : moves)
    masks[static_cast<int>(to) - static_cast<int>(from)] |= 1 << from;
  Value* result = builder.getInt32(0);
  for (const auto& [distance, mask] : masks) {
    Value* part = builder.CreateAnd(source, mask);
    result = builder.CreateOr(distance < 0 ? builder.CreateLShr(part, -distance)
                                           : builder.CreateShl(part, distance),
                              result);
  }
  return result;
}

}  // namespace gpurtc::matrix
