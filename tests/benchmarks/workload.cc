#include "tests/benchmarks/workload.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>
#include <numbers>
#include <random>
#include <stdexcept>

namespace gpurtc::bench {
namespace {

constexpr unsigned kBlock = 256;

Word Bits(float value) { return std::bit_cast<Word>(value); }
double Real(Word bits) { return std::bit_cast<float>(bits); }

// Builds a workload from the same random numbers every time.
class Builder : public Workload {
 public:
  // One thread for each of `n` items.
  void Cover(unsigned n) {
    grid = {(n + kBlock - 1) / kBlock, 1};
    block = {kBlock, 1};
  }

  void CoverSquare(unsigned n) {
    grid = {n / 16, n / 16};
    block = {16, 16};
  }

  // These add an input. Moving a vector keeps its elements where they are.
  Word* Ints(size_t count, Word end) {
    Words& words = inputs.emplace_back(count);
    for (Word& word : words) word = random_() % end;
    return words.data();
  }

  const Word* Floats(size_t count, float low, float high) {
    Words& words = inputs.emplace_back(count);
    std::uniform_real_distribution<float> values(low, high);
    for (Word& word : words) word = Bits(values(random_));
    return words.data();
  }

 private:
  std::mt19937 random_;
};

void Empty(Builder& w) {
  w.expected = {0};
  w.accumulates = true;
}

void Saxpy(Builder& w) {
  constexpr Word kN = 4096;
  const Word* x = w.Floats(kN, -1, 1);
  const Word* y = w.Floats(kN, -1, 1);
  w.Cover(kN);
  w.scalars = {Bits(2.5f), kN};
  w.tolerance = 1e-6;
  for (Word i = 0; i < kN; ++i) {
    w.expected.push_back(2.5 * Real(x[i]) + Real(y[i]));
  }
}

template <Word kN>
void Count(Builder& w) {
  constexpr Word kMultiples = (kN - 1) / 100003 + 1;
  w.Cover(kN);
  w.scalars = {kN};
  w.accumulates = true;
  w.expected = {kMultiples};
}

void VectorAdd(Builder& w) {
  constexpr Word kN = 10'000'000;
  const Word* a = w.Ints(kN, 1 << 30);
  const Word* b = w.Ints(kN, 1 << 30);
  w.Cover(kN);
  w.scalars = {kN};
  for (Word i = 0; i < kN; ++i) w.expected.push_back(a[i] + b[i]);
}

void Sgemm(Builder& w) {
  constexpr Word kN = 512;
  const Word* a = w.Floats(kN * kN, -1, 1);
  const Word* b = w.Floats(kN * kN, -1, 1);
  w.CoverSquare(kN);
  w.scalars = {kN};
  w.tolerance = 1e-4;
  w.expected.resize(kN * kN);
  for (Word i = 0; i < kN; ++i) {
    for (Word k = 0; k < kN; ++k) {
      for (Word j = 0; j < kN; ++j) {
        w.expected[i * kN + j] += Real(a[i * kN + k]) * Real(b[k * kN + j]);
      }
    }
  }
}

void Reduction(Builder& w) {
  constexpr Word kN = 1 << 22;
  const Word* in = w.Floats(kN, 0, 1);
  w.Cover(kN);
  w.scalars = {kN};
  w.tolerance = 1e-5;
  w.expected.resize(kN / kBlock);
  for (Word i = 0; i < kN; ++i) w.expected[i / kBlock] += Real(in[i]);
}

void BlockScan(Builder& w) {
  constexpr Word kN = 1 << 22;
  const Word* in = w.Ints(kN, 1000);
  w.Cover(kN);
  w.scalars = {kN};
  for (Word i = 0; i < kN; ++i) {
    w.expected.push_back(in[i] + (i % kBlock == 0 ? 0 : w.expected.back()));
  }
}

void Stencil(Builder& w) {
  constexpr Word kN = 2048;
  const Word* in = w.Floats(kN * kN, 0, 1);
  w.CoverSquare(kN);
  w.scalars = {kN};
  w.tolerance = 1e-6;
  for (Word i = 0; i < kN * kN; ++i) {
    const Word x = i % kN;
    const Word y = i / kN;
    double value = Real(in[i]);
    if (std::min(x, y) > 0 && std::max(x, y) < kN - 1) {
      for (const Word j : {i - 1, i + 1, i - kN, i + kN}) value += Real(in[j]);
      value /= 5;
    }
    w.expected.push_back(value);
  }
}

void Transpose(Builder& w) {
  constexpr Word kN = 2048;
  const Word* in = w.Floats(kN * kN, 0, 1);
  w.grid = {kN / 32, kN / 32};
  w.block = {32, 8};
  w.scalars = {kN};
  // Compared as bits.
  for (Word x = 0; x < kN; ++x) {
    for (Word y = 0; y < kN; ++y) w.expected.push_back(in[y * kN + x]);
  }
}

void Histogram(Builder& w) {
  constexpr Word kN = 1 << 22;
  const Word* in = w.Ints(kN, 1 << 30);
  w.Cover(256 * kBlock);
  w.scalars = {kN};
  w.accumulates = true;
  w.expected.resize(256);
  for (Word i = 0; i < kN; ++i) ++w.expected[in[i] % 256];
}

void NBody(Builder& w) {
  constexpr Word kN = 4096;
  const Word* bodies = w.Floats(4 * kN, 0, 1);
  w.Cover(kN);
  w.scalars = {kN};
  w.tolerance = 1e-4;
  w.scale = 1000;  // The sums cancel terms of about this size.
  w.expected.resize(3 * kN);
  for (Word i = 0; i < kN; ++i) {
    for (Word j = 0; j < kN; ++j) {
      std::array<double, 3> offset = {};
      double square = 0.01;
      for (Word axis = 0; axis < 3; ++axis) {
        offset[axis] = Real(bodies[4 * j + axis]) - Real(bodies[4 * i + axis]);
        square += offset[axis] * offset[axis];
      }
      const double pull = Real(bodies[4 * j + 3]) / square / std::sqrt(square);
      for (Word axis = 0; axis < 3; ++axis) {
        w.expected[axis * kN + i] += offset[axis] * pull;
      }
    }
  }
}

void BlackScholes(Builder& w) {
  constexpr Word kN = 1 << 20;
  constexpr float kRate = 0.02f;
  constexpr float kVolatility = 0.3f;
  const Word* spot = w.Floats(kN, 5, 30);
  const Word* strike = w.Floats(kN, 1, 100);
  const Word* years = w.Floats(kN, 0.25, 10);
  w.Cover(kN);
  w.scalars = {Bits(kRate), Bits(kVolatility), kN};
  w.tolerance = 1e-4;
  w.expected.resize(2 * kN);
  const auto cdf = [](double d) {
    return std::erfc(-d / std::numbers::sqrt2) / 2;
  };
  for (Word i = 0; i < kN; ++i) {
    const double s = Real(spot[i]);
    const double spread = kVolatility * std::sqrt(Real(years[i]));
    const double k = Real(strike[i]) * std::exp(-kRate * Real(years[i]));
    const double d1 = std::log(s / k) / spread + spread / 2;
    w.expected[i] = s * cdf(d1) - k * cdf(d1 - spread);
    w.expected[kN + i] = w.expected[i] - s + k;
  }
}

void Mandelbrot(Builder& w) {
  constexpr Word kN = 1024;
  constexpr Word kLimit = 256;
  w.CoverSquare(kN);
  w.scalars = {kN, kLimit};
  w.chaotic_share = 0.002;
  for (Word row = 0; row < kN; ++row) {
    for (Word column = 0; column < kN; ++column) {
      double x = 0;
      double y = 0;
      Word step = 0;
      for (; step < kLimit && x * x + y * y <= 4; ++step) {
        const double next = x * x - y * y + (-2 + 3.0 * column / kN);
        y = 2 * x * y + (-1.5 + 3.0 * row / kN);
        x = next;
      }
      w.expected.push_back(step);
    }
  }
}

constexpr Word kRows = 4096;
constexpr Word kWidth = 1024;

void Softmax(Builder& w) {
  const Word* in = w.Floats(kRows * kWidth, -4, 4);
  w.Cover(kRows * kBlock);
  w.scalars = {kWidth};
  w.tolerance = 1e-5;
  w.scale = 0;
  for (const Word* row = in; row < in + kRows * kWidth; row += kWidth) {
    double sum = 0;
    for (Word i = 0; i < kWidth; ++i) sum += std::exp(Real(row[i]));
    for (Word i = 0; i < kWidth; ++i) {
      w.expected.push_back(std::exp(Real(row[i])) / sum);
    }
  }
}

void LayerNorm(Builder& w) {
  const Word* in = w.Floats(kRows * kWidth, -2, 4);
  const Word* gain = w.Floats(kWidth, 0.5, 1.5);
  const Word* bias = w.Floats(kWidth, -1, 1);
  w.Cover(kRows * kBlock);
  w.scalars = {kWidth};
  w.tolerance = 1e-5;
  for (const Word* row = in; row < in + kRows * kWidth; row += kWidth) {
    double mean = 0;
    double variance = 0;
    for (Word i = 0; i < kWidth; ++i) mean += Real(row[i]) / kWidth;
    for (Word i = 0; i < kWidth; ++i) {
      variance += std::pow(Real(row[i]) - mean, 2) / kWidth;
    }
    for (Word i = 0; i < kWidth; ++i) {
      const double normal = (Real(row[i]) - mean) / std::sqrt(variance + 1e-5);
      w.expected.push_back(normal * Real(gain[i]) + Real(bias[i]));
    }
  }
}

void Spmv(Builder& w) {
  constexpr Word kN = 1 << 18;
  // Rows have 0 to 32 entries, in random columns.
  Word* starts = w.Ints(kN + 1, 33);
  starts[0] = 0;
  for (Word row = 0; row < kN; ++row) starts[row + 1] += starts[row];
  const Word* columns = w.Ints(starts[kN], kN);
  const Word* values = w.Floats(starts[kN], -1, 1);
  const Word* x = w.Floats(kN, -1, 1);
  w.Cover(kN);
  w.scalars = {kN};
  w.tolerance = 1e-5;
  w.expected.resize(kN);
  for (Word row = 0; row < kN; ++row) {
    for (Word k = starts[row]; k < starts[row + 1]; ++k) {
      w.expected[row] += Real(values[k]) * Real(x[columns[k]]);
    }
  }
}

}  // namespace

Workload MakeWorkload(const std::string& name) {
  const std::map<std::string, void (*)(Builder&)> recipes = {
      {"black_scholes", BlackScholes},
      {"block_scan", BlockScan},
      {"count", Count<50'000'000>},
      {"count.tenfold", Count<500'000'000>},
      {"empty", Empty},
      {"histogram", Histogram},
      {"layer_norm", LayerNorm},
      {"mandelbrot", Mandelbrot},
      {"nbody", NBody},
      {"saxpy", Saxpy},
      {"sgemm", Sgemm},
      {"shuffle_reduction", Reduction},
      {"softmax", Softmax},
      {"spmv", Spmv},
      {"stencil", Stencil},
      {"transpose", Transpose},
      {"tree_reduction", Reduction},
      {"vector_add", VectorAdd},
  };
  if (!recipes.contains(name)) throw std::runtime_error("no workload " + name);
  Builder builder;
  recipes.at(name)(builder);
  return std::move(builder);
}

void Verify(const Workload& workload, const Words& output) {
  size_t wrong = 0;
  std::string first;
  for (size_t i = 0; i < workload.expected.size(); ++i) {
    const double want = workload.expected[i];
    const double got = workload.tolerance == 0 ? output[i] : Real(output[i]);
    const double allowed =
        workload.tolerance * std::max(std::abs(want), workload.scale);
    if (std::abs(got - want) <= allowed || wrong++ > 0) continue;
    first = "[" + std::to_string(i) + "] is " + std::to_string(got) + ", not " +
            std::to_string(want);
  }
  if (wrong > workload.chaotic_share * output.size()) {
    throw std::runtime_error(std::to_string(wrong) + " wrong values; " + first);
  }
}

}  // namespace gpurtc::bench
