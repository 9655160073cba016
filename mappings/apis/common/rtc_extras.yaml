# What NVRTC and HGRTC have beyond rtc.yaml.
format: 1

header:
  appendix: !documented
    type_name: common/type_name.h

functions: !documented
  nvrtcGetPCHHeapSize(size_t* size): GetPchHeapSize
  nvrtcSetPCHHeapSize(size_t size): SetPchHeapSize
  nvrtcGetPCHHeapSizeRequired(nvrtcProgram program, size_t* size): GetRequiredPchHeapSize
  nvrtcGetPCHCreateStatus(nvrtcProgram program):
    calls: GetPchCreation
    errors:
      not_found: NVRTC_ERROR_NO_PCH_CREATE_ATTEMPTED
      compilation: NVRTC_ERROR_PCH_CREATE
      out_of_memory: NVRTC_ERROR_PCH_CREATE_HEAP_EXHAUSTED
