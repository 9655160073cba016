#include "tools/diff/contents.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cfloat>
#include <cmath>
#include <cstring>
#include <istream>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"

namespace gpurtc::diff {
namespace {

using journal::Use;

constexpr uint64_t kBlockSize = uint64_t{256} << 10;
constexpr uint16_t kFloatTypes[] = {Use::kHalf, Use::kBfloat, Use::kFloat,
                                    Use::kDouble};

bool IsFloat(uint16_t type) { return (type & Use::kAnyFloat) != 0; }

uint32_t WidthOf(uint16_t type) {
  if (type == Use::kInt8) return 1;
  if ((type & (Use::kInt16 | Use::kHalf | Use::kBfloat)) != 0) return 2;
  return (type & (Use::kInt32 | Use::kFloat)) != 0 ? 4 : 8;
}

// The aligned word of `width` bytes that holds `offset`. Blocks are padded.
uint64_t WordAt(const char* block, size_t offset, uint32_t width) {
  uint64_t word = 0;
  std::memcpy(&word, block + (offset & ~size_t{width - 1}), sizeof(word));
  return width == 8 ? word : word & ((uint64_t{1} << (8 * width)) - 1);
}

int64_t Signed(uint64_t bits, uint32_t width) {
  return static_cast<int64_t>(bits << (64 - 8 * width)) >> (64 - 8 * width);
}

double ValueOf(uint64_t bits, uint16_t type) {
  switch (type) {
    case Use::kHalf:
      return std::bit_cast<_Float16>(static_cast<uint16_t>(bits));
    case Use::kBfloat:
      return std::bit_cast<float>(static_cast<uint32_t>(bits << 16));
    case Use::kFloat:
      return std::bit_cast<float>(static_cast<uint32_t>(bits));
    case Use::kDouble:
      return std::bit_cast<double>(bits);
    default:
      return static_cast<double>(Signed(bits, WidthOf(type)));
  }
}

// Integers read as floats are mostly tiny or not numbers, and sentinels huge.
bool IsOrdinary(double value) {
  return std::abs(value) > 1e-30 && std::abs(value) < 1e30;
}

// One block of each snapshot of some contents.
class Blocks {
 public:
  explicit Blocks(const Contents& contents) : contents_(contents) {}

  void Load(uint64_t start, size_t size) {
    Read(contents_.after, start, size, after_);
    if (contents_.before) Read(*contents_.before, start, size, before_);
  }
  const char* after() const { return after_.data(); }
  bool Changed(size_t offset, uint32_t width) const {
    return !contents_.before || WordAt(before_.data(), offset, width) !=
                                    WordAt(after(), offset, width);
  }

 private:
  // A file ends early where the rest is zero.
  void Read(const journal::Snapshot& snapshot, uint64_t start, size_t size,
            std::vector<char>& block) const {
    block.assign(size + 2 * sizeof(uint64_t), 0);
    contents_.file->clear();
    contents_.file->seekg(snapshot.offset + start).read(block.data(), size);
  }

