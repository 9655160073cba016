// A real-to-complex transform whose load callback weighs each element by its
// offset, and whose store callback swaps each result's parts.
#include <cuda_runtime.h>
#include <cufftXt.h>
#include <nvrtc.h>

#include <complex>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

#define CHECK(call)                                \
  if (const int status = (call)) {                 \
    std::printf("%s returns %d\n", #call, status); \
    std::exit(1);                                  \
  }

// The callbacks, both as code and as text for NVRTC.
#define WITH_TEXT(name, ...) __VA_ARGS__ const char name[] = #__VA_ARGS__;
using Offset = unsigned long long;
WITH_TEXT(
    kLoad,
    __device__ float Load(void* array, Offset offset, void* data, void*) {
      return ((float*)array)[offset] * ((float*)data)[offset % 3];
    })
WITH_TEXT(
    kStore, __device__ void Store(void* array, Offset offset, float2 element,
                                  void*, void*) {
      ((float2*)array)[offset] = make_float2(element.y, element.x);
    })
__device__ cufftJITCallbackLoadR load = Load;
__device__ cufftJITCallbackStoreC store = Store;

constexpr int kLength = 20, kBatch = 3, kStride = 2, kInputDistance = 44,
              kOutputDistance = 13;
float* input;
float2* output;
float* weights;

void Make(cufftHandle plan) {
  int length = kLength;
  size_t size;
  CHECK(cufftMakePlanMany(plan, 1, &length, &length, kStride, kInputDistance,
                          &length, 1, kOutputDistance, CUFFT_R2C, kBatch,
                          &size));
}

void Run(const char* title, cufftHandle plan, bool loads) {
  CHECK(cudaMemset(output, 0, kBatch * kOutputDistance * sizeof *output));
  CHECK(cufftExecR2C(plan, input, output));
  CHECK(cudaDeviceSynchronize());
  int wrong = 0;
  for (int member = 0; member < kBatch; ++member) {
    for (int k = 0; k <= kLength / 2; ++k) {
      std::complex<double> sum;
      for (int j = 0; j < kLength; ++j) {
        const int offset = member * kInputDistance + j * kStride;
        sum += std::polar(1.0, -2 * M_PI * j * k / kLength) *
               double(input[offset] * (loads ? weights[offset % 3] : 1));
      }
      const float2 got = output[member * kOutputDistance + k];
      wrong += !(std::abs(sum - std::complex<double>(got.y, got.x)) < 1e-3);
    }
  }
  std::printf("%s: %d wrong\n", title, wrong);
}

void ByName() {
  const std::string source =
      std::string("#include <cufftXt.h>\nusing Offset = unsigned long long;") +
      kLoad + kStore;
  nvrtcProgram program;
  const char* options[] = {"-arch=compute_75", "-rdc=true", "-dlto",
                           "-default-device", "-I" HEADERS};
  size_t size;
  CHECK(nvrtcCreateProgram(&program, source.c_str(), "callbacks", 0, 0, 0));
  CHECK(nvrtcCompileProgram(program, 5, options));
  CHECK(nvrtcGetLTOIRSize(program, &size));
  std::vector<char> code(size);
  CHECK(nvrtcGetLTOIR(program, code.data()));
  CHECK(nvrtcDestroyProgram(&program));
  cufftHandle plan;
  CHECK(cufftCreate(&plan));
  CHECK(cufftXtSetJITCallback(plan, "Load", code.data(), size, CUFFT_CB_LD_REAL,
                              (void**)&weights));
  CHECK(cufftXtSetJITCallback(plan, "Store", code.data(), size,
                              CUFFT_CB_ST_COMPLEX, nullptr));
  Make(plan);
  Run("by name", plan, true);
  CHECK(cufftDestroy(plan));
}

void ByAddress() {
  cufftHandle plan;
  void* function;
  CHECK(cufftCreate(&plan));
  Make(plan);
  CHECK(cudaMemcpyFromSymbol(&function, load, sizeof function));
  CHECK(
      cufftXtSetCallback(plan, &function, CUFFT_CB_LD_REAL, (void**)&weights));
  CHECK(cudaMemcpyFromSymbol(&function, store, sizeof function));
  CHECK(cufftXtSetCallback(plan, &function, CUFFT_CB_ST_COMPLEX, nullptr));
  Run("by address", plan, true);
  CHECK(cufftXtClearCallback(plan, CUFFT_CB_LD_REAL));
  Run("cleared", plan, false);
  CHECK(cufftDestroy(plan));
}

int main() {
  CHECK(cudaMallocManaged(&input, kBatch * kInputDistance * sizeof *input));
  CHECK(cudaMallocManaged(&output, kBatch * kOutputDistance * sizeof *output));
  CHECK(cudaMallocManaged(&weights, 3 * sizeof *weights));
  // The gaps stay unwritten, for `gpurtc check`.
  for (int i = 0; i < kBatch * kInputDistance; i += kStride)
    input[i] = i * i % 11;
  for (int i = 0; i < 3; ++i) weights[i] = i + 2;

  ByName();
  ByAddress();
}
