// A fragment is a grid of *tiles*. A tile has 8 *lines* (rows of A and of the
// accumulator, columns of B), and four neighbouring lanes share each line. In A
// and B each of them holds one register of it, along K. In the accumulator each
// holds two elements.
#include "ir/ptx/matrices.h"

#include <string>

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Module.h"

namespace gpurtc::ptx {
namespace {

constexpr unsigned kLines = 8;
constexpr unsigned kLanesPerLine = 4;

struct Shape {
  unsigned m = 0;
  unsigned n = 0;
  unsigned k = 0;
};

// Zero unless the opcode has a shape of whole tiles.
Shape ShapeOf(const Opcode& opcode) {
  for (llvm::StringRef word : opcode.words) {
    Shape shape;
    const auto take = [&](const char* letter, unsigned& size, unsigned most) {
      return word.consume_front(letter) && !word.consumeInteger(10, size) &&
             llvm::isPowerOf2_32(size) && size <= most;
    };
    if (take("m", shape.m, 32) && take("n", shape.n, 32) &&
        take("k", shape.k, 256) && word.empty() &&
        std::min(shape.m, shape.n) >= kLines)
      return shape;
  }
  return {};
}

// One of A, B and the accumulator.
struct Fragment {
  Fragment(char role, std::string_view element, const Shape& shape,
           bool is_wmma)
      : role(role),
        element(element),
        bits(TypeNamed(element)->bits),
        word_bits(std::max(bits, 32u)) {
    line_tiles = (role == 'b' ? shape.n : shape.m) / kLines;
    cross_tiles =
        is_sum() ? shape.n / kLines : shape.k / (kLanesPerLine * per_word());
    used = line_tiles * cross_tiles;
    if (is_sum()) used = 2 * used / per_word();
    // wmma keeps copies of halves, to fill eight registers.
    registers = is_wmma && !is_sum() && element == "f16" ? 8 : used;
  }

  bool is_sum() const { return role == 'c'; }
  unsigned per_word() const { return word_bits / bits; }
  bool IsValid() const {
    return used != 0 && used <= registers && registers <= 8 &&
           (!is_sum() || bits >= 16);
  }

  unsigned TileIndex(unsigned line_tile, unsigned cross_tile) const {
    // Tiles are numbered down this many lines of tiles first, then across.
    const unsigned run = is_sum()      ? line_tiles
                         : role == 'a' ? std::min(line_tiles, 2u)
                                       : 1;
    return (line_tile / run * cross_tiles + cross_tile) * run + line_tile % run;
  }

  char role;
  std::string_view element;
  unsigned bits;
  unsigned word_bits;
  unsigned line_tiles = 0;
  unsigned cross_tiles = 0;
  unsigned used = 0;
  unsigned registers = 0;
};

class MatrixBuilder {
 public:
  MatrixBuilder(InstructionSet& set, const Opcode& opcode)
      : set_(set),
        opcode_(opcode),
        shape_(ShapeOf(opcode)),
        is_transposed_(is_wmma() && shape_.n > shape_.m),
        builder_(set.module().getContext()) {}

