// Prints what textures and surfaces read. textures.txt is what CUDA 13.0
// printed on an H200.
#include <cstdio>
#include <vector>

#define SHOW(expression) \
  std::printf("%s: %d\n", #expression, static_cast<int>(expression))

constexpr int kPoints = 12;
__constant__ float places[kPoints] = {-5.25f, -1.5f, -0.25f, 0,    0.3f,  0.5f,
                                      0.876f, 1,     2.701f, 3.5f, 4.25f, 9.1f};
__managed__ float results[kPoints];

// The three coordinates walk through the places at different rates.
__global__ void sample(cudaTextureObject_t texture, int rank, float scale) {
  const int i = threadIdx.x;
  const float x = places[i] * scale;
  const float y = places[(i * 5 + 2) % kPoints] * scale;
  const float z = places[(i * 7 + 4) % kPoints] * scale;
  results[i] = rank == 1   ? tex1D<float>(texture, x)
               : rank == 2 ? tex2D<float>(texture, x, y)
               : rank == 3 ? tex3D<float>(texture, x, y, z)
                           : tex2DLayered<float>(texture, x, y, i % 4 - 1);
}

__global__ void fetch(cudaTextureObject_t whole, cudaTextureObject_t scaled) {
  const int i = threadIdx.x / 2 - 1;
  results[threadIdx.x] = threadIdx.x % 2 == 0 ? tex1Dfetch<short2>(whole, i).y
                                              : tex1Dfetch<float2>(scaled, i).x;
}

__global__ void transpose(cudaSurfaceObject_t surface) {
  const int x = threadIdx.x % 4;
  const int y = threadIdx.x / 4;
  const float value =
      surf2Dread<float>(surface, y * 4, x, cudaBoundaryModeZero);
  __syncthreads();
  surf2Dwrite(value, surface, x * 4, y);
  __syncthreads();
  surf2Dread(&results[threadIdx.x], surface, x * 4 + 4, y,
             cudaBoundaryModeClamp);
}

void Print(const char* label) {
  std::printf("%s (%d):", label, cudaDeviceSynchronize());
  for (const float result : results) std::printf(" %.9g", result);
  std::printf("\n");
}

cudaResourceDesc FilledArray(cudaExtent extent, unsigned flags) {
  std::vector<float> texels(24);
  for (int i = 0; i < 24; ++i) texels[i] = i * i % 13 + 1;
  const cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  cudaResourceDesc resource = {};
  resource.resType = cudaResourceTypeArray;
  cudaMalloc3DArray(&resource.res.array.array, &format, extent, flags);
  cudaMemcpy3DParms copy = {};
  copy.srcPtr = make_cudaPitchedPtr(texels.data(), 16, 4, 3);
  copy.dstArray = resource.res.array.array;
  copy.extent = {4, extent.height ? extent.height : 1,
                 extent.depth ? extent.depth : 1};
  copy.kind = cudaMemcpyHostToDevice;
  SHOW(cudaMemcpy3D(&copy));
  return resource;
}

void Sample(const cudaResourceDesc& resource, int rank) {
  for (int mode = 0; mode < 16; ++mode) {
    cudaTextureDesc how = {};
    for (auto& each : how.addressMode) each = cudaTextureAddressMode(mode % 4);
    how.filterMode = cudaTextureFilterMode(mode / 4 % 2);
    how.normalizedCoords = mode / 8;
    how.borderColor[0] = 50;
    cudaTextureObject_t texture;
    cudaCreateTextureObject(&texture, &resource, &how, nullptr);
    sample<<<1, kPoints>>>(texture, rank, how.normalizedCoords ? 0.25f : 1);
    char label[32];
    std::snprintf(label, sizeof label, "rank %d mode %d", rank, mode);
    Print(label);
    cudaDestroyTextureObject(texture);
  }
}

void Linear() {
  const short texels[] = {-32768, 1, 16384, -2, 32767, 3, 0, 4};
  cudaResourceDesc resource = {};
  resource.resType = cudaResourceTypeLinear;
  resource.res.linear.desc = cudaCreateChannelDesc<short2>();
  resource.res.linear.sizeInBytes = sizeof texels;
  cudaMalloc(&resource.res.linear.devPtr, 4096);
  cudaMemcpy(resource.res.linear.devPtr, texels, sizeof texels,
             cudaMemcpyDefault);
  cudaTextureDesc how = {};
  cudaTextureObject_t whole, scaled;
  SHOW(cudaCreateTextureObject(&whole, &resource, &how, nullptr));
  how.readMode = cudaReadModeNormalizedFloat;
  SHOW(cudaCreateTextureObject(&scaled, &resource, &how, nullptr));
  fetch<<<1, kPoints>>>(whole, scaled);
  Print("fetch");
  resource.res.linear.desc = cudaCreateChannelDesc<float>();
  SHOW(cudaCreateTextureObject(&scaled, &resource, &how, nullptr));
  resource.res.linear.sizeInBytes = 4 << 20;  // More than the allocation.
  how.readMode = cudaReadModeElementType;
  SHOW(cudaCreateTextureObject(&whole, &resource, &how, nullptr));
}

void Refusals(const cudaResourceDesc& floats) {
  const cudaChannelFormatDesc whole = cudaCreateChannelDesc<int>();
  const cudaChannelFormatDesc three =
      cudaCreateChannelDesc(8, 8, 8, 0, cudaChannelFormatKindSigned);
  cudaResourceDesc resource = floats;
  cudaArray_t& array = resource.res.array.array;
  cudaTextureDesc how = {};
  how.filterMode = cudaFilterModeLinear;
  cudaTextureObject_t texture;
  float row[8] = {};
  SHOW(cudaMemcpy2DFromArray(row, 32, array, 4, 0, 16, 1, cudaMemcpyDefault));
  SHOW(cudaMemcpy2DFromArray(row, 32, array, 4, 1, 12, 1, cudaMemcpyDefault));
  SHOW(row[2]);
  SHOW(cudaMallocArray(&array, &three, 4, 4));
  SHOW(cudaMallocArray(&array, &whole, 0, 4));
  SHOW(cudaMallocArray(&array, &whole, 1 << 20, 4));
  SHOW(cudaMallocArray(&array, &whole, 4, 4));
  SHOW(cudaCreateTextureObject(&texture, &resource, &how, nullptr));
  SHOW(cudaCreateSurfaceObject(&texture, &resource));
  SHOW(cudaFreeArray(array));
  SHOW(cudaFreeArray(nullptr));
  SHOW(cudaDestroyTextureObject(0));
}

int main() {
  const cudaResourceDesc plane =
      FilledArray({4, 3, 0}, cudaArraySurfaceLoadStore);
  Sample(FilledArray({4, 0, 0}, 0), 1);
  Sample(plane, 2);
  Sample(FilledArray({4, 3, 2}, 0), 3);
  Sample(FilledArray({4, 3, 2}, cudaArrayLayered), 4);
  Linear();
  Refusals(plane);
  cudaSurfaceObject_t surface;
  SHOW(cudaCreateSurfaceObject(&surface, &plane));
  transpose<<<1, kPoints>>>(surface);
  Print("surface");
}
