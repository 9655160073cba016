#include "ir/ptx/matrices.h"

#include "ir/matrix/product.h"
#include "ir/ptx/matrix_forms.h"
#include "llvm/IR/Module.h"

namespace gpurtc::ptx {
namespace {

using llvm::Value;
using matrix::Operand;
using Types = llvm::SmallVector<llvm::Type*>;

// wmma repeats a factor's halves to fill this many registers.
constexpr unsigned kRegistersOfHalves = 8;

class MatrixBuilder {
 public:
  MatrixBuilder(InstructionSet& set, const Opcode& opcode)
      : set_(set), opcode_(opcode), builder_(set.module().getContext()) {}

  absl::StatusOr<Instruction> Multiply() {
    const std::optional<matrix::Form> form = FormOfProduct(opcode_);
    if (!form) return opcode_.Unsupported();
    if (IsSparse(opcode_)) return MultiplySparse(*form);
    const bool is_transposed = IsTransposed(opcode_);
    const Operand& first = is_transposed ? form->b : form->a;
    const Operand& second = is_transposed ? form->a : form->b;
    Types inputs(FactorRegisters(first), RegisterType(first));
    inputs.append(FactorRegisters(second), RegisterType(second));
    inputs.append(form->c.registers(), RegisterType(form->c));
    const Values arguments =
        Begin(inputs, RegisterType(form->d), form->d.registers());

    const llvm::ArrayRef<Value*> all(arguments);
    matrix::Inputs registers = {
        Values(all.take_front(first.registers())),
        Values(all.slice(FactorRegisters(first), second.registers())),
        Values(all.take_back(form->c.registers()))};
    if (is_transposed) std::swap(registers.a, registers.b);
    return End(matrix::EmitProduct(builder_, *form, registers));
  }

  absl::StatusOr<Instruction> Transfer(bool has_stride) {
    const std::optional<Operand> fragment = FragmentOf(opcode_);
    const bool stores = opcode_.Has("store");
    const bool is_factor = opcode_.Has("a") || opcode_.Has("b");
    // Whether the rows of the fragment's layout are contiguous.
    const bool by_rows = opcode_.Has(
        (is_factor ? opcode_.Has("b") : IsTransposed(opcode_)) ? "col" : "row");
    if (!fragment || opcode_.Has("row") == opcode_.Has("col") ||
        (stores && is_factor) || (opcode_.TypeAt(0).bits < 8 && !by_rows))
      return opcode_.Unsupported();

    llvm::Type* type = RegisterType(*fragment);
    const unsigned count =
        is_factor ? FactorRegisters(*fragment) : fragment->registers();
    Types inputs = {builder_.getPtrTy()};
    inputs.append(stores ? count : 0, type);
    inputs.append(has_stride, builder_.getInt32Ty());
    const Values arguments = Begin(inputs, type, stores ? 0 : count);

    Values registers(count, llvm::Constant::getNullValue(type));
    if (stores)
      registers.assign(arguments.begin() + 1, arguments.begin() + 1 + count);
    set_.NoteRegion(builder_, NotedRegion::kMatrixAccess);
    SynchronizeWarp();
    MoveFragment(*fragment, by_rows, arguments[0],
                 has_stride ? arguments.back() : nullptr, registers);
    SynchronizeWarp();
    set_.NoteRegion(builder_, NotedRegion::kNone);
    for (unsigned i = fragment->registers(); i < count; ++i)
      registers[i] = registers[i - fragment->registers()];
    return End(stores ? Values() : registers);
  }

 private:
  // After A, B and C come the metadata, and which lanes of a quad supply it.
  Instruction MultiplySparse(const matrix::Form& form) {
    const unsigned kept = form.a.registers() / 2;
    Types inputs(kept + form.b.registers(), builder_.getInt32Ty());
    inputs.append(form.c.registers(), RegisterType(form.c));
    inputs.append(2, builder_.getInt32Ty());
    const Values arguments =
        Begin(inputs, RegisterType(form.d), form.d.registers());
    const llvm::ArrayRef<Value*> all = llvm::ArrayRef(arguments).drop_back(2);
    Values dense = RestoreZeros(form.a, all.take_front(kept),
                                arguments[all.size()], arguments.back());
    llvm::append_range(dense, all.drop_front(kept));
    return End(matrix::EmitProduct(builder_, form,
                                   matrix::Inputs::Split(form, dense)));
  }

