# MTML, with the names and numbers of Moore Threads' Python bindings. An object stays valid after it is freed, since
# clients use it then.
--- !documented
format: 1
name: mtml
api: musa
profile: musa
group: management
files: [libmtml.so.2, libmtml.so]

header:
  name: mtml.h
  guards: [MTML_H_]

result:
  type: MtmlReturn
  success: MTML_SUCCESS
  prefix: MTML_ERROR_
  codes:
    DRIVER_NOT_LOADED: [1, no_device, invalid_profile]
    DRIVER_FAILURE: 2
    INVALID_ARGUMENT: [3, invalid_value, invalid_device, !assumed not_initialized]
    NOT_SUPPORTED: [4, not_supported]
    NO_PERMISSION: 5
    INSUFFICIENT_SIZE: [6, buffer_too_small]
    NOT_FOUND: [7, not_found]
    INSUFFICIENT_MEMORY: [8, out_of_memory]
    DRIVER_TOO_OLD: 9
    DRIVER_TOO_NEW: 10
    TIMEOUT: 11
    RESOURCE_IS_BUSY: 12
    UNKNOWN: [999, internal]
  descriptions: !assumed {0: Success}

macros:
  MTML_API: ""
  MTML_LIBRARY_VERSION_BUFFER_SIZE: 32
  MTML_DRIVER_VERSION_BUFFER_SIZE: 80
  MTML_DEVICE_NAME_BUFFER_SIZE: 32
  MTML_DEVICE_UUID_BUFFER_SIZE: 48
  MTML_DEVICE_MTBIOS_VERSION_BUFFER_SIZE: 64
  MTML_DEVICE_VBIOS_VERSION_BUFFER_SIZE: 64
  MTML_DEVICE_PATH_BUFFER_SIZE: 64
  MTML_DEVICE_PCI_SBDF_BUFFER_SIZE: 32
  MTML_DEVICE_SERIAL_NUMBER_BUFFER_SIZE: 64

enums:
  MtmlBrandType: {prefix: MTML_BRAND_, values: {MTT: 0, UNKNOWN: 1, COUNT: 2}}
  MtmlVirtRole: {prefix: MTML_VIRT_ROLE_, values: {NONE: 0, HOST_VIRTDEVICE: 1, GUEST_VIRTDEVICE: 2, COUNT: 3}}
  MtmlMpcType: {prefix: MTML_MPC_TYPE_, values: {NONE: 0, PARENT: 1, INSTANCE: 2}}

types:
  MtmlLibrary: struct MtmlLibrary
  MtmlSystem: struct MtmlSystem
  MtmlDevice: struct MtmlDevice
  MtmlGpu: struct MtmlGpu
  MtmlMemory: struct MtmlMemory
  MtmlVpu: struct MtmlVpu

structs:
  MtmlPciInfo:
    fields:
      ["char sbdf[32]", unsigned segment, unsigned bus, unsigned device, unsigned pciDeviceId, unsigned pciSubsystemId,
       unsigned busWidth, float pciMaxSpeed, float pciCurSpeed, unsigned pciMaxWidth, unsigned pciCurWidth,
       unsigned pciMaxGen, unsigned pciCurGen, "int rsvd[6]"]
  MtmlDeviceProperty:
    fields:
      ["unsigned virtCap : 1", "unsigned virtRole : 3", "unsigned mpcCap : 1", "unsigned mpcType : 3",
       "unsigned mtLinkCap : 1", "unsigned rsvd : 23", "unsigned rsvd2 : 32"]
  MtmlMtLinkSpec: {fields: [unsigned version, unsigned bandWidth, unsigned linkNum, "unsigned rsvd[4]"]}

conversions:
  IS_OPEN(object): (uintptr_t)(object) == GPURTC_MANAGED_SYSTEM

