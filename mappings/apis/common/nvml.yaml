# NVML, as far as HGML shares it. unified/management.yaml explains the calls.
--- !documented
format: 1
group: management

header:
  name: nvml.h
  guards: [__nvml_nvml_h__]

result:
  type: nvmlReturn_t
  tag: nvmlReturn_enum
  success: NVML_SUCCESS
  prefix: NVML_ERROR_
  codes:
    UNINITIALIZED: [1, not_initialized]
    INVALID_ARGUMENT: [2, invalid_value, invalid_device]
    NOT_SUPPORTED: [3, not_supported]
    NO_PERMISSION: 4
    ALREADY_INITIALIZED: 5
    NOT_FOUND: [6, not_found]
    INSUFFICIENT_SIZE: [7, buffer_too_small]
    INSUFFICIENT_POWER: 8
    DRIVER_NOT_LOADED: [9, no_device, invalid_profile]
    TIMEOUT: 10
    IRQ_ISSUE: 11
    LIBRARY_NOT_FOUND: 12
    FUNCTION_NOT_FOUND: 13
    CORRUPTED_INFOROM: 14
    GPU_IS_LOST: 15
    RESET_REQUIRED: 16
    OPERATING_SYSTEM: 17
    LIB_RM_VERSION_MISMATCH: 18
    IN_USE: 19
    MEMORY: [20, out_of_memory]
    NO_DATA: 21
    VGPU_ECC_NOT_SUPPORTED: 22
    INSUFFICIENT_RESOURCES: 23
    FREQ_NOT_SUPPORTED: 24
    ARGUMENT_VERSION_MISMATCH: 25
    DEPRECATED: 26
    NOT_READY: 27
    GPU_NOT_FOUND: 28
    UNKNOWN: [999, internal]
  # Scripts match these.
  descriptions: !seen
    {0: Success, 1: Uninitialized, 2: Invalid Argument, 3: Not Supported, 4: Insufficient Permissions, 6: Not Found,
     7: Insufficient Size, 9: Driver Not Loaded, 10: Timeout, 13: Function Not Found, 20: Insufficient Memory,
     999: Unknown Error}

macros:
  NVML_VALUE_NOT_AVAILABLE: (-1)
  NVML_INIT_FLAG_NO_GPUS: 1
  NVML_INIT_FLAG_NO_ATTACH: 2
  NVML_DEVICE_NAME_BUFFER_SIZE: 64
  NVML_DEVICE_NAME_V2_BUFFER_SIZE: 96
  NVML_DEVICE_UUID_BUFFER_SIZE: 80
  NVML_DEVICE_UUID_V2_BUFFER_SIZE: 96
  NVML_DEVICE_SERIAL_BUFFER_SIZE: 30
  NVML_DEVICE_PART_NUMBER_BUFFER_SIZE: 80
  NVML_DEVICE_VBIOS_VERSION_BUFFER_SIZE: 32
  NVML_SYSTEM_DRIVER_VERSION_BUFFER_SIZE: 80
  NVML_SYSTEM_NVML_VERSION_BUFFER_SIZE: 80
  NVML_DEVICE_PCI_BUS_ID_BUFFER_SIZE: 32
  NVML_DEVICE_PCI_BUS_ID_BUFFER_V2_SIZE: 16
  NVML_DEVICE_PCI_BUS_ID_FMT: '"%08X:%02X:%02X.0"'
  NVML_DEVICE_PCI_BUS_ID_LEGACY_FMT: '"%04X:%02X:%02X.0"'
  NVML_DEVICE_PCI_BUS_ID_FMT_ARGS(pci): (pci)->domain, (pci)->bus, (pci)->device
  NVML_CUDA_DRIVER_VERSION_MAJOR(version): ((version) / 1000)
  NVML_CUDA_DRIVER_VERSION_MINOR(version): ((version) % 1000 / 10)
  NVML_DEVICE_MIG_DISABLE: 0
  NVML_DEVICE_MIG_ENABLE: 1
  NVML_AFFINITY_SCOPE_NODE: 0
  NVML_AFFINITY_SCOPE_SOCKET: 1
  NVML_NVLINK_MAX_LINKS: 18
  nvmlMemory_v2: 0x02000028u

