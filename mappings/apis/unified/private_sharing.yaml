# The private calls for virtual memory and interprocess handles. See private.yaml.
--- !documented
format: 1

functions:
  AddressesReserve(void** address, size_t size, size_t alignment, void* hint, uint64_t flags):
    {needs: driver, not_null: [address]}
  AddressesFree(void* address, size_t size):
    {needs: driver}
  PhysicalGetGranularity(size_t* granularity, const gpurtcMemoryProperties* properties, unsigned flags):
    {needs: driver, not_null: [granularity, properties]}
  PhysicalCreate(void** memory, size_t size, const gpurtcMemoryProperties* properties, uint64_t flags):
    {needs: driver, not_null: [memory, properties]}
  PhysicalGetProperties(gpurtcMemoryProperties* properties, void* memory):
    {needs: driver, not_null: [properties]}
  PhysicalRetain(void** memory, void* address):
    {needs: driver, not_null: [memory]}
  PhysicalRelease(void* memory):
    {needs: driver}
  PhysicalExport(int* descriptor, void* memory, int type, uint64_t flags):
    {needs: driver, not_null: [descriptor]}
  PhysicalImport(void** memory, void* descriptor, int type):
    {needs: driver, not_null: [memory]}
  MemMap(void* address, size_t size, size_t offset, void* memory, uint64_t flags):
    {needs: driver}
  MemUnmap(void* address, size_t size):
    {needs: driver}
  MemSetAccess(void* address, size_t size, const gpurtcAccess* accesses, size_t count):
    {needs: driver, not_null: [accesses]}
  MemGetAccess(uint64_t* flags, const gpurtcLocation* location, void* address):
    {needs: driver, not_null: [flags, location]}

  MemExport(gpurtcInterprocessHandle* handle, const void* address):
    {needs: context, not_null: [handle]}
  MemImport(void** address, const gpurtcInterprocessHandle* handle, unsigned flags):
    {needs: context, not_null: [address]}
  MemCloseImport(const void* address):
    {needs: context}
  EventExport(gpurtcInterprocessHandle* handle, gpurtcEvent event):
    {needs: driver, not_null: [handle, event]}
  EventImport(gpurtcEvent* event, const gpurtcInterprocessHandle* handle):
    {needs: context, not_null: [event]}
