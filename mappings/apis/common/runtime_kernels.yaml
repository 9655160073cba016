# The runtime's calls on a single-source program's kernels and variables, in CUDA's spelling.
--- !documented
format: 1

header:
  appendix:
    symbol_overloads: |
      #ifdef __cplusplus
      template <typename T>
      cudaError_t cudaGetSymbolAddress(void** address, const T& symbol) {
        return cudaGetSymbolAddress(address, (const void*)&symbol);
      }
      template <typename T>
      cudaError_t cudaGetSymbolSize(size_t* size, const T& symbol) {
        return cudaGetSymbolSize(size, (const void*)&symbol);
      }
      template <typename T>
      cudaError_t cudaMemcpyToSymbol(const T& symbol, const void* from, size_t size, size_t offset = 0,
          cudaMemcpyKind kind = cudaMemcpyHostToDevice) {
        return cudaMemcpyToSymbol((const void*)&symbol, from, size, offset, kind);
      }
      template <typename T>
      cudaError_t cudaMemcpyToSymbolAsync(const T& symbol, const void* from, size_t size, size_t offset
          = 0, cudaMemcpyKind kind = cudaMemcpyHostToDevice, cudaStream_t stream = 0) {
        return cudaMemcpyToSymbolAsync((const void*)&symbol, from, size, offset, kind, stream);
      }
      template <typename T>
      cudaError_t cudaMemcpyFromSymbol(void* to, const T& symbol, size_t size, size_t offset = 0,
          cudaMemcpyKind kind = cudaMemcpyDeviceToHost) {
        return cudaMemcpyFromSymbol(to, (const void*)&symbol, size, offset, kind);
      }
      template <typename T>
      cudaError_t cudaMemcpyFromSymbolAsync(void* to, const T& symbol, size_t size, size_t offset = 0,
          cudaMemcpyKind kind = cudaMemcpyDeviceToHost, cudaStream_t stream = 0) {
        return cudaMemcpyFromSymbolAsync(to, (const void*)&symbol, size, offset, kind, stream);
      }
      #endif
    kernel_overloads: |
      #ifdef __cplusplus
      template <typename T>
      cudaError_t cudaLaunchKernel(T* kernel, dim3 grid, dim3 block, void** arguments, size_t
          shared_size = 0, cudaStream_t stream = 0) {
        return cudaLaunchKernel((const void*)kernel, grid, block, arguments, shared_size, stream);
      }
      template <typename T>
      cudaError_t cudaLaunchCooperativeKernel(T* kernel, dim3 grid, dim3 block, void** arguments, size_t
          shared_size = 0, cudaStream_t stream = 0) {
        return cudaLaunchCooperativeKernel((const void*)kernel, grid, block, arguments, shared_size, stream);
      }
      template <typename T>
      cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attributes, T* kernel) {
        return cudaFuncGetAttributes(attributes, (const void*)kernel);
      }
      template <typename T>
      cudaError_t cudaFuncSetAttribute(T* kernel, cudaFuncAttribute attribute, int value) {
        return cudaFuncSetAttribute((const void*)kernel, attribute, value);
      }
      template <typename T>
      cudaError_t cudaFuncSetCacheConfig(T* kernel, cudaFuncCache preference) {
        return cudaFuncSetCacheConfig((const void*)kernel, preference);
      }
      template <typename T>
      cudaError_t cudaFuncSetSharedMemConfig(T* kernel, cudaSharedMemConfig size) {
        return cudaFuncSetSharedMemConfig((const void*)kernel, size);
      }
      template <typename T>
      cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, T* kernel, int threads,
          size_t shared_size) {
        return cudaOccupancyMaxActiveBlocksPerMultiprocessor(blocks, (const void*)kernel, threads, shared_size);
      }
      template <typename T>
      cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int* blocks, T* kernel, int
          threads, size_t shared_size, unsigned flags) {
        return cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(blocks, (const void*)kernel, threads, shared_size, flags);
      }
      template <typename T, typename SharedSize>
      cudaError_t cudaOccupancyMaxPotentialBlockSizeVariableSMem(
          int* blocks, int* threads, T* kernel, SharedSize shared_size_for, int max_threads = 0) {
        struct Adapter {
          static SharedSize*& function() { static __thread SharedSize* current; return current; }
          static size_t Call(int size) { return (*function())(size); }
        };
        Adapter::function() = &shared_size_for;
        return __cudaSuggestBlock(blocks, threads, (const void*)kernel, Adapter::Call, 0, max_threads);
      }
      template <typename T>
      cudaError_t cudaOccupancyMaxPotentialBlockSize(int* blocks, int* threads, T* kernel, size_t
          shared_size = 0, int max_threads = 0) {
        return __cudaSuggestBlock(blocks, threads, (const void*)kernel, 0, shared_size, max_threads);
      }
      template <typename T, typename SharedSize>
      cudaError_t cudaOccupancyMaxPotentialBlockSizeVariableSMemWithFlags(
          int* blocks, int* threads, T* kernel, SharedSize shared_size_for, int max_threads = 0, unsigned flags = 0) {
        if (flags > cudaOccupancyDisableCachingOverride) return cudaErrorInvalidValue;
        return cudaOccupancyMaxPotentialBlockSizeVariableSMem(blocks, threads, kernel, shared_size_for, max_threads);
      }
      template <typename T>
      cudaError_t cudaOccupancyMaxPotentialBlockSizeWithFlags(
          int* blocks, int* threads, T* kernel, size_t shared_size = 0, int max_threads = 0, unsigned flags = 0) {
        if (flags > cudaOccupancyDisableCachingOverride) return cudaErrorInvalidValue;
        return cudaOccupancyMaxPotentialBlockSize(blocks, threads, kernel, shared_size, max_threads);
      }
      #endif

macros:
  cudaOccupancyDefault: 0x00
  cudaOccupancyDisableCachingOverride: 0x01

enums:
  cudaFuncAttribute:
    prefix: cudaFuncAttribute
    values: {MaxDynamicSharedMemorySize: 8, PreferredSharedMemoryCarveout: 9}
  cudaSharedCarveout:
    prefix: cudaSharedmemCarveout
    values: {Default: -1, MaxShared: 100, MaxL1: 0}

types:
  cudaFunction_t: struct CUfunc_st*
  cudaOccupancyB2DSize: size_t (*)(int threads)

structs:
  # Each number is the driver's for the attribute.
  cudaFuncAttributes:
    fields:
      [size_t sharedSizeBytes = 1, size_t constSizeBytes = 2, size_t localSizeBytes = 3,
       int maxThreadsPerBlock = 0, int numRegs = 4, int ptxVersion = 5, int binaryVersion = 6,
       int cacheModeCA = 7, int maxDynamicSharedSizeBytes = 8, int preferredShmemCarveout = 9,
       int clusterDimMustBeSet, int requiredClusterWidth, int requiredClusterHeight,
       int requiredClusterDepth, int clusterSchedulingPolicyPreference,
       int nonPortableClusterSizeAllowed, "int reserved[16]"]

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
      int* blocks, int* threads, const void* kernel, cudaOccupancyB2DSize shared_size_for, size_t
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
