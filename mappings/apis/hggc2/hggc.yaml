# The driver of SAIL SDK 2.1.1, as the header of the runtime API v2 is assumed to declare it: like CUDA 12's.
--- !assumed
format: 1
extends: [hggc/hggc.yaml]

header:
  appendix: {context_create: ~}

macros: {HGGC_VERSION: 12000}

functions:
  hgMemcpyBatchAsync_v2: {keeps_suffix: true}
  hgCtxCreate_v3: {declared: true}
  hgStreamGetCaptureInfo_v2: {declared: true}
  hgMemAdvise_v2: {keeps_suffix: true}
  hgMemPrefetchAsync_v2: {keeps_suffix: true}
  hgGraphAddDependencies_v2: {keeps_suffix: true}
  hgGraphRemoveDependencies_v2: {keeps_suffix: true}
  hgGraphGetEdges_v2: {keeps_suffix: true}
  hgGraphNodeGetDependencies_v2: {keeps_suffix: true}
  hgGraphNodeGetDependentNodes_v2: {keeps_suffix: true}
  hgStreamUpdateCaptureDependencies_v2: {keeps_suffix: true}
  hgGraphAddNode_v2: {keeps_suffix: true}
  hgDeviceGetUuid_v2: {keeps_suffix: true}
  hgEventElapsedTime_v2: {keeps_suffix: true}
  hgStreamGetCaptureInfo_v3: {keeps_suffix: true}
