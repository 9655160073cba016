# Thread block clusters and the other launch attributes that came with them. A cluster of several blocks is refused.
--- !documented
format: 1

header:
  appendix:
    cluster_overloads: common/cluster_overloads.h

enums:
  cudaFuncAttribute:
    values:
      {ClusterDimMustBeSet: [10, GPURTC_FUNCTION_CLUSTER_SIZE_MUST_BE_SET], RequiredClusterWidth: 11,
       RequiredClusterHeight: 12, RequiredClusterDepth: 13, NonPortableClusterSizeAllowed: 14,
       ClusterSchedulingPolicyPreference: 15}
    only_declared: {Max: 16}
  cudaLaunchAttributeID:
    values:
      {ClusterSchedulingPolicyPreference: 5, ProgrammaticEvent: 7, MemSyncDomainMap: 9, MemSyncDomain: 10,
       PreferredClusterDimension: 11, LaunchCompletionEvent: 12, DeviceUpdatableKernelNode: 13}
  cudaClusterSchedulingPolicy:
    prefix: cudaClusterSchedulingPolicy
    values: {Default: 0, Spread: 1, LoadBalancing: 2}
  cudaLaunchMemSyncDomain:
    prefix: cudaLaunchMemSyncDomain
    values: {Default: 0, Remote: 1}

types:
  cudaGraphDeviceNode_t: struct CUgraphDeviceUpdatableNode_st*

structs:
  cudaLaunchMemSyncDomainMap:
    tag: cudaLaunchMemSyncDomainMap_st
    fields: [unsigned char default_, unsigned char remote]
  cudaLaunchAttributeValue:
    replacing:
      priority:
        - int priority
        - cudaClusterSchedulingPolicy clusterSchedulingPolicyPreference
        - struct { cudaEvent_t event; int flags, triggerAtBlockStart; } programmaticEvent
        - cudaLaunchMemSyncDomainMap memSyncDomainMap
        - cudaLaunchMemSyncDomain memSyncDomain
        - struct { unsigned x, y, z; } preferredClusterDim
        - struct { cudaEvent_t event; int flags; } launchCompletionEvent
        - struct { int deviceUpdatable; cudaGraphDeviceNode_t devNode; } deviceUpdatableKernelNode

unsupported:
  cudaOccupancyMaxPotentialClusterSize: int*, const void*, const cudaLaunchConfig_t*
  cudaOccupancyMaxActiveClusters: int*, const void*, const cudaLaunchConfig_t*