enums:
  nvmlEnableState_t: {tag: nvmlEnableState_enum, prefix: NVML_FEATURE_, values: {DISABLED: 0, ENABLED: 1}}
  nvmlBrandType_t: {tag: nvmlBrandType_enum, prefix: NVML_BRAND_, values: {UNKNOWN: 0}}
  nvmlComputeMode_t:
    tag: nvmlComputeMode_enum
    prefix: NVML_COMPUTEMODE_
    values: {DEFAULT: 0, EXCLUSIVE_THREAD: 1, PROHIBITED: 2, EXCLUSIVE_PROCESS: 3, COUNT: 4}
  nvmlTemperatureSensors_t: {tag: nvmlTemperatureSensors_enum, prefix: NVML_TEMPERATURE_, values: {GPU: 0, COUNT: 1}}
  nvmlTemperatureThresholds_t:
    tag: nvmlTemperatureThresholds_enum
    prefix: NVML_TEMPERATURE_THRESHOLD_
    values: {SHUTDOWN: 0, SLOWDOWN: 1, MEM_MAX: 2, GPU_MAX: 3, ACOUSTIC_MIN: 4, ACOUSTIC_CURR: 5, ACOUSTIC_MAX: 6}
  nvmlClockType_t:
    {tag: nvmlClockType_enum, prefix: NVML_CLOCK_, values: {GRAPHICS: 0, SM: 1, MEM: 2, VIDEO: 3, COUNT: 4}}
  nvmlClockId_t:
    tag: nvmlClockId_enum
    prefix: NVML_CLOCK_ID_
    values: {CURRENT: 0, APP_CLOCK_TARGET: 1, APP_CLOCK_DEFAULT: 2, CUSTOMER_BOOST_MAX: 3, COUNT: 4}
  nvmlPstates_t:
    tag: nvmlPStates_enum
    prefix: NVML_PSTATE_
    values:
      {0: 0, 1: 1, 2: 2, 3: 3, 4: 4, 5: 5, 6: 6, 7: 7, 8: 8, 9: 9, 10: 10, 11: 11, 12: 12, 13: 13, 14: 14, 15: 15,
       UNKNOWN: 32}
  nvmlMemoryErrorType_t:
    {tag: nvmlMemoryErrorType_enum, prefix: NVML_MEMORY_ERROR_TYPE_, values: {CORRECTED: 0, UNCORRECTED: 1, COUNT: 2}}
  nvmlEccCounterType_t: {tag: nvmlEccCounterType_enum, prefix: NVML_, values: {VOLATILE_ECC: 0, AGGREGATE_ECC: 1}}
  nvmlMemoryLocation_t:
    tag: nvmlMemoryLocation_enum
    prefix: NVML_MEMORY_LOCATION_
    values:
      {L1_CACHE: 0, L2_CACHE: 1, DRAM: 2, DEVICE_MEMORY: 2, REGISTER_FILE: 3, TEXTURE_MEMORY: 4, TEXTURE_SHM: 5,
       CBU: 6, SRAM: 7, COUNT: 8}
  nvmlPcieUtilCounter_t: {tag: nvmlPcieUtilCounter_enum, prefix: NVML_PCIE_UTIL_, values: {TX_BYTES: 0, RX_BYTES: 1}}
  nvmlNvLinkCapability_t:
    tag: nvmlNvLinkCapability_enum
    prefix: NVML_NVLINK_CAP_
    values: {P2P_SUPPORTED: 0, SYSMEM_ACCESS: 1, P2P_ATOMICS: 2, SYSMEM_ATOMICS: 3, SLI_BRIDGE: 4, VALID: 5, COUNT: 6}
  nvmlIntNvLinkDeviceType_t:
    {tag: nvmlIntNvLinkDeviceType_enum, prefix: NVML_NVLINK_DEVICE_TYPE_, values: {SWITCH: 2, UNKNOWN: 0xFF}}
  nvmlGpuP2PCapsIndex_t:
    tag: nvmlGpuP2PCapsIndex_enum
    prefix: NVML_P2P_CAPS_INDEX_
    values: {READ: 0, WRITE: 1, NVLINK: 2, ATOMICS: 3, PCI: 4, PROP: 4, UNKNOWN: 5}
  nvmlGpuP2PStatus_t:
    tag: nvmlGpuP2PStatus_enum
    prefix: NVML_P2P_STATUS_
    values:
      {OK: 0, CHIPSET_NOT_SUPPORTED: 1, GPU_NOT_SUPPORTED: 2, IOH_TOPOLOGY_NOT_SUPPORTED: 3, DISABLED_BY_REGKEY: 4,
       NOT_SUPPORTED: 5, UNKNOWN: 6}
  nvmlGpuTopologyLevel_t:
    tag: nvmlGpuLevel_enum
    prefix: NVML_TOPOLOGY_
    values: {INTERNAL: 0, SINGLE: 10, MULTIPLE: 20, HOSTBRIDGE: 30, NODE: 40, SYSTEM: 50}
  nvmlValueType_t:
    tag: nvmlValueType_enum
    prefix: NVML_VALUE_TYPE_
    values: {DOUBLE: 0, UNSIGNED_INT: 1, UNSIGNED_LONG: 2, UNSIGNED_LONG_LONG: 3, SIGNED_LONG_LONG: 4, SIGNED_INT: 5}

