# The driver's virtual memory and interprocess handles, in CUDA's spelling.
--- !documented
format: 1

macros:
  CU_IPC_HANDLE_SIZE: 64

enums:
  CUmemAllocationGranularity_flags:
    tag: CUmemAllocationGranularity_flags_enum
    mirrors: gpurtcGranularity
    prefix: CU_MEM_ALLOC_GRANULARITY_
    values: {MINIMUM: 0, RECOMMENDED: 1}
  CUmemAllocationCompType:
    tag: CUmemAllocationCompType_enum
    prefix: CU_MEM_ALLOCATION_COMP_
    values: {NONE: 0, GENERIC: 1}
  CUipcMem_flags:
    tag: CUipcMem_flags_enum
    mirrors: gpurtcImportFlags
    values: {CU_IPC_MEM_LAZY_ENABLE_PEER_ACCESS: 1}

types:
  CUmemGenericAllocationHandle: unsigned long long

structs:
  CUmemAllocationProp:
    tag: CUmemAllocationProp_st
    mirrors:
      gpurtcMemoryProperties:
        {type: type, handle_types: requestedHandleTypes, location: location, security: win32HandleMetaData,
         compression: allocFlags.compressionType, is_rdma_capable: allocFlags.gpuDirectRDMACapable,
         usage: allocFlags.usage}
    fields:
      - CUmemAllocationType type
      - CUmemAllocationHandleType requestedHandleTypes
      - CUmemLocation location
      - void* win32HandleMetaData
      - >-
        struct { unsigned char compressionType, gpuDirectRDMACapable; unsigned short usage;
        unsigned char reserved[4]; } allocFlags
  CUipcMemHandle:
    tag: CUipcMemHandle_st
    mirrors: {gpurtcInterprocessHandle: {bytes: reserved}}
    fields: ["char reserved[64]"]
  CUipcEventHandle:
    tag: CUipcEventHandle_st
    mirrors: {gpurtcInterprocessHandle: {bytes: reserved}}
    fields: ["char reserved[64]"]

functions:
  cuMemAddressReserve:
    takes: CUdeviceptr* address, size_t size, size_t alignment, CUdeviceptr hint, unsigned long long flags
    calls: AddressesReserve
  cuMemAddressFree(CUdeviceptr address, size_t size): AddressesFree
  cuMemGetAllocationGranularity:
    takes: size_t* granularity, const CUmemAllocationProp* properties, CUmemAllocationGranularity_flags flags
    calls: PhysicalGetGranularity
  cuMemCreate:
    takes: CUmemGenericAllocationHandle* memory, size_t size, const CUmemAllocationProp* properties, unsigned long long flags
    calls: PhysicalCreate
  cuMemGetAllocationPropertiesFromHandle(CUmemAllocationProp* properties, CUmemGenericAllocationHandle memory):
    PhysicalGetProperties
  cuMemRetainAllocationHandle(CUmemGenericAllocationHandle* memory, void* address): PhysicalRetain
  cuMemRelease(CUmemGenericAllocationHandle memory): PhysicalRelease
  cuMemExportToShareableHandle:
    takes: void* descriptor, CUmemGenericAllocationHandle memory, CUmemAllocationHandleType type, unsigned long long flags
    calls: PhysicalExport
  cuMemImportFromShareableHandle:
    takes: CUmemGenericAllocationHandle* memory, void* descriptor, CUmemAllocationHandleType type
    calls: PhysicalImport
  cuMemMap:
    takes: CUdeviceptr address, size_t size, size_t offset, CUmemGenericAllocationHandle memory, unsigned long long flags
    calls: MemMap
  cuMemUnmap(CUdeviceptr address, size_t size): MemUnmap
  cuMemSetAccess(CUdeviceptr address, size_t size, const CUmemAccessDesc* accesses, size_t count): MemSetAccess
  cuMemGetAccess(unsigned long long* flags, const CUmemLocation* location, CUdeviceptr address): MemGetAccess

  cuIpcGetMemHandle(CUipcMemHandle* handle, CUdeviceptr address): MemExport
  cuIpcOpenMemHandle_v2(CUdeviceptr* address, CUipcMemHandle handle, unsigned flags):
    calls: MemImport(address, (const gpurtcInterprocessHandle*)&handle, flags)
    errors: !seen {not_found: CUDA_ERROR_INVALID_VALUE}
    also: [cuIpcOpenMemHandle]
  cuIpcCloseMemHandle(CUdeviceptr address): MemCloseImport
  cuIpcGetEventHandle(CUipcEventHandle* handle, CUevent event): EventExport
  cuIpcOpenEventHandle(CUevent* event, CUipcEventHandle handle):
    calls: EventImport(event, (const gpurtcInterprocessHandle*)&handle)
    errors: !seen {not_found: CUDA_ERROR_MAP_FAILED}
