// The benchmark's problems as loops written for the CPU, with fast math: about
// the most that any translation of the kernels could reach.
#include <sys/mman.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdlib>
#include <cstring>
#include <map>
#include <new>

#include "tests/benchmarks/runner.h"

namespace gpurtc::bench {
namespace {

struct Arguments {
  std::vector<void*> buffers;
  const Workload* workload = nullptr;

  float* Floats(size_t i) const { return static_cast<float*>(buffers[i]); }
  int* Ints(size_t i) const { return static_cast<int*>(buffers[i]); }
  int Int(size_t i) const { return static_cast<int>(workload->scalars[i]); }
  float Float(size_t i) const {
    return std::bit_cast<float>(workload->scalars[i]);
  }
  int Blocks() const { return static_cast<int>(workload->grid[0]); }
};

constexpr int kBlock = 256;
constexpr int kLanes = 16;
using Floats = float __attribute__((ext_vector_type(kLanes)));
using Ints = int __attribute__((ext_vector_type(kLanes)));

void VectorAdd(const Arguments& p) {
  const int *a = p.Ints(0), *b = p.Ints(1), n = p.Int(0);
  int* sum = p.Ints(2);
#pragma omp parallel for simd
  for (int i = 0; i < n; ++i) sum[i] = a[i] + b[i];
}

void Sgemm(const Arguments& p) {
  constexpr int kHeight = 4;
  const float *a = p.Floats(0), *b = p.Floats(1);
  float* c = p.Floats(2);
  const int n = p.Int(0);
#pragma omp parallel for
  for (int column = 0; column < n; column += kLanes) {
    std::vector<float> panel(n * kLanes);
    for (int k = 0; k < n; ++k) {
      std::copy_n(&b[k * n + column], kLanes, &panel[k * kLanes]);
    }
    for (int row = 0; row < n; row += kHeight) {
      Floats sums[kHeight] = {};
      for (int k = 0; k < n; ++k) {
        Floats strip;
        std::memcpy(&strip, &panel[k * kLanes], sizeof strip);
        for (int i = 0; i < kHeight; ++i)
          sums[i] += a[(row + i) * n + k] * strip;
      }
      for (int i = 0; i < kHeight; ++i) {
        std::memcpy(&c[(row + i) * n + column], &sums[i], sizeof(Floats));
      }
    }
  }
}

void Reduction(const Arguments& p) {
  const float* in = p.Floats(0);
  float* sums = p.Floats(1);
#pragma omp parallel for
  for (int block = 0; block < p.Blocks(); ++block) {
    float sum = 0;
    for (int i = 0; i < kBlock; ++i) sum += in[block * kBlock + i];
    sums[block] = sum;
  }
}

void BlockScan(const Arguments& p) {
  const int* in = p.Ints(0);
  int* out = p.Ints(1);
#pragma omp parallel for
  for (int block = 0; block < p.Blocks(); ++block) {
    int sum = 0;
#pragma unroll 8
    for (int i = 0; i < kBlock; ++i) {
      sum += in[block * kBlock + i];
      out[block * kBlock + i] = sum;
    }
  }
}

void Stencil(const Arguments& p) {
  const int n = p.Int(0);
#pragma omp parallel for
  for (int y = 0; y < n; ++y) {
    const float* in = p.Floats(0) + y * n;
    float* out = p.Floats(1) + y * n;
    if (y == 0 || y == n - 1) {
      std::copy_n(in, n, out);
      continue;
    }
    out[0] = in[0];
    out[n - 1] = in[n - 1];
#pragma omp simd
    for (int x = 1; x < n - 1; ++x) {
      out[x] = 0.2f * (in[x] + in[x - 1] + in[x + 1] + in[x - n] + in[x + n]);
    }
  }
}

// Going through a buffer keeps rows a power of two apart from evicting each
// other.
void Transpose(const Arguments& p) {
  constexpr int kTile = 64;
  const float* in = p.Floats(0);
  float* out = p.Floats(1);
  const int n = p.Int(0);
#pragma omp parallel for collapse(2)
  for (int left = 0; left < n; left += kTile) {
    for (int top = 0; top < n; top += kTile) {
      float tile[kTile][kTile];
      for (int y = 0; y < kTile; ++y) {
        std::copy_n(&in[(top + y) * n + left], kTile, tile[y]);
      }
      for (int x = 0; x < kTile; ++x) {
        float* row = &out[(left + x) * n + top];
        for (int y = 0; y < kTile; ++y) row[y] = tile[y][x];
      }
    }
  }
}

void Histogram(const Arguments& p) {
  const int *in = p.Ints(0), n = p.Int(0);
  int* bins = p.Ints(1);
#pragma omp parallel for reduction(+ : bins[ : 256])
  for (int i = 0; i < n; ++i) ++bins[in[i] & 255];
}

void NBody(const Arguments& p) {
  const int n = p.Int(0);
  std::vector<float> planes(4 * n);
  for (int i = 0; i < 4 * n; ++i) planes[i % 4 * n + i / 4] = p.Floats(0)[i];
  const float *x = planes.data(), *y = x + n, *z = y + n, *mass = z + n;
  float* pull = p.Floats(1);
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    float ax = 0, ay = 0, az = 0;
    for (int j = 0; j < n; ++j) {
      const float dx = x[j] - x[i], dy = y[j] - y[i], dz = z[j] - z[i];
      const float inverse = 1 / std::sqrt(dx * dx + dy * dy + dz * dz + 0.01f);
      const float scale = mass[j] * inverse * inverse * inverse;
      ax += dx * scale;
      ay += dy * scale;
      az += dz * scale;
    }
    pull[i] = ax;
    pull[n + i] = ay;
    pull[2 * n + i] = az;
  }
}

[[gnu::always_inline]] inline float NormalCdf(float d) {
  const float k = 1 / (1 + 0.2316419f * std::abs(d));
  const float series =
      k * (0.31938153f +
           k * (-0.356563782f +
                k * (1.781477937f + k * (-1.821255978f + k * 1.330274429f))));
  const float tail = 0.39894228f * std::exp(-0.5f * d * d) * series;
  return d > 0 ? 1 - tail : tail;
}

void BlackScholes(const Arguments& p) {
  const float *spot = p.Floats(0), *strike = p.Floats(1), *years = p.Floats(2);
  float* prices = p.Floats(3);
  const float rate = p.Float(0), volatility = p.Float(1);
  const int n = p.Int(2);
#pragma omp parallel for simd
  for (int i = 0; i < n; ++i) {
    const float spread = volatility * std::sqrt(years[i]);
    const float discounted = strike[i] * std::exp(-rate * years[i]);
    const float d1 = std::log(spot[i] / discounted) / spread + spread / 2;
    const float call =
        spot[i] * NormalCdf(d1) - discounted * NormalCdf(d1 - spread);
    prices[i] = call;
    prices[n + i] = call - spot[i] + discounted;
  }
}

void Mandelbrot(const Arguments& p) {
  int* steps = p.Ints(0);
  const int n = p.Int(0), limit = p.Int(1);
#pragma omp parallel for schedule(static, 1)
  for (int row = 0; row < n; ++row) {
    const float cy = -1.5f + 3.0f * row / n;
    for (int left = 0; left < n; left += kLanes) {
      Floats cx, x = 0, y = 0;
      for (int i = 0; i < kLanes; ++i) cx[i] = -2.0f + 3.0f * (left + i) / n;
      Ints count = 0, inside = -1;
      for (int step = 0; step < limit; ++step) {
        inside &= x * x + y * y <= 4.0f;
        if (step % 4 == 0 && __builtin_reduce_or(inside) == 0) break;
        count -= inside;
        const Floats next = x * x - y * y + cx;
        y = 2.0f * x * y + cy;
        x = next;
      }
      std::memcpy(&steps[row * n + left], &count, sizeof count);
    }
  }
}

void Softmax(const Arguments& p) {
  const int width = p.Int(0);
#pragma omp parallel for
  for (int row = 0; row < p.Blocks(); ++row) {
    const float* in = p.Floats(0) + row * width;
    float* out = p.Floats(1) + row * width;
    float most = in[0], sum = 0;
    for (int i = 0; i < width; ++i) most = std::fmax(most, in[i]);
    for (int i = 0; i < width; ++i) sum += out[i] = std::exp(in[i] - most);
    for (int i = 0; i < width; ++i) out[i] /= sum;
  }
}

void LayerNorm(const Arguments& p) {
  const float *gain = p.Floats(1), *bias = p.Floats(2);
  const int width = p.Int(0);
#pragma omp parallel for
  for (int row = 0; row < p.Blocks(); ++row) {
    const float* in = p.Floats(0) + row * width;
    float* out = p.Floats(3) + row * width;
    float sum = 0, square = 0;
    for (int i = 0; i < width; ++i) {
      sum += in[i];
      square += in[i] * in[i];
    }
    const float mean = sum / width;
    const float scale = 1 / std::sqrt(square / width - mean * mean + 1e-5f);
    for (int i = 0; i < width; ++i) {
      out[i] = (in[i] - mean) * scale * gain[i] + bias[i];
    }
  }
}

void Spmv(const Arguments& p) {
  const int *starts = p.Ints(0), *columns = p.Ints(1), rows = p.Int(0);
  const float *values = p.Floats(2), *x = p.Floats(3);
  float* y = p.Floats(4);
#pragma omp parallel for
  for (int row = 0; row < rows; ++row) {
    float sum = 0;
#pragma clang loop vectorize(disable) unroll(disable)
    for (int k = starts[row]; k < starts[row + 1]; ++k) {
      sum += values[k] * x[columns[k]];
    }
    y[row] = sum;
  }
}

class OpenMpRuntime final : public Runtime {
 public:
  std::string Describe() override { return "Clang " __clang_version__; }

