# The driver of CUDA 13.0.
format: 1
extends: !documented [common/driver_cuda13.yaml, cuda/driver_extras.yaml, cuda/driver13_declarations.yaml]

structs: !documented
  CUtensorMap: {fields: ["__attribute__((aligned(128))) cuuint64_t opaque[16]"]}
  CUlaunchAttributeValue:
    replacing: {sharedMemCarveout: [unsigned sharedMemCarveout, unsigned nvlinkUtilCentricScheduling]}
