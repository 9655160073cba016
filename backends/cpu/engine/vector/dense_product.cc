// Each matrix is converted once, into a list of the CPU's vectors. An element's
// *place* in that list has the bits of its index in some order, the lowest of
// which select it within a vector. Exchanging two bits of the place is one
// shuffle for each vector, so a few exchanges bring C and B into an order in
// which a vector has the same columns of D in both. A stays as it is.
//
// A loop then keeps eight vectors of sums in registers while it goes along K,
// multiplying vectors of B by single elements of A. Last, D is put back in
// order.
#include "backends/cpu/engine/vector/dense_product.h"

#include <numeric>

#include "ir/matrix/arithmetic.h"
#include "ir/matrix/product.h"
#include "llvm/IR/Module.h"

namespace gpurtc::cpu {
namespace {

using llvm::Value;
using matrix::Bits;
using matrix::Form;
using matrix::kFirstValueBit;
using matrix::Operand;

constexpr unsigned kVectorBits = 256;
constexpr unsigned kSumBits = 3;  // Of the number of a vector of sums.

struct Matrix {
  unsigned PlaceOf(unsigned index_bit) const {
    return llvm::find(order, index_bit) - order.begin();
  }
  Bits PlacesOf(Bits bits) const {
    for (unsigned& bit : bits) bit = PlaceOf(bit);
    return bits;
  }

  Bits order;  // For each bit of a place, the bit of the index.
  std::vector<Value*> vectors;
};

// One bit that selects among the vectors of sums, as its bit of the place in
// each matrix. It selects nothing in a factor where that is empty.
struct Direction {
  std::optional<unsigned> a;
  std::optional<unsigned> b;
  unsigned sums;
};

struct Places {
  Value* a;
  Value* b;
  Value* sums;
};

class DenseBuilder {
 public:
  DenseBuilder(llvm::Function& function, const Form& form, unsigned lanes)
      : builder_(
            llvm::BasicBlock::Create(function.getContext(), "", &function)),
        form_(form),
        lanes_(lanes),
        number_(matrix::SumType(function.getContext(), form)) {
    Value* next = function.getArg(0);
    for (const auto& [operand, address] :
         {std::pair(&form_.a, &a_), std::pair(&form_.b, &b_),
          std::pair(&form_.c, &c_), std::pair(&form_.d, &d_)}) {
      *address = next;
      next = builder_.CreateConstGEP1_32(
          builder_.getIntNTy(operand->register_bits()), next,
          operand->registers() * lanes);
      // A wider warp does several products side by side.
      for (unsigned bit = llvm::Log2_32(form.threads()); 1u << bit < lanes;
           ++bit)
        operand->batches.push_back(bit);
    }
    // Neighbouring lanes should have one row of D, which spares exchanges.
    if (llvm::is_contained(form_.d.rows, 0)) {
      std::swap(form_.a, form_.b);
      std::swap(a_, b_);
      std::swap(form_.c.rows, form_.c.columns);
      std::swap(form_.d.rows, form_.d.columns);
    }
    width_ = std::min(kVectorBits / form.d.register_bits(),
                      1u << form_.d.columns.size());
    low_bits_ = llvm::Log2_32(width_);
  }

  void Build() {
    const Matrix a = Load(form_.a, a_);
    Matrix b = Load(form_.b, b_);
    Matrix sums = Load(form_.c, c_);
    const Bits columns = ChooseVectorColumns(sums);
    for (const auto [place, column] : llvm::enumerate(columns)) {
      Exchange(sums, place, sums.PlaceOf(form_.d.columns[column]));
      Exchange(b, place, b.PlaceOf(form_.b.rows[column]));
    }
    const std::vector<Value*> addends = sums.vectors;
    for (Value*& sum : sums.vectors) sum = matrix::StartSum(form_, sum);
    Multiply(a, b, sums);
    for (auto [sum, addend] : llvm::zip(sums.vectors, addends))
      sum = matrix::FinishSum(builder_, form_, sum, addend);
    StoreResult(std::move(sums));
    builder_.CreateRetVoid();
  }

 private:
  llvm::Type* VectorOf(llvm::Type* element) const {
    return llvm::FixedVectorType::get(element, width_);
  }

  // The order of an operand's elements in memory.
  Bits StoredOrder(const Operand& operand) const {
    Bits order(llvm::Log2_32(operand.values()));
    std::iota(order.begin(), order.end(), kFirstValueBit);
    Bits lane(llvm::Log2_32(lanes_));
    std::iota(lane.begin(), lane.end(), 0);
    order.insert(order.begin() + llvm::Log2_32(operand.per_register()),
                 lane.begin(), lane.end());
    return order;
  }

