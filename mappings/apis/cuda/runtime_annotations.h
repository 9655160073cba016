// The text of nvtx3/nvToolsExtCudaRt.h. See common/annotations.h.

#pragma GCC system_header
#if __has_include_next(<nvtx3/nvToolsExtCudaRt.h>)
#include_next <nvtx3/nvToolsExtCudaRt.h>
#endif

#ifndef NVTOOLSEXT_CUDART_V3
#define NVTOOLSEXT_CUDART_V3
static inline void nvtxNameCudaDeviceA(int device, const char* text) {}
static inline void nvtxNameCudaDeviceW(int device, const wchar_t* text) {}
static inline void nvtxNameCudaStreamA(cudaStream_t stream, const char* text) {}
static inline void nvtxNameCudaStreamW(cudaStream_t stream,
                                       const wchar_t* text) {}
static inline void nvtxNameCudaEventA(cudaEvent_t event, const char* text) {}
static inline void nvtxNameCudaEventW(cudaEvent_t event, const wchar_t* text) {}

#ifdef UNICODE
#define nvtxNameCudaDevice nvtxNameCudaDeviceW
#define nvtxNameCudaStream nvtxNameCudaStreamW
#define nvtxNameCudaEvent nvtxNameCudaEventW
#else
#define nvtxNameCudaDevice nvtxNameCudaDeviceA
#define nvtxNameCudaStream nvtxNameCudaStreamA
#define nvtxNameCudaEvent nvtxNameCudaEventA
#endif
#endif