  absl::StatusOr<Instruction> Multiply() {
    std::vector<std::string_view> types = opcode_.types;
    if (types.size() == 2 && is_wmma())
      types.insert(types.begin() + 1, 2, "f16");
    // Only wmma takes other layouts, and its loads have already converted them.
    const bool is_row_by_column =
        llvm::StringRef(opcode_.text).contains(".row.col.");
    if (types.size() != 4 || !(is_wmma() || is_row_by_column) ||
        !HasOnlyKnownWords())
      return opcode_.Unsupported();
    const Fragment d = Make('c', types[0]), a = Make('a', types[1]),
                   b = Make('b', types[2]), c = Make('c', types[3]);
    const bool saturates = opcode_.Has("satfinite");
    const absl::StatusOr<Instruction> dot =
        set_.Find(Opcode(DotName(a, b, d)), 0);
    if (!dot.ok() || !set_.Find(Opcode(DotName(a, b, c)), 0).ok() ||
        (saturates && d.element != "s32") || !a.IsValid() || !b.IsValid() ||
        !c.IsValid() || !d.IsValid())
      return opcode_.Unsupported();

    const llvm::FunctionType& dot_type = *dot->function->getFunctionType();
    llvm::SmallVector<llvm::Type*> inputs(a.registers + b.registers,
                                          dot_type.getParamType(0));
    inputs.append(c.registers, RegisterType(c));
    const Values arguments = Begin(inputs, RegisterType(d), d.registers);
    const llvm::ArrayRef<llvm::Value*> all(arguments);
    const Values addends = Unpack(c, all.take_back(c.registers));
    Values sums =
        saturates ? Values(addends.size(), builder_.getInt32(0)) : addends;
    for (unsigned step = 0; step < a.cross_tiles; ++step) {
      for (unsigned word = 0; word < kLanesPerLine; ++word) {
        const llvm::ArrayRef<llvm::Value*> rest = all.drop_front(a.registers);
        if (is_transposed_) {
          Accumulate(*dot, b, rest, a, all, step, word, sums);
        } else {
          Accumulate(*dot, a, all, b, rest, step, word, sums);
        }
      }
    }
    for (unsigned i = 0; saturates && i < sums.size(); ++i)
      sums[i] = set_.Emit(builder_, "add.sat.s32", {sums[i], addends[i]})[0];
    return End(Pack(d, sums));
  }

  absl::StatusOr<Instruction> Transfer(bool has_stride) {
    if (opcode_.types.size() != 1 || opcode_.Has("row") == opcode_.Has("col") ||
        !HasOnlyKnownWords())
      return opcode_.Unsupported();
    const bool stores = opcode_.Has("store");
    const Fragment fragment = Make(opcode_.Has("a")   ? 'a'
                                   : opcode_.Has("b") ? 'b'
                                                      : 'c',
                                   opcode_.types[0]);
    const bool lines_are_contiguous =
        opcode_.Has((fragment.role == 'b') != is_transposed_ ? "col" : "row");
    if (!fragment.IsValid() || (stores && !fragment.is_sum()) ||
        (fragment.bits < 8 && !lines_are_contiguous))
      return opcode_.Unsupported();

    llvm::Type* type = RegisterType(fragment);
    llvm::SmallVector<llvm::Type*> inputs = {builder_.getPtrTy()};
    inputs.append(stores ? fragment.registers : 0, type);
    inputs.append(has_stride, builder_.getInt32Ty());
    const Values arguments =
        Begin(inputs, type, stores ? 0 : fragment.registers);
    const unsigned line_length =
        fragment.is_sum() ? fragment.cross_tiles * kLines : shape_.k;
    llvm::Value* stride =
        has_stride ? arguments.back()
                   : builder_.getInt32(lines_are_contiguous
                                           ? line_length
                                           : fragment.line_tiles * kLines);

    Values registers(fragment.registers, llvm::Constant::getNullValue(type));
    if (stores)
      registers.assign(arguments.begin() + 1,
                       arguments.begin() + 1 + fragment.registers);
    set_.NoteRegion(builder_, NotedRegion::kMatrixAccess);
    SynchronizeWarp();
    ForEachPiece(fragment, lines_are_contiguous, arguments[0], stride,
                 [&](llvm::Value* address, unsigned first_bit, unsigned bits) {
                   Move(stores, address,
                        registers[first_bit / fragment.word_bits],
                        first_bit % fragment.word_bits, bits);
                 });
    SynchronizeWarp();
    set_.NoteRegion(builder_, NotedRegion::kNone);
    for (unsigned i = fragment.used; i < fragment.registers; ++i)
      registers[i] = registers[i - fragment.used];
    return End(stores ? Values() : registers);
  }

 private:
  bool is_wmma() const { return opcode_.base == "wmma"; }