types:
  nvmlDevice_t: struct nvmlDevice_st*
  nvmlAffinityScope_t: unsigned
  nvmlProcessInfo_t: struct nvmlProcessInfo_v2_st

structs:
  nvmlPciInfo_t:
    tag: nvmlPciInfo_st
    fields:
      ["char busIdLegacy[16]", unsigned domain, unsigned bus, unsigned device, unsigned pciDeviceId,
       unsigned pciSubSystemId, "char busId[32]"]
  nvmlMemory_t:
    tag: nvmlMemory_st
    fields: [unsigned long long total, unsigned long long free, unsigned long long used]
  nvmlMemory_v2_t:
    tag: nvmlMemory_v2_st
    fields:
      [unsigned version, unsigned long long total, unsigned long long reserved, unsigned long long free,
       unsigned long long used]
  nvmlBAR1Memory_t:
    tag: nvmlBAR1Memory_st
    fields: [unsigned long long bar1Total, unsigned long long bar1Free, unsigned long long bar1Used]
  nvmlUtilization_t: {tag: nvmlUtilization_st, fields: [unsigned gpu, unsigned memory]}
  nvmlProcessInfo_v1_t: {tag: nvmlProcessInfo_v1_st, fields: [unsigned pid, unsigned long long usedGpuMemory]}
  nvmlProcessInfo_v2_t:
    tag: nvmlProcessInfo_v2_st
    mirrors:
      gpurtcManagedProcess:
        {pid: pid, used_memory: usedGpuMemory, partition: gpuInstanceId, subpartition: computeInstanceId}
    fields: [unsigned pid, unsigned long long usedGpuMemory, unsigned gpuInstanceId, unsigned computeInstanceId]
  nvmlProcessUtilizationSample_t:
    tag: nvmlProcessUtilizationSample_st
    fields:
      [unsigned pid, unsigned long long timeStamp, unsigned smUtil, unsigned memUtil, unsigned encUtil, unsigned decUtil]
  nvmlValue_t:
    tag: nvmlValue_st
    union: true
    fields: [double dVal, int siVal, unsigned uiVal, unsigned long ulVal, unsigned long long ullVal, long long sllVal]
  nvmlFieldValue_t:
    tag: nvmlFieldValue_st
    fields:
      [unsigned fieldId, unsigned scopeId, long long timestamp, long long latencyUsec, nvmlValueType_t valueType,
       nvmlReturn_t nvmlReturn, nvmlValue_t value]

