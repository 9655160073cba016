# What every generation of NVIDIA's runtime has, and its mirrors are not known to.
--- !documented
format: 1
extends:
  - common/annotations.yaml
  - common/runtime_clusters.yaml
  - common/runtime_entry_points.yaml
  - common/runtime_libraries.yaml
  - common/runtime_parts.yaml
  - common/runtime_peer_boxes.yaml
  - common/runtime_queries.yaml
  - cuda/runtime_constants.yaml
  - cuda/runtime_unsupported.yaml
name: cudart
api: cuda
profile: cuda
archive: libcudart_static.a

header:
  guards: [__CUDA_RUNTIME_API_H__, __DRIVER_TYPES_H__, __HOST_DEFINES_H__, __LIBRARY_TYPES_H__]
  before_guards: cuda/toolkit_first.h
  appendix:
    half_channels: common/half_channels.h
    video_channels: cuda/video_channels.h
  wrappers:
    library_types.h: [GPURTC_LIBRARY_TYPES_H]
    cuda_surface_types.h: [__CUDA_SURFACE_TYPES_H__]
    cuda_texture_types.h: [__CUDA_TEXTURE_TYPES_H__]
    sm_20_atomic_functions.h: [__SM_20_ATOMIC_FUNCTIONS_H__]
    sm_20_intrinsics.h: [__SM_20_INTRINSICS_H__]
    sm_30_intrinsics.h: [__SM_30_INTRINSICS_H__]
    sm_32_atomic_functions.h: [__SM_32_ATOMIC_FUNCTIONS_H__]
    sm_32_intrinsics.h: [__SM_32_INTRINSICS_H__]
    sm_35_atomic_functions.h: [__SM_35_ATOMIC_FUNCTIONS_H__]
    sm_35_intrinsics.h: [__SM_35_INTRINSICS_H__]
    sm_60_atomic_functions.h: [__SM_60_ATOMIC_FUNCTIONS_H__]
    sm_61_intrinsics.h: [__SM_61_INTRINSICS_H__]
    nvtx3/nvToolsExtCudaRt.h:
      {guards: [GPURTC_NVTX_RUNTIME_H], includes: [nvtx3/nvToolsExt.h], appendix: cuda/runtime_annotations.h}
    nvtx3/nvToolsExtCuda.h:
      {guards: [GPURTC_NVTX_DRIVER_H], includes: [cuda.h, nvtx3/nvToolsExt.h], appendix: cuda/driver_annotations.h}
    # NVTX 2's names, which older programs use.
    nvToolsExt.h: {guards: [GPURTC_NVTX2_H], stands_alone: true, includes: [nvtx3/nvToolsExt.h]}
    nvToolsExtCudaRt.h: {guards: [GPURTC_NVTX2_RUNTIME_H], includes: [nvtx3/nvToolsExtCudaRt.h]}
    nvToolsExtCuda.h: {guards: [GPURTC_NVTX2_DRIVER_H], includes: [nvtx3/nvToolsExtCuda.h]}

macros:
  cudaInitDeviceFlagsAreValid: 0x01

enums:
  cudaRoundMode:
    guard: GPURTC_CUDA_ROUND_MODE
    prefix: cudaRound
    values: {Nearest: 0, Zero: 1, PosInf: 2, MinInf: 3}

structs:
  cudaGraphInstantiateParams:
    tag: cudaGraphInstantiateParams_st
    mirrors:
      gpurtcInstantiation: {flags: flags, upload_stream: uploadStream, failed_node: errNode_out, result: result_out}
    fields:
      [unsigned long long flags, cudaStream_t uploadStream, cudaGraphNode_t errNode_out,
       cudaGraphInstantiateResult result_out]
  cudaGraphNodeParams:
    replacing:
      conditional:
        - >-
          __extension__ union { long long reserved1[29]; cudaKernelNodeParamsV2 kernel; cudaMemcpyNodeParams memcpy;
          cudaMemsetParamsV2 memset; cudaHostNodeParamsV2 host; cudaChildGraphNodeParams graph;
          cudaEventWaitNodeParams eventWait; cudaEventRecordNodeParams eventRecord;
          cudaExternalSemaphoreSignalNodeParamsV2 extSemSignal; cudaExternalSemaphoreWaitNodeParamsV2 extSemWait;
          cudaMemAllocNodeParamsV2 alloc; cudaMemFreeNodeParams free; cudaConditionalNodeParams conditional; }