  // Two of every four *units* along K are kept, and two bits of metadata say
  // where each goes. A unit is 16 bits, or 8 for smaller elements.
  Values RestoreZeros(const Operand& a, llvm::ArrayRef<Value*> kept,
                      Value* metadata, Value* selector) {
    const unsigned unit = matrix::BitsOf(a.element) >= 16 ? 16 : 8;
    const unsigned units = 32 / unit;
    const unsigned suppliers = kept.size() * units / 4;
    Value* lane = set_.ReadSpecialRegister(builder_, "%laneid");
    Value* first_supplier = builder_.CreateOr(
        builder_.CreateAnd(lane, ~3u),
        builder_.CreateAnd(
            builder_.CreateMul(selector, builder_.getInt32(suppliers)), 3));
    Value* own_shift = builder_.CreateMul(builder_.CreateAnd(lane, 3),
                                          builder_.getInt32(2 * units));
    const auto wide = [&](Value* word) {
      return builder_.CreateZExt(word, builder_.getInt64Ty());
    };
    Values dense;
    for (const auto [i, word] : llvm::enumerate(kept)) {
      // The quad's registers take their metadata in turn.
      const unsigned first_bit = i * 8 * units;
      Value* supplied = set_.Emit(
          builder_, "matrix shuffle.b32",
          {builder_.CreateOr(first_supplier, first_bit / 32), metadata})[0];
      Value* places = builder_.CreateLShr(
          supplied, builder_.CreateOr(own_shift, first_bit % 32));
      Value* both = builder_.getInt64(0);
      for (unsigned j = 0; j < units; ++j) {
        Value* place = builder_.CreateOr(
            builder_.CreateAnd(builder_.CreateLShr(places, 2 * j), 3),
            j / 2 * 4);
        Value* bits = builder_.CreateAnd(builder_.CreateLShr(word, j * unit),
                                         (1 << unit) - 1);
        both = builder_.CreateOr(
            builder_.CreateShl(
                wide(bits),
                wide(builder_.CreateMul(place, builder_.getInt32(unit)))),
            both);
      }
      for (Value* half : {both, builder_.CreateLShr(both, 32)})
        dense.push_back(builder_.CreateTrunc(half, builder_.getInt32Ty()));
    }
    return dense;
  }

  unsigned FactorRegisters(const Operand& factor) const {
    return opcode_.base == "wmma" && factor.element == matrix::codes::f16
               ? kRegistersOfHalves
               : factor.registers();
  }

  llvm::Type* RegisterType(const Operand& operand) {
    if (operand.element == matrix::codes::f32) return builder_.getFloatTy();
    return operand.element == matrix::codes::f64 ? builder_.getDoubleTy()
                                                 : builder_.getInt32Ty();
  }

  Values Begin(llvm::ArrayRef<llvm::Type*> inputs, llvm::Type* result,
               unsigned results) {
    llvm::Type* all =
        llvm::StructType::get(builder_.getContext(), Types(results, result));
    function_ = llvm::Function::Create(
        llvm::FunctionType::get(all, inputs, false),
        llvm::GlobalValue::InternalLinkage, "ptx matrices", set_.module());
    function_->setConvergent();
    builder_.SetInsertPoint(
        llvm::BasicBlock::Create(builder_.getContext(), "", function_));
    return Values(llvm::make_pointer_range(function_->args()));
  }

  Instruction End(llvm::ArrayRef<Value*> results) {
    Values typed;
    for (const auto& [result, type] :
         llvm::zip(results, function_->getReturnType()->subtypes()))
      typed.push_back(builder_.CreateBitCast(result, type));
    builder_.CreateRet(MakeResults(builder_, typed));
    return {.function = function_};
  }

