# The runtime as CUDA 13 has it, which HGGC's v3 mirrors.
--- !documented
format: 1
extends: [common/runtime_cuda.yaml, common/runtime_newer_calls.yaml]

macros: {CUDART_VERSION: 13000}

enums:
  cudaMemAllocationType: {values: {Managed: 2}}
  cudaMemLocationType: {values: {None: 0}}

structs:
  cudaPointerAttributes:
    replacing: {hostPointer: [void* hostPointer, "long reserved[8]"]}
  cudaResourceDesc:
    replacing:
      res:
        - |-
          union {
              struct { cudaArray_t array; } array;
              struct { struct cudaMipmappedArray* mipmap; } mipmap;
              struct { void* devPtr; cudaChannelFormatDesc desc; size_t sizeInBytes; } linear;
              struct { void* devPtr; cudaChannelFormatDesc desc; size_t width, height, pitchInBytes; } pitch2D;
              struct { int reserved[32]; } reserved;
            } res
        - unsigned flags

functions:
  cudaMemGetDefaultMemPool(cudaMemPool_t* pool, cudaMemLocation* location, cudaMemAllocationType type):
    PoolGetByLocation(pool, location, type, 1)
  cudaMemGetMemPool(cudaMemPool_t* pool, cudaMemLocation* location, cudaMemAllocationType type):
    PoolGetByLocation(pool, location, type, 0)
  cudaMemSetMemPool(cudaMemLocation* location, cudaMemAllocationType type, cudaMemPool_t pool): PoolSetByLocation
  cudaMemcpyBatchAsync:
    takes: >
      void* const* to, const void* const* from, const size_t* sizes, size_t count, cudaMemcpyAttributes* attributes,
      size_t* first_copies, size_t attribute_count, cudaStream_t stream
    calls: CopyBatch(to, from, sizes, count, attributes, first_copies, attribute_count, NULL, stream)
