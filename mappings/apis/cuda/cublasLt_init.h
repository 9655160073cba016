// Makes a descriptor in the program's own memory.

static inline cublasStatus_t cublasLtEmulationDescInit(
    cublasLtEmulationDesc_t descriptor) {
  return cublasLtEmulationDescInit_internal(descriptor, sizeof *descriptor);
}
