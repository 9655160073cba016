# The runtime's calls on libraries of kernels that are loaded at run time, in CUDA's spelling.
--- !documented
format: 1

header:
  appendix:
    library_overloads: common/library_overloads.h

enums:
  cudaJitOption:
    mirrors: gpurtcJitOption
    prefix: cudaJit
    values:
      {MaxRegisters: 0, ThreadsPerBlock: 1, WallTime: 2, InfoLogBuffer: 3, InfoLogBufferSizeBytes: 4, ErrorLogBuffer: 5,
       ErrorLogBufferSizeBytes: 6, OptimizationLevel: 7, FallbackStrategy: 10, GenerateDebugInfo: 11, LogVerbose: 12,
       GenerateLineInfo: 13, CacheMode: 14, PositionIndependentCode: 30, MinCtaPerSm: 31, MaxThreadsPerBlock: 32,
       OverrideDirectiveValues: 33}
  cudaLibraryOption:
    prefix: cudaLibrary
    values: {HostUniversalFunctionAndDataTable: 0, BinaryIsPreserved: 1}

types:
  cudaKernel_t: struct CUkern_st*
  cudaLibrary_t: struct CUlib_st*

functions:
  # A library's own options are hints about how to hold its image.
  cudaLibraryLoadData:
    takes: >
      cudaLibrary_t* library, const void* image, cudaJitOption* options, void** values, unsigned option_count,
      cudaLibraryOption* hints, void** hint_values, unsigned hint_count
    calls: LibraryLoadData(library, image, option_count, options, values)
  cudaLibraryLoadFromFile:
    takes: >
      cudaLibrary_t* library, const char* path, cudaJitOption* options, void** values, unsigned option_count,
      cudaLibraryOption* hints, void** hint_values, unsigned hint_count
    calls: LibraryLoadFile(library, path, option_count, options, values)
  cudaLibraryUnload(cudaLibrary_t library): LibraryUnload
  cudaLibraryGetKernel(cudaKernel_t* kernel, cudaLibrary_t library, const char* name): LibraryGetKernel
  cudaLibraryGetKernelCount(unsigned* count, cudaLibrary_t library): LibraryGetKernelCount
  cudaLibraryEnumerateKernels(cudaKernel_t* kernels, unsigned count, cudaLibrary_t library): LibraryListKernels
  cudaLibraryGetGlobal(void** address, size_t* size, cudaLibrary_t library, const char* name): LibraryGetGlobal
  cudaLibraryGetManaged(void** address, size_t* size, cudaLibrary_t library, const char* name): LibraryGetGlobal
  cudaKernelSetAttributeForDevice(cudaKernel_t kernel, cudaFuncAttribute attribute, int value, int device):
    KernelSetAttribute(attribute, value, kernel, device)
  cudaGetKernel(cudaKernel_t* kernel, const void* address): SymbolGetFunction
