// Times square products through the cuBLAS in LD_LIBRARY_PATH, or with
// USE_OPENBLAS set, through the system's OpenBLAS and its own threads.
//   load TYPE N   makes the matrices; TYPE is s, d, h (half) or b (bfloat16)
//   time CALLS    seconds for a call, with a wait after every CALLS of them
#include <algorithm>
#include <array>
#include <bit>
#include <chrono>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <istream>
#include <ostream>
#include <vector>

#include "tests/benchmarks/library.h"
#include "tests/benchmarks/runner.h"

namespace gpurtc::bench {
namespace {

using Clock = std::chrono::steady_clock;
using Bytes = std::vector<char>;

template <typename T>
Bytes Repeat(T value, size_t count) {
  Bytes bytes(count * sizeof value);
  for (size_t i = 0; i < count; ++i)
    std::memcpy(&bytes[i * sizeof value], &value, sizeof value);
  return bytes;
}

// `value` is exact in every type.
Bytes Filled(char type, float value, size_t count) {
  if (type == 's') return Repeat(value, count);
  if (type == 'd') return Repeat<double>(value, count);
  if (type == 'h') return Repeat(static_cast<_Float16>(value), count);
  return Repeat<uint16_t>(std::bit_cast<uint32_t>(value) >> 16, count);
}

// Squares a matrix whose elements are all one half.
class Product {
 public:
  Product(char type, int n)
      : type_(type),
        n_(n),
        a_(Filled(type, 0.5, static_cast<size_t>(n) * n)),
        b_(a_),
        c_(a_) {}
  virtual ~Product() = default;

  virtual void Start() = 0;
  virtual void Wait() {}
  virtual void Verify() {
    if (c_ !=
        Filled(type_, static_cast<float>(n_) / 4, static_cast<size_t>(n_) * n_))
      throw std::runtime_error("the result is wrong");
  }

 protected:
  const char type_;
  const int n_;
  Bytes a_, b_, c_;
};

class OpenBlasProduct final : public Product {
 public:
  using Product::Product;

  void Start() override { type_ == 'd' ? Run<double>() : Run<float>(); }

 private:
  template <typename T>
  void Run() {
    constexpr int kColumnMajor = 102;
    constexpr int kPlain = 111;
    static void* const library = dlopen("libopenblas64.so.0", RTLD_NOW);
    if (library == nullptr) throw std::runtime_error("it is not installed");
    static const auto gemm = reinterpret_cast<void (*)(
        int, int, int, int64_t, int64_t, int64_t, T, void*, int64_t, void*,
        int64_t, T, void*, int64_t)>(
        dlsym(library, sizeof(T) == 8 ? "cblas_dgemm" : "cblas_sgemm"));
    gemm(kColumnMajor, kPlain, kPlain, n_, n_, n_, 1, a_.data(), n_, b_.data(),
         n_, 0, c_.data(), n_);
  }
};

class CublasProduct final : public Product {
 public:
  CublasProduct(char type, int n) : Product(type, n) {
    blas_("cublasCreate_v2", &handle_);
    for (void*& matrix : matrices_) {
      runtime_("cudaMalloc", &matrix, a_.size());
      runtime_("cudaMemcpy", matrix, a_.data(), a_.size(), kByAddress);
    }
  }
  ~CublasProduct() override {
    for (void* matrix : matrices_) free_(matrix);
  }

  void Start() override {
    const auto [a, b, c] = matrices_;
    if (type_ == 's' || type_ == 'd') {
      return Library::Call("gemm", gemm_, handle_, 0, 0, n_, n_, n_,
                           one_.data(), a, n_, b, n_, zero_.data(), c, n_);
    }
    constexpr int kComputeInFloat = 68;
    const int type = type_ == 'h' ? 2 : 14;
    Library::Call("gemm", gemm_, handle_, 0, 0, n_, n_, n_, one_.data(), a,
                  type, n_, b, type, n_, zero_.data(), c, type, n_,
                  kComputeInFloat, -1);
  }
  void Wait() override { Library::Call("wait", synchronize_); }
  void Verify() override {
    runtime_("cudaMemcpy", c_.data(), matrices_[2], c_.size(), kByAddress);
    Product::Verify();
  }

 private:
  static constexpr int kByAddress = 4;

  Library runtime_{"libcudart.so"};
  Library blas_{"libcublas.so"};
  void* const synchronize_ = runtime_.Find("cudaDeviceSynchronize");
  int (*const free_)(void*) =
      reinterpret_cast<int (*)(void*)>(runtime_.Find("cudaFree"));
  void* const gemm_ = blas_.Find(type_ == 's'   ? "cublasSgemm_v2"
                                 : type_ == 'd' ? "cublasDgemm_v2"
                                                : "cublasGemmEx");
  const Bytes one_ = Filled(type_ == 'd' ? 'd' : 's', 1, 1);
  const Bytes zero_ = Filled('d', 0, 1);
  void* handle_ = nullptr;
  std::array<void*, 3> matrices_{};
};

double SecondsSince(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

// The least mean time of a call, in turns of `calls` calls and a wait.
double Fastest(Product& product, int calls) {
  constexpr double kSeconds = 0.1;
  double fastest = INFINITY;
  for (const auto start = Clock::now(); SecondsSince(start) < kSeconds;) {
    const auto turn = Clock::now();
    for (int i = 0; i < calls; ++i) product.Start();
    product.Wait();
    fastest = std::min(fastest, SecondsSince(turn) / calls);
  }
  product.Verify();
  return fastest;
}

void Answer(std::istream& words, std::ostream& answer) {
  static std::unique_ptr<Product> product;
  std::string command;
  char type = 0;
  int n = 0;
  words >> command;
  if (command == "time") {
    int calls = 1;
    words >> calls;
    answer << Fastest(*product, calls);
  } else if (words >> type >> n; std::getenv("USE_OPENBLAS") != nullptr) {
    product = std::make_unique<OpenBlasProduct>(type, n);
  } else {
    product = std::make_unique<CublasProduct>(type, n);
  }
}

}  // namespace
}  // namespace gpurtc::bench

int main() { return gpurtc::bench::ServeLines(gpurtc::bench::Answer); }