  Fragment Make(char role, std::string_view element) const {
    if (!is_transposed_) return {role, element, shape_, is_wmma()};
    const char other = role == 'c' ? role : role == 'a' ? 'b' : 'a';
    return {other, element, {shape_.n, shape_.m, shape_.k}, is_wmma()};
  }

  bool HasOnlyKnownWords() const {
    const std::string shape =
        absl::StrFormat("m%dn%dk%d", shape_.m, shape_.n, shape_.k);
    return shape_.k != 0 &&
           opcode_.HasOnly({shape, "mma", "load", "store", "a", "b", "c", "d",
                            "row", "col", "satfinite", "rn", "popc", "and",
                            "xor"});
  }

  std::string DotName(const Fragment& a, const Fragment& b,
                      const Fragment& sum) const {
    const char* logic = opcode_.Has("and")   ? ".and"
                        : opcode_.Has("xor") ? ".xor"
                                             : "";
    return llvm::join_items(".", std::string("matrix dot") + logic,
                            sum.element == "f16" ? "f32" : sum.element,
                            a.element, b.element);
  }

  llvm::Type* RegisterType(const Fragment& fragment) {
    if (fragment.element == "f32") return builder_.getFloatTy();
    return fragment.element == "f64" ? builder_.getDoubleTy()
                                     : builder_.getIntNTy(fragment.word_bits);
  }

  Values Begin(llvm::ArrayRef<llvm::Type*> inputs, llvm::Type* result,
               unsigned results) {
    llvm::Type* all = llvm::StructType::get(
        builder_.getContext(), llvm::SmallVector<llvm::Type*>(results, result));
    function_ = llvm::Function::Create(
        llvm::FunctionType::get(all, inputs, false),
        llvm::GlobalValue::InternalLinkage, "ptx matrices", set_.module());
    function_->setConvergent();
    builder_.SetInsertPoint(
        llvm::BasicBlock::Create(builder_.getContext(), "", function_));
    llvm::Value* lane =
        builder_.CreateAnd(set_.ReadSpecialRegister(builder_, "%laneid"), 31);
    line_ = builder_.CreateLShr(lane, 2);
    member_ = builder_.CreateAnd(lane, 3);
    return Values(llvm::make_pointer_range(function_->args()));
  }

