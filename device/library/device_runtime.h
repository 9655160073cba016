// What gpurtc has of cuda_device_runtime_api.h.
#ifndef GPURTC_DEVICE_LIBRARY_DEVICE_RUNTIME_H_
#define GPURTC_DEVICE_LIBRARY_DEVICE_RUNTIME_H_

// A kernel starts only once the one before it has ended.
__GPURTC_DEVICE void cudaGridDependencySynchronize() {}
__GPURTC_DEVICE void cudaTriggerProgrammaticLaunchCompletion() {}

#ifndef __GPURTC_SINGLE_SOURCE
extern "C" __device__ void cudaGraphSetConditional(unsigned long long handle,
                                                   unsigned value);
#endif

#endif  // GPURTC_DEVICE_LIBRARY_DEVICE_RUNTIME_H_
