// MTRTC and the MUSA driver: fills a histogram in a module's own variable, with
// the number of bins in a header that is passed from memory.
#include <mtrtc.h>
#include <musa.h>

#include <array>
#include <vector>

#include "check.h"

namespace {

constexpr int kBlock = 128;
constexpr int kBlocks = 50;
constexpr int kBins = 16;
constexpr char kHeader[] = "constexpr int kBins = 16;";
constexpr char kSource[] = R"(
#include "bins.h"
__device__ int histogram[kBins];
extern "C" __global__ void count_squares() {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  atomicAdd(&histogram[i * i % kBins], 1);
})";

std::vector<char> Compile() {
  const char* headers[] = {kHeader};
  const char* names[] = {"bins.h"};

  mtrtcProgram program;
  size_t size = 0;
  CHECK(
      mtrtcCreateProgram(&program, kSource, "histogram.mu", 1, headers, names));
  CHECK(mtrtcCompileProgram(program, 0, nullptr));
  CHECK(mtrtcGetFatBinSize(program, &size));
  std::vector<char> fatbin(size);
  CHECK(mtrtcGetFatBin(program, fatbin.data()));
  CHECK(mtrtcDestroyProgram(&program));
  return fatbin;
}

}  // namespace

int main() {
  MUdevice device;
  MUcontext context;
  char name[128];
  CHECK(muInit(0));
  CHECK(muDeviceGet(&device, 0));
  CHECK(muDeviceGetName(name, sizeof name, device));
  CHECK(muCtxCreate(&context, 0, device));
  std::puts(name);

  MUmodule module;
  MUfunction kernel;
  MUdeviceptr variable;
  std::array<int, kBins> histogram = {};
  CHECK(muModuleLoadData(&module, Compile().data()));
  CHECK(muModuleGetFunction(&kernel, module, "count_squares"));
  CHECK(muModuleGetGlobal(&variable, nullptr, module, "histogram"));
  CHECK(muLaunchKernel(kernel, kBlocks, 1, 1, kBlock, 1, 1, 0, nullptr, nullptr,
                       nullptr));
  CHECK(muMemcpyDtoH(histogram.data(), variable, sizeof histogram));
  CHECK(muCtxDestroy(context));

  std::array<int, kBins> expected = {};
  for (int i = 0; i < kBlocks * kBlock; ++i) ++expected[i * i % kBins];
  return Report("histogram of 6400 squares", histogram == expected);
}