conversions: {driver_file: '"libcuda.so.1"', driver_lookup: '"cuGetProcAddress_v2"'}

functions:
  cudaInitDevice(int device, unsigned device_flags, unsigned flags):
    !seen PrimaryInitialize(device, device_flags, flags & cudaInitDeviceFlagsAreValid)
  cudaDeviceGetTexture1DLinearMaxWidth(size_t* width, const cudaChannelFormatDesc* channels, int device):
    calls: DeviceGetAttribute((void*)width, (int)GPURTC_DEVICE_MAX_LINEAR_TEXTURE_WIDTH, device)
    requires: [channels != NULL, channels->x == 8 || channels->x == 16 || channels->x == 32]
    errors: !seen {invalid_value: cudaErrorInvalidChannelDescriptor}
  cudaGetSurfaceObjectResourceDesc(cudaResourceDesc* resource, cudaSurfaceObject_t surface):
    before: if (resource) __builtin_memset(resource, 0, sizeof *resource);
    calls: TextureGetResource
  cudaMemcpy2DArrayToArray:
    takes: >
      cudaArray_t to, size_t to_x, size_t to_y, cudaArray_const_t from, size_t from_x, size_t from_y, size_t width,
      size_t height, cudaMemcpyKind kind = cudaMemcpyDeviceToDevice
    calls: CopyBetweenArrays(to, to_x, to_y, from, from_x, from_y, width, height, kind, NULL)
  cudaMemcpyToArrayAsync:
    takes: >
      cudaArray_t to, size_t x, size_t y, const void* from, size_t size, cudaMemcpyKind kind, cudaStream_t stream = 0
    calls: CopyArrayBytes(to, x, y, from, size, GPURTC_COPY_TO_DEVICE, kind, stream, GPURTC_QUEUE)
  cudaMemcpyFromArrayAsync:
    takes: >
      void* to, cudaArray_const_t from, size_t x, size_t y, size_t size, cudaMemcpyKind kind, cudaStream_t stream = 0
    calls: CopyArrayBytes(from, x, y, to, size, GPURTC_COPY_TO_HOST, kind, stream, GPURTC_QUEUE)
  cudaGraphInstantiateWithParams(cudaGraphExec_t* executable, cudaGraph_t graph, cudaGraphInstantiateParams* request):
    calls: GraphInstantiateWithReport
    also: [cudaGraphInstantiateWithParams_ptsz]
  cudaGraphKernelNodeCopyAttributes(cudaGraphNode_t to, cudaGraphNode_t from): NodeCopyAttributes

  cudaMallocArray: &array_flags
    refuses: {flags: [cudaArrayColorAttachment, cudaArraySparse, cudaArrayDeferredMapping]}
  cudaMalloc3DArray: *array_flags
  cudaMemPoolCreate:
    refuses: {"properties ? properties->usage : 0": cudaMemPoolCreateUsageHwDecompress}

  # What the host code of NVIDIA's nvcc calls. A kernel's handle is its host address.
  __cudaGetKernel(const void** kernel, const void* address): !seen ReportAddress
  __cudaLaunchKernel: !seen
    takes: const void* kernel, dim3 grid, dim3 block, void** arguments, size_t shared_size, cudaStream_t stream
    calls: LaunchGrid(kernel, &grid.x, &block.x, shared_size, stream, arguments, 0)
  # Managed variables were bound as they were registered.
  __cudaInitModule(void** unit): !seen {calls: "ReportValue(&result, 1)", returns: int}
