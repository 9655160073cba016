// hipRTC and HIP: counts multiples of three with 64-bit ballots, on a stream,
// between two events. Build it with -D__HIP_PLATFORM_AMD__, as HIP requires.
#include <hip/hip_runtime.h>
#include <hip/hiprtc.h>

#include <string>
#include <vector>

#include "check.h"

namespace {

constexpr int kBlock = 256;
constexpr int kBlocks = 300;
constexpr char kSource[] = R"(
extern "C" __global__ void count_multiples(int divisor, int* count) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  const unsigned long long votes = __ballot(i % divisor == 0);
  if (threadIdx.x % warpSize == 0) atomicAdd(count, __popcll(votes));
})";

std::vector<char> Compile(const hipDeviceProp_t& device) {
  const std::string arch = std::string("--offload-arch=") + device.gcnArchName;
  const char* options[] = {arch.c_str()};

  hiprtcProgram program;
  size_t size = 0;
  CHECK(hiprtcCreateProgram(&program, kSource, "ballot.hip", 0, nullptr,
                            nullptr));
  CHECK(hiprtcCompileProgram(program, 1, options));
  CHECK(hiprtcGetCodeSize(program, &size));
  std::vector<char> code(size);
  CHECK(hiprtcGetCode(program, code.data()));
  CHECK(hiprtcDestroyProgram(&program));
  return code;
}

}  // namespace

int main() {
  hipDeviceProp_t device;
  CHECK(hipGetDeviceProperties(&device, 0));
  std::puts(device.name);

  hipModule_t module;
  hipFunction_t kernel;
  CHECK(hipModuleLoadData(&module, Compile(device).data()));
  CHECK(hipModuleGetFunction(&kernel, module, "count_multiples"));

  hipStream_t stream;
  hipEvent_t start;
  hipEvent_t end;
  int* counter = nullptr;
  CHECK(hipStreamCreate(&stream));
  CHECK(hipEventCreate(&start));
  CHECK(hipEventCreate(&end));
  CHECK(hipMalloc(&counter, sizeof(int)));

  int divisor = 3;
  int count = 0;
  float milliseconds = 0;
  void* arguments[] = {&divisor, &counter};
  CHECK(hipMemsetAsync(counter, 0, sizeof(int), stream));
  CHECK(hipEventRecord(start, stream));
  CHECK(hipModuleLaunchKernel(kernel, kBlocks, 1, 1, kBlock, 1, 1, 0, stream,
                              arguments, nullptr));
  CHECK(hipEventRecord(end, stream));
  CHECK(hipMemcpyAsync(&count, counter, sizeof(int), hipMemcpyDeviceToHost,
                       stream));
  CHECK(hipStreamSynchronize(stream));
  CHECK(hipEventElapsedTime(&milliseconds, start, end));
  CHECK(hipDeviceReset());

  std::printf("%d multiples of three, in %.3f ms\n", count, milliseconds);
  return Report("count", count == kBlocks * kBlock / 3);
}
