#include "backends/cpu/engine/vector/matrices.h"

#include "backends/cpu/engine/ir_helpers.h"
#include "backends/cpu/engine/vector/dense_product.h"
#include "backends/cpu/engine/vector/local_memory.h"
#include "ir/matrix/product.h"
#include "llvm/IR/Module.h"

namespace gpurtc::cpu {
namespace {

using llvm::CallInst;
using llvm::IRBuilderBase;
using llvm::Value;

// void (ptr stage, registers...)
constexpr char kPutSymbol[] = "cpu.matrix.put";
// void (the form's arguments, ptr stage)
constexpr char kMultiplySymbol[] = "cpu.matrix.multiply";
// (ptr stage, i32 number), for each size of register.
constexpr char kGet32Symbol[] = "cpu.matrix.get32";
constexpr char kGet64Symbol[] = "cpu.matrix.get64";
// void (ptr to, ptr from, lanes), for each size and number of registers.
constexpr char kMergeSymbol[] = "cpu.matrix.merge";

constexpr llvm::Align kStageAlignment = llvm::Align::Constant<64>();

// Only these calls touch the stage, so they restrain no other access.
CallInst* AsStep(CallInst* call) {
  llvm::Function& step = *call->getCalledFunction();
  step.setConvergent();
  step.setDoesNotThrow();
  step.setOnlyAccessesInaccessibleMemory();
  step.addFnAttr(kRuntimeAttribute);
  return call;
}

// Unlike a warp sync, a vote does not make the loop around it a wait loop.
void Meet(IRBuilderBase& builder) {
  CallOperation(builder, Operation::kBallot,
                {builder.getInt64(~uint64_t{0}), builder.getInt32(0)});
}

matrix::Registers EmitSteps(IRBuilderBase& builder, const matrix::Form& form,
                            const matrix::Inputs& inputs) {
  Value* stage =
      ReadConstantOfThread(builder, kPacketMemorySymbol, builder.getPtrTy());
  matrix::Registers put = inputs.Joined();
  const size_t first_result = put.size();
  put.insert(put.begin(), stage);
  AsStep(builder.CreateCall(
      builder.GetInsertBlock()->getModule()->getOrInsertFunction(
          kPutSymbol, llvm::FunctionType::get(builder.getVoidTy(), true)),
      put));
  Meet(builder);
  auto arguments = matrix::FormArguments(builder, form);
  arguments.push_back(stage);
  AsStep(CallSymbol(builder, kMultiplySymbol, builder.getVoidTy(),
                    {arguments.begin(), arguments.end()}));
  const unsigned bits = form.d.register_bits();
  matrix::Registers d;
  for (unsigned i = 0; i < form.d.registers(); ++i) {
    d.push_back(AsStep(CallSymbol(
        builder, bits == 32 ? kGet32Symbol : kGet64Symbol,
        builder.getIntNTy(bits), {stage, builder.getInt32(first_result + i)})));
  }
  Meet(builder);
  return d;
}

// Copies some lanes of `count` vectors of that type.
llvm::Function* MergeFunctionFor(llvm::Module& module, Packet& packet,
                                 llvm::Type* vector, unsigned count) {
  const std::string name = std::string(kMergeSymbol) + "." +
                           std::to_string(vector->getScalarSizeInBits()) + "." +
                           std::to_string(count);
  if (llvm::Function* known = module.getFunction(name)) return known;
  IRBuilderBase& builder = packet.builder();
  llvm::Function* merge = llvm::Function::Create(
      llvm::FunctionType::get(
          builder.getVoidTy(),
          {builder.getPtrTy(), builder.getPtrTy(), packet.LanesType()}, false),
      llvm::GlobalValue::InternalLinkage, name, module);
  merge->setDoesNotThrow();
  const IRBuilderBase::InsertPointGuard guard(builder);
  builder.SetInsertPoint(
      llvm::BasicBlock::Create(module.getContext(), "", merge));
  Value* chosen = packet.ToBooleans(merge->getArg(2));
  for (unsigned i = 0; i < count; ++i) {
    Value* from = builder.CreateConstGEP1_32(vector, merge->getArg(1), i);
    builder.CreateMaskedStore(
        builder.CreateAlignedLoad(vector, from, kStageAlignment),
        builder.CreateConstGEP1_32(vector, merge->getArg(0), i),
        kStageAlignment, chosen);
  }
  builder.CreateRetVoid();
  return merge;
}

// A fragment that lacks some lanes must leave theirs alone. It puts its vectors
// aside and merges them out of line, which keeps the usual path short.
void WidenPut(Packet& packet, CallInst& put) {
  IRBuilderBase& builder = packet.builder();
  Value* stage = packet.Base(put.getArgOperand(0));
  llvm::Type* vector = packet.VectorType(put.getArgOperand(1)->getType());
  const unsigned count = put.arg_size() - 1;
  const auto store_at = [&](Value* start) {
    for (unsigned i = 0; i < count; ++i) {
      // A lane that is not active holds anything, but must not poison others.
      builder.CreateAlignedStore(
          builder.CreateFreeze(packet.Vector(put.getArgOperand(i + 1))),
          builder.CreateConstGEP1_32(vector, start, i), kStageAlignment);
    }
  };
  if (!packet.shapes().plan().lanes_may_part) return store_at(stage);

  Value* is_whole = builder.CreateICmpEQ(
      packet.active(), llvm::Constant::getAllOnesValue(packet.LanesType()));
  Value* aside = packet.Temporary(llvm::ArrayType::get(vector, count), 0);
  store_at(builder.CreateSelect(is_whole, stage, aside));
  packet.IfElse(
      is_whole, [] { return nullptr; },
      [&] {
        return builder.CreateCall(
            MergeFunctionFor(*put.getModule(), packet, vector, count),
            {stage, aside, packet.active()});
      });
}

}  // namespace

uint64_t StageMatrixProducts(llvm::Module& module, uint32_t lanes) {
  uint64_t size = 0;
  matrix::LowerProducts(
      module, [](const matrix::Form&) { return true; },
      [&](IRBuilderBase& builder, const matrix::Form& form,
          const matrix::Inputs& inputs) {
        const uint64_t registers = inputs.Joined().size() + form.d.registers();
        size = std::max(size, registers * lanes * form.d.register_bits() / 8);
        return EmitSteps(builder, form, inputs);
      });
  return size;
}

bool IsMatrixStep(const llvm::Instruction& instruction) {
  return IsCallTo(instruction, kPutSymbol) ||
         IsCallTo(instruction, kMultiplySymbol) ||
         IsCallTo(instruction, kGet32Symbol) ||
         IsCallTo(instruction, kGet64Symbol);
}

Value* WidenMatrixStep(Packet& packet, CallInst& step) {
  IRBuilderBase& builder = packet.builder();
  if (IsCallTo(step, kPutSymbol)) {
    WidenPut(packet, step);
    return nullptr;
  }
  if (IsCallTo(step, kMultiplySymbol)) {
    builder.CreateCall(
        DenseProductFor(*step.getModule(), matrix::FormOf(step).value(),
                        packet.width()),
        packet.Base(step.getArgOperand(step.arg_size() - 1)));
    return nullptr;
  }
  llvm::Type* vector = packet.VectorType(step.getType());
  return builder.CreateAlignedLoad(
      vector,
      builder.CreateGEP(vector, packet.Base(step.getArgOperand(0)),
                        step.getArgOperand(1)),
      kStageAlignment);
}

}  // namespace gpurtc::cpu
