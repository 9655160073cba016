# The runtime's memory pools, in CUDA's spelling.
--- !documented
format: 1

enums:
  cudaMemAllocationType:
    mirrors: gpurtcAllocationType
    prefix: cudaMemAllocationType
    values: {Invalid: 0, Pinned: 1}
  cudaMemAllocationHandleType:
    mirrors: gpurtcHandleType
    prefix: cudaMemHandleType
    values: {None: 0, PosixFileDescriptor: 1, Win32: 2, Win32Kmt: 4}
  cudaMemLocationType:
    mirrors: gpurtcLocationType
    prefix: cudaMemLocationType
    values: {Invalid: [0, GPURTC_LOCATION_NONE], Device: 1, Host: 2, HostNuma: 3, HostNumaCurrent: 4}
  cudaMemAccessFlags:
    mirrors: gpurtcAccessFlags
    prefix: cudaMemAccessFlagsProt
    values: {None: 0, Read: 1, ReadWrite: 3}
  cudaMemPoolAttr:
    mirrors: gpurtcPoolAttribute
    prefix: cudaMemPool
    values:
      {ReuseFollowEventDependencies: 1, ReuseAllowOpportunistic: 2,
       ReuseAllowInternalDependencies: 3, AttrReleaseThreshold: 4, AttrReservedMemCurrent: 5,
       AttrReservedMemHigh: 6, AttrUsedMemCurrent: 7, AttrUsedMemHigh: 8}

types:
  cudaMemPool_t: struct CUmemPoolHandle_st*

structs:
  cudaMemLocation:
    mirrors: {gpurtcLocation: {type: type, id: id}}
    fields: [cudaMemLocationType type, int id]
  cudaMemAccessDesc:
    mirrors: {gpurtcAccess: {location: location, flags: flags}}
    fields: [cudaMemLocation location, cudaMemAccessFlags flags]
  cudaMemPoolProps:
    mirrors:
      gpurtcPoolProperties:
        {allocation_type: allocType, handle_types: handleTypes, location: location, security: win32SecurityAttributes,
         max_size: maxSize, usage: usage, reserved: reserved}
    fields:
      [cudaMemAllocationType allocType, cudaMemAllocationHandleType handleTypes,
       cudaMemLocation location, void* win32SecurityAttributes, size_t maxSize,
       unsigned short usage, "unsigned char reserved[54]"]

functions:
  cudaDeviceGetDefaultMemPool(cudaMemPool_t* pool, int device): PoolGetDefault
  cudaDeviceGetMemPool(cudaMemPool_t* pool, int device): PoolGetCurrent
  cudaDeviceSetMemPool(int device, cudaMemPool_t pool): PoolSetCurrent
  cudaMemPoolCreate(cudaMemPool_t* pool, const cudaMemPoolProps* properties): PoolCreate
  cudaMemPoolDestroy(cudaMemPool_t pool): PoolDestroy
  cudaMemPoolTrimTo(cudaMemPool_t pool, size_t size): PoolTrim(pool)
  cudaMemPoolGetAccess(cudaMemAccessFlags* flags, cudaMemPool_t pool, cudaMemLocation* location):
    PoolGetAccess
  cudaMemPoolSetAccess(cudaMemPool_t pool, const cudaMemAccessDesc* accesses, size_t count):
    PoolSetAccess
  cudaMemPoolGetAttribute(cudaMemPool_t pool, cudaMemPoolAttr attribute, void* value):
    PoolGetAttribute
  cudaMemPoolSetAttribute(cudaMemPool_t pool, cudaMemPoolAttr attribute, void* value):
    PoolSetAttribute
  cudaMallocFromPoolAsync(void** address, size_t size, cudaMemPool_t pool, cudaStream_t stream):
    MemAllocFromPool
