#include "tests/device_code/evaluate.h"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "absl/strings/str_replace.h"
#include "gtest/gtest.h"
#include "tests/engines/harness.h"

namespace gpurtc {
namespace {

constexpr uint32_t kBlocks = 32;
constexpr uint32_t kThreads = 128;

constexpr char kKernel[] = R"(
typedef $TYPE T;
__device__ T argument(const unsigned* in, unsigned g, unsigned which) {
  const T tiny = sizeof(T) == 4 ? 0x1p-149 : 0x1p-1074;
  const T huge = sizeof(T) == 4 ? 0x1.fffffep127 : 0x1.fffffffffffffp1023;
  const T special[] = {0, 1, 2, 3, 0.5, tiny, 12345 * tiny, huge, huge * 2, (T)nan("")};
  const unsigned choice = which == 0 ? g % 20 : which == 1 ? g / 20 : g * 7 / 9 % 20;
  if (g < 400) return choice % 2 ? -special[choice / 2] : special[choice / 2];
  const long long bits = (unsigned long long)in[6 * g + 2 * which] << 32 | in[6 * g + 2 * which + 1];
  const double scales[] = {1e-3, 1, 2, 6, 30, 110, 800};
  if (g % 8 < 7) return bits * 0x1p-63 * scales[g % 8];
  return sizeof(T) == 4 ? __int_as_float(bits) : __longlong_as_double(bits);
}
extern "C" __global__ void test(const unsigned* in, T* out) {
  const unsigned g = blockIdx.x * blockDim.x + threadIdx.x;
  const T x = argument(in, g, 0), y = argument(in, g, 1), z = argument(in, g, 2);
  int i;
  T w;
  out[4 * g] = x, out[4 * g + 1] = y, out[4 * g + 2] = z, out[4 * g + 3] = ($EXPRESSION);
}
)";

template <typename T>
std::vector<Sample<T>> RunOn(cpu::EngineChoice engine, const Image& image) {
  const absl::StatusOr<cpu::Words> words = cpu::RunKernel(
      image, engine, {.grid = {kBlocks, 1, 1}, .block = {kThreads, 1, 1}});
  EXPECT_TRUE(words.ok()) << words.status();
  std::vector<Sample<T>> samples(kBlocks * kThreads);
  if (words.ok())
    std::memcpy(samples.data(), words->data(),
                samples.size() * sizeof(samples[0]));
  return samples;
}

}  // namespace

template <typename T>
std::vector<Sample<T>> Evaluate(const std::string& expression) {
  const absl::StatusOr<Image> image = cpu::CompileKernel(absl::StrReplaceAll(
      kKernel, {{"$TYPE", sizeof(T) == 4 ? "float" : "double"},
                {"$EXPRESSION", expression}}));
  if (!image.ok()) {
    ADD_FAILURE() << image.status();
    return {};
  }
  const std::vector<Sample<T>> samples =
      RunOn<T>(cpu::EngineChoice::kAuto, *image);
  EXPECT_TRUE(std::ranges::equal(
      samples, RunOn<T>(cpu::EngineChoice::kReference, *image), Identical,
      &Sample<T>::result, &Sample<T>::result))
      << "The engines disagree on " << expression;
  return samples;
}

template std::vector<Sample<float>> Evaluate(const std::string& expression);
template std::vector<Sample<double>> Evaluate(const std::string& expression);

bool Identical(long double a, long double b) {
  return std::isnan(a) ? std::isnan(b)
                       : a == b && std::signbit(a) == std::signbit(b);
}

}  // namespace gpurtc