  Instruction End(llvm::ArrayRef<llvm::Value*> results) {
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

  llvm::Value* Scale(llvm::Value* value, unsigned factor, unsigned offset) {
    return builder_.CreateAdd(
        builder_.CreateMul(value, builder_.getInt32(factor)),
        builder_.getInt32(offset));
  }

  // Sums of halves are kept in float, and rounded once.
  Values Unpack(const Fragment& fragment,
                llvm::ArrayRef<llvm::Value*> registers) {
    if (fragment.element != "f16") return Values(registers);
    Values elements;
    for (llvm::Value* pair : registers) {
      for (llvm::Value* half : {pair, builder_.CreateLShr(pair, 16)})
        elements.append(
            set_.Emit(builder_, "cvt.f32.f16",
                      {builder_.CreateTrunc(half, builder_.getInt16Ty())}));
    }
    return elements;
  }

  Values Pack(const Fragment& fragment, const Values& elements) {
    if (fragment.element != "f16") return elements;
    Values registers;
    for (size_t i = 0; i < elements.size(); i += 2)
      registers.append(set_.Emit(builder_, "cvt.rn.f16x2.f32",
                                 {elements[i + 1], elements[i]}));
    return registers;
  }

  llvm::Value* FromLane(llvm::Value* lane, llvm::Value* value) {
    const bool is_double = value->getType()->isDoubleTy();
    return set_.Emit(builder_,
                     is_double ? "matrix shuffle.f64" : "matrix shuffle.b32",
                     {lane, value})[0];
  }

  // Adds the products of one register's depth.
  void Accumulate(const Instruction& dot, const Fragment& a,
                  llvm::ArrayRef<llvm::Value*> a_registers, const Fragment& b,
                  llvm::ArrayRef<llvm::Value*> b_registers, unsigned step,
                  unsigned word, Values& sums) {
    Values rows;
    for (unsigned tile = 0; tile < a.line_tiles; ++tile)
      rows.push_back(FromLane(Scale(line_, kLanesPerLine, word),
                              a_registers[a.TileIndex(tile, step)]));
    for (unsigned tile = 0; tile < b.line_tiles; ++tile) {
      for (unsigned side = 0; side < 2; ++side) {
        llvm::Value* column = FromLane(
            Scale(member_, 2 * kLanesPerLine, side * kLanesPerLine + word),
            b_registers[b.TileIndex(tile, step)]);
        for (unsigned row = 0; row < rows.size(); ++row) {
          llvm::Value*& sum = sums[2 * (tile * rows.size() + row) + side];
          sum = set_.Emit(builder_, dot, {rows[row], column, sum})[0];
        }
      }
    }
  }

  // Visits what this lane holds, as single elements or whole registers.
  void ForEachPiece(const Fragment& fragment, bool lines_are_contiguous,
                    llvm::Value* base, llvm::Value* stride,
                    llvm::function_ref<void(llvm::Value* address,
                                            unsigned first_bit, unsigned bits)>
                        visit) {
    const unsigned per_lane = fragment.is_sum() ? 2 : fragment.per_word();
    const unsigned per_piece = lines_are_contiguous ? fragment.per_word() : 1;
    for (unsigned tile = 0; tile < fragment.line_tiles * fragment.cross_tiles;
         ++tile) {
      const unsigned line_tile = tile % fragment.line_tiles,
                     cross_tile = tile / fragment.line_tiles;
      for (unsigned i = 0; i < per_lane; i += per_piece) {
        llvm::Value* major = Scale(line_, 1, line_tile * kLines);
        llvm::Value* minor =
            Scale(member_, per_lane, cross_tile * kLanesPerLine * per_lane + i);
        if (!lines_are_contiguous) std::swap(major, minor);
        const auto wide = [&](llvm::Value* value) {
          return builder_.CreateZExt(value, builder_.getInt64Ty());
        };
        llvm::Value* index = builder_.CreateAdd(
            builder_.CreateMul(wide(major), wide(stride)), wide(minor));
        llvm::Value* offset = builder_.CreateLShr(
            builder_.CreateMul(index, builder_.getInt64(fragment.bits)), 3);
        visit(builder_.CreatePtrAdd(base, offset),
              (fragment.TileIndex(line_tile, cross_tile) * per_lane + i) *
                  fragment.bits,
              per_piece * fragment.bits);
      }
    }
  }

  void Move(bool stores, llvm::Value* address, llvm::Value*& word,
            unsigned shift, unsigned bits) {
    const bool is_whole = bits == word->getType()->getPrimitiveSizeInBits();
    llvm::Type* type = is_whole ? word->getType() : builder_.getIntNTy(bits);
    if (stores) {
      builder_.CreateStore(
          is_whole
              ? word
              : builder_.CreateTrunc(builder_.CreateLShr(word, shift), type),
          address);
      return;
    }
    llvm::Value* piece = builder_.CreateLoad(type, address);
    word = is_whole
               ? piece
               : builder_.CreateOr(
                     builder_.CreateShl(
                         builder_.CreateZExt(piece, word->getType()), shift),
                     word);
  }

  InstructionSet& set_;
  const Opcode& opcode_;
  const Shape shape_;
  // An H100 lays out a wide product as the transpose of a tall one.
  const bool is_transposed_;
  llvm::IRBuilder<> builder_;
  llvm::Function* function_ = nullptr;
  llvm::Value* line_ = nullptr;    // This lane's, within a tile.
  llvm::Value* member_ = nullptr;  // Its place among that line's lanes.
};

}  // namespace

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
