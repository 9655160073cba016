// Holds the rounding-mode intrinsics to the host's own rounding modes.
#include <bit>
#include <cfenv>
#include <cmath>
#include <string>

#include "absl/strings/str_replace.h"
#include "gtest/gtest.h"
#include "tests/device_code/evaluate.h"

namespace gpurtc {
namespace {

struct Mode {
  const char* suffix;
  int host;
};

class RoundingTest : public testing::TestWithParam<Mode> {
 protected:
  // In `expression`, $ stands for the mode's suffix.
  template <typename T, typename Reference>
  void Expect(const std::string& expression, Reference reference) {
    for (const Sample<T>& sample : Evaluate<T>(
             absl::StrReplaceAll(expression, {{"$", GetParam().suffix}}))) {
      // Volatile, so that the arithmetic stays between the two changes of mode.
      const volatile T x = sample.x, y = sample.y, z = sample.z;
      std::fesetround(GetParam().host);
      const volatile T wanted = reference(x, y, z);
      std::fesetround(FE_TONEAREST);
      ASSERT_TRUE(Identical(sample.result, wanted))
          << expression << std::hexfloat << " of " << sample.x << ", "
          << sample.y << ", " << sample.z << " gave " << sample.result
          << ", not " << T{wanted};
    }
  }

  template <typename T>
  void ExpectArithmetic(const std::string& prefix, const std::string& fma) {
    Expect<T>(prefix + "add$(x, y)", [](T x, T y, T) { return x + y; });
    Expect<T>(prefix + "sub$(x, y)", [](T x, T y, T) { return x - y; });
    Expect<T>(prefix + "mul$(x, y)", [](T x, T y, T) { return x * y; });
    Expect<T>(prefix + "div$(x, y)", [](T x, T y, T) { return x / y; });
    Expect<T>(prefix + "sqrt$(x)", [](T x, T, T) { return std::sqrt(x); });
    Expect<T>(fma + "$(x, y, z)",
              [](T x, T y, T z) { return std::fma(x, y, z); });
  }
};

TEST_P(RoundingTest, FloatArithmetic) {
  ExpectArithmetic<float>("__f", "__fmaf");
}

TEST_P(RoundingTest, DoubleArithmetic) {
  ExpectArithmetic<double>("__d", "__fma");
}

TEST_P(RoundingTest, Conversions) {
  Expect<double>("__double2float$(x)", [](double x, double, double) {
    return static_cast<float>(x);
  });
  Expect<double>("__ll2double$(__double_as_longlong(x))",
                 [](double x, double, double) {
                   return static_cast<double>(std::bit_cast<int64_t>(x));
                 });
  Expect<double>("__ll2float$(__double_as_longlong(x))",
                 [](double x, double, double) {
                   return static_cast<float>(std::bit_cast<int64_t>(x));
                 });
}

INSTANTIATE_TEST_SUITE_P(
    , RoundingTest,
    testing::Values(Mode{"_rn", FE_TONEAREST}, Mode{"_rz", FE_TOWARDZERO},
                    Mode{"_ru", FE_UPWARD}, Mode{"_rd", FE_DOWNWARD}),
    [](const auto& info) { return info.param.suffix + 1; });

}  // namespace
}  // namespace gpurtc
