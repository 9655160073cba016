// Holds the device's maths to CUDA's documented errors, against long double.
#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <ostream>

#include "gtest/gtest.h"
#include "tests/device_code/evaluate.h"

namespace gpurtc {
namespace {

using Real = long double;
constexpr Real kPi = std::numbers::pi_v<Real>;
constexpr Real kInfinity = std::numeric_limits<Real>::infinity();

Real SinPi(Real x) {
  const Real whole = rintl(x), sine = sinl((x - whole) * kPi);
  if (x == whole && std::isfinite(x)) return copysignl(0, x);
  return fmodl(whole, 2) == 0 ? sine : -sine;
}

Real CosPi(Real x) { return SinPi(0.5L - fabsl(remainderl(x, 2))); }

// Solves f(x) = y for a function that rises over [least, most].
Real Bisect(Real (*f)(Real), Real y, Real least, Real most) {
  for (int i = 0; i < 100; ++i)
    (f((least + most) / 2) < y ? least : most) = (least + most) / 2;
  return least;
}

Real ErfInv(Real y);

Real ErfcInv(Real y) {
  if (std::isnan(y) || y < 0 || y > 2) return NAN;
  if (y > 0.5 && y < 1.5) return ErfInv(1 - y);
  if (y > 1) return -ErfcInv(2 - y);
  return y == 0 ? kInfinity
                : Bisect([](Real x) { return -erfcl(x); }, -y, 0, 30);
}

Real ErfInv(Real y) {
  const Real magnitude = fabsl(y);
  return copysignl(magnitude < 0.5 ? Bisect(erfl, magnitude, 0, magnitude)
                                   : ErfcInv(1 - magnitude),
                   y);
}

Real Erfcx(Real x) {
  if (x < -100) return kInfinity;
  if (x < 100) return expl(x * x) * (1 + fmal(x, x, -(x * x))) * erfcl(x);
  const Real t = -0.5L / (x * x);
  return (1 + t * (1 + t * (3 + t * (15 + t * 105)))) / (x * sqrtl(kPi));
}

// In long double, the rounding of the argument still costs up to one ulp.
Real NormCdf(Real x) { return erfcl(-x / std::numbers::sqrt2_v<Real>) / 2; }

Real BesselI(int order, Real x) {
  Real term = order == 0 ? 1 : x / 2, sum = term;
  for (int k = 1; k < 1000 && std::isfinite(sum); ++k)
    sum += term *= x * x / (4 * k * (k + order));
  return sum;
}

struct Case {
  const char* name;
  const char* expression;
  Real (*reference)(Real x, Real y, Real z);
  double float_ulps;
  double double_ulps;
  // Near its zeros, a function of about this size has only an absolute bound.
  double scale = 0;
};

void PrintTo(const Case& tested, std::ostream* out) {
  *out << tested.expression;
}

#define CASE(name, expression, reference, ...)                     \
  Case {                                                           \
    #name, expression,                                             \
        []([[maybe_unused]] Real x, [[maybe_unused]] Real y,       \
           [[maybe_unused]] Real z) -> Real { return reference; }, \
        __VA_ARGS__                                                \
  }
#define UNARY(name, ...) CASE(name, #name "(x)", name##l(x), __VA_ARGS__)
#define BINARY(name, ...) CASE(name, #name "(x, y)", name##l(x, y), __VA_ARGS__)

const Case kCases[] = {
    UNARY(acos, 2, 2),
    UNARY(acosh, 4, 3),
    UNARY(asin, 2, 2),
    UNARY(asinh, 3, 3),
    UNARY(atan, 2, 2),
    UNARY(atanh, 3, 2),
    UNARY(cbrt, 1, 1),
    UNARY(cos, 2, 2),
    UNARY(cosh, 2, 1),
    UNARY(erf, 2, 2),
    UNARY(erfc, 4, 5),
    UNARY(exp, 2, 1),
    UNARY(exp10, 2, 1),
    UNARY(exp2, 2, 1),
    UNARY(expm1, 1, 1),
    UNARY(lgamma, 6, 4, 4),
    UNARY(log, 1, 1),
    UNARY(log10, 2, 1),
    UNARY(log1p, 1, 1),
    UNARY(log2, 1, 1),
    UNARY(logb, 0, 0),
    UNARY(round, 0, 0),
    UNARY(sin, 2, 2),
    UNARY(sinh, 3, 2),
    UNARY(tan, 4, 2),
    UNARY(tanh, 2, 1),
    UNARY(tgamma, 5, 10),
    UNARY(j0, 9, 7, 1),
    UNARY(j1, 9, 7, 1),
    UNARY(y0, 9, 7, 1),
    UNARY(y1, 9, 7, 1),
    BINARY(atan2, 3, 2),
    BINARY(fdim, 0, 1),
    BINARY(fmod, 0, 0),
    BINARY(hypot, 3, 2),
    BINARY(pow, 4, 2),
    BINARY(remainder, 0, 0),
    CASE(jn, "jn(7, x)", jnl(7, x), 9, 16, 1),
    CASE(yn, "yn(3, x)", ynl(3, x), 9, 16, 1),
    CASE(i0, "cyl_bessel_i0(x)", BesselI(0, x), 6, 6),
    CASE(i1, "cyl_bessel_i1(x)", BesselI(1, x), 6, 6),
    CASE(sinpi, "sinpi(x)", SinPi(x), 1, 2),
    CASE(cospi, "cospi(x)", CosPi(x), 1, 2),
    CASE(sincos, "sincos(x, out + 4 * g + 3, &w), w", cosl(x), 2, 2),
    CASE(erfinv, "erfinv(x)", ErfInv(x), 2, 5),
    CASE(erfcinv, "erfcinv(x)", ErfcInv(x), 4, 6),
    CASE(erfcx, "erfcx(x)", Erfcx(x), 4, 4),
    CASE(normcdf, "normcdf(x)", NormCdf(x), 5, 5),
    CASE(normcdfinv, "normcdfinv(x)",
         0 - std::numbers::sqrt2_v<Real> * ErfcInv(2 * x), 5, 8),
    CASE(rsqrt, "rsqrt(x)", 1 / sqrtl(x), 2, 1),
    CASE(rcbrt, "rcbrt(x)", 1 / cbrtl(x), 1, 1),
    CASE(rhypot, "rhypot(x, y)", 1 / hypotl(x, y), 2, 1),
    CASE(norm3d, "sizeof(T) == 4 ? norm3df(x, y, z) : norm3d(x, y, z)",
         hypotl(hypotl(x, y), z), 3, 2),
    CASE(ldexp, "ldexp(x, -140)", ldexpl(x, -140), 0, 0),
    CASE(frexp, "frexp(x, &i)", ({
           int exponent = 0;
           frexpl(x, &exponent);
         }),
         0, 0),
    CASE(modf, "modf(x, &w)", ({
           Real whole = 0;
           modfl(x, &whole);
         }),
         0, 0),
};

// The distance from the correctly rounded result, which is how CUDA counts.
template <typename T>
double ErrorInUlps(T got, Real exact, double scale) {
  using Limits = std::numeric_limits<T>;
  const T wanted = static_cast<T>(exact);
  if (Identical(got, wanted)) return 0;
  if (got == wanted)
    return scale == 0 ? Limits::infinity() : 0;  // The sign of zero.
  if (!std::isfinite(got) || !std::isfinite(wanted)) return Limits::infinity();
  const T size =
      std::max({std::abs(wanted), Limits::min(), static_cast<T>(scale)});
  return std::abs(got - wanted) /
         std::ldexp(Real{Limits::epsilon()}, std::ilogb(size));
}

template <typename T>
void ExpectWithin(const Case& tested, double bound) {
  double worst_error = 0;
  Sample<T> worst = {};
  for (const Sample<T>& sample : Evaluate<T>(tested.expression)) {
    const double error = ErrorInUlps(
        sample.result, tested.reference(sample.x, sample.y, sample.z),
        tested.scale);
    if (error > worst_error)
      std::tie(worst_error, worst) = std::pair(error, sample);
  }
  EXPECT_LE(worst_error, bound)
      << "at " << worst.x << ", " << worst.y << ": got " << worst.result
      << ", want " << tested.reference(worst.x, worst.y, worst.z);
}

class MathTest : public testing::TestWithParam<Case> {};

TEST_P(MathTest, Float) {
  ExpectWithin<float>(GetParam(), GetParam().float_ulps);
}
TEST_P(MathTest, Double) {
  ExpectWithin<double>(GetParam(), GetParam().double_ulps);
}

INSTANTIATE_TEST_SUITE_P(, MathTest, testing::ValuesIn(kCases),
                         [](const auto& info) { return info.param.name; });

}  // namespace
}  // namespace gpurtc
