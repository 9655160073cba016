// Each thread computes its own values of D. The row of A and the row of B that
// one needs are known in part from the value's number, which is a constant, and
// in part from the lane's. The layouts turn both parts into the lane and the
// value that hold each factor, and a shuffle fetches it.
#include "ir/matrix/expansion.h"

#include <map>

#include "ir/matrix/arithmetic.h"
#include "ir/matrix/product.h"
#include "ir/operation_signatures.h"
#include "llvm/IR/Module.h"

namespace gpurtc::matrix {
namespace {

using llvm::IRBuilderBase;
using llvm::Value;

Value* ElementIn(IRBuilderBase& builder, const Operand& operand, Value* word,
                 unsigned value) {
  const unsigned shift =
      value % operand.per_register() * BitsOf(operand.element);
  return Widen(builder, operand.element,
               shift == 0 ? word : builder.CreateLShr(word, shift));
}

// Fetches the elements of A or B that this lane's sums need.
class Factor {
 public:
  // `lines` are the bits of D's layout that select this factor's row.
  Factor(IRBuilderBase& builder, const Form& form, const Operand& operand,
         const Bits& lines, const Registers& registers, Value* lane,
         unsigned lanes)
      : builder_(builder),
        operand_(operand),
        lines_(lines),
        batches_(form.d.batches),
        registers_(registers),
        lane_(lane),
        lanes_(lanes) {
    BitMoves to_lane;
    for (const auto& [in_sums, own] :
         {std::tie(lines, operand.rows), std::tie(batches_, operand.batches)}) {
      for (const auto [from, to] : llvm::zip(in_sums, own)) {
        if (from < kFirstValueBit)
          (to < kFirstValueBit ? to_lane : to_value_).emplace_back(from, to);
      }
    }
    // A wider warp does several products side by side.
    for (unsigned bit = llvm::Log2_32(form.threads()); 1u << bit < lanes; ++bit)
      to_lane.emplace_back(bit, bit);
    source_ = MoveBits(builder, lane, to_lane);
  }

  Value* For(unsigned sum, unsigned k) {
    const unsigned own = sum << kFirstValueBit;
    return Choose(Spread(Collect(own, lines_), operand_.rows) |
                      Spread(Collect(own, batches_), operand_.batches) |
                      Spread(k, operand_.columns),
                  0);
  }

 private:
  // A shuffle names one register for all lanes. Where they need different
  // values, each is fetched, and the lane's bits choose.
  Value* Choose(unsigned index, size_t decided) {
    Value*& element = elements_[{index, decided}];
    if (element != nullptr) return element;
    if (decided == to_value_.size()) {
      const unsigned value = index >> kFirstValueBit;
      return element = ElementIn(builder_, operand_,
                                 Fetch(index % (1 << kFirstValueBit),
                                       value / operand_.per_register()),
                                 value);
    }
    const auto [from, to] = to_value_[decided];
    Value* if_set = Choose(index | 1 << to, decided + 1);
    Value* if_clear = Choose(index, decided + 1);
    return element = builder_.CreateSelect(
               builder_.CreateIsNotNull(builder_.CreateAnd(lane_, 1 << from)),
               if_set, if_clear);
  }

  Value* Fetch(unsigned thread, unsigned number) {
    Value*& fetched = fetched_[{thread, number}];
    if (fetched != nullptr) return fetched;
    Value* own = registers_[number];
    Value* source = builder_.CreateOr(source_, thread);
    fetched = Shuffle(own, source);
    if (operand_.register_bits() == 32) return fetched;
    Value* high = Shuffle(builder_.CreateLShr(own, 32), source);
    return fetched = builder_.CreateOr(builder_.CreateShl(high, 32), fetched);
  }

  // Of the low 32 bits.
  Value* Shuffle(Value* value, Value* source) {
    llvm::Function* shuffle = DeclareOperation(
        *builder_.GetInsertBlock()->getModule(), Operation::kShuffleIndex);
    shuffle->setConvergent();
    shuffle->setDoesNotThrow();
    Value* word = builder_.CreateTrunc(value, builder_.getInt32Ty());
    return builder_.CreateZExt(
        builder_.CreateCall(shuffle, {builder_.getInt64(~uint64_t{0}), word,
                                      source, builder_.getInt32(lanes_)}),
        value->getType());
  }

