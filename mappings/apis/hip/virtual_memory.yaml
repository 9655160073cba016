# HIP's virtual memory, which CUDA has only in its driver.
--- !documented
format: 1

enums:
  hipMemAllocationGranularity_flags:
    mirrors: gpurtcGranularity
    prefix: hipMemAllocationGranularity
    values: {Minimum: 0, Recommended: 1}

types:
  hipMemGenericAllocationHandle_t: struct ihipMemGenericAllocationHandle*

structs:
  hipMemAllocationProp:
    mirrors:
      gpurtcMemoryProperties:
        {type: type, handle_types: requestedHandleType, location: location, security: win32HandleMetaData,
         compression: allocFlags.compressionType, is_rdma_capable: allocFlags.gpuDirectRDMACapable,
         usage: allocFlags.usage}
    fields:
      - hipMemAllocationType type
      - hipMemAllocationHandleType requestedHandleType
      - hipMemLocation location
      - void* win32HandleMetaData
      - "struct { unsigned char compressionType, gpuDirectRDMACapable; unsigned short usage; } allocFlags"

functions:
  hipMemAddressReserve(void** address, size_t size, size_t alignment, void* hint, unsigned long long flags):
    AddressesReserve
  hipMemAddressFree(void* address, size_t size): AddressesFree
  hipMemGetAllocationGranularity:
    takes: size_t* granularity, const hipMemAllocationProp* properties, hipMemAllocationGranularity_flags flags
    calls: PhysicalGetGranularity
  hipMemCreate:
    takes: hipMemGenericAllocationHandle_t* memory, size_t size, const hipMemAllocationProp* properties, unsigned long long flags
    calls: PhysicalCreate
  hipMemGetAllocationPropertiesFromHandle:
    takes: hipMemAllocationProp* properties, hipMemGenericAllocationHandle_t memory
    calls: PhysicalGetProperties
  hipMemRetainAllocationHandle(hipMemGenericAllocationHandle_t* memory, void* address): PhysicalRetain
  hipMemRelease(hipMemGenericAllocationHandle_t memory): PhysicalRelease
  hipMemExportToShareableHandle:
    takes: void* descriptor, hipMemGenericAllocationHandle_t memory, hipMemAllocationHandleType type, unsigned long long flags
    calls: PhysicalExport
  hipMemImportFromShareableHandle:
    takes: hipMemGenericAllocationHandle_t* memory, void* descriptor, hipMemAllocationHandleType type
    calls: PhysicalImport
  hipMemMap:
    takes: void* address, size_t size, size_t offset, hipMemGenericAllocationHandle_t memory, unsigned long long flags
    calls: MemMap
  hipMemUnmap(void* address, size_t size): MemUnmap
  hipMemSetAccess(void* address, size_t size, const hipMemAccessDesc* accesses, size_t count): MemSetAccess
  hipMemGetAccess(unsigned long long* flags, const hipMemLocation* location, void* address): MemGetAccess
