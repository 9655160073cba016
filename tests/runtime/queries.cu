// The calls that read back what a program set, and those that find kernels and
// functions.
#include <cuda.h>
#include <cudaTypedefs.h>
#include <nvtx3/nvToolsExtCudaRt.h>

#include <cstring>

#include "common.h"

__global__ void Increment(int* value) { *value += 1; }

void CheckInitialization() {
  EXPECT(cudaInitDevice(7, 0, 0) == cudaErrorInvalidDevice);
  OK(cudaInitDevice(0, 0x1000, 0));
  EXPECT(cudaInitDevice(0, 0x1000, cudaInitDeviceFlagsAreValid) ==
         cudaErrorInvalidValue);
  OK(cudaInitDevice(0, cudaDeviceScheduleYield, cudaInitDeviceFlagsAreValid));
  unsigned flags;
  int is_active;
  EXPECT(cuDevicePrimaryCtxGetState(0, &flags, &is_active) == CUDA_SUCCESS);
  EXPECT(is_active && (flags & CU_CTX_SCHED_MASK) == CU_CTX_SCHED_YIELD);
}

void CheckEntryPoints() {
  void* address;
  cudaDriverEntryPointQueryResult found;
  const auto find = [&](const char* name, int version, int flags = 0) {
    return cudaGetDriverEntryPointByVersion(name, &address, version, flags,
                                            &found);
  };
  OK(find("cuMemAlloc", 12000));
  EXPECT(address == (void*)cuMemAlloc && found == cudaDriverEntryPointSuccess);
  OK(find("cuStreamQuery", 12000, cudaEnablePerThreadDefaultStream));
  EXPECT(address != nullptr && address != (void*)cuStreamQuery);
  OK(find("cuMemAllocAsync", 10000));
  EXPECT(!address && found == cudaDriverEntryPointVersionNotSufficent);
  OK(find("cuNothing", 12000));
  EXPECT(!address && found == cudaDriverEntryPointSymbolNotFound);
  EXPECT(find("cuInit", 99000) == cudaErrorInvalidValue);

  OK(find("cuTensorMapReplaceAddress", 12000));
  CUtensorMap map;
  EXPECT(((PFN_cuTensorMapReplaceAddress_v12000)address)(&map, nullptr) ==
         CUDA_ERROR_NOT_SUPPORTED);
}

void CheckKernels() {
  int* value;
  OK(cudaMalloc(&value, sizeof(int)));
  OK(cudaMemset(value, 0, sizeof(int)));
  void* arguments[] = {&value};
  cudaKernel_t kernel;
  CUfunction function;
  OK(cudaGetKernel(&kernel, Increment));
  const cudaLaunchConfig_t config = {1, 1};
  OK(cudaLaunchKernelEx(&config, kernel, value));
  EXPECT(cuKernelGetFunction(&function, kernel) == CUDA_SUCCESS);
  EXPECT(cuLaunchKernel(function, 1, 1, 1, 1, 1, 1, 0, 0, arguments, 0) ==
         CUDA_SUCCESS);
  EXPECT(Fetch(value) == 2);

  cudaGraph_t graph;
  cudaGraphNode_t first, second;
  cudaKernelNodeParams parameters = {(void*)Increment, 1, 1, 0, arguments};
  OK(cudaGraphCreate(&graph, 0));
  OK(cudaGraphAddKernelNode(&first, graph, nullptr, 0, &parameters));
  OK(cudaGraphAddKernelNode(&second, graph, &first, 1, &parameters));
  cudaKernelNodeAttrValue attribute;
  EXPECT(cudaGraphKernelNodeGetAttribute(first, cudaLaunchAttributeIgnore,
                                         &attribute) == cudaErrorInvalidValue);
  attribute.priority = -100;
  OK(cudaGraphKernelNodeSetAttribute(first, cudaLaunchAttributePriority,
                                     &attribute));
  attribute.cooperative = 1;
  OK(cudaGraphKernelNodeSetAttribute(first, cudaLaunchAttributeCooperative,
                                     &attribute));
  OK(cudaGraphKernelNodeSetParams(first, &parameters));
  OK(cudaGraphKernelNodeCopyAttributes(second, first));
  OK(cudaGraphKernelNodeGetAttribute(second, cudaLaunchAttributePriority,
                                     &attribute));
  int least, greatest;
  OK(cudaDeviceGetStreamPriorityRange(&least, &greatest));
  EXPECT(attribute.priority == greatest);
  OK(cudaGraphKernelNodeGetAttribute(second, cudaLaunchAttributeCooperative,
                                     &attribute));
  EXPECT(attribute.cooperative == 1);
  parameters.gridDim = 1 << 20;
  EXPECT(cudaGraphKernelNodeSetParams(second, &parameters) ==
         cudaErrorCooperativeLaunchTooLarge);
  attribute.clusterDim = {2, 1, 1};
  EXPECT(cudaGraphKernelNodeSetAttribute(first,
                                         cudaLaunchAttributeClusterDimension,
                                         &attribute) == cudaErrorNotSupported);

  cudaGraphExec_t executable;
  cudaGraphInstantiateParams request = {cudaGraphInstantiateFlagUpload};
  request.result_out = cudaGraphInstantiateError;
  OK(cudaGraphInstantiateWithParams(&executable, graph, &request));
  EXPECT(request.result_out == cudaGraphInstantiateSuccess);
  OK(cudaGraphLaunch(executable, 0));
  EXPECT(Fetch(value) == 4);
}

