// Compares what a piece of memory held in two runs, element by element.
#ifndef GPURTC_TOOLS_DIFF_ELEMENTS_H_
#define GPURTC_TOOLS_DIFF_ELEMENTS_H_

#include <cstdint>
#include <optional>
#include <string>

#include "absl/functional/function_ref.h"
#include "driver/record/events.h"
#include "tools/diff/contents.h"

namespace gpurtc::diff {

// Two floats agree if |a - b| <= absolute + relative * max(|a|, |b|). What is
// not given depends on the type and on how large the values are.
struct Tolerance {
  std::optional<double> relative{};
  std::optional<double> absolute{};
};

// Facts about the elements that a launch changed.
struct Summary {
  uint64_t size = 0;  // In bytes, of changed and unchanged ones.
  uint64_t begin = 0;
  uint64_t end = 0;
  uint64_t count = 0;
  double typical_magnitude = 0;
};

struct Difference {
  uint64_t count = 0;
  // Those that neither run changed, such as padding that the host left unset.
  uint64_t unwritten_count = 0;
  double largest_gap = 0;     // Infinite unless all are floats.
  bool is_uniform = true;     // All are like the first.
  uint64_t first_offset = 0;  // In bytes.
  uint64_t expected = 0;      // The first one's bits.
  uint64_t actual = 0;
};

// Reads memory as the kind of element that a kernel stores in it.
class Elements {
 public:
  // Whether a difference in the element at an offset does not count.
  using IgnoredTest = absl::FunctionRef<bool(size_t offset)>;

  // `has_same_input` says that the kernel read the same bytes in both runs.
  // What it copied can then not differ just because allocations lie elsewhere.
  Elements(const journal::Use& use, const Tolerance& tolerance,
           bool has_same_input = false);

  uint32_t width() const { return width_; }
  // Then an element is a word of a structure, as wide as its narrowest field.
  bool is_mixed() const { return is_mixed_; }
  std::string Show(uint64_t bits) const;

  Summary Summarize(const Contents& contents) const;
  // As far as the shorter one goes. `scale` is the expected side's summary.
  Difference Compare(const Contents& expected, const Contents& actual,
                     const Summary& scale, IgnoredTest is_ignored) const;
  Difference Compare(const Contents& expected, const Contents& actual,
                     const Summary& scale) const {
    return Compare(expected, actual, scale, [](size_t) { return false; });
  }
  // Whether the elements at `offset` stand for the same thing.
  bool Agree(std::string_view expected, std::string_view actual, size_t offset,
             double magnitude) const;
  bool AreClose(double a, double b) const { return AreClose(a, b, type_, 0); }

  // Whether both hold the same elements, in any order.
  bool IsReordering(const Contents& expected, const Contents& actual,
                    const Summary& scale) const;
  // Whether each element that `halved` got is the sum, the least or the
  // greatest of two neighbours that `whole` got.
  bool FoldsPairs(const Contents& whole, const Contents& halved) const;
  // Whether they could be partial results of one reduction, which they cannot
  // unless their sums, their least or their greatest elements agree.
  bool MayBePartsOfOneTotal(const Contents& expected,
                            const Contents& actual) const;

  // How far the order of its terms can move each of `sums` sums of the floats
  // that `launch` reads. 0 if the user chose a tolerance.
  double RoundingOfSums(const journal::Launch& launch, uint64_t sums) const;

 private:
  double ValueAt(std::string_view bytes, size_t offset) const;
  // Integers wrap round.
  bool AreEqual(long double a, long double b, double magnitude) const;
  bool AreClose(double a, double b, uint16_t type, double magnitude) const;
  double Relative(uint16_t type) const;

  const Tolerance tolerance_;
  const bool accumulated_;
  uint16_t types_;       // That it may hold.
  const uint16_t type_;  // That it is shown as.
  const uint32_t width_;
  bool is_sure_ = true;  // It holds nothing but `type_`.
  bool is_mixed_ = false;
  // It may hold pointers that were stored as something else.
  bool may_hide_pointers_ = false;
};

}  // namespace gpurtc::diff

#endif  // GPURTC_TOOLS_DIFF_ELEMENTS_H_
