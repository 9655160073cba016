// Runs the benchmark on the first CPU device of the first OpenCL platform.
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include <stdexcept>
#include <vector>

#include "tests/benchmarks/runner.h"

namespace gpurtc::bench {
namespace {

void Check(cl_int status, const char* what) {
  if (status == CL_SUCCESS) return;
  throw std::runtime_error(what + (" gave " + std::to_string(status)));
}

#define CHECKED(function, ...) Check(function(__VA_ARGS__), #function)

// For the calls that return an object, and their status through a pointer.
template <typename Function, typename... Arguments>
auto Create(Function function, Arguments... arguments) {
  cl_int status = CL_SUCCESS;
  const auto object = function(arguments..., &status);
  Check(status, "creating an OpenCL object");
  return object;
}

class OpenClRuntime final : public Runtime {
 public:
  OpenClRuntime() {
    cl_platform_id platform = nullptr;
    CHECKED(clGetPlatformIDs, 1, &platform, nullptr);
    CHECKED(clGetDeviceIDs, platform, CL_DEVICE_TYPE_CPU, 1, &device_, nullptr);
    context_ = Create(clCreateContext, nullptr, 1, &device_, nullptr, nullptr);
    queue_ = Create(clCreateCommandQueue, context_, device_, 0);
  }

  std::string Describe() override {
    char version[256] = {};
    CHECKED(clGetDeviceInfo, device_, CL_DRIVER_VERSION, sizeof version,
            version, nullptr);
    return version;
  }

  void Upload(const Workload& workload) override {
    for (cl_mem buffer : buffers_) CHECKED(clReleaseMemObject, buffer);
    buffers_.clear();
    workload_ = &workload;
    for (const Words& input : workload.inputs) {
      Allocate(input.size());
      Write(buffers_.back(), input);
    }
    Allocate(workload.expected.size());
  }

  void Compile(const std::string& source) override {
    const char* text = source.c_str();
    program_ = Create(clCreateProgramWithSource, context_, 1, &text, nullptr);
    CHECKED(clBuildProgram, program_, 1, &device_, "-cl-std=CL3.0", nullptr,
            nullptr);
  }

  void Load(const std::string& kernel) override {
    kernel_ = Create(clCreateKernel, program_, kernel.c_str());
    cl_uint index = 0;
    for (const cl_mem& buffer : buffers_) {
      CHECKED(clSetKernelArg, kernel_, index++, sizeof(cl_mem), &buffer);
    }
    for (const Word& scalar : workload_->scalars) {
      CHECKED(clSetKernelArg, kernel_, index++, sizeof scalar, &scalar);
    }
  }

  void LaunchAndWait() override {
    const size_t local[] = {workload_->block[0], workload_->block[1]};
    const size_t global[] = {workload_->grid[0] * local[0],
                             workload_->grid[1] * local[1]};
    CHECKED(clEnqueueNDRangeKernel, queue_, kernel_, global[1] == 1 ? 1 : 2,
            nullptr, global, local, 0, nullptr, nullptr);
    CHECKED(clFinish, queue_);
  }

  void WriteOutput(const Words& words) override {
    Write(buffers_.back(), words);
  }

  void ReadOutput(Words& words) override {
    CHECKED(clEnqueueReadBuffer, queue_, buffers_.back(), CL_TRUE, 0,
            words.size() * sizeof(Word), words.data(), 0, nullptr, nullptr);
  }

 private:
  void Allocate(size_t words) {
    buffers_.push_back(Create(clCreateBuffer, context_, CL_MEM_READ_WRITE,
                              words * sizeof(Word), nullptr));
  }

  void Write(cl_mem buffer, const Words& words) {
    CHECKED(clEnqueueWriteBuffer, queue_, buffer, CL_TRUE, 0,
            words.size() * sizeof(Word), words.data(), 0, nullptr, nullptr);
  }

  cl_device_id device_ = nullptr;
  cl_context context_ = nullptr;
  cl_command_queue queue_ = nullptr;
  cl_program program_ = nullptr;
  cl_kernel kernel_ = nullptr;
  const Workload* workload_ = nullptr;
  std::vector<cl_mem> buffers_;
};

}  // namespace
}  // namespace gpurtc::bench

int main() {
  return gpurtc::bench::Serve(std::make_unique<gpurtc::bench::OpenClRuntime>);
}
