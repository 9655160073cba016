// The text of nvtx3/nvToolsExtCuda.h. See common/annotations.h.

#pragma GCC system_header
#if __has_include_next(<nvtx3/nvToolsExtCuda.h>)
#include_next <nvtx3/nvToolsExtCuda.h>
#endif

#ifndef NVTOOLSEXT_CUDA_V3
#define NVTOOLSEXT_CUDA_V3
static inline void nvtxNameCuDeviceA(CUdevice device, const char* text) {}
static inline void nvtxNameCuDeviceW(CUdevice device, const wchar_t* text) {}
static inline void nvtxNameCuContextA(CUcontext context, const char* text) {}
static inline void nvtxNameCuContextW(CUcontext context, const wchar_t* text) {}
static inline void nvtxNameCuStreamA(CUstream stream, const char* text) {}
static inline void nvtxNameCuStreamW(CUstream stream, const wchar_t* text) {}
static inline void nvtxNameCuEventA(CUevent event, const char* text) {}
static inline void nvtxNameCuEventW(CUevent event, const wchar_t* text) {}

#ifdef UNICODE
#define nvtxNameCuDevice nvtxNameCuDeviceW
#define nvtxNameCuContext nvtxNameCuContextW
#define nvtxNameCuStream nvtxNameCuStreamW
#define nvtxNameCuEvent nvtxNameCuEventW
#else
#define nvtxNameCuDevice nvtxNameCuDeviceA
#define nvtxNameCuContext nvtxNameCuContextA
#define nvtxNameCuStream nvtxNameCuStreamA
#define nvtxNameCuEvent nvtxNameCuEventA
#endif
#endif
