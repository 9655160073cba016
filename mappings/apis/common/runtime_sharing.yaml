# The runtime's interprocess handles, in CUDA's spelling.
--- !documented
format: 1

macros:
  cudaIpcMemLazyEnablePeerAccess: [0x01, GPURTC_IMPORT_LAZY_ENABLE_PEER_ACCESS]

structs:
  cudaIpcMemHandle_t:
    tag: cudaIpcMemHandle_st
    mirrors: {gpurtcInterprocessHandle: {bytes: reserved}}
    fields: ["char reserved[64]"]
  cudaIpcEventHandle_t:
    tag: cudaIpcEventHandle_st
    mirrors: {gpurtcInterprocessHandle: {bytes: reserved}}
    fields: ["char reserved[64]"]

functions:
  cudaIpcGetMemHandle(cudaIpcMemHandle_t* handle, void* address): MemExport
  cudaIpcOpenMemHandle(void** address, cudaIpcMemHandle_t handle, unsigned flags):
    calls: MemImport(address, (const gpurtcInterprocessHandle*)&handle, flags)
    errors: !assumed {not_found: cudaErrorInvalidValue}
  cudaIpcCloseMemHandle(void* address): MemCloseImport
  cudaIpcGetEventHandle(cudaIpcEventHandle_t* handle, cudaEvent_t event): EventExport
  cudaIpcOpenEventHandle(cudaEvent_t* event, cudaIpcEventHandle_t handle):
    calls: EventImport(event, (const gpurtcInterprocessHandle*)&handle)
    errors: !assumed {not_found: cudaErrorMapBufferObjectFailed}
