# The runtime's calls on a single-source program's kernels and variables, in CUDA's spelling.
--- !documented
format: 1

header:
  appendix:
    symbol_overloads: common/symbol_overloads.h
    kernel_overloads: common/kernel_overloads.h

macros:
  cudaOccupancyDefault: 0x00
  cudaOccupancyDisableCachingOverride: [0x01, GPURTC_OCCUPANCY_DISABLE_CACHING_OVERRIDE]

enums:
  cudaFuncAttribute:
    mirrors: [gpurtcFunctionAttribute, gpurtcVendorFunctionAttribute]
    prefix: cudaFuncAttribute
    values:
      {MaxDynamicSharedMemorySize: [8, GPURTC_FUNCTION_MAX_DYNAMIC_SHARED_SIZE], PreferredSharedMemoryCarveout: 9}

types:
  cudaFunction_t: struct CUfunc_st*
  __cudaSharedSizeFunction: size_t (*)(int threads)

structs:
  cudaFuncAttributes:
    fields:
      - size_t sharedSizeBytes = GPURTC_FUNCTION_STATIC_SHARED_SIZE
      - size_t constSizeBytes = GPURTC_FUNCTION_CONSTANT_SIZE
      - size_t localSizeBytes = GPURTC_FUNCTION_LOCAL_SIZE
      - int maxThreadsPerBlock = GPURTC_FUNCTION_MAX_THREADS_PER_BLOCK
      - int numRegs = GPURTC_FUNCTION_REGISTERS
      - int ptxVersion = GPURTC_FUNCTION_PTX_VERSION
      - int binaryVersion = GPURTC_FUNCTION_BINARY_VERSION
      - int cacheModeCA = GPURTC_FUNCTION_CACHE_MODE
      - int maxDynamicSharedSizeBytes = GPURTC_FUNCTION_MAX_DYNAMIC_SHARED_SIZE
      - int preferredShmemCarveout = GPURTC_FUNCTION_CARVEOUT
      - int clusterDimMustBeSet
      - int requiredClusterWidth
      - int requiredClusterHeight
      - int requiredClusterDepth
      - int clusterSchedulingPolicyPreference
      - int nonPortableClusterSizeAllowed
      - int reserved[16]

functions:
  # What the compiler's host code calls.
  __cudaRegisterFatBinary(void* record):
    calls: RegisterBinary(&result, record)
    returns: void**
  __cudaRegisterFatBinaryEnd(void** unit):
    calls: >
      ReportValue(&(int){0}, 0)
    returns: void
  __cudaUnregisterFatBinary(void** unit):
    calls: UnregisterBinary
    returns: void
  __cudaRegisterFunction:
    takes: >
      void** unit, const char* address, char* name, const char* same_name, int limit, uint3* thread,
      uint3* block, dim3* block_size, dim3* grid_size, int* warp_size
    calls: RegisterSymbol(unit, address, name)
    returns: void
  __cudaRegisterVar:
    takes: >
      void** unit, char* address, char* name, const char* same_name, int is_extern, size_t size, int
      is_constant, int is_global
    calls: RegisterSymbol(unit, address, name)
    returns: void
  __cudaRegisterManagedVar:
    takes: >
      void** unit, void** pointer, void* initial, const char* name, size_t size, unsigned alignment
    calls: RegisterManaged(unit, pointer, initial, name)
    returns: void
  __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t shared_size = 0, void* stream = 0):
    PushConfiguration(&grid.x, &block.x, shared_size, stream)
  __cudaPopCallConfiguration(dim3* grid, dim3* block, size_t* shared_size, void* stream):
    PopConfiguration
  # gpurtc's own, behind the templates that suggest a block size.
  __cudaSuggestBlock:
    takes: >
      int* blocks, int* threads, const void* kernel, __cudaSharedSizeFunction shared_size_for, size_t
      shared_size, int max_threads
    calls: OccupancyBlockSize(blocks, threads, kernel, shared_size_for, shared_size, max_threads, 0)

  cudaLaunchKernel:
    takes: >
      const void* kernel, dim3 grid, dim3 block, void** arguments, size_t shared_size, cudaStream_t
      stream
    calls: LaunchGrid(kernel, &grid.x, &block.x, shared_size, stream, arguments, 0)
  cudaLaunchCooperativeKernel:
    takes: >
      const void* kernel, dim3 grid, dim3 block, void** arguments, size_t shared_size, cudaStream_t
      stream
    calls: LaunchGrid(kernel, &grid.x, &block.x, shared_size, stream, arguments, 1)
  cudaFuncGetAttributes(cudaFuncAttributes* attributes, const void* kernel):
    FuncGetAttributes(attributes, &cudaFuncAttributes_layout, kernel)
  cudaFuncSetAttribute(const void* kernel, cudaFuncAttribute attribute, int value): FuncSetAttribute
  cudaFuncSetCacheConfig(const void* kernel, cudaFuncCache preference): FuncSetCacheConfig
  cudaFuncSetSharedMemConfig(const void* kernel, cudaSharedMemConfig size): FuncSetBankSize
  cudaGetFuncBySymbol(cudaFunction_t* function, const void* kernel): SymbolGetFunction
  cudaOccupancyMaxActiveBlocksPerMultiprocessor:
    takes: int* blocks, const void* kernel, int threads, size_t shared_size
    calls: OccupancyBlocks(blocks, kernel, threads, shared_size, 0)
  cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags:
    takes: int* blocks, const void* kernel, int threads, size_t shared_size, unsigned flags
    calls: OccupancyBlocks

  cudaGetSymbolAddress(void** address, const void* symbol): SymbolGetVariable(address, NULL, symbol)
  cudaGetSymbolSize(size_t* size, const void* symbol): SymbolGetVariable(NULL, size, symbol)
  cudaMemcpyToSymbol:
    takes: >
      const void* symbol, const void* from, size_t size, size_t offset = 0, cudaMemcpyKind kind =
      cudaMemcpyHostToDevice
    calls: CopySymbol(symbol, offset, from, size, GPURTC_COPY_TO_DEVICE, kind, NULL, GPURTC_WAIT)
  cudaMemcpyToSymbolAsync:
    takes: >
      const void* symbol, const void* from, size_t size, size_t offset, cudaMemcpyKind kind,
      cudaStream_t stream = 0
    calls: CopySymbol(symbol, offset, from, size, GPURTC_COPY_TO_DEVICE, kind, stream, GPURTC_QUEUE)
  cudaMemcpyFromSymbol:
    takes: >
      void* to, const void* symbol, size_t size, size_t offset = 0, cudaMemcpyKind kind =
      cudaMemcpyDeviceToHost
    calls: CopySymbol(symbol, offset, to, size, GPURTC_COPY_TO_HOST, kind, NULL, GPURTC_WAIT)
  cudaMemcpyFromSymbolAsync:
    takes: >
      void* to, const void* symbol, size_t size, size_t offset, cudaMemcpyKind kind, cudaStream_t
      stream = 0
    calls: CopySymbol(symbol, offset, to, size, GPURTC_COPY_TO_HOST, kind, stream, GPURTC_QUEUE)
