// Appended to the header of HIP 6's runtime.

#ifdef __cplusplus
template <typename T>
hipError_t hipExtHostAlloc(T** address, size_t size,
                           unsigned flags = hipHostAllocDefault) {
  return hipExtHostAlloc((void**)address, size, flags);
}
#endif
