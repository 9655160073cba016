// NVRTC and the CUDA driver: transposes a matrix through shared memory, with a
// kernel compiled for whatever compute capability the device reports.
#include <cuda.h>
#include <nvrtc.h>

#include <numeric>
#include <string>
#include <vector>

#include "check.h"

namespace {

constexpr int kSide = 256;
constexpr int kTile = 16;
constexpr char kSource[] = R"(
extern "C" __global__ void transpose(const float* in, float* out, int side) {
  __shared__ float tile[TILE][TILE + 1];
  const int left = blockIdx.x * TILE, top = blockIdx.y * TILE;
  const int x = threadIdx.x, y = threadIdx.y;
  tile[y][x] = in[(top + y) * side + left + x];
  __syncthreads();
  out[(left + y) * side + top + x] = tile[x][y];
})";

std::vector<char> Compile(CUdevice device) {
  int major = 0;
  int minor = 0;
  CHECK(cuDeviceComputeCapability(&major, &minor, device));
  const std::string arch = "-arch=sm_" + std::to_string(major * 10 + minor);
  const std::string tile = "-DTILE=" + std::to_string(kTile);
  const char* options[] = {arch.c_str(), tile.c_str()};

  nvrtcProgram program;
  size_t size = 0;
  CHECK(nvrtcCreateProgram(&program, kSource, "transpose.cu", 0, nullptr,
                           nullptr));
  CHECK(nvrtcCompileProgram(program, 2, options));
  CHECK(nvrtcGetCUBINSize(program, &size));
  std::vector<char> cubin(size);
  CHECK(nvrtcGetCUBIN(program, cubin.data()));
  CHECK(nvrtcDestroyProgram(&program));
  return cubin;
}

}  // namespace

int main() {
  CUdevice device;
  CUcontext context;
  char name[128];
  CHECK(cuInit(0));
  CHECK(cuDeviceGet(&device, 0));
  CHECK(cuDeviceGetName(name, sizeof name, device));
  CHECK(cuCtxCreate(&context, nullptr, 0, device));
  std::puts(name);

  CUmodule module;
  CUfunction transpose;
  CHECK(cuModuleLoadData(&module, Compile(device).data()));
  CHECK(cuModuleGetFunction(&transpose, module, "transpose"));

  std::vector<float> matrix(kSide * kSide);
  std::iota(matrix.begin(), matrix.end(), 0.0F);
  const size_t bytes = matrix.size() * sizeof(float);
  CUdeviceptr in;
  CUdeviceptr out;
  int side = kSide;
  void* arguments[] = {&in, &out, &side};
  CHECK(cuMemAlloc(&in, bytes));
  CHECK(cuMemAlloc(&out, bytes));
  CHECK(cuMemcpyHtoD(in, matrix.data(), bytes));
  CHECK(cuLaunchKernel(transpose, kSide / kTile, kSide / kTile, 1, kTile, kTile,
                       1, 0, nullptr, arguments, nullptr));
  CHECK(cuMemcpyDtoH(matrix.data(), out, bytes));
  CHECK(cuCtxDestroy(context));

  bool correct = true;
  for (int i = 0; i < kSide * kSide; ++i) {
    const int source = i % kSide * kSide + i / kSide;
    correct = correct && matrix[i] == static_cast<float>(source);
  }
  return Report("transpose of 256 x 256", correct);
}
