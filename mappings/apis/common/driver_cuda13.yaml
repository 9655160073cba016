# What CUDA 13 changed in the driver's header. HGGC's v3 mirrors it.
--- !documented
format: 1
extends: [common/driver.yaml]

header:
  appendix:
    context_create: common/context_create.h

macros: {CUDA_VERSION: 13000}

functions:
  cuCtxCreate_v3: {declared: false}
  cuStreamGetCaptureInfo_v2: {declared: false}
  cuMemcpyBatchAsync_v2:
    takes: >
      CUdeviceptr* to, CUdeviceptr* from, size_t* sizes, size_t count, CUmemcpyAttributes* attributes, size_t*
      first_copies, size_t attribute_count, CUstream stream
    calls: CopyBatch(to, from, sizes, count, attributes, first_copies, attribute_count, NULL, stream)

  # The plain names now stand for these.
  cuMemAdvise_v2: {keeps_suffix: false}
  cuMemPrefetchAsync_v2: {keeps_suffix: false}
  cuGraphAddDependencies_v2: {keeps_suffix: false}
  cuGraphRemoveDependencies_v2: {keeps_suffix: false}
  cuGraphGetEdges_v2: {keeps_suffix: false}
  cuGraphNodeGetDependencies_v2: {keeps_suffix: false}
  cuGraphNodeGetDependentNodes_v2: {keeps_suffix: false}
  cuStreamUpdateCaptureDependencies_v2: {keeps_suffix: false}
  cuGraphAddNode_v2: {keeps_suffix: false}
  cuDeviceGetUuid_v2: {keeps_suffix: false}
  cuEventElapsedTime_v2: {keeps_suffix: false}
  cuStreamGetCaptureInfo_v3: {keeps_suffix: false}
