// Appended to the runtimes' headers, except HIP's. Thrust 1 names these in code
// for dynamic parallelism. Nothing defines them, so a kernel that calls one
// fails to link.

#ifdef __GPURTC_SINGLE_SOURCE
extern "C" __device__ void* cudaGetParameterBuffer(size_t alignment,
                                                   size_t size);
extern "C" __device__ cudaError_t cudaLaunchDevice(void* kernel,
                                                   void* parameters, dim3 grid,
                                                   dim3 block,
                                                   unsigned shared_size,
                                                   cudaStream_t stream);
#endif
