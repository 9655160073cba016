# What CUDA 13 adds to driver_constants.yaml and driver_unsupported.yaml.
--- !documented
format: 1

enums:
  CUdevice_attribute:
    only_declared: {MAX: 148}
  CUjit_option:
    values: {SPLIT_COMPILE: 34}
    only_declared: {NUM_OPTIONS: 35}
  CUjit_target:
    values:
      {"50": 50, "52": 52, "53": 53, "60": 60, "61": 61, "62": 62, "70": 70, "72": 72, 110A: 0x1006e, 110F: 0x2006e}
  CUlaunchAttributeID:
    values: {NVLINK_UTIL_CENTRIC_SCHEDULING: 16}
  CUdevice_P2PAttribute:
    values: {ONLY_PARTIAL_NATIVE_ATOMIC_SUPPORTED: 5}
  CUatomicOperation:
    tag: CUatomicOperation_enum
    prefix: CU_ATOMIC_OPERATION_
    values:
      {INTEGER_ADD: 0, INTEGER_MIN: 1, INTEGER_MAX: 2, INTEGER_INCREMENT: 3, INTEGER_DECREMENT: 4, AND: 5, OR: 6,
       XOR: 7, EXCHANGE: 8, CAS: 9, FLOAT_ADD: 10, FLOAT_MIN: 11, FLOAT_MAX: 12, MAX: 13}
  CUatomicOperationCapability:
    tag: CUatomicOperationCapability_enum
    prefix: CU_ATOMIC_CAPABILITY_
    values: {SIGNED: 1, UNSIGNED: 2, REDUCTION: 4, SCALAR_32: 8, SCALAR_64: 16, SCALAR_128: 32, VECTOR_32x4: 64}
  CUexternalMemoryHandleType:
    values: {DMABUF_FD: 9}
  CUoutput_mode:
    tag: CUoutput_mode_enum
    prefix: CU_OUT_
    values: {KEY_VALUE_PAIR: 0, CSV: 1}

structs:
  CUcheckpointGpuPair:
    tag: CUcheckpointGpuPair_st
    fields: [CUuuid oldUuid, CUuuid newUuid]
  CUcheckpointRestoreArgs:
    fields: [CUcheckpointGpuPair* gpuPairs, unsigned gpuPairsCount, "char reserved[44]", cuuint64_t reserved1]
  CUdevSmResource:
    fields: [unsigned smCount, unsigned minSmPartitionSize, unsigned smCoscheduledAlignment]

unsupported:
  cuDeviceGetHostAtomicCapabilities: unsigned*, const CUatomicOperation*, unsigned, CUdevice
  cuMemcpy3DBatchAsync_v2: size_t, CUDA_MEMCPY3D_BATCH_OP*, unsigned long long, CUstream
  cuMemPrefetchBatchAsync: CUdeviceptr*, size_t*, size_t, CUmemLocation*, size_t*, size_t, unsigned long long, CUstream
  cuMemDiscardBatchAsync: CUdeviceptr*, size_t*, size_t, unsigned long long, CUstream
  cuMemDiscardAndPrefetchBatchAsync:
    CUdeviceptr*, size_t*, size_t, CUmemLocation*, size_t*, size_t, unsigned long long, CUstream
  cuDeviceGetP2PAtomicCapabilities: unsigned*, const CUatomicOperation*, unsigned, CUdevice, CUdevice
  cuGreenCtxGetId: CUgreenCtx, unsigned long long*
  cuProfilerInitialize: const char*, const char*, CUoutput_mode
