# The calls behind NVML, ROCm SMI, MTML and HGML. A pattern is text with placeholders for facts, which
# docs/internals/management.md lists. None of them initialises the driver for a simulated device.
--- !documented
format: 1

private_enums:
  # The handles. A device's is FIRST_DEVICE plus its index.
  gpurtcManagedHandle:
    prefix: GPURTC_MANAGED_
    values: {SYSTEM: 0x4c000000, FIRST_DEVICE: 0x4d000000}

private_structs:
  gpurtcManagedProcess:
    fields: [unsigned pid, unsigned long long used_memory, unsigned partition, unsigned subpartition]

functions:
  # Starts nest. The library's handle is optional.
  ManagementStart(void** library): {needs: nothing}
  ManagementStop(): {needs: nothing}
  # Gives the function of NVIDIA's own library, if that should answer instead.
  ManagementFindReal(void** function): {needs: nothing, not_null: [function], quiet: true}
  # This one needs no start.
  ManagementVersion(char* text, size_t size): {needs: nothing, not_null: [text]}
  # For the commands, which have no library of their own. A negative index stands for no device.
  ManagementDescribe:
    takes: const char* sdk, const char* profile, int index, const char* pattern, char* text, size_t size
    needs: nothing
    not_null: [sdk, profile, pattern, text]

  # A number's output has `size` bytes. ManagedNumber takes a null pattern for a reading that the device lacks.
  SystemText(const char* pattern, char* text, size_t size): {needs: nothing, not_null: [text]}
  SystemNumber(const char* pattern, void* number, size_t size): {needs: nothing, not_null: [number]}
  ManagedText(const void* device, const char* pattern, char* text, size_t size): {needs: nothing, not_null: [text]}
  ManagedNumber(const void* device, const char* pattern, void* number, size_t size):
    {needs: nothing, not_null: [number]}

  ManagedByIndex(unsigned index, void** device): {needs: nothing, not_null: [device]}
  # The device for which the pattern gives this text.
  ManagedByText(const char* pattern, const char* text, void** device): {needs: nothing, not_null: [text, device]}
  ManagedByAddress(const char* address, void** device): {needs: nothing, not_null: [address, device]}
  # MTML's objects for a device's memory and processors are the device's own handle.
  ManagedPart(const void* device, void** part): {needs: nothing, not_null: [part]}
  ManagedCheck(const void* device): {needs: nothing}

  ManagedCapability(const void* device, int* major, int* minor): {needs: nothing, not_null: [major, minor]}
  ManagedAddress(const void* device, unsigned* domain, unsigned* bus, unsigned* slot):
    {needs: nothing, not_null: [domain, bus, slot]}
  ManagedMemory(const void* device, unsigned long long* total, unsigned long long* free, unsigned long long* used):
    {needs: nothing, not_null: [total, free, used]}
  # Each process is the first `size` bytes of a gpurtcManagedProcess.
  ManagedProcesses(const void* device, unsigned* count, void* processes, size_t size):
    {needs: nothing, not_null: [count]}
  # A reading that a simulated device lacks. Real cards lack some too, so callers expect it and the user is not warned.
  ManagedLacks(const void* device): {needs: nothing}
