// The C++ wrapper: y = a * x + y, on the device that GPURTC_PROFILE names.
#include <cstdio>
#include <gpurtc.hpp>

int main() {
  const auto module = gpurtc::Module::Compile(R"(
    extern "C" __global__ void saxpy(float a, const float* x, float* y) {
      y[threadIdx.x] += a * x[threadIdx.x];
    })");
  const auto saxpy = module.GetKernel<float, const float*, float*>("saxpy");
  gpurtc::Buffer<float> x({1, 2, 3, 4}), y({10, 20, 30, 40});
  saxpy({/*grid=*/1, /*block=*/4}, 2, x, y);
  for (const float value : y.Read()) std::printf("%g\n", value);
}
