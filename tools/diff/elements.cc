#include "tools/diff/elements.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cfloat>
#include <cmath>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "driver/record/words.h"

namespace gpurtc::diff {
namespace {

using journal::IsOrdinary;
using journal::Signed;
using journal::Use;
using journal::ValueOf;
using journal::WidthOf;
using journal::WordAt;

constexpr uint16_t kFloatTypes[] = {Use::kHalf, Use::kBfloat, Use::kFloat,
                                    Use::kDouble};

bool IsFloat(uint16_t type) { return (type & Use::kAnyFloat) != 0; }

// Visits the offset of each element that differs, as far as the shorter goes.
template <typename Visit>
void ForEachDifference(std::string_view a, std::string_view b, uint32_t width,
                       Visit visit) {
  constexpr size_t kStep = 1024;
  const size_t size = std::min(a.size(), b.size());
  a = a.substr(0, size);
  b = b.substr(0, size);
  for (size_t start = 0; start < size; start += kStep) {
    if (a.substr(start, kStep) == b.substr(start, kStep)) continue;
    for (size_t at = start; at < std::min(start + kStep, size); at += width) {
      if (WordAt(a, at, width) != WordAt(b, at, width)) visit(at);
    }
  }
}

template <typename Visit>
void ForEachChange(const Contents& contents, uint32_t width, Visit visit) {
  if (contents.before)
    return ForEachDifference(*contents.before, contents.after, width, visit);
  for (size_t at = 0; at < contents.after.size(); at += width) visit(at);
}

}  // namespace

Elements::Elements(const Use& use, const Tolerance& tolerance,
                   bool has_same_input)
    : tolerance_(tolerance),
      accumulated_(use.accumulated),
      types_(use.types & ~Use::kCopied),
      type_(journal::NarrowestOf(types_)),
      width_(WidthOf(type_)) {
  const bool is_copied = (use.types & Use::kCopied) != 0 || types_ == 0;
  is_sure_ = !is_copied && std::has_single_bit(types_);
  is_mixed_ = std::popcount(types_) > 1;
  // Two narrow integers side by side can look like an address by chance.
  may_hide_pointers_ = !is_sure_ && !has_same_input &&
                       (types_ == 0 || (types_ & Use::kInt64) != 0);
  types_ |= type_;
  // A kernel with no floats of its own copies exactly.
  if (is_copied)
    types_ |= use.written() ? use.floats_computed : Use::kFloat | Use::kDouble;
}

double Elements::ValueAt(std::string_view bytes, size_t offset) const {
  return ValueOf(WordAt(bytes, offset, width_), type_);
}

std::string Elements::Show(uint64_t bits) const {
  if (IsFloat(type_)) {
    return absl::StrFormat("%.*g", type_ == Use::kDouble ? 17 : 9,
                           ValueOf(bits, type_));
  }
  if (PortablePointer::Is(bits))
    return absl::StrCat("a pointer to byte ", PortablePointer::OffsetOf(bits));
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

bool Elements::Agree(std::string_view expected, std::string_view actual,
                     size_t offset, double magnitude) const {
  const auto values = [&](size_t at, uint16_t type) {
    return std::pair(ValueOf(WordAt(expected, at, WidthOf(type)), type),
                     ValueOf(WordAt(actual, at, WidthOf(type)), type));
  };
  if (is_sure_ && IsFloat(type_)) {
    const auto [a, b] = values(offset, type_);
    return AreClose(a, b, type_, magnitude);
  }
  // Pointers into the launch's buffers are portable by now. Others may lead to
  // the heap, and PTX keeps those in integers.
  const bool holds_pointers = (types_ & Use::kPointer) != 0;
  const uint64_t ours = WordAt(expected, offset, 8);
  const uint64_t theirs = WordAt(actual, offset, 8);
  const bool may_be_pointers = holds_pointers || may_hide_pointers_ ||
                               (width_ == 8 && (ours | theirs) % 8 == 0);
  if (may_be_pointers && IsAddress(ours, holds_pointers) &&
      IsAddress(theirs, holds_pointers))
    return true;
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

bool Elements::AreEqual(long double a, long double b, double magnitude) const {
  return IsFloat(type_) ? AreClose(a, b, type_, magnitude)
                        : std::fmod(a - b, std::ldexp(1.0L, 8 * width_)) == 0;
}

Summary Elements::Summarize(const Contents& contents) const {
  constexpr int kBias = 128;  // Enough for any ordinary value's exponent.
  std::array<uint64_t, 2 * kBias> exponents = {};
  uint64_t ordinary = 0;
  Summary summary = {.size = contents.after.size()};
  ForEachChange(contents, width_, [&](size_t at) {
    if (summary.count++ == 0) summary.begin = at;
    summary.end = at + width_;
    const double value = ValueAt(contents.after, at);
    if (!IsOrdinary(value)) return;
    ++ordinary;
    ++exponents[(std::bit_cast<uint64_t>(value) >> 52 & 0x7ff) - 1023 + kBias];
  });
  uint64_t smaller = 0;
  int exponent = -kBias;
  while (2 * (smaller += exponents[exponent + kBias]) < ordinary) ++exponent;
  summary.typical_magnitude = ordinary != 0 ? std::ldexp(1, exponent) : 0;
  return summary;
}

Difference Elements::Compare(const Contents& expected, const Contents& actual,
                             const Summary& scale,
                             IgnoredTest is_ignored) const {
  Difference difference;
  ForEachDifference(expected.after, actual.after, width_, [&](size_t at) {
    if (Agree(expected.after, actual.after, at, scale.typical_magnitude))
      return;
    if (!expected.Changed(at, width_) && !actual.Changed(at, width_)) {
      ++difference.unwritten_count;
      return;
    }
    if (is_ignored(at)) return;
    const uint64_t a = WordAt(expected.after, at, width_);
    const uint64_t b = WordAt(actual.after, at, width_);
    const double gap = std::abs(ValueOf(a, type_) - ValueOf(b, type_));
    difference.largest_gap = IsFloat(type_) && std::isfinite(gap)
                                 ? std::max(difference.largest_gap, gap)
                                 : INFINITY;
    if (difference.count++ == 0) {
      difference.first_offset = at;
      difference.expected = a;
      difference.actual = b;
    }
    difference.is_uniform &= a == difference.expected && b == difference.actual;
  });
  return difference;
}

bool Elements::IsReordering(const Contents& expected, const Contents& actual,
                            const Summary& scale) const {
  // What neither run changed may be left from a longer list.
  const auto is_written = [&](size_t at) {
    return expected.Changed(at, width_) || actual.Changed(at, width_);
  };
  uint64_t gap = 0;
  uint64_t written_gap = 0;
  ForEachDifference(expected.after, actual.after, width_, [&](size_t at) {
    const uint64_t step = journal::Mix(WordAt(expected.after, at, width_), 0) -
                          journal::Mix(WordAt(actual.after, at, width_), 0);
    gap += step;
    if (is_written(at)) written_gap += step;
  });
  if (gap == 0 || written_gap == 0) return true;
  if (!IsFloat(types_)) return false;

  // Floats may have been rounded otherwise too. Sorting by bits keeps close
  // ones together.
  std::array<std::vector<uint64_t>, 2> words;
  ForEachDifference(expected.after, actual.after, width_, [&](size_t at) {
    if (!is_written(at)) return;
    words[0].push_back(WordAt(expected.after, at, width_));
    words[1].push_back(WordAt(actual.after, at, width_));
  });
  for (std::vector<uint64_t>& side : words) std::ranges::sort(side);
  return std::ranges::equal(words[0], words[1], [&](uint64_t a, uint64_t b) {
    return a == b || Agree({reinterpret_cast<char*>(&a), sizeof(a)},
                           {reinterpret_cast<char*>(&b), sizeof(b)}, 0,
                           scale.typical_magnitude);
  });
}

bool Elements::FoldsPairs(const Contents& whole, const Contents& halved) const {
  const Summary pairs = Summarize(whole);
  const Summary folded = Summarize(halved);
  std::array<bool, 3> holds = {true, true, true};
  for (size_t at = 0; at < folded.end - folded.begin; at += width_) {
    const double a = ValueAt(whole.after, pairs.begin + 2 * at);
    const double b = ValueAt(whole.after, pairs.begin + 2 * at + width_);
    const std::array<double, 3> folds = {a + b, std::min(a, b), std::max(a, b)};
    for (size_t i = 0; i < folds.size(); ++i) {
      holds[i] &= AreEqual(folds[i], ValueAt(halved.after, folded.begin + at),
                           pairs.typical_magnitude);
    }
  }
  return std::ranges::count(holds, true) > 0;
}

bool Elements::MayBePartsOfOneTotal(const Contents& expected,
                                    const Contents& actual) const {
  struct Totals {
    long double sum = 0;
    double magnitudes = 0;
    double least = INFINITY;
    double greatest = -INFINITY;
  };
  const auto add_up = [&](const Contents& contents) {
    Totals totals;
    ForEachChange(contents, width_, [&](size_t at) {
      const double value = ValueAt(contents.after, at);
      totals = {totals.sum + value, totals.magnitudes + std::abs(value),
                std::min(totals.least, value),
                std::max(totals.greatest, value)};
    });
    return totals;
  };
  const Totals a = add_up(expected);
  const Totals b = add_up(actual);
  // Of a structure's fields, one may be a sum and another not.
  return is_mixed_ || AreEqual(a.sum, b.sum, 10 * a.magnitudes) ||
         AreEqual(a.least, b.least, 0) || AreEqual(a.greatest, b.greatest, 0);
}

double Elements::RoundingOfSums(const journal::Launch& launch,
                                uint64_t sums) const {
  if (tolerance_.relative || tolerance_.absolute) return 0;
  double total = 0;
  double largest = 0;
  for (const journal::Buffer& buffer : launch.buffers) {
    if (buffer.float_size == 0) continue;
    total += double{buffer.magnitude} * buffer.size / buffer.float_size;
    largest = std::max<double>(largest, buffer.magnitude);
  }
  const double epsilon = type_ == Use::kDouble ? DBL_EPSILON : FLT_EPSILON;
  // The result may be a mean or a maximum, which is no larger than a term.
  return std::min(2 * epsilon * total / std::max<uint64_t>(sums, 1),
                  largest / 100);
}

}  // namespace gpurtc::diff
