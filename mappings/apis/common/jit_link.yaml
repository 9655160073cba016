# What both linker libraries have, in nvJitLink's spelling.
--- !documented
format: 1

header: {name: nvJitLink.h, guards: [nvJitLink_INCLUDED], includes: [stdint.h, stdlib.h]}

result:
  type: nvJitLinkResult
  covers: [linker]
  success: NVJITLINK_SUCCESS
  prefix: NVJITLINK_ERROR_
  codes:
    UNRECOGNIZED_OPTION: [1, invalid_option]
    MISSING_ARCH: [2, missing_architecture]
    INVALID_INPUT: [3, file_not_found]
    INTERNAL: [6, internal, link, out_of_memory, not_supported, invalid_profile]
    THREADPOOL: 7
    UNRECOGNIZED_INPUT: [8, invalid_image]

enums:
  nvJitLinkInputType:
    mirrors: gpurtcJitLinkInput
    prefix: NVJITLINK_INPUT_
    values:
      {NONE: 0, CUBIN: [1, GPURTC_JIT_LINK_BINARY], PTX: [2, GPURTC_JIT_LINK_ASSEMBLY], LTOIR: 3,
       FATBIN: 4, OBJECT: 5, LIBRARY: 6, ANY: 10}

types:
  nvJitLinkHandle: struct nvJitLink*

functions:
  nvJitLinkCreate(nvJitLinkHandle* link, uint32_t count, const char** options):
    calls: JitLinkCreate(link, link_options, count, options)
    errors: {no_binary_for_device: NVJITLINK_ERROR_UNRECOGNIZED_OPTION}
  nvJitLinkDestroy(nvJitLinkHandle* link):
    calls: JitLinkDestroy
  nvJitLinkAddData:
    takes: >
      nvJitLinkHandle link, nvJitLinkInputType kind, const void* data, size_t size, const char* name
    calls: JitLinkAddData(link, kind, data, size)
  nvJitLinkAddFile(nvJitLinkHandle link, nvJitLinkInputType kind, const char* path):
    calls: JitLinkAddFile
  nvJitLinkComplete(nvJitLinkHandle link):
    calls: JitLinkComplete
  nvJitLinkGetLinkedCubinSize(nvJitLinkHandle link, size_t* size):
    calls: JitLinkGetOutput(link, GPURTC_LINKED_BINARY, size, NULL)
  nvJitLinkGetLinkedCubin(nvJitLinkHandle link, void* data):
    calls: JitLinkGetOutput(link, GPURTC_LINKED_BINARY, NULL, data)
  nvJitLinkGetErrorLogSize(nvJitLinkHandle link, size_t* size):
    calls: JitLinkGetOutput(link, GPURTC_LINKED_ERRORS, size, NULL)
  nvJitLinkGetErrorLog(nvJitLinkHandle link, char* data):
    calls: JitLinkGetOutput(link, GPURTC_LINKED_ERRORS, NULL, data)
  nvJitLinkGetInfoLogSize(nvJitLinkHandle link, size_t* size):
    calls: JitLinkGetOutput(link, GPURTC_LINKED_INFORMATION, size, NULL)
  nvJitLinkGetInfoLog(nvJitLinkHandle link, char* data):
    calls: JitLinkGetOutput(link, GPURTC_LINKED_INFORMATION, NULL, data)
