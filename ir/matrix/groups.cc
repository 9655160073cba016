#include "ir/matrix/groups.h"

#include "ir/matrix/product.h"
#include "ir/operation_signatures.h"
#include "llvm/IR/Module.h"

namespace gpurtc::matrix {
namespace {

using llvm::IRBuilderBase;
using llvm::Value;

constexpr unsigned kMostThreadsPerBlock = 1024;
constexpr unsigned kLastBarrier = 15;

Value* Call(IRBuilderBase& builder, Operation operation,
            llvm::ArrayRef<Value*> arguments = {}) {
  llvm::Function* function =
      DeclareOperation(*builder.GetInsertBlock()->getModule(), operation);
  if (IsBarrier(operation)) function->setConvergent();
  return builder.CreateCall(function, arguments);
}

Value* ThreadInBlock(IRBuilderBase& builder) {
  using enum Operation;
  Value* thread = Call(builder, kThreadIdZ);
  for (const auto& [size, id] :
       {std::pair(kBlockDimY, kThreadIdY), std::pair(kBlockDimX, kThreadIdX)}) {
    thread = builder.CreateMul(thread, Call(builder, size));
    thread = builder.CreateAdd(thread, Call(builder, id));
  }
  return thread;
}

// What one warp needs of A or B, in a layout of its own.
struct Share {
  Operand operand;
  // These move bits into the index that the element has in the whole operand.
  BitMoves from_thread;    // From the thread's number in its group.
  BitMoves from_register;  // From the number of a register of `operand`.
};

class Splitter {
 public:
  Splitter(IRBuilderBase& builder, const Form& form, unsigned lanes)
      : builder_(builder),
        form_(form),
        lane_bits_(llvm::Log2_32(lanes)),
        thread_(ThreadInBlock(builder)),
        first_thread_(builder.CreateAnd(thread_, -form.threads())) {}

  Registers Multiply(const Inputs& inputs) {
    const Share a = ShareOf(form_.a, form_.d.rows);
    const Share b = ShareOf(form_.b, form_.d.columns);
    const Form part = {WithinWarp(form_.d), a.operand, b.operand,
                       WithinWarp(form_.c), form_.saturates};
    if (!Form::Decode(part.Encode())) return Trap();
    for (const auto [i, value] : llvm::enumerate(inputs.a))
      builder_.CreateStore(value, Slot(builder_.getInt32(i), thread_));
    for (const auto [i, value] : llvm::enumerate(inputs.b))
      builder_.CreateStore(
          value, Slot(builder_.getInt32(inputs.a.size() + i), thread_));
    Meet();
    const Inputs own = {Gather(a, 0), Gather(b, inputs.a.size()), inputs.c};
    Meet();
    return EmitProduct(builder_, part, own);
  }

 private:
  // For a product too small to divide, which only a wider wave can run.
  Registers Trap() {
    Call(builder_, Operation::kTrap, {});
    return Registers(form_.d.registers(),
                     builder_.getIntN(form_.d.register_bits(), 0));
  }

  bool SelectsWarp(unsigned bit) const {
    return bit >= lane_bits_ && bit < kFirstValueBit;
  }

  Operand WithinWarp(Operand sums) const {
    for (Bits* bits : {&sums.rows, &sums.columns, &sums.batches})
      std::erase_if(*bits, [&](unsigned bit) { return SelectsWarp(bit); });
    return sums;
  }

  // Registers stay whole. The other bits that the warp does not fix are dealt
  // out again, first to the lanes and then to more registers.
  Share ShareOf(const Operand& whole, const Bits& lines) const {
    Share share = {{whole.element, {}, {}, {}}, {}, {}};
    const unsigned first_register =
        kFirstValueBit + llvm::Log2_32(whole.per_register());
    unsigned dealt = 0;
    const auto deal = [&](const Bits& bits, const Bits& in_sums, Bits& to) {
      for (const auto [i, bit] : llvm::enumerate(bits)) {
        if (i < in_sums.size() && SelectsWarp(in_sums[i])) {
          share.from_thread.emplace_back(in_sums[i], bit);
        } else if (bit >= kFirstValueBit && bit < first_register) {
          to.push_back(bit);
        } else if (dealt < lane_bits_) {
          share.from_thread.emplace_back(dealt, bit);
          to.push_back(dealt++);
        } else {
          share.from_register.emplace_back(dealt - lane_bits_, bit);
          to.push_back(first_register + dealt++ - lane_bits_);
        }
      }
    };
    deal(whole.columns, {}, share.operand.columns);
    deal(whole.rows, lines, share.operand.rows);
    deal(whole.batches, form_.d.batches, share.operand.batches);
    return share;
  }

  Registers Gather(const Share& share, unsigned first_register) {
    const unsigned register_shift =
        kFirstValueBit + llvm::Log2_32(share.operand.per_register());
    Value* own = MoveBits(builder_, thread_, share.from_thread);
    Registers registers;
    for (unsigned i = 0; i < share.operand.registers(); ++i) {
      Value* index = builder_.CreateOr(
          own, MoveBits(builder_, builder_.getInt32(i), share.from_register));
      Value* number =
          builder_.CreateAdd(builder_.CreateLShr(index, register_shift),
                             builder_.getInt32(first_register));
      Value* thread = builder_.CreateOr(
          first_thread_, builder_.CreateAnd(index, form_.threads() - 1));
      registers.push_back(builder_.CreateLoad(Word(), Slot(number, thread)));
    }
    return registers;
  }

  llvm::Type* Word() const {
    return builder_.getIntNTy(form_.a.register_bits());
  }

  // Where a thread leaves that one of its registers of A and B.
  Value* Slot(Value* number, Value* thread) {
    llvm::Module& module = *builder_.GetInsertBlock()->getModule();
    const unsigned registers = form_.a.registers() + form_.b.registers();
    llvm::Type* row = llvm::ArrayType::get(Word(), kMostThreadsPerBlock);
    const std::string name =
        "gpurtc_matrix_operands_" +
        std::to_string(registers * form_.a.register_bits());
    llvm::GlobalVariable* slots = module.getNamedGlobal(name);
    if (slots == nullptr) {
      llvm::Type* type = llvm::ArrayType::get(row, registers);
      slots = new llvm::GlobalVariable(
          module, type, false, llvm::GlobalValue::InternalLinkage,
          llvm::UndefValue::get(type), name, nullptr,
          llvm::GlobalValue::NotThreadLocal, kSharedAddressSpace);
    }
    return builder_.CreateGEP(
        row, builder_.CreateAddrSpaceCast(slots, builder_.getPtrTy()),
        {number, thread});
  }

  void Meet() {
    Value* threads = builder_.getInt32(form_.threads());
    Value* barrier = builder_.CreateSub(builder_.getInt32(kLastBarrier),
                                        builder_.CreateUDiv(thread_, threads));
    Call(builder_, Operation::kNamedBarrier,
         {barrier, threads, builder_.getInt32(0)});
  }

  IRBuilderBase& builder_;
  const Form& form_;
  unsigned lane_bits_;
  Value* thread_;        // In its block.
  Value* first_thread_;  // Of its group.
};

}  // namespace

void SplitProductsAmongWarps(llvm::Module& module, unsigned lanes) {
  LowerProducts(
      module, [&](const Form& form) { return form.threads() > lanes; },
      [&](IRBuilderBase& builder, const Form& form, const Inputs& inputs) {
        return Splitter(builder, form, lanes).Multiply(inputs);
      });
}

}  // namespace gpurtc::matrix
