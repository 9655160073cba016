# Every public name of the driver: its symbols' suffixes, and the version from
# which GetProcAddress returns each. A symbol that no function defines is still
# exported, for programs that bind it at load, and reports being unsupported.
format: 1

entry_points: !documented
  cuArray3DCreate: {plain: 2000, _v2: 3020}
  cuArray3DGetDescriptor: {plain: 2000, _v2: 3020}
  cuArrayCreate: {plain: 2000, _v2: 3020}
  cuArrayDestroy: {plain: 2000}
  cuArrayGetDescriptor: {plain: 2000, _v2: 3020}
  cuArrayGetMemoryRequirements: {plain: 11060}
  cuArrayGetPlane: {plain: 11020}
  cuArrayGetSparseProperties: {plain: 11010}
  cuCheckpointProcessCheckpoint: {plain: 12080}
  cuCheckpointProcessGetRestoreThreadId: {plain: 12080}
  cuCheckpointProcessGetState: {plain: 12080}
  cuCheckpointProcessLock: {plain: 12080}
  cuCheckpointProcessRestore: {plain: 12080}
  cuCheckpointProcessUnlock: {plain: 12080}
  cuCoredumpGetAttribute: {plain: 12010}
  cuCoredumpGetAttributeGlobal: {plain: 12010}
  cuCoredumpSetAttribute: {plain: 12010}
  cuCoredumpSetAttributeGlobal: {plain: 12010}
  cuCtxAttach: {plain: 2000}
  cuCtxCreate: {plain: 2000, _v2: 3020, _v3: 11040, _v4: 12050}
  cuCtxDestroy: {plain: 2000, _v2: 4000}
  cuCtxDetach: {plain: 2000}
  cuCtxDisablePeerAccess: {plain: 4000}
  cuCtxEnablePeerAccess: {plain: 4000}
  cuCtxFromGreenCtx: {plain: 12040}
  cuCtxGetApiVersion: {plain: 3020}
  cuCtxGetCacheConfig: {plain: 3020}
  cuCtxGetCurrent: {plain: 4000}
  cuCtxGetDevResource: {plain: 12040}
  cuCtxGetDevice: {plain: 2000, _v2: 13000}
  cuCtxGetExecAffinity: {plain: 11040}
  cuCtxGetFlags: {plain: 7000}
  cuCtxGetId: {plain: 12000}
  cuCtxGetLimit: {plain: 3010}
  cuCtxGetSharedMemConfig: {plain: 4020}
  cuCtxGetStreamPriorityRange: {plain: 5050}
  cuCtxPopCurrent: {plain: 2000, _v2: 4000}
  cuCtxPushCurrent: {plain: 2000, _v2: 4000}
  cuCtxRecordEvent: {plain: 12050}
  cuCtxResetPersistingL2Cache: {plain: 11000}
  cuCtxSetCacheConfig: {plain: 3020}
  cuCtxSetCurrent: {plain: 4000}
  cuCtxSetFlags: {plain: 12010}
  cuCtxSetLimit: {plain: 3010}
  cuCtxSetSharedMemConfig: {plain: 4020}
  cuCtxSynchronize: {plain: 2000, _v2: 13000}
  cuCtxWaitEvent: {plain: 12050}
  cuDestroyExternalMemory: {plain: 10000}
  cuDestroyExternalSemaphore: {plain: 10000}
  cuDevResourceGenerateDesc: {plain: 12040}
  cuDevSmResourceSplitByCount: {plain: 12040}
  cuDeviceCanAccessPeer: {plain: 4000}
  cuDeviceComputeCapability: {plain: 2000}
  cuDeviceGet: {plain: 2000}
  cuDeviceGetAttribute: {plain: 2000}
  cuDeviceGetByPCIBusId: {plain: 4010}
  cuDeviceGetCount: {plain: 2000}
  cuDeviceGetDefaultMemPool: {plain: 11020}
  cuDeviceGetDevResource: {plain: 12040}
  cuDeviceGetExecAffinitySupport: {plain: 11040}
  cuDeviceGetGraphMemAttribute: {plain: 11040}
  cuDeviceGetHostAtomicCapabilities: {plain: 13000}
  cuDeviceGetLuid: {plain: 10000}
  cuDeviceGetMemPool: {plain: 11020}
  cuDeviceGetName: {plain: 2000}
  cuDeviceGetNvSciSyncAttributes: {plain: 10020}
  cuDeviceGetP2PAtomicCapabilities: {plain: 13000}
  cuDeviceGetP2PAttribute: {plain: 8000}
  cuDeviceGetPCIBusId: {plain: 4010}
  cuDeviceGetProperties: {plain: 2000}
  cuDeviceGetTexture1DLinearMaxWidth: {plain: 11010}
  cuDeviceGetUuid: {plain: 9020, _v2: 11040}
  cuDeviceGraphMemTrim: {plain: 11040}
  cuDevicePrimaryCtxGetState: {plain: 7000}
  cuDevicePrimaryCtxRelease: {plain: 7000, _v2: 11000}
  cuDevicePrimaryCtxReset: {plain: 7000, _v2: 11000}
  cuDevicePrimaryCtxRetain: {plain: 7000}
  cuDevicePrimaryCtxSetFlags: {plain: 7000, _v2: 11000}
  cuDeviceRegisterAsyncNotification: {plain: 12040}
  cuDeviceSetGraphMemAttribute: {plain: 11040}
  cuDeviceSetMemPool: {plain: 11020}
  cuDeviceTotalMem: {plain: 2000, _v2: 3020}
  cuDeviceUnregisterAsyncNotification: {plain: 12040}
  cuDriverGetVersion: {plain: 2020}
  cuEGLStreamConsumerAcquireFrame: {plain: 7000}
  cuEGLStreamConsumerConnect: {plain: 7000}
  cuEGLStreamConsumerConnectWithFlags: {plain: 8000}
  cuEGLStreamConsumerDisconnect: {plain: 7000}
  cuEGLStreamConsumerReleaseFrame: {plain: 7000}
  cuEGLStreamProducerConnect: {plain: 7000}
  cuEGLStreamProducerDisconnect: {plain: 7000}
  cuEGLStreamProducerPresentFrame: {plain: 7000}
  cuEGLStreamProducerReturnFrame: {plain: 7000}
  cuEventCreate: {plain: 2000}
  cuEventCreateFromEGLSync: {plain: 9000}
  cuEventDestroy: {plain: 2000, _v2: 4000}
  cuEventElapsedTime: {plain: 2000, _v2: 12080}
  cuEventQuery: {plain: 2000}
  cuEventRecord: {plain: 2000, _ptsz: 7000}
  cuEventRecordWithFlags: {plain: 11010, _ptsz: 11010}
  cuEventSynchronize: {plain: 2000}
  cuExternalMemoryGetMappedBuffer: {plain: 10000}
  cuExternalMemoryGetMappedMipmappedArray: {plain: 10000}
  cuFlushGPUDirectRDMAWrites: {plain: 11030}
  cuFuncGetAttribute: {plain: 2020}
  cuFuncGetModule: {plain: 11000}
  cuFuncGetName: {plain: 12030}
  cuFuncGetParamInfo: {plain: 12040}
  cuFuncIsLoaded: {plain: 12040}
  cuFuncLoad: {plain: 12040}
  cuFuncSetAttribute: {plain: 9000}
  cuFuncSetBlockShape: {plain: 2000}
  cuFuncSetCacheConfig: {plain: 3000}
  cuFuncSetSharedMemConfig: {plain: 4020}
  cuFuncSetSharedSize: {plain: 2000}
  cuGLCtxCreate: {plain: 2000, _v2: 3020}
  cuGLGetDevices: {plain: 4010, _v2: 6050}
  cuGLInit: {plain: 2000}
  cuGLMapBufferObject: {plain: 2000, _v2: 3020, _v2_ptds: 7000}
  cuGLMapBufferObjectAsync: {plain: 2030, _v2: 3020, _v2_ptsz: 7000}
  cuGLRegisterBufferObject: {plain: 2000}
  cuGLSetBufferObjectMapFlags: {plain: 2030}
  cuGLUnmapBufferObject: {plain: 2000}
  cuGLUnmapBufferObjectAsync: {plain: 2030}
  cuGLUnregisterBufferObject: {plain: 2000}
  cuGetErrorName: {plain: 6000}
  cuGetErrorString: {plain: 6000}
  cuGetExportTable: {plain: 3000}
  cuGetProcAddress: {plain: 11030, _v2: 12000}
  cuGraphAddBatchMemOpNode: {plain: 11070}
  cuGraphAddChildGraphNode: {plain: 10000}
  cuGraphAddDependencies: {plain: 10000, _v2: 12030}
  cuGraphAddEmptyNode: {plain: 10000}
  cuGraphAddEventRecordNode: {plain: 11010}
  cuGraphAddEventWaitNode: {plain: 11010}
  cuGraphAddExternalSemaphoresSignalNode: {plain: 11020}
  cuGraphAddExternalSemaphoresWaitNode: {plain: 11020}
  cuGraphAddHostNode: {plain: 10000}
  cuGraphAddKernelNode: {plain: 10000, _v2: 12000}
  cuGraphAddMemAllocNode: {plain: 11040}
  cuGraphAddMemFreeNode: {plain: 11040}
  cuGraphAddMemcpyNode: {plain: 10000}
  cuGraphAddMemsetNode: {plain: 10000}
  cuGraphAddNode: {plain: 12020, _v2: 12030}
  cuGraphBatchMemOpNodeGetParams: {plain: 11070}
  cuGraphBatchMemOpNodeSetParams: {plain: 11070}
  cuGraphChildGraphNodeGetGraph: {plain: 10000}
  cuGraphClone: {plain: 10000}
  cuGraphConditionalHandleCreate: {plain: 12030}
  cuGraphCreate: {plain: 10000}
  cuGraphDebugDotPrint: {plain: 11030}
  cuGraphDestroy: {plain: 10000}
  cuGraphDestroyNode: {plain: 10000}
  cuGraphEventRecordNodeGetEvent: {plain: 11010}
  cuGraphEventRecordNodeSetEvent: {plain: 11010}
  cuGraphEventWaitNodeGetEvent: {plain: 11010}
  cuGraphEventWaitNodeSetEvent: {plain: 11010}
  cuGraphExecBatchMemOpNodeSetParams: {plain: 11070}
  cuGraphExecChildGraphNodeSetParams: {plain: 11010}
  cuGraphExecDestroy: {plain: 10000}
  cuGraphExecEventRecordNodeSetEvent: {plain: 11010}
  cuGraphExecEventWaitNodeSetEvent: {plain: 11010}
  cuGraphExecExternalSemaphoresSignalNodeSetParams: {plain: 11020}
  cuGraphExecExternalSemaphoresWaitNodeSetParams: {plain: 11020}
  cuGraphExecGetFlags: {plain: 12000}
  cuGraphExecHostNodeSetParams: {plain: 10020}
  cuGraphExecKernelNodeSetParams: {plain: 10010, _v2: 12000}
  cuGraphExecMemcpyNodeSetParams: {plain: 10020}
  cuGraphExecMemsetNodeSetParams: {plain: 10020}
  cuGraphExecNodeSetParams: {plain: 12020}
  cuGraphExecUpdate: {plain: 10020, _v2: 12000}
  cuGraphExternalSemaphoresSignalNodeGetParams: {plain: 11020}
  cuGraphExternalSemaphoresSignalNodeSetParams: {plain: 11020}
  cuGraphExternalSemaphoresWaitNodeGetParams: {plain: 11020}
  cuGraphExternalSemaphoresWaitNodeSetParams: {plain: 11020}
  cuGraphGetEdges: {plain: 10000, _v2: 12030}
  cuGraphGetNodes: {plain: 10000}
  cuGraphGetRootNodes: {plain: 10000}
  cuGraphHostNodeGetParams: {plain: 10000}
  cuGraphHostNodeSetParams: {plain: 10000}
  cuGraphInstantiate: {plain: 10000, _v2: 11000}
  cuGraphInstantiateWithFlags: {plain: 11040}
  cuGraphInstantiateWithParams: {plain: 12000, _ptsz: 12000}
  cuGraphKernelNodeCopyAttributes: {plain: 11000}
  cuGraphKernelNodeGetAttribute: {plain: 11000}
  cuGraphKernelNodeGetParams: {plain: 10000, _v2: 12000}
  cuGraphKernelNodeSetAttribute: {plain: 11000}
  cuGraphKernelNodeSetParams: {plain: 10000, _v2: 12000}
  cuGraphLaunch: {plain: 10000, _ptsz: 10000}
  cuGraphMemAllocNodeGetParams: {plain: 11040}
  cuGraphMemFreeNodeGetParams: {plain: 11040}
  cuGraphMemcpyNodeGetParams: {plain: 10000}
  cuGraphMemcpyNodeSetParams: {plain: 10000}
  cuGraphMemsetNodeGetParams: {plain: 10000}
  cuGraphMemsetNodeSetParams: {plain: 10000}
  cuGraphNodeFindInClone: {plain: 10000}
  cuGraphNodeGetDependencies: {plain: 10000, _v2: 12030}
  cuGraphNodeGetDependentNodes: {plain: 10000, _v2: 12030}
  cuGraphNodeGetEnabled: {plain: 11060}
  cuGraphNodeGetType: {plain: 10000}
  cuGraphNodeSetEnabled: {plain: 11060}
  cuGraphNodeSetParams: {plain: 12020}
  cuGraphReleaseUserObject: {plain: 11030}
  cuGraphRemoveDependencies: {plain: 10000, _v2: 12030}
  cuGraphRetainUserObject: {plain: 11030}
  cuGraphUpload: {plain: 11010, _ptsz: 11010}
  cuGraphicsEGLRegisterImage: {plain: 7000}
  cuGraphicsGLRegisterBuffer: {plain: 3000}
  cuGraphicsGLRegisterImage: {plain: 3000}
  cuGraphicsMapResources: {plain: 3000, _ptsz: 7000}
  cuGraphicsResourceGetMappedEglFrame: {plain: 7000}
  cuGraphicsResourceGetMappedMipmappedArray: {plain: 5000}
  cuGraphicsResourceGetMappedPointer: {plain: 3000, _v2: 3020}
  cuGraphicsResourceSetMapFlags: {plain: 3000, _v2: 6050}
  cuGraphicsSubResourceGetMappedArray: {plain: 3000}
  cuGraphicsUnmapResources: {plain: 3000, _ptsz: 7000}
  cuGraphicsUnregisterResource: {plain: 3000}
  cuGraphicsVDPAURegisterOutputSurface: {plain: 3010}
  cuGraphicsVDPAURegisterVideoSurface: {plain: 3010}
  cuGreenCtxCreate: {plain: 12040}
  cuGreenCtxDestroy: {plain: 12040}
  cuGreenCtxGetDevResource: {plain: 12040}
  cuGreenCtxGetId: {plain: 12090}
  cuGreenCtxRecordEvent: {plain: 12040}
  cuGreenCtxStreamCreate: {plain: 12050}
  cuGreenCtxWaitEvent: {plain: 12040}
  cuImportExternalMemory: {plain: 10000}
  cuImportExternalSemaphore: {plain: 10000}
  cuInit: {plain: 2000}
  cuIpcCloseMemHandle: {plain: 4010}
  cuIpcGetEventHandle: {plain: 4010}
  cuIpcGetMemHandle: {plain: 4010}
  cuIpcOpenEventHandle: {plain: 4010}
  cuIpcOpenMemHandle: {plain: 4010, _v2: 11000}
  cuKernelGetAttribute: {plain: 12000}
  cuKernelGetFunction: {plain: 12000}
  cuKernelGetLibrary: {plain: 12050}
  cuKernelGetName: {plain: 12030}
  cuKernelGetParamInfo: {plain: 12040}
  cuKernelSetAttribute: {plain: 12000}
  cuKernelSetCacheConfig: {plain: 12000}
  cuLaunch: {plain: 2000}
  cuLaunchCooperativeKernel: {plain: 9000, _ptsz: 9000}
  cuLaunchCooperativeKernelMultiDevice: {plain: 9000}
  cuLaunchGrid: {plain: 2000}
  cuLaunchGridAsync: {plain: 2000}
  cuLaunchHostFunc: {plain: 10000, _ptsz: 10000}
  cuLaunchKernel: {plain: 4000, _ptsz: 7000}
  cuLaunchKernelEx: {plain: 11060, _ptsz: 11060}
  cuLibraryEnumerateKernels: {plain: 12040}
  cuLibraryGetGlobal: {plain: 12000}
  cuLibraryGetKernel: {plain: 12000}
  cuLibraryGetKernelCount: {plain: 12040}
  cuLibraryGetManaged: {plain: 12000}
  cuLibraryGetModule: {plain: 12000}
  cuLibraryGetUnifiedFunction: {plain: 12000}
  cuLibraryLoadData: {plain: 12000}
  cuLibraryLoadFromFile: {plain: 12000}
  cuLibraryUnload: {plain: 12000}
  cuLinkAddData: {plain: 5050, _v2: 6050}
  cuLinkAddFile: {plain: 5050, _v2: 6050}
  cuLinkComplete: {plain: 5050}
  cuLinkCreate: {plain: 5050, _v2: 6050}
  cuLinkDestroy: {plain: 5050}
  cuLogsCurrent: {plain: 12090}
  cuLogsDumpToFile: {plain: 12090}
  cuLogsDumpToMemory: {plain: 12090}
  cuLogsRegisterCallback: {plain: 12090}
  cuLogsUnregisterCallback: {plain: 12090}
  cuMemAddressFree: {plain: 10020}
  cuMemAddressReserve: {plain: 10020}
  cuMemAdvise: {plain: 8000, _v2: 12020}
  cuMemAlloc: {plain: 2000, _v2: 3020}
  cuMemAllocAsync: {plain: 11020, _ptsz: 11020}
  cuMemAllocFromPoolAsync: {plain: 11020, _ptsz: 11020}
  cuMemAllocHost: {plain: 2000, _v2: 3020}
  cuMemAllocManaged: {plain: 6000}
  cuMemAllocPitch: {plain: 2000, _v2: 3020}
  cuMemBatchDecompressAsync: {plain: 12060, _ptsz: 12060}
  cuMemCreate: {plain: 10020}
  cuMemDiscardAndPrefetchBatchAsync: {plain: 13000, _ptsz: 13000}
  cuMemDiscardBatchAsync: {plain: 13000, _ptsz: 13000}
  cuMemExportToShareableHandle: {plain: 10020}
  cuMemFree: {plain: 2000, _v2: 3020}
  cuMemFreeAsync: {plain: 11020, _ptsz: 11020}
  cuMemFreeHost: {plain: 2000}
  cuMemGetAccess: {plain: 10020}
  cuMemGetAddressRange: {plain: 2000, _v2: 3020}
  cuMemGetAllocationGranularity: {plain: 10020}
  cuMemGetAllocationPropertiesFromHandle: {plain: 10020}
  cuMemGetDefaultMemPool: {plain: 13000}
  cuMemGetHandleForAddressRange: {plain: 11070}
  cuMemGetInfo: {plain: 2000, _v2: 3020}
  cuMemGetMemPool: {plain: 13000}
  cuMemHostAlloc: {plain: 2020}
  cuMemHostGetDevicePointer: {plain: 2020, _v2: 3020}
  cuMemHostGetFlags: {plain: 2030}
  cuMemHostRegister: {plain: 4000, _v2: 6050}
  cuMemHostUnregister: {plain: 4000}
  cuMemImportFromShareableHandle: {plain: 10020}
  cuMemMap: {plain: 10020}
  cuMemMapArrayAsync: {plain: 11010, _ptsz: 11010}
  cuMemPoolCreate: {plain: 11020}
  cuMemPoolDestroy: {plain: 11020}
  cuMemPoolExportPointer: {plain: 11020}
  cuMemPoolExportToShareableHandle: {plain: 11020}
  cuMemPoolGetAccess: {plain: 11020}
  cuMemPoolGetAttribute: {plain: 11020}
  cuMemPoolImportFromShareableHandle: {plain: 11020}
  cuMemPoolImportPointer: {plain: 11020}
  cuMemPoolSetAccess: {plain: 11020}
  cuMemPoolSetAttribute: {plain: 11020}
  cuMemPoolTrimTo: {plain: 11020}
  cuMemPrefetchAsync: {plain: 8000, _v2: 12020, _ptsz: 8000, _v2_ptsz: 12020}
  cuMemPrefetchBatchAsync: {plain: 13000, _ptsz: 13000}
  cuMemRangeGetAttribute: {plain: 8000}
  cuMemRangeGetAttributes: {plain: 8000}
  cuMemRelease: {plain: 10020}
  cuMemRetainAllocationHandle: {plain: 11000}
  cuMemSetAccess: {plain: 10020}
  cuMemSetMemPool: {plain: 13000}
  cuMemUnmap: {plain: 10020}
  cuMemcpy: {plain: 4000, _ptds: 7000}
  cuMemcpy2D: {plain: 2000, _v2: 3020, _v2_ptds: 7000}
  cuMemcpy2DAsync: {plain: 2000, _v2: 3020, _v2_ptsz: 7000}
  cuMemcpy2DUnaligned: {plain: 2000, _v2: 3020, _v2_ptds: 7000}
  cuMemcpy3D: {plain: 2000, _v2: 3020, _v2_ptds: 7000}
  cuMemcpy3DAsync: {plain: 2000, _v2: 3020, _v2_ptsz: 7000}
  cuMemcpy3DBatchAsync: {plain: 12080, _v2: 13000, _ptsz: 12080, _v2_ptsz: 13000}
  cuMemcpy3DPeer: {plain: 4000, _ptds: 7000}
  cuMemcpy3DPeerAsync: {plain: 4000, _ptsz: 7000}
  cuMemcpyAsync: {plain: 4000, _ptsz: 7000}
  cuMemcpyAtoA: {plain: 2000, _v2: 3020, _v2_ptds: 7000}
  cuMemcpyAtoD: {plain: 2000, _v2: 3020, _v2_ptds: 7000}
  cuMemcpyAtoH: {plain: 2000, _v2: 3020, _v2_ptds: 7000}
  cuMemcpyAtoHAsync: {plain: 2000, _v2: 3020, _v2_ptsz: 7000}
  cuMemcpyBatchAsync: {plain: 12080, _v2: 13000, _ptsz: 12080, _v2_ptsz: 13000}
  cuMemcpyDtoA: {plain: 2000, _v2: 3020, _v2_ptds: 7000}
  cuMemcpyDtoD: {plain: 2000, _v2: 3020, _v2_ptds: 7000}
  cuMemcpyDtoDAsync: {plain: 3000, _v2: 3020, _v2_ptsz: 7000}
  cuMemcpyDtoH: {plain: 2000, _v2: 3020, _v2_ptds: 7000}
  cuMemcpyDtoHAsync: {plain: 2000, _v2: 3020, _v2_ptsz: 7000}
  cuMemcpyHtoA: {plain: 2000, _v2: 3020, _v2_ptds: 7000}
  cuMemcpyHtoAAsync: {plain: 2000, _v2: 3020, _v2_ptsz: 7000}
  cuMemcpyHtoD: {plain: 2000, _v2: 3020, _v2_ptds: 7000}
  cuMemcpyHtoDAsync: {plain: 2000, _v2: 3020, _v2_ptsz: 7000}
  cuMemcpyPeer: {plain: 4000, _ptds: 7000}
  cuMemcpyPeerAsync: {plain: 4000, _ptsz: 7000}
  cuMemsetD16: {plain: 2000, _v2: 3020, _v2_ptds: 7000}
  cuMemsetD16Async: {plain: 3020, _ptsz: 7000}
  cuMemsetD2D16: {plain: 2000, _v2: 3020, _v2_ptds: 7000}
  cuMemsetD2D16Async: {plain: 3020, _ptsz: 7000}
  cuMemsetD2D32: {plain: 2000, _v2: 3020, _v2_ptds: 7000}
  cuMemsetD2D32Async: {plain: 3020, _ptsz: 7000}
  cuMemsetD2D8: {plain: 2000, _v2: 3020, _v2_ptds: 7000}
  cuMemsetD2D8Async: {plain: 3020, _ptsz: 7000}
  cuMemsetD32: {plain: 2000, _v2: 3020, _v2_ptds: 7000}
  cuMemsetD32Async: {plain: 3020, _ptsz: 7000}
  cuMemsetD8: {plain: 2000, _v2: 3020, _v2_ptds: 7000}
  cuMemsetD8Async: {plain: 3020, _ptsz: 7000}
  cuMipmappedArrayCreate: {plain: 5000}
  cuMipmappedArrayDestroy: {plain: 5000}
  cuMipmappedArrayGetLevel: {plain: 5000}
  cuMipmappedArrayGetMemoryRequirements: {plain: 11060}
  cuMipmappedArrayGetSparseProperties: {plain: 11010}
  cuModuleEnumerateFunctions: {plain: 12040}
  cuModuleGetFunction: {plain: 2000}
  cuModuleGetFunctionCount: {plain: 12040}
  cuModuleGetGlobal: {plain: 2000, _v2: 3020}
  cuModuleGetLoadingMode: {plain: 11070}
  cuModuleGetSurfRef: {plain: 3000}
  cuModuleGetTexRef: {plain: 2000}
  cuModuleLoad: {plain: 2000}
  cuModuleLoadData: {plain: 2000}
  cuModuleLoadDataEx: {plain: 2010}
  cuModuleLoadFatBinary: {plain: 2000}
  cuModuleUnload: {plain: 2000}
  cuMulticastAddDevice: {plain: 12010}
  cuMulticastBindAddr: {plain: 12010}
  cuMulticastBindMem: {plain: 12010}
  cuMulticastCreate: {plain: 12010}
  cuMulticastGetGranularity: {plain: 12010}
  cuMulticastUnbind: {plain: 12010}
  cuOccupancyAvailableDynamicSMemPerBlock: {plain: 10020}
  cuOccupancyMaxActiveBlocksPerMultiprocessor: {plain: 6050}
  cuOccupancyMaxActiveBlocksPerMultiprocessorWithFlags: {plain: 7000}
  cuOccupancyMaxActiveClusters: {plain: 11070}
  cuOccupancyMaxPotentialBlockSize: {plain: 6050}
  cuOccupancyMaxPotentialBlockSizeWithFlags: {plain: 7000}
  cuOccupancyMaxPotentialClusterSize: {plain: 11070}
  cuParamSetSize: {plain: 2000}
  cuParamSetTexRef: {plain: 2000}
  cuParamSetf: {plain: 2000}
  cuParamSeti: {plain: 2000}
  cuParamSetv: {plain: 2000}
  cuPointerGetAttribute: {plain: 4000}
  cuPointerGetAttributes: {plain: 7000}
  cuPointerSetAttribute: {plain: 6000}
  cuProfilerInitialize: {plain: 4000}
  cuProfilerStart: {plain: 4000}
  cuProfilerStop: {plain: 4000}
  cuSignalExternalSemaphoresAsync: {plain: 10000, _ptsz: 10000}
  cuStreamAddCallback: {plain: 5000, _ptsz: 7000}
  cuStreamAttachMemAsync: {plain: 6000, _ptsz: 7000}
  cuStreamBatchMemOp: {plain: 8000, _v2: 11070, _ptsz: 8000, _v2_ptsz: 11070}
  cuStreamBeginCapture: {plain: 10000, _v2: 10010, _ptsz: 10000, _v2_ptsz: 10010}
  cuStreamBeginCaptureToGraph: {plain: 12030, _ptsz: 12030}
  cuStreamCopyAttributes: {plain: 11000, _ptsz: 11000}
  cuStreamCreate: {plain: 2000}
  cuStreamCreateWithPriority: {plain: 5050}
  cuStreamDestroy: {plain: 2000, _v2: 4000}
  cuStreamEndCapture: {plain: 10000, _ptsz: 10000}
  cuStreamGetAttribute: {plain: 11000, _ptsz: 11000}
  cuStreamGetCaptureInfo: {plain: 10010, _v2: 11030, _v3: 12030, _ptsz: 10010, _v2_ptsz: 11030, _v3_ptsz: 12030}
  cuStreamGetCtx: {plain: 9020, _v2: 12050, _ptsz: 9020, _v2_ptsz: 12050}
  cuStreamGetDevice: {plain: 12080, _ptsz: 12080}
  cuStreamGetFlags: {plain: 5050, _ptsz: 7000}
  cuStreamGetGreenCtx: {plain: 12040}
  cuStreamGetId: {plain: 12000, _ptsz: 12000}
  cuStreamGetPriority: {plain: 5050, _ptsz: 7000}
  cuStreamIsCapturing: {plain: 10000, _ptsz: 10000}
  cuStreamQuery: {plain: 2000, _ptsz: 7000}
  cuStreamSetAttribute: {plain: 11000, _ptsz: 11000}
  cuStreamSynchronize: {plain: 2000, _ptsz: 7000}
  cuStreamUpdateCaptureDependencies: {plain: 11030, _v2: 12030, _ptsz: 11030, _v2_ptsz: 12030}
  cuStreamWaitEvent: {plain: 3020, _ptsz: 7000}
  cuStreamWaitValue32: {plain: 8000, _v2: 11070, _ptsz: 8000, _v2_ptsz: 11070}
  cuStreamWaitValue64: {plain: 9000, _v2: 11070, _ptsz: 9000, _v2_ptsz: 11070}
  cuStreamWriteValue32: {plain: 8000, _v2: 11070, _ptsz: 8000, _v2_ptsz: 11070}
  cuStreamWriteValue64: {plain: 9000, _v2: 11070, _ptsz: 9000, _v2_ptsz: 11070}
  cuSurfObjectCreate: {plain: 5000}
  cuSurfObjectDestroy: {plain: 5000}
  cuSurfObjectGetResourceDesc: {plain: 5000}
  cuSurfRefGetArray: {plain: 3000}
  cuSurfRefSetArray: {plain: 3000}
  cuTensorMapEncodeIm2col: {plain: 12000}
  cuTensorMapEncodeIm2colWide: {plain: 12080}
  cuTensorMapEncodeTiled: {plain: 12000}
  cuTensorMapReplaceAddress: {plain: 12000}
  cuTexObjectCreate: {plain: 5000}
  cuTexObjectDestroy: {plain: 5000}
  cuTexObjectGetResourceDesc: {plain: 5000}
  cuTexObjectGetResourceViewDesc: {plain: 5000}
  cuTexObjectGetTextureDesc: {plain: 5000}
  cuTexRefCreate: {plain: 2000}
  cuTexRefDestroy: {plain: 2000}
  cuTexRefGetAddress: {plain: 2000, _v2: 3020}
  cuTexRefGetAddressMode: {plain: 2000}
  cuTexRefGetArray: {plain: 2000}
  cuTexRefGetBorderColor: {plain: 8000}
  cuTexRefGetFilterMode: {plain: 2000}
  cuTexRefGetFlags: {plain: 2000}
  cuTexRefGetFormat: {plain: 2000}
  cuTexRefGetMaxAnisotropy: {plain: 5000}
  cuTexRefGetMipmapFilterMode: {plain: 5000}
  cuTexRefGetMipmapLevelBias: {plain: 5000}
  cuTexRefGetMipmapLevelClamp: {plain: 5000}
  cuTexRefGetMipmappedArray: {plain: 5000}
  cuTexRefSetAddress: {plain: 2000, _v2: 3020}
  cuTexRefSetAddress2D: {plain: 2020, _v2: 3020, _v3: 4010}
  cuTexRefSetAddressMode: {plain: 2000}
  cuTexRefSetArray: {plain: 2000}
  cuTexRefSetBorderColor: {plain: 8000}
  cuTexRefSetFilterMode: {plain: 2000}
  cuTexRefSetFlags: {plain: 2000}
  cuTexRefSetFormat: {plain: 2000}
  cuTexRefSetMaxAnisotropy: {plain: 5000}
  cuTexRefSetMipmapFilterMode: {plain: 5000}
  cuTexRefSetMipmapLevelBias: {plain: 5000}
  cuTexRefSetMipmapLevelClamp: {plain: 5000}
  cuTexRefSetMipmappedArray: {plain: 5000}
  cuThreadExchangeStreamCaptureMode: {plain: 10010}
  cuUserObjectCreate: {plain: 11030}
  cuUserObjectRelease: {plain: 11030}
  cuUserObjectRetain: {plain: 11030}
  cuVDPAUCtxCreate: {plain: 3010, _v2: 3020}
  cuVDPAUGetDevice: {plain: 3010}
  cuWaitExternalSemaphoresAsync: {plain: 10000, _ptsz: 10000}
