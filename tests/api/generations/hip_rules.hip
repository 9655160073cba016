// Prints what HIP 6 and HIP 7 answer differently, one answer to a line.
#include <dlfcn.h>
#include <hip/hip_runtime.h>

#include <cstdio>

__global__ void nothing() {}

static void Show(const char* question, hipError_t answer) {
  std::printf("%s: %s\n", question, hipGetErrorName(answer));
}

int main() {
  int version = 0;
  (void)hipRuntimeGetVersion(&version);
  std::printf("version: %d\n", version == HIP_VERSION ? version : -1);

  (void)hipSetDevice(9999);
  Show("peek at once", hipPeekAtLastError());
  (void)hipSetDevice(0);
  Show("extension after a success", hipExtGetLastError());
  Show("last after a success", hipGetLastError());
  Show("last again", hipGetLastError());

  hipPointerAttribute_t attributes;
  Show("attributes of null", hipPointerGetAttributes(&attributes, nullptr));
  Show("free null", hipFreeAsync(nullptr, nullptr));
  nothing<<<1, 1025>>>();
  Show("large block", hipGetLastError());
  std::printf("has hipRTC: %d\n", dlsym(RTLD_DEFAULT, "hiprtcVersion") != 0);
}