  Matrix Load(const Operand& operand, Value* address) {
    const unsigned bits = matrix::BitsOf(operand.element);
    const unsigned unit = std::max(bits, 8u);
    llvm::Type* type = VectorOf(builder_.getIntNTy(unit));
    Matrix loaded = {StoredOrder(operand), {}};
    // The two halves of a byte go to different vectors.
    if (bits < unit)
      std::rotate(loaded.order.begin(), loaded.order.begin() + 1,
                  loaded.order.begin() + 1 + low_bits_);
    for (unsigned i = 0; i < operand.values() * lanes_ * bits / unit / width_;
         ++i) {
      Value* units = builder_.CreateLoad(
          type, builder_.CreateConstGEP1_32(type, address, i));
      for (unsigned shift = 0; shift < unit; shift += bits)
        loaded.vectors.push_back(matrix::Widen(
            builder_, operand.element, builder_.CreateLShr(units, shift)));
    }
    return loaded;
  }

  void StoreResult(Matrix sums) {
    const Bits order = StoredOrder(form_.d);
    for (unsigned place = 0; place < order.size(); ++place)
      Exchange(sums, place, sums.PlaceOf(order[place]));
    for (const auto [i, vector] : llvm::enumerate(sums.vectors))
      builder_.CreateStore(
          vector, builder_.CreateConstGEP1_32(vector->getType(), d_, i));
  }

  // For each bit that selects within a vector, the bit of D's column that it is
  // to be. Those that C has there already stay.
  Bits ChooseVectorColumns(const Matrix& sums) const {
    const Bits places = sums.PlacesOf(form_.d.columns);
    Bits columns;
    unsigned spare = 0;
    for (unsigned place = 0; place < low_bits_; ++place) {
      unsigned column = llvm::find(places, place) - places.begin();
      if (column == places.size()) {
        while (places[spare] < low_bits_) ++spare;
        column = spare++;
      }
      columns.push_back(column);
    }
    return columns;
  }

  void Exchange(Matrix& matrix, unsigned low, unsigned high) {
    if (low == high) return;
    std::swap(matrix.order[low], matrix.order[high]);
    const auto source_of = [&](unsigned place) {
      const unsigned differ = (place >> low ^ place >> high) & 1;
      return place ^ differ << low ^ differ << high;
    };
    const std::vector<Value*> old = matrix.vectors;
    for (auto [i, vector] : llvm::enumerate(matrix.vectors)) {
      const unsigned first = source_of(i * width_) / width_;
      unsigned second = first;
      llvm::SmallVector<int> picks;
      for (unsigned j = 0; j < width_; ++j) {
        const unsigned source = source_of(i * width_ + j);
        if (source / width_ != first) second = source / width_;
        picks.push_back(source % width_ +
                        (source / width_ != first ? width_ : 0));
      }
      vector = builder_.CreateShuffleVector(old[first], old[second], picks);
    }
  }

  Value* Spill(const Matrix& matrix) {
    llvm::Type* type = VectorOf(number_);
    Value* memory = builder_.CreateAlloca(
        llvm::ArrayType::get(type, matrix.vectors.size()));
    for (const auto [i, vector] : llvm::enumerate(matrix.vectors))
      builder_.CreateStore(vector,
                           builder_.CreateConstGEP1_32(type, memory, i));
    return memory;
  }

  // The first of them span the sums that are in registers together. With rows
  // and columns among those, each load serves several.
  std::vector<Direction> DirectionsOf(const Matrix& a, const Matrix& b,
                                      const Matrix& sums) const {
    std::vector<Direction> directions;
    for (const auto [own, sum] : llvm::zip(form_.b.rows, form_.d.columns)) {
      if (sums.PlaceOf(sum) >= low_bits_)
        directions.push_back({std::nullopt, b.PlaceOf(own), sums.PlaceOf(sum)});
    }
    const size_t first_row = std::min<size_t>(directions.size(), 1);
    for (const auto [own, sum] : llvm::zip(form_.a.rows, form_.d.rows))
      directions.insert(directions.begin() + first_row,
                        {a.PlaceOf(own), std::nullopt, sums.PlaceOf(sum)});
    for (const auto [in_a, in_b, sum] :
         llvm::zip(form_.a.batches, form_.b.batches, form_.d.batches))
      directions.push_back(
          {a.PlaceOf(in_a), b.PlaceOf(in_b), sums.PlaceOf(sum)});
    return directions;
  }

