# The unified API: all that gpurtc.h declares. What is here never changes.
#
# A function with `needs` is a call of the core, written by hand in
# translate/calls/. A function with `calls` forwards to one, as the vendors' do.
--- !documented
format: 1
extends:
  - unified/errors.yaml
  - unified/private.yaml
  - unified/private_enums.yaml
  - unified/private_structs.yaml
  - unified/private_graphs.yaml
  - unified/private_linking.yaml
  - unified/private_runtime.yaml
  - unified/private_sharing.yaml
name: gpurtc
api: gpurtc
profile: cuda
files: [libgpurtc.so]
symbol_versions: {GPURTC_1: []}
quirks: {implicit_context: true, speaks_every_dialect: true}

header:
  name: gpurtc.h
  guards: [GPURTC_H_]
  includes: [stddef.h, stdint.h]
  doc: >
    Compiles and runs GPU code in any vendor's dialect on any device profile.
    Every function is thread-safe. A null stream is the current device's default
    stream, which waits for the streams that are not non-blocking, as they do
    for it.

macros:
  GPURTC_VERSION_MAJOR: 0
  GPURTC_VERSION_MINOR: 1

enums:
  gpurtcOutput:
    prefix: GPURTC_OUTPUT_
    values:
      IMAGE: [0, what gpurtcModuleLoadData loads]
      PTX: [1, "text, followed by a NUL that the size leaves out"]
  gpurtcDeviceAttribute:
    prefix: GPURTC_DEVICE_
    values:
      MAX_THREADS_PER_BLOCK: 1
      MAX_BLOCK_DIM_X: 2
      MAX_BLOCK_DIM_Y: 3
      MAX_BLOCK_DIM_Z: 4
      MAX_GRID_DIM_X: 5
      MAX_GRID_DIM_Y: 6
      MAX_GRID_DIM_Z: 7
      WARP_SIZE: [8, what the vendor tells the host]
      LANES: [9, warpSize in device code]
      MULTIPROCESSORS: 10
      MAX_THREADS_PER_MULTIPROCESSOR: 11
      REGISTERS_PER_BLOCK: 12
      TOTAL_MEMORY: [13, sizes are in bytes]
      SHARED_MEMORY_PER_BLOCK: 14
      SHARED_MEMORY_PER_BLOCK_OPTIN: 15
      SHARED_MEMORY_PER_MULTIPROCESSOR: 16
      CONSTANT_MEMORY: 17
      MAX_PARAMETER_SIZE: 18
      COMPUTE_MAJOR: 19
      COMPUTE_MINOR: 20
  gpurtcFunctionAttribute:
    prefix: GPURTC_FUNCTION_
    values:
      MAX_THREADS_PER_BLOCK: 0
      STATIC_SHARED_SIZE: 1
      CONSTANT_SIZE: 2
      LOCAL_SIZE: 3
      REGISTERS: 4
      MAX_DYNAMIC_SHARED_SIZE: [8, can be set]
  gpurtcStreamFlags:
    prefix: GPURTC_STREAM_
    values: {DEFAULT: 0, NON_BLOCKING: 1}

types:
  gpurtcDevice: int
  gpurtcProgram: struct gpurtcProgram_st*
  gpurtcModule: struct gpurtcModule_st*
  gpurtcFunction: struct gpurtcFunction_st*
  gpurtcStream: struct gpurtcStream_st*
  gpurtcEvent: struct gpurtcEvent_st*
  gpurtcHostFunction: void (*)(void* data)

