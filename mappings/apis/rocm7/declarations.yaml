# What HIP 7 adds to hip/constants.yaml and hip/unsupported_types.yaml.
--- !documented
format: 1

macros:
  hipHostMallocUncached: 0x10000000
  hipHostAllocUncached: hipHostMallocUncached
  hipExtHostRegisterUncached: 0x80000000
  hipStreamAttributeMemSyncDomainMap: hipLaunchAttributeMemSyncDomainMap
  hipStreamAttributeMemSyncDomain: hipLaunchAttributeMemSyncDomain
  hipDrvLaunchAttributeCooperative: hipLaunchAttributeCooperative
  hipDrvLaunchAttributeID: hipLaunchAttributeID
  hipDrvLaunchAttributeValue: hipLaunchAttributeValue
  hipDrvLaunchAttribute: hipLaunchAttribute
  hipJitNumLegacyInputTypes: ((hipJitInputType)6)
  hipJitNumInputTypes: ((hipJitInputType)10)
  hipExtLimitScratchMin: ((hipLimit_t)4096)
  hipExtLimitScratchMax: ((hipLimit_t)4097)
  hipExtLimitScratchCurrent: ((hipLimit_t)4098)

enums:
  hipDeviceAttribute_t:
    values: {PciDomainId: [69, pci_domain], NumberOfXccs: [10018, one]}
    unsupported: {MaxAvailableVgprsPerThread: 10019, PciChipId: 10020}
  hipMemAllocationType:
    unsupported: {Uncached: 0x40000000}
  hipJitOption:
    values:
      {GlobalSymbolNames: 17, GlobalSymbolAddresses: 18, GlobalSymbolCount: 19, Lto: 20, Ftz: 21, PrecDiv: 22,
       PrecSqrt: 23, Fma: 24, PositionIndependentCode: 25, MinCTAPerSM: 26, MaxThreadsPerBlock: 27,
       OverrideDirectiveValues: 28, IRtoISAOptExt: 10000, IRtoISAOptCountExt: 10001}
    only_declared: {NumOptions: 29}
  hipGraphNodeType:
    unsupported: {BatchMemOp: 14}
    only_declared: {Count: 15}
  hipJitCacheMode:
    prefix: hipJitCacheOption
    values: {None: 0, CG: 1, CA: 2}
  hipJitFallback:
    prefix: hipJitPrefer
    values: {PTX: 0, Binary: 1}
  hipMemcpyFlags:
    prefix: hipMemcpyFlag
    values: {Default: 0, PreferOverlapWithCompute: 1}
  hipMemcpySrcAccessOrder:
    only_declared: {Max: 0x7fffffff}
  hipMemcpy3DOperandType:
    prefix: hipMemcpyOperandType
    values: {Pointer: 1, Array: 2, Max: 0x7fffffff}
  hipLimit_t:
    only_declared: {Range: 4099}
  hipLaunchMemSyncDomain:
    prefix: hipLaunchMemSyncDomain
    values: {Default: 0, Remote: 1}
  hipLaunchAttributeID:
    values: {MemSyncDomainMap: 9, MemSyncDomain: 10}
    only_declared: {Max: 11}
  hipMemRangeHandleType:
    only_declared: {Max: 0x7fffffff}
  hipMemRangeFlags:
    prefix: hipMemRange
    values: {FlagDmaBufMappingTypePcie: 1, FlagsMax: 0x7fffffff}

structs:
  hipOffset3D:
    fields: [size_t x, size_t y, size_t z]
  hipMemcpy3DOperand:
    fields:
      - hipMemcpy3DOperandType type
      - >-
        union { struct { void* ptr; size_t rowLength; size_t layerHeight; hipMemLocation locHint; } ptr; struct {
        hipArray_t array; hipOffset3D offset; } array; } op
  hipMemcpy3DBatchOp:
    fields:
      [hipMemcpy3DOperand src, hipMemcpy3DOperand dst, hipExtent extent, hipMemcpySrcAccessOrder srcAccessOrder,
       unsigned flags]
  hipLaunchMemSyncDomainMap:
    fields: [unsigned char default_, unsigned char remote]