  void SynchronizeWarp() {
    set_.Emit(builder_, "bar.warp", {builder_.getInt32(~0u)});
  }

  // The row or column of one of this lane's values.
  Value* Coordinate(const matrix::Bits& bits, Value* lane, unsigned value) {
    matrix::BitMoves moves;
    for (const auto [i, bit] : llvm::enumerate(bits)) {
      if (bit < matrix::kFirstValueBit) moves.emplace_back(bit, i);
    }
    return builder_.CreateZExt(
        builder_.CreateOr(
            matrix::MoveBits(builder_, lane, moves),
            matrix::Collect(value << matrix::kFirstValueBit, bits)),
        builder_.getInt64Ty());
  }

  // Moves whole registers where their elements are neighbours in memory.
  // `stride` is in the opcode's elements, or null for a matrix with no gaps.
  void MoveFragment(const Operand& fragment, bool by_rows, Value* base,
                    Value* stride, Values& registers) {
    const matrix::Bits& major = by_rows ? fragment.rows : fragment.columns;
    const matrix::Bits& minor = by_rows ? fragment.columns : fragment.rows;
    const unsigned bits = matrix::BitsOf(fragment.element);
    Value* stride_bits =
        stride == nullptr
            ? builder_.getInt64(uint64_t{bits} << minor.size())
            : builder_.CreateMul(
                  builder_.CreateZExt(stride, builder_.getInt64Ty()),
                  builder_.getInt64(opcode_.TypeAt(0).bits));
    const auto advance = [&](Value* address, Value* count, Value* step_bits) {
      return builder_.CreatePtrAdd(
          address,
          builder_.CreateLShr(builder_.CreateMul(count, step_bits), 3));
    };
    Value* lane = set_.ReadSpecialRegister(builder_, "%laneid");
    const unsigned per_piece = by_rows ? fragment.per_register() : 1;
    for (unsigned i = 0; i < fragment.values(); i += per_piece) {
      Value* line = advance(base, Coordinate(major, lane, i), stride_bits);
      Move(advance(line, Coordinate(minor, lane, i), builder_.getInt64(bits)),
           registers[i / fragment.per_register()],
           i % fragment.per_register() * bits, per_piece * bits);
    }
  }

  void Move(Value* address, Value*& word, unsigned shift, unsigned bits) {
    const bool is_whole = bits == word->getType()->getPrimitiveSizeInBits();
    llvm::Type* type = is_whole ? word->getType() : builder_.getIntNTy(bits);
    if (opcode_.Has("store")) {
      builder_.CreateStore(
          is_whole
              ? word
              : builder_.CreateTrunc(builder_.CreateLShr(word, shift), type),
          address);
      return;
    }
    Value* piece = builder_.CreateLoad(type, address);
    word = is_whole
               ? piece
               : builder_.CreateOr(
                     builder_.CreateShl(
                         builder_.CreateZExt(piece, word->getType()), shift),
                     word);
  }

  InstructionSet& set_;
  const Opcode& opcode_;
  llvm::IRBuilder<> builder_;
  llvm::Function* function_ = nullptr;
};

}  // namespace

bool IsMatrixInstruction(const Opcode& opcode) {
  return opcode.base == "mma" || opcode.base == "wmma" ||
         ((opcode.base == kFirstTensorCell ||
           opcode.base == kSecondTensorCell) &&
          opcode.Has("mma"));
}

absl::StatusOr<Instruction> DefineMatrixInstruction(InstructionSet& set,
                                                    const Opcode& opcode,
                                                    size_t operands) {
  MatrixBuilder builder(set, opcode);
  if (opcode.base == "mma" || opcode.Has("mma")) return builder.Multiply();
  if (opcode.Has("load") != opcode.Has("store"))
    return builder.Transfer(/*has_stride=*/operands == 3);
  return opcode.Unsupported();
}

}  // namespace gpurtc::ptx
