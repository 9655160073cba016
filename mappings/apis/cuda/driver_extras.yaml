# What every generation of NVIDIA's driver has, and its mirrors are not known to.
format: 1
extends: !documented
  - common/driver_queries.yaml
  - common/driver_tensor_maps.yaml
  - cuda/driver_constants.yaml
  - cuda/driver_unsupported.yaml
name: cuda
api: cuda
profile: cuda
files: !seen [libcuda.so.1, libcuda.so]
quirks: !seen {exact_argument_buffer: true}

structs: !documented
  CUlaunchAttributeValue:
    replacing:
      priority:
        - int priority
        - CUclusterSchedulingPolicy clusterSchedulingPolicyPreference
        - struct { CUevent event; int flags, triggerAtBlockStart; } programmaticEvent
        - CUlaunchMemSyncDomainMap memSyncDomainMap
        - CUlaunchMemSyncDomain memSyncDomain
        - struct { unsigned x, y, z; } preferredClusterDim
        - struct { CUevent event; int flags; } launchCompletionEvent
        - struct { int deviceUpdatable; CUgraphDeviceNode devNode; } deviceUpdatableKernelNode
  CUgraphNodeParams:
    replacing:
      conditional:
        - >-
          __extension__ union { long long reserved1[29]; CUDA_KERNEL_NODE_PARAMS_v3 kernel; CUDA_MEMCPY_NODE_PARAMS
          memcpy;
          CUDA_MEMSET_NODE_PARAMS_v2 memset; CUDA_HOST_NODE_PARAMS_v2 host; CUDA_CHILD_GRAPH_NODE_PARAMS graph;
          CUDA_EVENT_WAIT_NODE_PARAMS eventWait; CUDA_EVENT_RECORD_NODE_PARAMS eventRecord;
          CUDA_EXT_SEM_SIGNAL_NODE_PARAMS_v2 extSemSignal; CUDA_EXT_SEM_WAIT_NODE_PARAMS_v2 extSemWait;
          CUDA_MEM_ALLOC_NODE_PARAMS_v2 alloc; CUDA_MEM_FREE_NODE_PARAMS free; CUDA_BATCH_MEM_OP_NODE_PARAMS_v2 memOp;
          CUDA_CONDITIONAL_NODE_PARAMS conditional; }

functions: !documented
  cuDeviceGetTexture1DLinearMaxWidth(size_t* width, CUarray_format format, unsigned channels, CUdevice device):
    calls: DeviceGetAttribute((void*)width, (int)GPURTC_DEVICE_MAX_LINEAR_TEXTURE_WIDTH, device)
    requires: !seen [format != 0, channels == 1 || channels == 2 || channels == 4]
  cuSurfObjectGetResourceDesc(CUDA_RESOURCE_DESC* resource, CUsurfObject surface):
    before: if (resource) __builtin_memset(resource, 0, sizeof *resource);
    calls: TextureGetResourceCoded
  cuMemcpyDtoA_v2(CUarray to, size_t offset, CUdeviceptr from, size_t size):
    CopyArrayBytes(to, offset, 0, from, size, GPURTC_COPY_TO_DEVICE, GPURTC_COPY_DEVICE_TO_DEVICE, NULL, GPURTC_WAIT)
  cuMemcpyAtoD_v2(CUdeviceptr to, CUarray from, size_t offset, size_t size):
    CopyArrayBytes(from, offset, 0, to, size, GPURTC_COPY_TO_HOST, GPURTC_COPY_DEVICE_TO_DEVICE, NULL, GPURTC_WAIT)
  cuMemcpyAtoA_v2(CUarray to, size_t to_offset, CUarray from, size_t from_offset, size_t size):
    CopyBetweenArrays(to, to_offset, 0, from, from_offset, 0, size, 1, GPURTC_COPY_ANY, NULL)
  cuMemcpyHtoAAsync_v2(CUarray to, size_t offset, const void* from, size_t size, CUstream stream):
    CopyArrayBytes(to, offset, 0, from, size, GPURTC_COPY_TO_DEVICE, GPURTC_COPY_ANY, stream, GPURTC_QUEUE)
  cuMemcpyAtoHAsync_v2(void* to, CUarray from, size_t offset, size_t size, CUstream stream):
    CopyArrayBytes(from, offset, 0, to, size, GPURTC_COPY_TO_HOST, GPURTC_COPY_ANY, stream, GPURTC_QUEUE)
  cuGraphKernelNodeGetAttribute(CUgraphNode node, CUlaunchAttributeID attribute, CUlaunchAttributeValue* value):
    NodeGetAttribute
  cuGraphKernelNodeSetAttribute(CUgraphNode node, CUlaunchAttributeID attribute, const CUlaunchAttributeValue* value):
    NodeSetAttribute
  cuGraphKernelNodeCopyAttributes(CUgraphNode to, CUgraphNode from): NodeCopyAttributes

  cuArray3DCreate_v2:
    refuses:
      "shape ? shape->Flags : 0":
        [CUDA_ARRAY3D_DEPTH_TEXTURE, CUDA_ARRAY3D_COLOR_ATTACHMENT, CUDA_ARRAY3D_SPARSE, CUDA_ARRAY3D_DEFERRED_MAPPING,
         CUDA_ARRAY3D_VIDEO_ENCODE_DECODE]
  cuTexObjectCreate:
    refuses: {"how ? how->flags : 0": CU_TRSF_SEAMLESS_CUBEMAP}
  cuMemCreate:
    refuses:
      "properties ? properties->allocFlags.usage : 0":
        [CU_MEM_CREATE_USAGE_TILE_POOL, CU_MEM_CREATE_USAGE_HW_DECOMPRESS]
  cuMemPoolCreate:
    refuses: {"properties ? properties->usage : 0": CU_MEM_POOL_CREATE_USAGE_HW_DECOMPRESS}

  # The runtime cannot do without the table whose id starts so. NVIDIA's NVRTC asks for another, and goes on.
  cuGetExportTable(const void** table, const CUuuid* id): !seen >
    RefuseCaller(__builtin_return_address(0), id && __builtin_memcmp(id, "\x6b\xd5\xfb\x6c", 4) ? NULL :
    "libcudart.so* libcudart-*: is NVIDIA's runtime, which runs only on NVIDIA's driver. Build the program
    with CUDA 12 or 13 or with gpurtc's nvcc, and start it with `gpurtc run`.\n"
    "libcublas* libcufft.so* libcufft-* libcurand*: is NVIDIA's copy, which runs only on NVIDIA's driver. Build the
    program with CUDA 12 or 13, and start it with `gpurtc run`, which gives it gpurtc's copy.\n"
    "libcudnn* libcudss* libcufft* libcufile* libcusolver* libcusparse* libcutensor* libnccl* libnpp* libnvblas*
    libnvinfer* libnvjpeg*: is one of NVIDIA's libraries, which run only on NVIDIA's driver and cannot be relinked.
    Replace its calls with host code, with cuBLAS, cuFFT or cuRAND, or with kernels that are built from source.\n"
    "*: holds NVIDIA's runtime, which runs only on NVIDIA's driver. Link it with `-cudart shared` or build it
    with gpurtc's nvcc; in Python, use the driver API.")