functions:
  mtmlLibraryInit(MtmlLibrary** library): {requires: [library], calls: ManagementStart}
  mtmlLibraryShutDown(MtmlLibrary* library): {requires: [IS_OPEN(library)], calls: ManagementStop()}
  mtmlErrorString(MtmlReturn code): {calls: "ErrorDescription(code, &result)", otherwise: '"unknown"'}
  mtmlLibraryGetVersion(const MtmlLibrary* library, char* version, unsigned size):
    {requires: [IS_OPEN(library)], calls: "ManagementVersion(version, size)"}
  mtmlLibraryInitSystem(const MtmlLibrary* library, MtmlSystem** system):
    {requires: [IS_OPEN(library)], calls: "ReportAddress(system, library)"}
  mtmlLibraryFreeSystem(MtmlSystem* system): {requires: [IS_OPEN(system)], calls: "ReportValue(&(int){0}, 0)"}
  mtmlSystemGetDriverVersion(const MtmlSystem* system, char* version, unsigned size):
    {requires: [IS_OPEN(system)], calls: 'SystemText("${driver_version}", version, size)'}

  mtmlLibraryCountDevice(const MtmlLibrary* library, unsigned* count):
    {requires: [IS_OPEN(library)], calls: 'SystemNumber("${count}", count, sizeof *count)'}
  mtmlLibraryInitDeviceByIndex(const MtmlLibrary* library, unsigned index, MtmlDevice** device):
    {requires: [IS_OPEN(library)], calls: "ManagedByIndex(index, device)"}
  mtmlLibraryInitDeviceByUuid(const MtmlLibrary* library, const char* uuid, MtmlDevice** device):
    {requires: [IS_OPEN(library)], calls: 'ManagedByText("${uuid}", uuid, device)'}
  mtmlLibraryInitDeviceByPciSbdf(const MtmlLibrary* library, const char* address, MtmlDevice** device):
    {requires: [IS_OPEN(library)], calls: "ManagedByAddress(address, device)"}
  mtmlLibraryFreeDevice(MtmlDevice* device): ManagedCheck
  mtmlDeviceInitGpu(const MtmlDevice* device, MtmlGpu** gpu): ManagedPart
  mtmlDeviceInitMemory(const MtmlDevice* device, MtmlMemory** memory): ManagedPart
  mtmlDeviceInitVpu(const MtmlDevice* device, MtmlVpu** vpu): ManagedPart
  mtmlDeviceFreeGpu(MtmlGpu* gpu): ManagedCheck
  mtmlDeviceFreeMemory(MtmlMemory* memory): ManagedCheck
  mtmlDeviceFreeVpu(MtmlVpu* vpu): ManagedCheck

  mtmlDeviceGetIndex(const MtmlDevice* device, unsigned* index): ManagedNumber(device, "${index}", index, sizeof *index)
  mtmlDeviceGetName(const MtmlDevice* device, char* name, unsigned size): ManagedText(device, "${name}", name, size)
  mtmlDeviceGetUUID(const MtmlDevice* device, char* uuid, unsigned size): ManagedText(device, "${uuid}", uuid, size)
  mtmlDeviceGetBrand(const MtmlDevice* device, MtmlBrandType* brand): ManagedNumber(device, "0", brand, sizeof *brand)
  mtmlDeviceGetProperty(const MtmlDevice* device, MtmlDeviceProperty* property):
    ManagedNumber(device, "0", property, sizeof *property)
  mtmlDeviceCountGpuCores(const MtmlDevice* device, unsigned* count):
    !assumed ManagedNumber(device, "${multiprocessors*128}", count, sizeof *count)
  mtmlDeviceGetPciInfo(const MtmlDevice* device, MtmlPciInfo* pci):
    requires: [pci]
    before: __builtin_memset(pci, 0, sizeof *pci);
    calls: ManagedAddress(device, &pci->segment, &pci->bus, &pci->device)
    after: >
      if (code == 0)
      __builtin_snprintf(pci->sbdf, sizeof pci->sbdf, "%08x:%02x:%02x.0", pci->segment, pci->bus, pci->device);
  mtmlMemoryGetTotal(const MtmlMemory* memory, unsigned long long* bytes):
    ManagedNumber(memory, "${total_memory}", bytes, sizeof *bytes)
  mtmlMemoryGetUsed(const MtmlMemory* memory, unsigned long long* bytes):
    ManagedNumber(memory, "${used_memory}", bytes, sizeof *bytes)

  # The runtime reports these too.
  mtmlMemoryGetBusWidth(const MtmlMemory* memory, unsigned* bits): ManagedNumber(memory, "${bus_width}", bits, sizeof *bits)
  mtmlMemoryGetMaxClock(const MtmlMemory* memory, unsigned* megahertz):
    ManagedNumber(memory, "${clock_khz/1000}", megahertz, sizeof *megahertz)
  mtmlGpuGetMaxClock(const MtmlGpu* gpu, unsigned* megahertz):
    ManagedNumber(gpu, "${clock_khz/1000}", megahertz, sizeof *megahertz)

  # What monitors poll, and a simulated device lacks.
  mtmlDeviceGetPowerUsage(const MtmlDevice* device, unsigned* milliwatts): ManagedLacks(device)
  mtmlDeviceCountFan(const MtmlDevice* device, unsigned* count): ManagedLacks(device)
  mtmlDeviceGetFanSpeed(const MtmlDevice* device, unsigned fan, unsigned* percent): ManagedLacks(device)
  mtmlDeviceGetFanRpm(const MtmlDevice* device, unsigned fan, unsigned* speed): ManagedLacks(device)
  mtmlDeviceGetMtBiosVersion(const MtmlDevice* device, char* version, unsigned size): ManagedLacks(device)
  mtmlDeviceGetVbiosVersion(const MtmlDevice* device, char* version, unsigned size): ManagedLacks(device)
  mtmlDeviceGetGpuPath(const MtmlDevice* device, char* path, unsigned size): ManagedLacks(device)
  mtmlDeviceGetPrimaryPath(const MtmlDevice* device, char* path, unsigned size): ManagedLacks(device)
  mtmlDeviceGetRenderPath(const MtmlDevice* device, char* path, unsigned size): ManagedLacks(device)
  mtmlDeviceGetMtLinkSpec(const MtmlDevice* device, MtmlMtLinkSpec* links): ManagedLacks(device)
  mtmlDeviceGetCpuAffinityWithinNode(const MtmlDevice* device, unsigned words, unsigned long* set): ManagedLacks(device)
  mtmlDeviceGetMemoryAffinityWithinNode(const MtmlDevice* device, unsigned words, unsigned long* set):
    ManagedLacks(device)
  mtmlGpuGetUtilization(const MtmlGpu* gpu, unsigned* percent): ManagedLacks(gpu)
  mtmlGpuGetTemperature(const MtmlGpu* gpu, unsigned* degrees): ManagedLacks(gpu)
  mtmlGpuGetClock(const MtmlGpu* gpu, unsigned* megahertz): ManagedLacks(gpu)
  mtmlMemoryGetUtilization(const MtmlMemory* memory, unsigned* percent): ManagedLacks(memory)
  mtmlMemoryGetClock(const MtmlMemory* memory, unsigned* megahertz): ManagedLacks(memory)
  mtmlMemoryGetEccErrorCounter(const MtmlMemory* memory):
    {calls: ManagedLacks(memory), declared: false, also: [mtmlMemoryGetEccMode]}
  mtmlVpuGetUtilization(const MtmlVpu* vpu):
    {calls: ManagedLacks(vpu), declared: false, also: [mtmlVpuGetClock, mtmlVpuGetMaxClock]}

