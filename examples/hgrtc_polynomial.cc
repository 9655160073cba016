// HGRTC and the HGGC driver: instantiates a kernel template for a host type, by
// name expression, and runs it on pinned host memory.
#define HGRTC_GET_TYPE_NAME 1
#include <hggc.h>
#include <hgrtc.h>

#include <string>
#include <vector>

#include "check.h"

namespace {

using Number = long long;

constexpr int kCount = 200;
constexpr char kSource[] = R"(
// 1 + x + ... + x^Degree at x = threadIdx.x, by Horner's rule.
template <typename T, int Degree>
__global__ void polynomial(T* out) {
  T sum = 1;
  for (int i = 0; i < Degree; ++i) sum = sum * threadIdx.x + 1;
  out[threadIdx.x] = sum;
})";

HGfunction Build() {
  std::string type;
  CHECK(hgrtcGetTypeName<Number>(&type));
  const std::string expression = "polynomial<" + type + ", 3>";

  hgrtcProgram program;
  size_t size = 0;
  CHECK(hgrtcCreateProgram(&program, kSource, "polynomial.hg", 0, nullptr,
                           nullptr));
  CHECK(hgrtcAddNameExpression(program, expression.c_str()));
  CHECK(hgrtcCompileProgram(program, 0, nullptr));
  CHECK(hgrtcGetHGBINSize(program, &size));
  std::vector<char> binary(size);
  CHECK(hgrtcGetHGBIN(program, binary.data()));

  const char* lowered = nullptr;
  HGmodule module;
  HGfunction kernel;
  CHECK(hgrtcGetLoweredName(program, expression.c_str(), &lowered));
  CHECK(hgModuleLoadData(&module, binary.data()));
  CHECK(hgModuleGetFunction(&kernel, module, lowered));
  CHECK(hgrtcDestroyProgram(&program));
  return kernel;
}

}  // namespace

int main() {
  HGdevice device;
  HGcontext context;
  char name[128];
  CHECK(hgInit(0));
  CHECK(hgDeviceGet(&device, 0));
  CHECK(hgDeviceGetName(name, sizeof name, device));
  CHECK(hgCtxCreate(&context, 0, device));
  std::puts(name);

  void* pinned = nullptr;
  void* arguments[] = {&pinned};
  CHECK(hgMemAllocHost(&pinned, kCount * sizeof(Number)));
  CHECK(hgLaunchKernel(Build(), 1, 1, 1, kCount, 1, 1, 0, nullptr, arguments,
                       nullptr));
  CHECK(hgCtxSynchronize());

  bool correct = true;
  for (Number x = 0; x < kCount; ++x) {
    correct =
        correct && static_cast<Number*>(pinned)[x] == 1 + x + x * x + x * x * x;
  }
  CHECK(hgCtxDestroy(context));
  return Report("a cubic at 200 points", correct);
}
