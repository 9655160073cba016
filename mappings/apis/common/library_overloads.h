// Appended to the headers of runtimes with libraries of kernels: typed
// pointers.

#ifdef __cplusplus
template <typename T>
cudaError_t cudaGetKernel(cudaKernel_t* kernel, T* address) {
  return cudaGetKernel(kernel, (const void*)address);
}

template <typename T>
cudaError_t cudaLibraryGetGlobal(T** address, size_t* size,
                                 cudaLibrary_t library, const char* name) {
  return cudaLibraryGetGlobal((void**)address, size, library, name);
}

template <typename T>
cudaError_t cudaLibraryGetManaged(T** address, size_t* size,
                                  cudaLibrary_t library, const char* name) {
  return cudaLibraryGetManaged((void**)address, size, library, name);
}

#if __cplusplus >= 201103L
template <typename... Arguments>
cudaError_t cudaLaunchKernelEx(const cudaLaunchConfig_t* config,
                               cudaKernel_t kernel, Arguments&&... arguments) {
  void* addresses[] = {(void*)&arguments..., nullptr};
  return cudaLaunchKernelExC(config, (const void*)kernel, addresses);
}
#endif
#endif