public_symbols:
  others:
    [mtmlDeviceCountActiveVirtDevices, mtmlDeviceCountAvailVirtDevices, mtmlDeviceCountAvailVirtTypes,
     mtmlDeviceCountDeviceByTopologyLevel, mtmlDeviceCountDisplayInterface, mtmlDeviceCountMaxVirtDevices,
     mtmlDeviceCountMpcInstances, mtmlDeviceCountMpcInstancesByProfileId, mtmlDeviceCountMtLinkLayouts,
     mtmlDeviceCountMtLinkShortestPaths, mtmlDeviceCountSupportedMpcConfigurations,
     mtmlDeviceCountSupportedMpcProfiles, mtmlDeviceCountSupportedVirtTypes, mtmlDeviceFreeVirtDevice,
     mtmlDeviceGetActiveVirtDeviceUuids, mtmlDeviceGetAvailVirtTypes, mtmlDeviceGetDeviceByTopologyLevel,
     mtmlDeviceGetDisplayInterfaceSpec, mtmlDeviceGetMpcConfiguration, mtmlDeviceGetMpcConfigurationByName,
     mtmlDeviceGetMpcInstanceByIndex, mtmlDeviceGetMpcInstanceIndex, mtmlDeviceGetMpcInstances,
     mtmlDeviceGetMpcInstancesByProfileId, mtmlDeviceGetMpcMode, mtmlDeviceGetMpcParentDevice,
     mtmlDeviceGetMpcProfileInfo, mtmlDeviceGetMtLinkCapStatus, mtmlDeviceGetMtLinkLayouts,
     mtmlDeviceGetMtLinkRemoteDevice, mtmlDeviceGetMtLinkShortestPaths, mtmlDeviceGetMtLinkState,
     mtmlDeviceGetP2PStatus, mtmlDeviceGetPcieSlotInfo, mtmlDeviceGetPhyDeviceUuid, mtmlDeviceGetSerialNumber,
     mtmlDeviceGetSupportedMpcConfigurations, mtmlDeviceGetSupportedMpcProfiles, mtmlDeviceGetSupportedVirtTypes,
     mtmlDeviceGetTopologyLevel, mtmlDeviceGetVirtType, mtmlDeviceInitVirtDevice, mtmlDeviceReset,
     mtmlDeviceSetMpcConfiguration, mtmlDeviceSetMpcMode, mtmlGpuGetEngineUtilization,
     mtmlLibrarySetMpcConfigurationInBatch, mtmlLogGetConfiguration, mtmlLogSetConfiguration,
     mtmlMemoryClearEccErrorCounts, mtmlMemoryGetBandwidth, mtmlMemoryGetRetiredPages, mtmlMemoryGetRetiredPagesCount,
     mtmlMemoryGetRetiredPagesPendingStatus, mtmlMemoryGetSpeed, mtmlMemoryGetType, mtmlMemoryGetUsedSystem,
     mtmlMemoryGetVendor, mtmlVpuGetCodecCapacity, mtmlVpuGetDecoderSessionMetrics, mtmlVpuGetDecoderSessionStates,
     mtmlVpuGetEncoderSessionMetrics, mtmlVpuGetEncoderSessionStates]