functions:
  gpurtcVersion(int* major, int* minor):
    calls: ReportPair(major, minor, GPURTC_VERSION_MAJOR, GPURTC_VERSION_MINOR)
    doc: The version of the library that is loaded.
  gpurtcGetErrorName(gpurtcError error):
    calls: ErrorName(error, &result)
    otherwise: '"GPURTC_ERROR_UNKNOWN"'
    doc: The enumerator's name, and a short description of it. Never null.
  gpurtcGetErrorString(gpurtcError error):
    calls: ErrorDescription(error, &result)
    otherwise: '"not a gpurtcError"'
  gpurtcGetErrorDetail():
    calls: ErrorDetail(&result)
    otherwise: '""'
    doc: >
      Why this thread's last failed call, through any API, failed; empty if none
      has. The text lasts until the next failure.
  gpurtcErrorToVendor(const char* library, gpurtcError error, int* code):
    needs: nothing
    not_null: [library, code]
    doc: >
      Translates an error to or from the code of a library, named as it is
      linked: "nvrtc", "cuda", "cudart", "hiprtc", "amdhip64", "mtrtc", "musa",
      "musart", "hgrtc", "hggc" or "hggcrt1".
  gpurtcErrorFromVendor(const char* library, int code, gpurtcError* error):
    needs: nothing
    not_null: [library, error]

  gpurtcCreateProgram:
    takes: >
      gpurtcProgram* program, const char* source, const char* name,
      int header_count, const char* const* headers,
      const char* const* header_names, const char* profile, const char* dialect
    needs: nothing
    doc: >
      Copies the source and the in-memory headers. `profile` is NAME, NAME:ARCH
      or the path of a YAML file; null means GPURTC_PROFILE, else "cuda".
      `dialect` selects the language and the option spellings: "cuda" (or null),
      "hip", "musa" or "hggc". `name` may be null.
  gpurtcDestroyProgram(gpurtcProgram* program):
    needs: nothing
  gpurtcAddNameExpression(gpurtcProgram program, const char* expression):
    needs: nothing
    doc: Names a kernel, or a variable as "&name", before the program is compiled.
  gpurtcCompileProgram(gpurtcProgram program, int option_count, const char* const* options):
    needs: nothing
    doc: With no architecture option, it compiles for the profile's device.
  gpurtcGetProgramLog(gpurtcProgram program, const char** log):
    needs: nothing
    not_null: [log]
    doc: These three results last until the program is compiled again or destroyed.
  gpurtcGetProgramOutput(gpurtcProgram program, gpurtcOutput output, const void** data, size_t* size):
    needs: nothing
    not_null: [data, size]
  gpurtcGetLoweredName(gpurtcProgram program, const char* expression, const char** name):
    needs: nothing

  gpurtcDeviceOpen(gpurtcDevice* device, const char* profile):
    needs: nothing
    not_null: [device]
    doc: >
      Each profile has one device, which stays open. Null means the default
      profile, whose device a thread uses until it calls gpurtcSetDevice.
  gpurtcSetDevice(gpurtcDevice device):
    needs: driver
  gpurtcGetDevice(gpurtcDevice* device):
    calls: CtxGetDevice(device, NULL)
  gpurtcDeviceGetName(char* name, int size, gpurtcDevice device):
    needs: driver
    not_null: [name]
    doc: These two cut the text to fit `size` bytes, and end it with a NUL.
  gpurtcDeviceGetArchitecture(char* architecture, int size, gpurtcDevice device):
    needs: driver
    not_null: [architecture]
  gpurtcDeviceGetAttribute(int64_t* value, gpurtcDeviceAttribute attribute, gpurtcDevice device):
    needs: driver
    not_null: [value]
  gpurtcDeviceSynchronize():
    calls: CtxSynchronize(NULL)
    doc: >
      Waits for the current device. After a fault in a kernel, this and most
      other calls on the device fail until it is reset.
  gpurtcDeviceReset():
    needs: driver
    doc: Destroys all that was made on the current device, and clears its fault.

  gpurtcMemAlloc(void** address, size_t size):
    needs: context
    not_null: [address]
    doc: Device memory, aligned to 256 bytes. Freeing it waits for queued work.
  gpurtcMemFree(void* address):
    needs: driver
  gpurtcMemAllocHost(void** address, size_t size):
    calls: MemAllocPinned(address, size, 0)
    doc: Host memory that kernels and asynchronous copies can use.
  gpurtcMemFreeHost(void* address):
    needs: driver
  gpurtcMemGetInfo(size_t* available, size_t* total):
    needs: context
  gpurtcMemcpy(void* to, const void* from, size_t size):
    calls: Copy(to, from, size, GPURTC_COPY_ANY, NULL, GPURTC_WAIT)
    doc: Either side may be host or device memory.
  gpurtcMemcpyAsync(void* to, const void* from, size_t size, gpurtcStream stream):
    calls: Copy(to, from, size, GPURTC_COPY_ANY, stream, GPURTC_QUEUE)
  gpurtcMemset(void* to, int value, size_t size):
    calls: Fill(to, value, 1, size, NULL, GPURTC_WAIT)
  gpurtcMemsetAsync(void* to, int value, size_t size, gpurtcStream stream):
    calls: Fill(to, value, 1, size, stream, GPURTC_QUEUE)

  gpurtcModuleLoadData(gpurtcModule* module, const void* image):
    needs: context
    not_null: [module, image]
    doc: Loads a copy of an image or PTX, in any dialect, on the current device.
  gpurtcModuleLoad(gpurtcModule* module, const char* path):
    needs: context
    not_null: [module, path]
  gpurtcModuleUnload(gpurtcModule module):
    needs: driver
  gpurtcModuleGetFunction(gpurtcFunction* function, gpurtcModule module, const char* name):
    needs: driver
    not_null: [function, name]
  gpurtcModuleGetGlobal(void** address, size_t* size, gpurtcModule module, const char* name):
    needs: driver
    not_null: [name]
  gpurtcFuncGetAttribute(int* value, gpurtcFunctionAttribute attribute, gpurtcFunction function):
    needs: driver
    not_null: [value]
  gpurtcFuncGetParamInfo(gpurtcFunction function, size_t index, size_t* offset, size_t* size):
    calls: FuncGetParamInfo
    doc: Where a kernel's parameter lies, and its size. An index past the last is an invalid value.
  gpurtcFuncSetAttribute(gpurtcFunction function, gpurtcFunctionAttribute attribute, int value):
    needs: driver
  gpurtcLaunchKernel:
    takes: >
      gpurtcFunction function, unsigned grid_x, unsigned grid_y, unsigned grid_z,
      unsigned block_x, unsigned block_y, unsigned block_z, unsigned shared_size,
      gpurtcStream stream, void** arguments
    calls: >
      Launch(function, grid_x, grid_y, grid_z, block_x, block_y, block_z,
      shared_size, stream, arguments, NULL, NULL)
    doc: Queues a kernel. `arguments` points to the value of each parameter.

  gpurtcStreamCreate(gpurtcStream* stream, unsigned flags):
    calls: StreamCreateWithPriority(stream, flags, 0)
    doc: Destroying a stream or an event lets the work before it finish.
  gpurtcStreamDestroy(gpurtcStream stream):
    needs: driver
  gpurtcStreamSynchronize(gpurtcStream stream):
    needs: driver
  gpurtcStreamQuery(gpurtcStream stream):
    needs: driver
  gpurtcStreamWaitEvent(gpurtcStream stream, gpurtcEvent event):
    calls: StreamWaitEventWithFlags(stream, event, 0)
  gpurtcLaunchHostFunc(gpurtcStream stream, gpurtcHostFunction function, void* data):
    needs: driver
    not_null: [function]
  gpurtcEventCreate(gpurtcEvent* event):
    calls: EventCreateWithFlags(event, 0)
  gpurtcEventDestroy(gpurtcEvent event):
    needs: driver
  gpurtcEventRecord(gpurtcEvent event, gpurtcStream stream):
    calls: EventRecordWithFlags(event, stream, 0)
  gpurtcEventSynchronize(gpurtcEvent event):
    needs: driver
  gpurtcEventQuery(gpurtcEvent event):
    needs: driver
  gpurtcEventElapsedTime(float* milliseconds, gpurtcEvent start, gpurtcEvent end):
    needs: driver
    not_null: [milliseconds]
