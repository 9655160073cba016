# NVML of driver 580, which comes with CUDA 13.0.
--- !documented
format: 1
extends: [common/nvml.yaml, common/nvml_symbols.yaml]
name: nvidia-ml
api: cuda
profile: cuda
files: !seen [libnvidia-ml.so.1, libnvidia-ml.so]
archive: libnvidia-ml.a
defers_to: ManagementFindReal

result:
  codes: {INVALID_STATE: 29, RESET_TYPE_NOT_SUPPORTED: 30}

macros:
  NVML_API_VERSION: 13
  NVML_API_VERSION_STR: '"13"'
  NVML_DEVICE_ARCH_KEPLER: 2
  NVML_DEVICE_ARCH_MAXWELL: 3
  NVML_DEVICE_ARCH_PASCAL: 4
  NVML_DEVICE_ARCH_VOLTA: 5
  NVML_DEVICE_ARCH_TURING: 6
  NVML_DEVICE_ARCH_AMPERE: 7
  NVML_DEVICE_ARCH_ADA: 8
  NVML_DEVICE_ARCH_HOPPER: 9
  NVML_DEVICE_ARCH_BLACKWELL: 10
  NVML_DEVICE_ARCH_UNKNOWN: 0xffffffff
  NVML_GPU_FABRIC_UUID_LEN: 16
  NVML_GPU_FABRIC_STATE_NOT_SUPPORTED: 0
  NVML_GPU_FABRIC_STATE_NOT_STARTED: 1
  NVML_GPU_FABRIC_STATE_IN_PROGRESS: 2
  NVML_GPU_FABRIC_STATE_COMPLETED: 3
  nvmlGpuFabricInfo_v2: 0x02000024u
  nvmlGpuFabricInfo_v3: 0x03000028u
  nvmlTemperature_v1: 0x0100000cu

enums:
  nvmlBrandType_t:
    values:
      {QUADRO: 1, TESLA: 2, NVS: 3, GRID: 4, GEFORCE: 5, TITAN: 6, QUADRO_RTX: 12, NVIDIA_RTX: 13, NVIDIA: 14,
       GEFORCE_RTX: 15, TITAN_RTX: 16}
  nvmlIntNvLinkDeviceType_t:
    values: {GPU: 0, IBMNPU: 1}

types:
  nvmlDeviceArchitecture_t: unsigned
  nvmlGpuFabricState_t: unsigned char
  nvmlGpuFabricInfoV_t: struct nvmlGpuFabricInfo_v3_t
  nvmlTemperature_t: struct nvmlTemperature_v1_t

structs:
  nvmlTemperature_v1_t: {fields: [unsigned version, nvmlTemperatureSensors_t sensorType, int temperature]}
  nvmlGpuFabricInfo_v2_t:
    fields:
      [unsigned version, "unsigned char clusterUuid[16]", nvmlReturn_t status, unsigned cliqueId,
       nvmlGpuFabricState_t state, unsigned healthMask]
  nvmlGpuFabricInfo_v3_t:
    fields:
      [unsigned version, "unsigned char clusterUuid[16]", nvmlReturn_t status, unsigned cliqueId,
       nvmlGpuFabricState_t state, unsigned healthMask, unsigned char healthSummary]

conversions:
  # A capability such as 8.9 is 89.
  FAMILY_OF(capability): >
    (capability) >= 100 ? NVML_DEVICE_ARCH_BLACKWELL : (capability) >= 90 ? NVML_DEVICE_ARCH_HOPPER
    : (capability) == 89 ? NVML_DEVICE_ARCH_ADA : (capability) >= 80 ? NVML_DEVICE_ARCH_AMPERE
    : (capability) == 75 ? NVML_DEVICE_ARCH_TURING : (capability) >= 70 ? NVML_DEVICE_ARCH_VOLTA
    : (capability) >= 60 ? NVML_DEVICE_ARCH_PASCAL : NVML_DEVICE_ARCH_MAXWELL

functions:
  nvmlDeviceGetDriverModel: {also: [nvmlDeviceGetDriverModel_v2]}
  nvmlDeviceGetArchitecture(nvmlDevice_t device, nvmlDeviceArchitecture_t* family):
    requires: [family]
    before: int major = 0, minor = 0;
    calls: ManagedCapability(device, &major, &minor)
    after: if (code == 0) *family = FAMILY_OF(major * 10 + minor);
  nvmlDeviceGetTemperatureV(nvmlDevice_t device, nvmlTemperature_t* temperature): ManagedLacks(device)
  nvmlDeviceGetNumaNodeId(nvmlDevice_t device, unsigned* node): ManagedLacks(device)
  nvmlDeviceGetGpuFabricInfoV(nvmlDevice_t device, nvmlGpuFabricInfoV_t* fabric): ManagedLacks(device)

