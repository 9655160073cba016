/* The unified API, from C: sums a vector with a warp-level reduction that is
 * right for any warp size. GPURTC_PROFILE, or an argument, picks the device. */
#include <gpurtc.h>
#include <stdio.h>
#include <stdlib.h>

enum { kCount = 100000, kBlock = 256 };

static const char kSource[] =
    "extern \"C\" __global__ void sum(const int* in, int n, int* total) {\n"
    "  int i = blockIdx.x * blockDim.x + threadIdx.x;\n"
    "  int value = i < n ? in[i] : 0;\n"
    "  for (int step = warpSize / 2; step > 0; step /= 2)\n"
    "    value += __shfl_down_sync(0xffffffff, value, step);\n"
    "  if (threadIdx.x % warpSize == 0) atomicAdd(total, value);\n"
    "}\n";

static void Check(gpurtcError error) {
  if (error == GPURTC_SUCCESS) return;
  fprintf(stderr, "%s: %s\n", gpurtcGetErrorName(error),
          gpurtcGetErrorDetail());
  exit(EXIT_FAILURE);
}

static void UseDevice(const char* profile) {
  gpurtcDevice device;
  char name[128];
  char architecture[32];
  int64_t lanes;
  Check(gpurtcDeviceOpen(&device, profile));
  Check(gpurtcSetDevice(device));
  Check(gpurtcDeviceGetName(name, sizeof name, device));
  Check(gpurtcDeviceGetArchitecture(architecture, sizeof architecture, device));
  Check(gpurtcDeviceGetAttribute(&lanes, GPURTC_DEVICE_LANES, device));
  printf("%s (%s, %d lanes)\n", name, architecture, (int)lanes);
}

static gpurtcModule Build(const char* profile) {
  gpurtcProgram program;
  Check(gpurtcCreateProgram(&program, kSource, "sum.cu", 0, NULL, NULL, profile,
                            "cuda"));
  const gpurtcError compiled = gpurtcCompileProgram(program, 0, NULL);
  const char* log;
  Check(gpurtcGetProgramLog(program, &log));
  fputs(log, stderr);
  Check(compiled);

  const void* image;
  size_t size;
  gpurtcModule module;
  Check(gpurtcGetProgramOutput(program, GPURTC_OUTPUT_IMAGE, &image, &size));
  Check(gpurtcModuleLoadData(&module, image));
  Check(gpurtcDestroyProgram(&program));
  return module;
}

int main(int argc, char** argv) {
  const char* profile = argc > 1 ? argv[1] : NULL;
  UseDevice(profile);
  gpurtcModule module = Build(profile);
  gpurtcFunction sum;
  Check(gpurtcModuleGetFunction(&sum, module, "sum"));

  static int values[kCount];
  int expected = 0;
  for (int i = 0; i < kCount; ++i) {
    values[i] = i % 100;
    expected += values[i];
  }

  void* in;
  void* out;
  int count = kCount;
  int total = 0;
  void* arguments[] = {&in, &count, &out};
  Check(gpurtcMemAlloc(&in, sizeof values));
  Check(gpurtcMemAlloc(&out, sizeof total));
  Check(gpurtcMemcpy(in, values, sizeof values));
  Check(gpurtcMemset(out, 0, sizeof total));
  Check(gpurtcLaunchKernel(sum, (kCount + kBlock - 1) / kBlock, 1, 1, kBlock, 1,
                           1, 0, NULL, arguments));
  Check(gpurtcMemcpy(&total, out, sizeof total));
  Check(gpurtcMemFree(in));
  Check(gpurtcMemFree(out));
  Check(gpurtcModuleUnload(module));

  printf("sum of %d values = %d: %s\n", kCount, total,
         total == expected ? "correct" : "WRONG");
  return total == expected ? EXIT_SUCCESS : EXIT_FAILURE;
}