  const Contents& contents_;
  std::vector<char> before_;
  std::vector<char> after_;
};

double MeanMagnitude(std::string sample, uint16_t type) {
  const uint32_t width = WidthOf(type);
  const size_t count = sample.size() / width;
  sample.append(sizeof(uint64_t), '\0');
  double mean = 0;
  for (size_t i = 0; i < count; ++i) {
    const double value = ValueOf(WordAt(sample.data(), i * width, width), type);
    if (IsOrdinary(value)) mean += std::abs(value) / count;
  }
  return mean;
}

uint64_t Scramble(uint64_t bits) {
  bits = (bits ^ bits >> 32) * 0x9e3779b97f4a7c15;
  return (bits ^ bits >> 29) * 0xbf58476d1ce4e5b9;
}

}  // namespace

Elements::Elements(const Use& use, const Tolerance& tolerance)
    : tolerance_(tolerance),
      accumulated_(use.accumulated),
      types_(use.types & ~Use::kCopied) {
  const bool is_copied = (use.types & Use::kCopied) != 0 || types_ == 0;
  is_sure_ = !is_copied && std::has_single_bit(types_);
  is_mixed_ = std::popcount(types_) > 1;
  if (types_ == 0) types_ = Use::kInt32;
  for (uint16_t type = 1; type <= types_; type <<= 1) {
    if ((types_ & type) != 0 && (type_ == 0 || WidthOf(type) < width_)) {
      type_ = type;
      width_ = WidthOf(type);
    }
  }
  if (is_copied) types_ |= Use::kFloat | Use::kDouble;
}

std::string Elements::Show(uint64_t bits) const {
  if (IsFloat(type_)) {
    return absl::StrFormat("%.*g", type_ == Use::kDouble ? 17 : 9,
                           ValueOf(bits, type_));
  }
  const int64_t number = Signed(bits, width_);
  if (std::abs(static_cast<double>(number)) < 1 << 24) {
    return absl::StrCat(number);
  }
  const double as_float =
      ValueOf(bits, width_ == 8 ? Use::kDouble : Use::kFloat);
  if (!is_sure_ && IsOrdinary(as_float)) {
    return absl::StrFormat("%#x (%g as a float)", bits, as_float);
  }
  return absl::StrFormat("%d (%#x)", number, bits);
}

double Elements::Relative(uint16_t type) const {
  const double usual = type == Use::kDouble  ? 1e-9
                       : type == Use::kFloat ? 1e-4
                                             : 1e-2;
  // Atomics add in any order, one by one, so their errors pile up.
  return tolerance_.relative.value_or(accumulated_ ? 10 * usual : usual);
}

bool Elements::AreClose(double a, double b, uint16_t type,
                        double magnitude) const {
  if (!std::isfinite(a) || !std::isfinite(b)) {
    return a == b || (std::isnan(a) && std::isnan(b));
  }
  // A value that cancellation left near zero has the errors of its neighbours.
  const double absolute =
      tolerance_.absolute.value_or(Relative(type) * magnitude / 10);
  return std::abs(a - b) <=
         absolute + Relative(type) * std::max(std::abs(a), std::abs(b));
}

bool Elements::Agree(const char* expected, const char* actual, size_t offset,
                     double magnitude) const {
  const auto values = [&](size_t at, uint16_t type) {
    return std::pair(ValueOf(WordAt(expected, at, WidthOf(type)), type),
                     ValueOf(WordAt(actual, at, WidthOf(type)), type));
  };
  if (is_sure_ && IsFloat(type_)) {
    const auto [a, b] = values(offset, type_);
    return AreClose(a, b, type_, magnitude);
  }
  const bool holds_pointers = (types_ & Use::kPointer) != 0;
  if ((!is_sure_ || width_ == 8) &&
      IsAddress(WordAt(expected, offset, 8), holds_pointers) &&
      IsAddress(WordAt(actual, offset, 8), holds_pointers)) {
    return true;
  }
  // In a struct or a copy, whatever looks like a float is taken for one.
  return std::ranges::any_of(kFloatTypes, [&](uint16_t type) {
    if ((types_ & type) == 0) return false;
    for (size_t at = offset; at < offset + width_; at += WidthOf(type)) {
      const auto [a, b] = values(at, type);
      if (a != b &&
          !(IsOrdinary(a) && IsOrdinary(b) && AreClose(a, b, type, 0))) {
        return false;
      }
    }
    return true;
  });
}

Summary Elements::Summarize(const Contents& contents) const {
  constexpr int kBias = 128;  // Enough for any ordinary value's exponent.
  std::array<uint64_t, 2 * kBias> exponents = {};
  uint64_t ordinary = 0;
  Summary summary = {.size = contents.size};
  Blocks blocks(contents);
  for (uint64_t start = 0; start < contents.size; start += kBlockSize) {
    const size_t size = std::min(kBlockSize, contents.size - start);
    blocks.Load(start, size);
    for (size_t at = 0; at < size; at += width_) {
      if (!blocks.Changed(at, width_)) continue;
      if (summary.end == 0) summary.begin = start + at;
      summary.end = start + at + width_;
      const double value = ValueOf(WordAt(blocks.after(), at, width_), type_);
      ++summary.count;
      summary.sum += value;
      summary.sum_of_magnitudes += std::abs(value);
      if (!IsOrdinary(value)) continue;
      ++ordinary;
      ++exponents[(std::bit_cast<uint64_t>(value) >> 52 & 0x7ff) - 1023 +
                  kBias];
    }
  }
  uint64_t smaller = 0;
  for (int exponent = -kBias; 2 * smaller < ordinary; ++exponent) {
    smaller += exponents[exponent + kBias];
    summary.typical_magnitude = std::ldexp(1, exponent);
  }
  return summary;
}

Difference Elements::Compare(const Contents& expected, const Contents& actual,
                             const Summary& scale) const {
  const uint64_t total = std::min(expected.size, actual.size);
  Difference difference;
  uint64_t unordered_gap = 0;
  Blocks ours(expected);
  Blocks theirs(actual);
  for (uint64_t start = 0; start < total; start += kBlockSize) {
    const size_t size = std::min(kBlockSize, total - start);
    ours.Load(start, size);
    theirs.Load(start, size);
    if (std::memcmp(ours.after(), theirs.after(), size) == 0) continue;
    for (size_t at = 0; at < size; at += width_) {
      const uint64_t a = WordAt(ours.after(), at, width_);
      const uint64_t b = WordAt(theirs.after(), at, width_);
      unordered_gap += Scramble(a) - Scramble(b);
      if (a == b ||
          Agree(ours.after(), theirs.after(), at, scale.typical_magnitude)) {
        continue;
      }
      if (!ours.Changed(at, width_) && !theirs.Changed(at, width_)) {
        ++difference.unwritten_count;
        continue;
      }
      const double gap = std::abs(ValueOf(a, type_) - ValueOf(b, type_));
      difference.largest_gap = IsFloat(type_) && std::isfinite(gap)
                                   ? std::max(difference.largest_gap, gap)
                                   : INFINITY;
      if (difference.count++ == 0) {
        difference.first_offset = start + at;
        difference.expected = a;
        difference.actual = b;
      }
    }
  }
  difference.is_reordering = unordered_gap == 0;
  return difference;
}

double Elements::RoundingOfSums(const journal::Launch& launch,
                                uint64_t sums) const {
  if (tolerance_.relative || tolerance_.absolute) return 0;
  double total = 0;
  double largest = 0;
  for (const journal::Buffer& buffer : launch.buffers) {
    const uint16_t type = std::bit_floor(buffer.TotalUse().floats_read);
    if (type == 0) continue;
    const double mean = MeanMagnitude(buffer.sample, type);
    total += mean * buffer.size / WidthOf(type);
    largest = std::max(largest, mean);
  }
  const double epsilon = type_ == Use::kDouble ? DBL_EPSILON : FLT_EPSILON;
  // The result may be a mean or a maximum, which is no larger than a term.
  return std::min(2 * epsilon * total / std::max<uint64_t>(sums, 1),
                  largest / 100);
}

bool Elements::SumsAgree(const Summary& expected, const Summary& actual) const {
  const long double gap = std::abs(expected.sum - actual.sum);
  if (IsFloat(type_)) {
    return gap <= tolerance_.absolute.value_or(0) +
                      Relative(type_) * expected.sum_of_magnitudes;
  }
  return std::fmod(gap, std::ldexp(1.0L, 8 * width_)) == 0;
}

}  // namespace gpurtc::diff
