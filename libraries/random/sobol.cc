// S. Joe and F. Kuo, "Constructing Sobol sequences with better two-dimensional
// projections", 2008. Scrambling is J. Matousek's: a random triangular matrix,
// and a shift.
#include "libraries/random/sobol.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <memory>
#include <vector>

#include "libraries/random/device_code.h"
#include "libraries/random/source.h"

namespace gpurtc::random {
namespace {

// For each dimension but the first, a primitive polynomial and then as many
// initial numbers as its degree.
constexpr uint32_t kTable[] = {
#include "libraries/random/sobol_table.inc"
};

template <typename Word>
constexpr int kBits = 8 * sizeof(Word);

enum Purpose : uint32_t { kMatrixColumn = 1, kShift };

uint64_t Arbitrary(Purpose purpose, uint32_t dimension, uint32_t index) {
  struct {
    uint32_t x, y, z, w;
  } bits = {purpose, dimension, index, 0};
  bits = device::philox::block(bits, 0, 0);
  return uint64_t{bits.x} << 32 | bits.y;
}

// Moves `row` past the dimension's part of the table.
std::array<uint64_t, 64> PlainVectors(uint32_t dimension,
                                      const uint32_t*& row) {
  std::array<uint64_t, 64> vectors;
  const uint32_t polynomial = dimension == 0 ? 0 : *row++;
  const int degree = dimension == 0 ? 64 : std::bit_width(polynomial) - 1;
  for (int i = 0; i < degree; ++i)
    vectors[i] = uint64_t{dimension == 0 ? 1 : *row++} << (63 - i);
  for (int i = degree; i < 64; ++i) {
    vectors[i] = vectors[i - degree] >> degree;
    for (int back = 1; back <= degree; ++back)
      vectors[i] ^= vectors[i - back] * (polynomial >> (degree - back) & 1);
  }
  return vectors;
}

template <typename Word>
void AppendVectors(uint32_t dimension, const std::array<uint64_t, 64>& plain,
                   bool scrambled, std::vector<Word>& all) {
  // Each bit flips itself and some of the less significant ones.
  std::array<uint64_t, 64> columns = {};
  for (int bit = 64 - kBits<Word>; scrambled && bit < 64; ++bit) {
    columns[bit] =
        (Arbitrary(kMatrixColumn, dimension, bit) | 1ull << 63) >> (63 - bit);
  }
  for (int i = 0; i < kBits<Word>; ++i) {
    uint64_t vector = scrambled ? 0 : plain[i];
    for (uint64_t bits = plain[i]; scrambled && bits != 0; bits &= bits - 1)
      vector ^= columns[std::countr_zero(bits)];
    all.push_back(vector >> (64 - kBits<Word>));
  }
}

template <typename Word>
std::vector<Word> MakeVectors(uint32_t dimensions, bool scrambled) {
  std::vector<Word> all;
  all.reserve(dimensions * kBits<Word>);
  const uint32_t* row = kTable;
  for (uint32_t i = 0; i < dimensions; ++i)
    AppendVectors(i, PlainVectors(i, row), scrambled, all);
  return all;
}

template <typename Word>
Word ShiftOf(uint32_t dimension) {
  return Arbitrary(kShift, dimension, 0) >> (64 - kBits<Word>);
}

// The output has all the points' first coordinates, then their second, and so
// on. A position counts points.
template <typename Word>
class Sobol final : public Source {
 public:
  explicit Sobol(const Settings& settings)
      : settings_(settings),
        vectors_(MakeVectors<Word>(settings.dimensions,
                                   IsScrambled(settings.type))) {}

  uint64_t Distance(const Turns& turns) const override {
    return turns.count / settings_.dimensions;
  }

  void Draw(Executor& executor, const Turns& turns, Sink sink) override {
    const uint64_t points = Distance(turns);
    ForEachBatch(executor, turns.count, [&](uint64_t first, size_t count) {
      Word words[kBatch];
      for (size_t i = 0; i < count;) {
        const uint64_t point = (first + i) % points;
        State state = Start((first + i) / points, turns.position + point);
        for (const size_t end = std::min(count, i + points - point); i < end;
             ++i)
          words[i] = device::sobol<Word>::next(&state);
      }
      sink(first, count, reinterpret_cast<const uint32_t*>(words));
    });
  }

 private:
  struct State {
    Word i, x, c;
    const Word* direction_vectors;
  };

  State Start(uint32_t dimension, uint64_t point) const {
    State state = {0, 0,
                   IsScrambled(settings_.type) ? ShiftOf<Word>(dimension) : 0,
                   &vectors_[dimension * kBits<Word>]};
    device::sobol<Word>::skip(settings_.offset + point, device::steps, &state);
    return state;
  }

  const Settings settings_;
  const std::vector<Word> vectors_;
};

template <typename Word, bool kScrambled>
const Word* AllVectors() {
  static const auto* const kAll =
      new std::vector<Word>(MakeVectors<Word>(kMostDimensions, kScrambled));
  return kAll->data();
}

}  // namespace

template <typename Word>
const Word* DirectionVectors(bool scrambled) {
  return scrambled ? AllVectors<Word, true>() : AllVectors<Word, false>();
}
template const uint32_t* DirectionVectors(bool);
template const uint64_t* DirectionVectors(bool);

template <typename Word>
const Word* ScrambleConstants() {
  static const auto* const kAll = [] {
    auto* all = new std::vector<Word>(kMostDimensions);
    for (uint32_t i = 0; i < kMostDimensions; ++i) (*all)[i] = ShiftOf<Word>(i);
    return all;
  }();
  return kAll->data();
}
template const uint32_t* ScrambleConstants();
template const uint64_t* ScrambleConstants();

std::shared_ptr<Source> MakeSobol(const Settings& settings) {
  if (Has64Bits(settings.type))
    return std::make_shared<Sobol<uint64_t>>(settings);
  return std::make_shared<Sobol<uint32_t>>(settings);
}

}  // namespace gpurtc::random