void CheckArrays() {
  const cudaChannelFormatDesc format = cudaCreateChannelDesc<int>();
  const int texels[8] = {0, 1, 2, 3, 4, 5, 6, 7};
  int copied[8] = {};
  cudaArray_t from, to;
  OK(cudaMallocArray(&from, &format, 4, 2, cudaArraySurfaceLoadStore));
  OK(cudaMallocArray(&to, &format, 4, 2));
  OK(cudaMemcpyToArrayAsync(from, 0, 0, texels, 32, cudaMemcpyHostToDevice));
  OK(cudaMemcpyToArray(to, 0, 0, copied, 32, cudaMemcpyHostToDevice));
  OK(cudaMemcpy2DArrayToArray(to, 4, 0, from, 8, 1, 8, 1));
  OK(cudaMemcpyFromArray(copied, to, 0, 0, 32, cudaMemcpyDeviceToHost));
  EXPECT(copied[0] == 0 && copied[1] == 6 && copied[2] == 7 && copied[3] == 0);

  int* memory;
  OK(cudaMalloc(&memory, 32));
  cudaMemcpy3DPeerParms copy = {from};
  copy.dstPtr = make_cudaPitchedPtr(memory, 16, 16, 2);
  copy.extent = make_cudaExtent(4, 2, 1);
  OK(cudaMemcpy3DPeer(&copy));
  EXPECT(Fetch(memory + 5) == 5);
  EXPECT(cuMemcpyAtoD((CUdeviceptr)memory, (CUarray)from, 12, 4) ==
         CUDA_SUCCESS);
  EXPECT(Fetch(memory) == 3);
  copy.dstDevice = 5;
  EXPECT(cudaMemcpy3DPeer(&copy) == cudaErrorInvalidDevice);

  CUDA_ARRAY3D_DESCRIPTOR shape;
  EXPECT(cuArray3DGetDescriptor(&shape, (CUarray)from) == CUDA_SUCCESS);
  EXPECT(shape.Width == 4 && shape.Height == 2 && shape.Depth == 0);
  EXPECT(shape.Format == CU_AD_FORMAT_SIGNED_INT32 && shape.NumChannels == 1);
  EXPECT(shape.Flags == CUDA_ARRAY3D_SURFACE_LDST);

  cudaResourceDesc resource = {cudaResourceTypeLinear}, found_resource;
  resource.res.linear = {memory, format, 32};
  cudaTextureDesc how = {{cudaAddressModeBorder}}, found_how;
  how.borderColor[2] = 3;
  how.maxAnisotropy = 4;
  cudaTextureObject_t texture;
  OK(cudaCreateTextureObject(&texture, &resource, &how, nullptr));
  OK(cudaGetTextureObjectResourceDesc(&found_resource, texture));
  OK(cudaGetTextureObjectTextureDesc(&found_how, texture));
  EXPECT(found_resource.res.linear.devPtr == memory);
  EXPECT(std::memcmp(&how, &found_how, sizeof how) == 0);
  CUDA_RESOURCE_DESC coded;
  CUDA_TEXTURE_DESC coded_how;
  EXPECT(cuTexObjectGetResourceDesc(&coded, texture) == CUDA_SUCCESS);
  EXPECT(coded.res.linear.format == CU_AD_FORMAT_SIGNED_INT32 &&
         coded.res.linear.sizeInBytes == 32);
  EXPECT(cuTexObjectGetTextureDesc(&coded_how, texture) == CUDA_SUCCESS);
  EXPECT(coded_how.flags == CU_TRSF_READ_AS_INTEGER &&
         coded_how.borderColor[2] == 3);
  OK(cudaDestroyTextureObject(texture));
  EXPECT(cudaGetTextureObjectTextureDesc(&found_how, texture) ==
         cudaErrorInvalidValue);
}

// The test reads the names that these print.
void CheckRefusals() {
  cudaArray_t array;
  cudaChannelFormatDesc format = cudaCreateChannelDesc<int>();
  EXPECT(cudaMallocArray(&array, &format, 4, 4, cudaArraySparse) ==
         cudaErrorNotSupported);
  format = cudaCreateChannelDescNV12();
  EXPECT(cudaMallocArray(&array, &format, 4, 4) == cudaErrorNotSupported);
  EXPECT(cudaFreeMipmappedArray(nullptr) == cudaErrorNotSupported);

  // HIP's numbers for the grain of memory mean nothing here.
  void* managed;
  int value;
  OK(cudaMallocManaged(&managed, 4096));
  EXPECT(cudaMemAdvise(managed, 4096, (cudaMemoryAdvise)100, {}) ==
         cudaErrorInvalidValue);
  EXPECT(cudaMemRangeGetAttribute(&value, 4, (cudaMemRangeAttribute)100,
                                  managed, 4096) == cudaErrorInvalidValue);
}

int main() {
  nvtxRangePush("checks");
  CheckInitialization();
  CheckEntryPoints();
  CheckKernels();
  CheckArrays();
  CheckRefusals();
  nvtxRangePop();
}
