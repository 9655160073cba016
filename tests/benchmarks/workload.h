// The benchmark's problems: their data, launch shapes and right answers.
#ifndef GPURTC_TESTS_BENCHMARKS_WORKLOAD_H_
#define GPURTC_TESTS_BENCHMARKS_WORKLOAD_H_

#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace gpurtc::bench {

// Every element and scalar is an int or a float, held as its bits.
using Word = uint32_t;
using Words = std::vector<Word>;

// The kernel's parameters are the inputs, the output and the scalars, in order.
struct Workload {
  std::array<unsigned, 2> grid = {1, 1};
  std::array<unsigned, 2> block = {1, 1};
  std::vector<Words> inputs;
  Words scalars;

  std::vector<double> expected;
  // If it is 0 the output is ints, and exact. Otherwise it is floats, each
  // within tolerance * max(|expected|, scale).
  double tolerance = 0;
  double scale = 1;
  double chaotic_share = 0;  // How much of the output rounding may change.
  bool accumulates = false;  // The output must be zero before each launch.
};

// The name is the kernel's, or that and a variant: KERNEL.VARIANT. Throws if
// there is no such workload.
Workload MakeWorkload(const std::string& name);

// Throws, saying where, if `output` is wrong.
void Verify(const Workload& workload, const Words& output);

}  // namespace gpurtc::bench

#endif  // GPURTC_TESTS_BENCHMARKS_WORKLOAD_H_