public_symbols: !seen
  own:
    [nvmlComputeInstanceGetInfo, nvmlDeviceGetAddressingMode, nvmlDeviceGetAttributes, nvmlDeviceGetCapabilities,
     nvmlDeviceGetClockOffsets, nvmlDeviceGetCoolerInfo, nvmlDeviceGetCurrentClockFreqs,
     nvmlDeviceGetDramEncryptionMode, nvmlDeviceGetFanSpeedRPM,
     nvmlDeviceGetGpuInstancePossiblePlacements, nvmlDeviceGetGpuInstanceProfileInfoByIdV,
     nvmlDeviceGetGridLicensableFeatures, nvmlDeviceGetGridLicensableFeatures_v2,
     nvmlDeviceGetGridLicensableFeatures_v3, nvmlDeviceGetHandleByUUIDV, nvmlDeviceGetHostname_v1,
     nvmlDeviceGetMarginTemperature, nvmlDeviceGetNvLinkInfo, nvmlDeviceGetNvLinkRemotePciInfo,
     nvmlDeviceGetNvlinkBwMode, nvmlDeviceGetNvlinkSupportedBwModes, nvmlDeviceGetPciInfoExt, nvmlDeviceGetPdi,
     nvmlDeviceGetPerformanceModes, nvmlDeviceGetPlatformInfo, nvmlDeviceGetPowerMizerMode_v1,
     nvmlDeviceGetProcessesUtilizationInfo, nvmlDeviceGetRemappedRows_v2, nvmlDeviceGetRepairStatus,
     nvmlDeviceGetSramEccErrorStatus, nvmlDeviceGetSramUniqueUncorrectedEccErrorCounts,
     nvmlDeviceGetUnrepairableMemoryFlag_v1, nvmlDeviceGetVgpuHeterogeneousMode,
     nvmlDeviceGetVgpuInstancesUtilizationInfo, nvmlDeviceGetVgpuProcessesUtilizationInfo,
     nvmlDeviceGetVgpuTypeCreatablePlacements, nvmlDeviceGetVgpuTypeSupportedPlacements,
     nvmlDevicePowerSmoothingActivatePresetProfile, nvmlDevicePowerSmoothingSetState,
     nvmlDevicePowerSmoothingUpdatePresetProfileParam, nvmlDeviceReadPRMCounters_v1, nvmlDeviceReadWritePRM_v1,
     nvmlDeviceRemoveGpu_v2, nvmlDeviceSetClockOffsets, nvmlDeviceSetDramEncryptionMode, nvmlDeviceSetHostname_v1,
     nvmlDeviceSetNvlinkBwMode, nvmlDeviceSetPowerMizerMode_v1, nvmlDeviceSetVgpuCapabilities,
     nvmlDeviceSetVgpuHeterogeneousMode, nvmlDeviceWorkloadPowerProfileClearRequestedProfiles,
     nvmlDeviceWorkloadPowerProfileGetCurrentProfiles, nvmlDeviceWorkloadPowerProfileGetProfilesInfo,
     nvmlDeviceWorkloadPowerProfileSetRequestedProfiles, nvmlEventSetWait, nvmlGetBlacklistDeviceCount,
     nvmlGetBlacklistDeviceInfoByIndex, nvmlGpuInstanceGetActiveVgpus, nvmlGpuInstanceGetCreatableVgpus,
     nvmlGpuInstanceGetVgpuHeterogeneousMode, nvmlGpuInstanceGetVgpuSchedulerLog, nvmlGpuInstanceGetVgpuSchedulerState,
     nvmlGpuInstanceGetVgpuTypeCreatablePlacements, nvmlGpuInstanceSetVgpuHeterogeneousMode,
     nvmlGpuInstanceSetVgpuSchedulerState, nvmlInternalGetExportTable, nvmlSystemEventSetCreate,
     nvmlSystemEventSetFree, nvmlSystemEventSetWait, nvmlSystemGetConfComputeKeyRotationThresholdInfo,
     nvmlSystemGetConfComputeSettings, nvmlSystemGetDriverBranch, nvmlSystemGetNvlinkBwMode, nvmlSystemRegisterEvents,
     nvmlSystemSetConfComputeKeyRotationThresholdInfo, nvmlSystemSetNvlinkBwMode, nvmlVgpuInstanceGetLicenseInfo,
     nvmlVgpuInstanceGetPlacementId, nvmlVgpuInstanceGetRuntimeStateSize, nvmlVgpuTypeGetBAR1Info,
     nvmlVgpuTypeGetFbReservation, nvmlVgpuTypeGetGspHeapSize, nvmlVgpuTypeGetMaxInstancesPerGpuInstance]
