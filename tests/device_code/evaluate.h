// Evaluates device expressions over many arguments.
#ifndef GPURTC_TESTS_DEVICE_CODE_EVALUATE_H_
#define GPURTC_TESTS_DEVICE_CODE_EVALUATE_H_

#include <string>
#include <vector>

namespace gpurtc {

template <typename T>
struct Sample {
  T x, y, z, result;
};

// Computes `expression` of x, y and z, which have type T: first for every pair
// of special values, then for random bit patterns and random numbers of several
// magnitudes. The test fails unless both engines run it and agree.
template <typename T>
std::vector<Sample<T>> Evaluate(const std::string& expression);

// Whether both are NaN, or have the same bits.
bool Identical(long double a, long double b);

}  // namespace gpurtc

#endif  // GPURTC_TESTS_DEVICE_CODE_EVALUATE_H_
