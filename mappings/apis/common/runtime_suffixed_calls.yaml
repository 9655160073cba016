# The calls of runtime_newer_calls.yaml as CUDA 12 has them, beside the older forms that keep the plain names.
--- !documented
format: 1
extends: [common/runtime_newer_calls.yaml]
rename:
  ^cudaStreamGetCaptureInfo$: cudaStreamGetCaptureInfo_v3
  ^cuda(MemAdvise|\w+(Async|Dependencies|Edges|DependentNodes|AddNode))$: cuda\1_v2

functions:
  cudaMemPrefetchAsync_v2: {keeps_suffix: true}
  cudaMemAdvise_v2: {keeps_suffix: true}
  cudaStreamGetCaptureInfo_v3: {keeps_suffix: true}
  cudaStreamUpdateCaptureDependencies_v2: {keeps_suffix: true}
  cudaGraphAddDependencies_v2: {keeps_suffix: true}
  cudaGraphRemoveDependencies_v2: {keeps_suffix: true}
  cudaGraphGetEdges_v2: {keeps_suffix: true}
  cudaGraphNodeGetDependencies_v2: {keeps_suffix: true}
  cudaGraphNodeGetDependentNodes_v2: {keeps_suffix: true}
  cudaGraphAddNode_v2: {keeps_suffix: true}