  IRBuilderBase& builder_;
  const Operand& operand_;
  const Bits& lines_;
  const Bits& batches_;
  const Registers& registers_;
  Value* lane_;
  unsigned lanes_;
  Value* source_ = nullptr;  // What this lane adds to each source lane.
  BitMoves to_value_;        // The bits of this lane that select a value.
  std::map<std::pair<unsigned, size_t>, Value*> elements_;
  std::map<std::pair<unsigned, unsigned>, Value*> fetched_;
};

Value* ReadLane(IRBuilderBase& builder) {
  llvm::Function* lane = DeclareOperation(
      *builder.GetInsertBlock()->getModule(), Operation::kLaneId);
  lane->setDoesNotAccessMemory();
  lane->setDoesNotThrow();
  lane->setWillReturn();
  return builder.CreateCall(lane);
}

Registers Multiply(IRBuilderBase& builder, const Form& form,
                   const Inputs& inputs, unsigned lanes) {
  Value* lane = ReadLane(builder);
  Factor a(builder, form, form.a, form.d.rows, inputs.a, lane, lanes);
  Factor b(builder, form, form.b, form.d.columns, inputs.b, lane, lanes);
  Registers addends, sums;
  for (unsigned i = 0; i < form.c.values(); ++i) {
    addends.push_back(
        ElementIn(builder, form.c, inputs.c[i / form.c.per_register()], i));
    sums.push_back(StartSum(form, addends.back()));
  }
  for (unsigned k = 0; k < 1u << form.a.columns.size(); ++k) {
    for (auto [i, sum] : llvm::enumerate(sums)) {
      Value* left = a.For(i, k);
      sum = AddProduct(builder, form, left, b.For(i, k), sum);
    }
  }
  Registers d;
  for (const auto [i, sum] : llvm::enumerate(sums)) {
    Value* bits = builder.CreateZExt(FinishSum(builder, form, sum, addends[i]),
                                     builder.getIntNTy(form.d.register_bits()));
    const unsigned shift = i % form.d.per_register() * BitsOf(form.d.element);
    if (shift == 0) {
      d.push_back(bits);
    } else {
      d.back() = builder.CreateOr(builder.CreateShl(bits, shift), d.back());
    }
  }
  return d;
}

// It takes the registers of A, B and C, and returns a structure of D's.
llvm::Function* FunctionFor(llvm::Module& module, const Form& form,
                            unsigned lanes) {
  const std::string name = "matrix product " + form.Name();
  if (llvm::Function* known = module.getFunction(name)) return known;
  llvm::IRBuilder<> builder(module.getContext());
  using Types = llvm::SmallVector<llvm::Type*>;
  llvm::Type* word = builder.getIntNTy(form.d.register_bits());
  llvm::Type* results = llvm::StructType::get(module.getContext(),
                                              Types(form.d.registers(), word));
  const Types parameters(
      form.a.registers() + form.b.registers() + form.c.registers(), word);
  llvm::Function* function = llvm::Function::Create(
      llvm::FunctionType::get(results, parameters, false),
      llvm::GlobalValue::InternalLinkage, name, module);
  function->setConvergent();
  function->setDoesNotThrow();
  builder.SetInsertPoint(
      llvm::BasicBlock::Create(module.getContext(), "", function));
  const Registers arguments(llvm::make_pointer_range(function->args()));
  const Registers d =
      Multiply(builder, form, Inputs::Split(form, arguments), lanes);
  builder.CreateAggregateRet(d.data(), d.size());
  return function;
}

}  // namespace

void ExpandProducts(llvm::Module& module, unsigned lanes) {
  LowerProducts(
      module, [](const Form&) { return true; },
      [&](IRBuilderBase& builder, const Form& form, const Inputs& inputs) {
        Value* all = builder.CreateCall(
            FunctionFor(module, form, std::max(lanes, form.threads())),
            inputs.Joined());
        Registers d;
        for (unsigned i = 0; i < form.d.registers(); ++i)
          d.push_back(builder.CreateExtractValue(all, i));
        return d;
      });
}

}  // namespace gpurtc::matrix
