// A CUDA program that ends, or forks, in the awkward way that argv[1] names.
#include <cuda.h>
#include <nvrtc.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <string>

namespace {

constexpr char kSource[] = R"(
__device__ volatile int stop;
extern "C" __global__ void forever() { while (!stop) {} })";

void Require(int code) {
  if (code != 0) _exit(10);
}

std::string Compile() {
  nvrtcProgram program;
  size_t size = 0;
  Require(nvrtcCreateProgram(&program, kSource, "k.cu", 0, nullptr, nullptr));
  Require(nvrtcCompileProgram(program, 0, nullptr));
  Require(nvrtcGetPTXSize(program, &size));
  std::string ptx(size, '\0');
  Require(nvrtcGetPTX(program, ptx.data()));
  return ptx;
}

CUcontext Start() {
  CUcontext context;
  Require(cuInit(0));
  Require(cuCtxCreate(&context, nullptr, 0, 0));
  return context;
}

void LaunchForever() {
  CUmodule module;
  CUfunction kernel;
  Require(cuModuleLoadData(&module, Compile().data()));
  Require(cuModuleGetFunction(&kernel, module, "forever"));
  Require(cuLaunchKernel(kernel, 64, 1, 1, 32, 1, 1, 0, CU_STREAM_PER_THREAD,
                         nullptr, nullptr));
}

// Returns the child's exit status.
int InChild(int (*work)()) {
  const pid_t child = fork();
  if (child == 0) std::exit(work());
  int status = 0;
  waitpid(child, &status, 0);
  return WIFEXITED(status) ? WEXITSTATUS(status) : 11;
}

// Made before the library's own statics, so destroyed after them.
struct LateCleanup {
  ~LateCleanup() {
    if (context == nullptr) return;
    Require(cuMemFree(memory));
    Require(cuMemFree(memory) == CUDA_ERROR_INVALID_VALUE ? 0 : 1);
    Require(cuCtxSynchronize());
    Require(cuCtxDestroy(context));
    Compile();
    std::puts("cleaned up");
  }

  CUcontext context = nullptr;
  CUdeviceptr memory = 0;
} late_cleanup;

}  // namespace

int main(int argc, char** argv) {
  const std::string scenario = argc > 1 ? argv[1] : "";
  if (scenario == "fork-before-init") {
    Compile();
    return InChild([] {
      Start();
      LaunchForever();
      return 0;
    });
  }
  if (scenario == "misuse") {
    CUdeviceptr memory;
    std::printf("%d\n", cuInit(0));
    std::printf("%d\n", cuMemAlloc(&memory, 64));
    std::printf("%d\n", cuGetExportTable(nullptr, nullptr));
    return 0;
  }
  CUcontext context = Start();
  if (scenario == "late-cleanup") {
    Compile();
    late_cleanup.context = context;
    return cuMemAlloc(&late_cleanup.memory, 64);
  }
  LaunchForever();
  if (scenario == "exit") return 0;
  if (scenario != "fork") return 12;
  return InChild([] {
    Compile();
    return cuCtxSynchronize() == CUDA_ERROR_NOT_INITIALIZED ? 0 : 13;
  });
}
