/* Compiles and launches a kernel through the made-up vendor's API. */
#include <acme.h>
#include <acmertc.h>
#include <stdio.h>

#define CHECK(call)                         \
  if ((call) != 0) {                        \
    fprintf(stderr, "%s failed.\n", #call); \
    return 1;                               \
  }

static const char kSource[] =
    "extern \"C\" __global__ void k(int* out) {\n"
    "  *out = SCALE * __ACME_ARCH__ + warpSize;\n"
    "}";

int main(void) {
  const char* options[] = {"--acme-define=SCALE=100"};
  acmertcProgram program;
  size_t size;
  CHECK(acmertcCreateProgram(&program, kSource, "k.ac", 0, NULL, NULL));
  printf("without SCALE: %d\n", acmertcCompileProgram(program, 0, NULL));
  CHECK(acmertcCompileProgram(program, 1, options));
  CHECK(acmertcGetCodeSize(program, &size));
  char* image = malloc(size);
  CHECK(acmertcGetCode(program, image));

  char name[64];
  ACcontext context;
  ACmodule module;
  ACfunction kernel;
  ACdeviceptr output;
  void* arguments[] = {&output};
  int result;
  CHECK(acInit(0));
  CHECK(acDeviceGetName(name, sizeof name, 0));
  CHECK(acCtxCreate(&context, 0, 0));
  CHECK(acModuleLoadData(&module, image));
  CHECK(acModuleGetFunction(&kernel, module, "k"));
  CHECK(acMemAlloc(&output, sizeof result));
  CHECK(acLaunchKernel(kernel, 1, 1, 1, 1, 1, 1, 0, NULL, arguments, NULL));
  CHECK(acMemcpyDtoH(&result, output, sizeof result));
  printf("%s: %d\n", name, result);

  const char* error;
  CHECK(acGetErrorName(
      acLaunchKernel(kernel, 1, 1, 1, 512, 1, 1, 0, NULL, arguments, NULL),
      &error));
  printf("512 threads: %s\n", error);
  free(image);
  return 0;
}
