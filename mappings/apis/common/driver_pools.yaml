# The driver's memory pools, in CUDA's spelling.
--- !documented
format: 1

enums:
  CUmemAllocationType:
    tag: CUmemAllocationType_enum
    mirrors: gpurtcAllocationType
    prefix: CU_MEM_ALLOCATION_TYPE_
    values: {INVALID: 0, PINNED: 1, MANAGED: 2}
  CUmemAllocationHandleType:
    tag: CUmemAllocationHandleType_enum
    mirrors: gpurtcHandleType
    prefix: CU_MEM_HANDLE_TYPE_
    values: {NONE: 0, POSIX_FILE_DESCRIPTOR: 1, WIN32: 2, WIN32_KMT: 4, FABRIC: 8}
  CUmemLocationType:
    tag: CUmemLocationType_enum
    mirrors: gpurtcLocationType
    prefix: CU_MEM_LOCATION_TYPE_
    values: {INVALID: [0, GPURTC_LOCATION_NONE], NONE: 0, DEVICE: 1, HOST: 2, HOST_NUMA: 3, HOST_NUMA_CURRENT: 4}
  CUmemAccess_flags:
    tag: CUmemAccess_flags_enum
    mirrors: gpurtcAccessFlags
    prefix: CU_MEM_ACCESS_FLAGS_PROT_
    values: {NONE: 0, READ: 1, READWRITE: 3}
  CUmemPool_attribute:
    tag: CUmemPool_attribute_enum
    mirrors: gpurtcPoolAttribute
    prefix: CU_MEMPOOL_ATTR_
    values:
      {REUSE_FOLLOW_EVENT_DEPENDENCIES: 1, REUSE_ALLOW_OPPORTUNISTIC: 2,
       REUSE_ALLOW_INTERNAL_DEPENDENCIES: 3, RELEASE_THRESHOLD: 4, RESERVED_MEM_CURRENT: 5,
       RESERVED_MEM_HIGH: 6, USED_MEM_CURRENT: 7, USED_MEM_HIGH: 8}

types:
  CUmemoryPool: struct CUmemPoolHandle_st*

structs:
  CUmemLocation:
    tag: CUmemLocation_st
    mirrors: {gpurtcLocation: {type: type, id: id}}
    fields: [CUmemLocationType type, int id]
  CUmemAccessDesc:
    tag: CUmemAccessDesc_st
    mirrors: {gpurtcAccess: {location: location, flags: flags}}
    fields: [CUmemLocation location, CUmemAccess_flags flags]
  CUmemPoolProps:
    tag: CUmemPoolProps_st
    mirrors:
      gpurtcPoolProperties:
        {allocation_type: allocType, handle_types: handleTypes, location: location, security: win32SecurityAttributes,
         max_size: maxSize, usage: usage, reserved: reserved}
    fields:
      [CUmemAllocationType allocType, CUmemAllocationHandleType handleTypes, CUmemLocation location,
       void* win32SecurityAttributes, size_t maxSize, unsigned short usage,
       "unsigned char reserved[54]"]

functions:
  cuDeviceGetDefaultMemPool(CUmemoryPool* pool, CUdevice device): PoolGetDefault
  cuDeviceGetMemPool(CUmemoryPool* pool, CUdevice device): PoolGetCurrent
  cuDeviceSetMemPool(CUdevice device, CUmemoryPool pool): PoolSetCurrent
  cuMemGetDefaultMemPool(CUmemoryPool* pool, CUmemLocation* location, CUmemAllocationType type):
    PoolGetByLocation(pool, location, type, 1)
  cuMemGetMemPool(CUmemoryPool* pool, CUmemLocation* location, CUmemAllocationType type):
    PoolGetByLocation(pool, location, type, 0)
  cuMemSetMemPool(CUmemLocation* location, CUmemAllocationType type, CUmemoryPool pool): PoolSetByLocation
  cuMemPoolGetAccess(CUmemAccess_flags* flags, CUmemoryPool pool, CUmemLocation* location):
    PoolGetAccess
  cuMemPoolSetAccess(CUmemoryPool pool, const CUmemAccessDesc* accesses, size_t count): PoolSetAccess
  cuMemPoolCreate(CUmemoryPool* pool, const CUmemPoolProps* properties): PoolCreate
  cuMemPoolDestroy(CUmemoryPool pool): PoolDestroy
  cuMemPoolTrimTo(CUmemoryPool pool, size_t size): PoolTrim(pool)
  cuMemPoolGetAttribute(CUmemoryPool pool, CUmemPool_attribute attribute, void* value):
    PoolGetAttribute
  cuMemPoolSetAttribute(CUmemoryPool pool, CUmemPool_attribute attribute, void* value):
    PoolSetAttribute
  cuMemAllocFromPoolAsync(CUdeviceptr* address, size_t size, CUmemoryPool pool, CUstream stream):
    MemAllocFromPool
