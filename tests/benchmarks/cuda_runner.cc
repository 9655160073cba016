// Runs the benchmark through the NVRTC and CUDA driver in LD_LIBRARY_PATH,
// which is one folder, so that one binary measures both gpurtc's and NVIDIA's.
#include <stdexcept>
#include <vector>

#include "tests/benchmarks/library.h"
#include "tests/benchmarks/runner.h"

namespace gpurtc::bench {
namespace {

class CudaRuntime final : public Runtime {
 public:
  std::string Describe() override {
    int major = 0;
    int minor = 0;
    nvrtc_("nvrtcVersion", &major, &minor);
    return "NVRTC API " + std::to_string(major) + "." + std::to_string(minor);
  }

  void Upload(const Workload& workload) override {
    if (launch_ == nullptr) OpenDevice();
    for (void* buffer : buffers_) cuda_("cuMemFree_v2", buffer);
    buffers_.clear();
    workload_ = &workload;
    for (const Words& input : workload.inputs) {
      Allocate(input.size());
      Write(buffers_.back(), input);
    }
    Allocate(workload.expected.size());
    scalars_ = workload.scalars;
    arguments_.clear();
    for (void*& buffer : buffers_) arguments_.push_back(&buffer);
    for (Word& scalar : scalars_) arguments_.push_back(&scalar);
  }

  void Compile(const std::string& source) override {
    const char* options[] = {"--gpu-architecture=sm_90"};
    void* program = nullptr;
    size_t size = 0;
    nvrtc_("nvrtcCreateProgram", &program, source.c_str(), "kernel.cu", 0,
           kNull, kNull);
    nvrtc_("nvrtcCompileProgram", program, 1, options);
    nvrtc_("nvrtcGetCUBINSize", program, &size);
    binary_.resize(size);
    nvrtc_("nvrtcGetCUBIN", program, binary_.data());
    nvrtc_("nvrtcDestroyProgram", &program);
  }

  void Load(const std::string& kernel) override {
    void* module = nullptr;
    cuda_("cuModuleLoadData", &module, binary_.data());
    cuda_("cuModuleGetFunction", &kernel_, module, kernel.c_str());
  }

  void LaunchAndWait() override {
    const auto [grid_x, grid_y] = workload_->grid;
    const auto [block_x, block_y] = workload_->block;
    Library::Call("cuLaunchKernel", launch_, kernel_, grid_x, grid_y, 1U,
                  block_x, block_y, 1U, 0U, kNull, arguments_.data(), kNull);
    Library::Call("cuStreamSynchronize", synchronize_, kNull);
  }

  void WriteOutput(const Words& words) override {
    Write(buffers_.back(), words);
  }

  void ReadOutput(Words& words) override {
    cuda_("cuMemcpyDtoH_v2", words.data(), buffers_.back(),
          words.size() * sizeof(Word));
  }

 private:
  static constexpr void* kNull = nullptr;

  void OpenDevice() {
    void* context = nullptr;
    cuda_("cuInit", 0U);
    cuda_("cuDevicePrimaryCtxRetain", &context, 0);
    cuda_("cuCtxSetCurrent", context);
    synchronize_ = cuda_.Find("cuStreamSynchronize");
    launch_ = cuda_.Find("cuLaunchKernel");
  }

  void Allocate(size_t words) {
    cuda_("cuMemAlloc_v2", &buffers_.emplace_back(), words * sizeof(Word));
  }

  void Write(void* buffer, const Words& words) {
    cuda_("cuMemcpyHtoD_v2", buffer, words.data(), words.size() * sizeof(Word));
  }

  Library nvrtc_{"libnvrtc.so.13"};
  Library cuda_{"libcuda.so.1"};
  void* launch_ = nullptr;
  void* synchronize_ = nullptr;

  const Workload* workload_ = nullptr;
  std::vector<void*> buffers_;
  Words scalars_;
  std::vector<void*> arguments_;
  std::vector<char> binary_;
  void* kernel_ = nullptr;
};

}  // namespace
}  // namespace gpurtc::bench

int main() {
  return gpurtc::bench::Serve(std::make_unique<gpurtc::bench::CudaRuntime>);
}