  // Goes from `start` in those of the directions whose bit `number` has.
  Places Advance(const Places& start, llvm::ArrayRef<Direction> directions,
                 Value* number) {
    matrix::BitMoves a, b, sums;
    for (const auto [i, direction] : llvm::enumerate(directions)) {
      if (direction.a) a.emplace_back(i, *direction.a);
      if (direction.b) b.emplace_back(i, *direction.b);
      sums.emplace_back(i, direction.sums);
    }
    const auto step = [&](Value* from, const matrix::BitMoves& moves) {
      return builder_.CreateGEP(number_, from,
                                matrix::MoveBits(builder_, number, moves));
    };
    return {step(start.a, a), step(start.b, b), step(start.sums, sums)};
  }

  void Multiply(const Matrix& a, const Matrix& b, Matrix& sums) {
    const Places start = {Spill(a), Spill(b), Spill(sums)};
    const std::vector<Direction> directions = DirectionsOf(a, b, sums);
    const llvm::ArrayRef inner =
        llvm::ArrayRef(directions).take_front(kSumBits);
    const llvm::ArrayRef outer =
        llvm::ArrayRef(directions).drop_front(inner.size());

    llvm::BasicBlock* before = builder_.GetInsertBlock();
    const auto new_block = [&] {
      return llvm::BasicBlock::Create(builder_.getContext(), "",
                                      before->getParent());
    };
    llvm::BasicBlock* loop = new_block();
    builder_.CreateBr(loop);
    builder_.SetInsertPoint(loop);
    llvm::PHINode* pass = builder_.CreatePHI(builder_.getInt32Ty(), 2);
    const Places corner = Advance(start, outer, pass);
    std::vector<Places> tile;
    tile.reserve(size_t{1} << inner.size());
    for (unsigned i = 0; i < 1u << inner.size(); ++i)
      tile.push_back(Advance(corner, inner, builder_.getInt32(i)));
    MultiplyTile(tile, a.PlacesOf(form_.a.columns),
                 b.PlacesOf(form_.b.columns));
    Value* next = builder_.CreateAdd(pass, builder_.getInt32(1));
    pass->addIncoming(builder_.getInt32(0), before);
    pass->addIncoming(next, loop);
    llvm::BasicBlock* after = new_block();
    builder_.CreateCondBr(
        builder_.CreateICmpEQ(next, builder_.getInt32(1 << outer.size())),
        after, loop);

    builder_.SetInsertPoint(after);
    llvm::Type* type = VectorOf(number_);
    for (auto [i, vector] : llvm::enumerate(sums.vectors))
      vector = builder_.CreateLoad(
          type, builder_.CreateConstGEP1_32(type, start.sums, i));
  }

  // Later passes merge the loads that several sums share.
  void MultiplyTile(const std::vector<Places>& tile, const Bits& depth_in_a,
                    const Bits& depth_in_b) {
    llvm::Type* type = VectorOf(number_);
    std::vector<Value*> sums;
    sums.reserve(tile.size());
    for (const Places& places : tile)
      sums.push_back(builder_.CreateLoad(type, places.sums));
    for (unsigned k = 0; k < 1u << depth_in_a.size(); ++k) {
      const auto load = [&](llvm::Type* what, Value* start, const Bits& depth) {
        return builder_.CreateLoad(
            what, builder_.CreateConstGEP1_32(number_, start,
                                              matrix::Spread(k, depth)));
      };
      for (auto [places, sum] : llvm::zip(tile, sums)) {
        Value* left = builder_.CreateVectorSplat(
            width_, load(number_, places.a, depth_in_a));
        sum = matrix::AddProduct(builder_, form_, left,
                                 load(type, places.b, depth_in_b), sum);
      }
    }
    for (const auto [places, sum] : llvm::zip(tile, sums))
      builder_.CreateStore(sum, places.sums);
  }

  llvm::IRBuilder<> builder_;
  Form form_;
  unsigned lanes_;
  llvm::Type* number_;  // What sums are kept in.
  unsigned width_ = 0;  // Of a vector.
  unsigned low_bits_ = 0;
  Value* a_ = nullptr;
  Value* b_ = nullptr;
  Value* c_ = nullptr;
  Value* d_ = nullptr;
};

}  // namespace

llvm::Function* DenseProductFor(llvm::Module& module, const Form& form,
                                unsigned lanes) {
  const std::string name = "cpu.dense_product." + form.Name();
  if (llvm::Function* known = module.getFunction(name)) return known;
  llvm::IRBuilder<> types(module.getContext());
  llvm::Function* function = llvm::Function::Create(
      llvm::FunctionType::get(types.getVoidTy(), types.getPtrTy(), false),
      llvm::GlobalValue::InternalLinkage, name, module);
  function->setDoesNotThrow();
  function->setOnlyAccessesArgMemory();
  DenseBuilder(*function, form, lanes).Build();
  return function;
}

}  // namespace gpurtc::cpu