conversions:
  SPELL_ADDRESS(field, format):
    __builtin_snprintf(pci->field, sizeof pci->field, format, pci->domain, pci->bus, pci->device)
  # The part of the struct that every version has. A profile has no product's number.
  FINISH_PCI_INFO: SPELL_ADDRESS(busIdLegacy, NVML_DEVICE_PCI_BUS_ID_LEGACY_FMT), pci->pciDeviceId = pci->pciSubSystemId = 0

functions:
  nvmlInit_v2(): {calls: ManagementStart(NULL), also: [nvmlInit]}
  nvmlInitWithFlags(unsigned flags): ManagementStart(NULL)
  nvmlShutdown(): ManagementStop
  nvmlErrorString(nvmlReturn_t code): {calls: "ErrorDescription(code, &result)", otherwise: '"Unknown Error"'}

  nvmlSystemGetNVMLVersion(char* version, unsigned size): ManagementVersion
  nvmlSystemGetDriverVersion(char* version, unsigned size): SystemText("${driver_version}", version, size)
  nvmlSystemGetCudaDriverVersion(int* version): SystemNumber("${api_number}", version, sizeof *version)
  nvmlSystemGetCudaDriverVersion_v2(int* version):
    {calls: 'SystemNumber("${api_number}", version, sizeof *version)', keeps_suffix: true}

  nvmlDeviceGetCount_v2(unsigned* count):
    {calls: 'SystemNumber("${count}", count, sizeof *count)', also: [nvmlDeviceGetCount]}
  nvmlDeviceGetHandleByIndex_v2(unsigned index, nvmlDevice_t* device):
    {calls: ManagedByIndex, also: [nvmlDeviceGetHandleByIndex]}
  nvmlDeviceGetHandleByUUID(const char* uuid, nvmlDevice_t* device): ManagedByText("GPU-${uuid}", uuid, device)
  nvmlDeviceGetHandleByPciBusId_v2(const char* address, nvmlDevice_t* device):
    {calls: ManagedByAddress, also: [nvmlDeviceGetHandleByPciBusId]}

  nvmlDeviceGetName(nvmlDevice_t device, char* name, unsigned size): ManagedText(device, "${name}", name, size)
  nvmlDeviceGetUUID(nvmlDevice_t device, char* uuid, unsigned size): ManagedText(device, "GPU-${uuid}", uuid, size)
  nvmlDeviceGetIndex(nvmlDevice_t device, unsigned* index): ManagedNumber(device, "${index}", index, sizeof *index)
  nvmlDeviceGetMinorNumber(nvmlDevice_t device, unsigned* number):
    ManagedNumber(device, "${index}", number, sizeof *number)
  nvmlDeviceGetCudaComputeCapability(nvmlDevice_t device, int* major, int* minor): ManagedCapability
  nvmlDeviceGetPciInfo_v3(nvmlDevice_t device, nvmlPciInfo_t* pci):
    requires: [pci]
    calls: ManagedAddress(device, &pci->domain, &pci->bus, &pci->device)
    after: if (code == 0) FINISH_PCI_INFO, SPELL_ADDRESS(busId, NVML_DEVICE_PCI_BUS_ID_FMT);
  nvmlDeviceGetPciInfo_v2(nvmlDevice_t device, nvmlPciInfo_t* pci):
    declared: false
    also: [nvmlDeviceGetPciInfo]
    requires: [pci]
    calls: ManagedAddress(device, &pci->domain, &pci->bus, &pci->device)
    after: if (code == 0) FINISH_PCI_INFO;

  nvmlDeviceGetMemoryInfo(nvmlDevice_t device, nvmlMemory_t* memory):
    requires: [memory]
    calls: ManagedMemory(device, &memory->total, &memory->free, &memory->used)
  nvmlDeviceGetMemoryInfo_v2(nvmlDevice_t device, nvmlMemory_v2_t* memory):
    keeps_suffix: true
    requires: [memory]
    before: !seen if (memory->version != nvmlMemory_v2) return NVML_ERROR_FUNCTION_NOT_FOUND;
    calls: ManagedMemory(device, &memory->total, &memory->free, &memory->used)
    after: memory->reserved = 0;

  nvmlDeviceGetComputeRunningProcesses_v3(nvmlDevice_t device, unsigned* count, nvmlProcessInfo_t* processes):
    calls: ManagedProcesses(device, count, processes, sizeof *processes)
    also: [nvmlDeviceGetComputeRunningProcesses_v2]
  nvmlDeviceGetComputeRunningProcesses(nvmlDevice_t device, unsigned* count, nvmlProcessInfo_v1_t* processes):
    {calls: "ManagedProcesses(device, count, processes, sizeof *processes)", declared: false}
  nvmlDeviceGetGraphicsRunningProcesses_v3(nvmlDevice_t device, unsigned* count, nvmlProcessInfo_t* processes):
    calls: ManagedNumber(device, "0", count, sizeof *count)
    also: [nvmlDeviceGetGraphicsRunningProcesses_v2, nvmlDeviceGetGraphicsRunningProcesses]
  nvmlDeviceGetMPSComputeRunningProcesses_v3(nvmlDevice_t device, unsigned* count, nvmlProcessInfo_t* processes):
    calls: ManagedNumber(device, "0", count, sizeof *count)
    also: [nvmlDeviceGetMPSComputeRunningProcesses_v2, nvmlDeviceGetMPSComputeRunningProcesses]

  # The runtime reports these too.
  nvmlDeviceGetMaxClockInfo(nvmlDevice_t device, nvmlClockType_t type, unsigned* megahertz):
    requires: [(unsigned)type < NVML_CLOCK_COUNT]
    calls: ManagedNumber(device, "${clock_khz/1000}", megahertz, sizeof *megahertz)
  nvmlDeviceGetMemoryBusWidth(nvmlDevice_t device, unsigned* bits):
    ManagedNumber(device, "${bus_width}", bits, sizeof *bits)
  nvmlDeviceGetComputeMode(nvmlDevice_t device, nvmlComputeMode_t* mode): ManagedNumber(device, "0", mode, sizeof *mode)
  nvmlDeviceGetMultiGpuBoard(nvmlDevice_t device, unsigned* is): ManagedNumber(device, "0", is, sizeof *is)
  nvmlDeviceIsMigDeviceHandle(nvmlDevice_t device, unsigned* is): ManagedNumber(device, "0", is, sizeof *is)
  nvmlDeviceGetMaxMigDeviceCount(nvmlDevice_t device, unsigned* count): ManagedNumber(device, "0", count, sizeof *count)
  nvmlDeviceGetBrand(nvmlDevice_t device, nvmlBrandType_t* brand): ManagedNumber(device, "0", brand, sizeof *brand)

  # What monitors poll, and a simulated device lacks.
  nvmlDeviceGetTemperature(nvmlDevice_t device, nvmlTemperatureSensors_t sensor, unsigned* degrees):
    ManagedLacks(device)
  nvmlDeviceGetTemperatureThreshold(nvmlDevice_t device, nvmlTemperatureThresholds_t kind, unsigned* degrees):
    ManagedLacks(device)
  nvmlDeviceGetPowerUsage(nvmlDevice_t device, unsigned* milliwatts): ManagedLacks(device)
  nvmlDeviceGetEnforcedPowerLimit(nvmlDevice_t device, unsigned* milliwatts): ManagedLacks(device)
  nvmlDeviceGetPowerManagementLimit(nvmlDevice_t device, unsigned* milliwatts): ManagedLacks(device)
  nvmlDeviceGetPowerManagementDefaultLimit(nvmlDevice_t device, unsigned* milliwatts): ManagedLacks(device)
  nvmlDeviceGetPowerManagementLimitConstraints(nvmlDevice_t device, unsigned* least, unsigned* most):
    ManagedLacks(device)
  nvmlDeviceGetPowerManagementMode(nvmlDevice_t device, nvmlEnableState_t* mode): ManagedLacks(device)
  nvmlDeviceGetTotalEnergyConsumption(nvmlDevice_t device, unsigned long long* millijoules): ManagedLacks(device)
  nvmlDeviceGetNumFans(nvmlDevice_t device, unsigned* count): ManagedLacks(device)
  nvmlDeviceGetFanSpeed(nvmlDevice_t device, unsigned* percent): ManagedLacks(device)
  nvmlDeviceGetFanSpeed_v2(nvmlDevice_t device, unsigned fan, unsigned* percent):
    {calls: ManagedLacks(device), keeps_suffix: true}
  nvmlDeviceGetUtilizationRates(nvmlDevice_t device, nvmlUtilization_t* rates): ManagedLacks(device)
  nvmlDeviceGetEncoderUtilization(nvmlDevice_t device, unsigned* percent, unsigned* period): ManagedLacks(device)
  nvmlDeviceGetDecoderUtilization(nvmlDevice_t device, unsigned* percent, unsigned* period): ManagedLacks(device)
  nvmlDeviceGetProcessUtilization:
    takes: >
      nvmlDevice_t device, nvmlProcessUtilizationSample_t* samples, unsigned* count, unsigned long long since
    calls: ManagedLacks(device)
  nvmlDeviceGetClockInfo(nvmlDevice_t device, nvmlClockType_t type, unsigned* megahertz): ManagedLacks(device)
  nvmlDeviceGetApplicationsClock(nvmlDevice_t device, nvmlClockType_t type, unsigned* megahertz): ManagedLacks(device)
  nvmlDeviceGetClock(nvmlDevice_t device, nvmlClockType_t type, nvmlClockId_t id, unsigned* megahertz):
    ManagedLacks(device)
  nvmlDeviceGetCurrentClocksThrottleReasons(nvmlDevice_t device, unsigned long long* reasons): ManagedLacks(device)
  nvmlDeviceGetCurrentClocksEventReasons(nvmlDevice_t device, unsigned long long* reasons): ManagedLacks(device)
  nvmlDeviceGetPerformanceState(nvmlDevice_t device, nvmlPstates_t* state): ManagedLacks(device)
  nvmlDeviceGetPowerState(nvmlDevice_t device, nvmlPstates_t* state): ManagedLacks(device)
  nvmlDeviceGetNumGpuCores(nvmlDevice_t device, unsigned* count): ManagedLacks(device)
  nvmlDeviceGetSerial(nvmlDevice_t device, char* serial, unsigned size): ManagedLacks(device)
  nvmlDeviceGetVbiosVersion(nvmlDevice_t device, char* version, unsigned size): ManagedLacks(device)
  nvmlDeviceGetBoardPartNumber(nvmlDevice_t device, char* number, unsigned size): ManagedLacks(device)
  nvmlDeviceGetPersistenceMode(nvmlDevice_t device, nvmlEnableState_t* mode): ManagedLacks(device)
  nvmlDeviceGetDisplayMode(nvmlDevice_t device, nvmlEnableState_t* mode): ManagedLacks(device)
  nvmlDeviceGetDisplayActive(nvmlDevice_t device, nvmlEnableState_t* mode): ManagedLacks(device)
  nvmlDeviceGetMigMode(nvmlDevice_t device, unsigned* current, unsigned* pending): ManagedLacks(device)
  nvmlDeviceGetEccMode(nvmlDevice_t device, nvmlEnableState_t* current, nvmlEnableState_t* pending):
    ManagedLacks(device)
  nvmlDeviceGetTotalEccErrors:
    takes: >
      nvmlDevice_t device, nvmlMemoryErrorType_t error, nvmlEccCounterType_t counter, unsigned long long* count
    calls: ManagedLacks(device)
  nvmlDeviceGetMemoryErrorCounter:
    takes: >
      nvmlDevice_t device, nvmlMemoryErrorType_t error, nvmlEccCounterType_t counter, nvmlMemoryLocation_t location,
      unsigned long long* count
    calls: ManagedLacks(device)
  nvmlDeviceGetBAR1MemoryInfo(nvmlDevice_t device, nvmlBAR1Memory_t* memory): ManagedLacks(device)
  nvmlDeviceGetCurrPcieLinkGeneration(nvmlDevice_t device, unsigned* generation): ManagedLacks(device)
  nvmlDeviceGetMaxPcieLinkGeneration(nvmlDevice_t device, unsigned* generation): ManagedLacks(device)
  nvmlDeviceGetCurrPcieLinkWidth(nvmlDevice_t device, unsigned* lanes): ManagedLacks(device)
  nvmlDeviceGetMaxPcieLinkWidth(nvmlDevice_t device, unsigned* lanes): ManagedLacks(device)
  nvmlDeviceGetPcieThroughput(nvmlDevice_t device, nvmlPcieUtilCounter_t counter, unsigned* rate): ManagedLacks(device)
  nvmlDeviceGetNvLinkState(nvmlDevice_t device, unsigned link, nvmlEnableState_t* state): ManagedLacks(device)
  nvmlDeviceGetNvLinkVersion(nvmlDevice_t device, unsigned link, unsigned* version): ManagedLacks(device)
  nvmlDeviceGetNvLinkCapability(nvmlDevice_t device, unsigned link, nvmlNvLinkCapability_t capability, unsigned* has):
    ManagedLacks(device)
  nvmlDeviceGetNvLinkRemotePciInfo_v2(nvmlDevice_t device, unsigned link, nvmlPciInfo_t* pci): ManagedLacks(device)
  nvmlDeviceGetNvLinkRemoteDeviceType(nvmlDevice_t device, unsigned link, nvmlIntNvLinkDeviceType_t* type):
    ManagedLacks(device)
  nvmlDeviceGetP2PStatus:
    takes: >
      nvmlDevice_t device, nvmlDevice_t peer, nvmlGpuP2PCapsIndex_t capability, nvmlGpuP2PStatus_t* status
    calls: ManagedLacks(device)
  nvmlDeviceGetTopologyCommonAncestor(nvmlDevice_t device, nvmlDevice_t peer, nvmlGpuTopologyLevel_t* level):
    ManagedLacks(device)
  nvmlDeviceGetCpuAffinity(nvmlDevice_t device, unsigned words, unsigned long* set): ManagedLacks(device)
  nvmlDeviceGetCpuAffinityWithinScope:
    takes: >
      nvmlDevice_t device, unsigned words, unsigned long* set, nvmlAffinityScope_t scope
    calls: ManagedLacks(device)
  nvmlDeviceGetMemoryAffinity(nvmlDevice_t device, unsigned words, unsigned long* set, nvmlAffinityScope_t scope):
    ManagedLacks(device)
  nvmlDeviceSetCpuAffinity(nvmlDevice_t device): ManagedLacks(device)
  nvmlDeviceGetFieldValues(nvmlDevice_t device, int count, nvmlFieldValue_t* values): ManagedLacks(device)
  nvmlDeviceGetDriverModel(nvmlDevice_t device, void* current, void* pending):
    {calls: ManagedLacks(device), declared: false}
  nvmlGpmQueryDeviceSupport(nvmlDevice_t device, void* support): {calls: ManagedLacks(device), declared: false}
