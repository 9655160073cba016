// A single-source program. Its argument picks what goes wrong.
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <vector>

__device__ int bias = 7;

__device__ int twice(int value) { return 2 * value; }

template <class T>
__global__ void mirror(const T* in, T* out) {
  __shared__ T tile[64];
  const int own = twice(threadIdx.x) + bias;
  tile[threadIdx.x] = in[threadIdx.x] + own;  // loads
  __syncthreads();
  out[threadIdx.x] = tile[63 - threadIdx.x];  // stores
}

__device__ int descend(int depth) {
  volatile int frame[64] = {};
  return depth == 0 ? 0 : descend(depth - 1) + frame[depth % 64];
}

__global__ void overflow(int* out) { *out = descend(1 << 24); }

__global__ void give_up() { __trap(); }

__global__ void read_and_give_up(const int* in) {
  if (*in != 1) __trap();
}

__global__ void count_for_ever(unsigned* counter) {
  for (;;) ++*counter;  // counts
}

int main(int, char** words) {
  const auto asks = [&](const char* name) { return !strcmp(words[1], name); };
  std::vector<int> host(64, 1);
  int *in, *copy, *out, *unwritten;
  for (int** buffer : {&in, &copy, &out, &unwritten}) cudaMalloc(buffer, 256);
  cudaMemcpy(in, host.data(), asks("half") ? 128 : 256, cudaMemcpyHostToDevice);
  cudaMemcpy(copy, in, 256, cudaMemcpyDeviceToDevice);
  if (asks("registered")) cudaHostRegister(host.data(), 256, 0);
  const bool to_host = asks("registered") || asks("crash") || asks("leave");
  for (int i = 0; i < 3; ++i)
    mirror<<<1, 64>>>(copy, to_host ? host.data() : out);
  if (asks("overflow")) overflow<<<1, 1>>>(out);
  if (asks("trap")) give_up<<<1, 1>>>();
  if (asks("read-and-trap")) read_and_give_up<<<1, 1>>>(unwritten);
  if (asks("hang")) count_for_ever<<<1, 1>>>((unsigned*)unwritten);
  if (asks("leave")) return 0;
  const cudaError_t status = cudaDeviceSynchronize();
  printf("status %d, host %d\n", status, host[0]);
  fflush(stdout);
  if (asks("crash")) abort();
  return asks("fail") ? 3 : 0;
}