  void Upload(const Workload& workload) override {
    for (void* buffer : arguments_.buffers) std::free(buffer);
    arguments_ = {.buffers = {}, .workload = &workload};
    for (const Words& input : workload.inputs) {
      std::ranges::copy(input, Allocate(input.size()));
    }
    Allocate(workload.expected.size());
  }

  void Compile(const std::string& /*source*/) override {}

  void Load(const std::string& kernel) override {
    const std::map<std::string, void (*)(const Arguments&)> loops = {
        {"black_scholes", BlackScholes},
        {"block_scan", BlockScan},
        {"histogram", Histogram},
        {"layer_norm", LayerNorm},
        {"mandelbrot", Mandelbrot},
        {"nbody", NBody},
        {"sgemm", Sgemm},
        {"shuffle_reduction", Reduction},
        {"softmax", Softmax},
        {"spmv", Spmv},
        {"stencil", Stencil},
        {"transpose", Transpose},
        {"tree_reduction", Reduction},
        {"vector_add", VectorAdd},
    };
    loop_ = loops.at(kernel);
  }

  void LaunchAndWait() override { loop_(arguments_); }

  void WriteOutput(const Words& words) override {
    std::ranges::copy(words, Output());
  }
  void ReadOutput(Words& words) override {
    std::copy_n(Output(), words.size(), words.begin());
  }

 private:
  Word* Output() const { return static_cast<Word*>(arguments_.buffers.back()); }

  Word* Allocate(size_t words) {
    constexpr size_t kHugePage = size_t{2} << 20;
    const size_t size = (words * sizeof(Word) / kHugePage + 1) * kHugePage;
    void* buffer = std::aligned_alloc(kHugePage, size);
    if (buffer == nullptr) throw std::bad_alloc();
    madvise(buffer, size, MADV_HUGEPAGE);
    arguments_.buffers.push_back(buffer);
    return Output();
  }

  Arguments arguments_;
  void (*loop_)(const Arguments&) = nullptr;
};

}  // namespace
}  // namespace gpurtc::bench

int main() {
  return gpurtc::bench::Serve(std::make_unique<gpurtc::bench::OpenMpRuntime>);
}
