# The calls that only the vendors' libraries forward to. They ship with the core,
# so these may change.
#
# `needs` is checked first: `driver` is an initialised driver, and `context` is a
# current, live context on a device with no fault. Then comes `not_null`.
--- !documented
format: 1

private_enums:
  gpurtcVendorOutput:
    prefix: GPURTC_VENDOR_OUTPUT_
    values: {BINARY: 0, PTX: 1, LINK_TIME_IR: 2, NONE: 3}
  gpurtcCompletion:
    prefix: GPURTC_
    values: {WAIT: 0, QUEUE: 1}
  gpurtcNodeLayout:
    prefix: GPURTC_NODE_
    values:
      {EMPTY: 0, KERNEL: 1, COPY: 2, VOLUME_COPY: 3, FILL: 4, HOST: 5, CHILD: 6, MOVED_CHILD: 7, SYMBOL_COPY: 8,
       WAIT: 9, RECORD: 10, ALLOCATION: 11, FREE: 12, ANY: 13, CONDITIONAL: 14}
  gpurtcVendorDeviceAttribute:
    prefix: GPURTC_DEVICE_
    values:
      ZERO: [1000, an absent feature]
      ONE: [1001, a present feature]
      NAME: [1002, text]
      ARCHITECTURE: [1003, "text, in the calling API's spelling"]
      UUID: [1004, 16 bytes]
      BUS: 1005
      MAX_BLOCKS_PER_MULTIPROCESSOR: 1006
      MAX_PITCH: 1007
      PITCH_ALIGNMENT: 1008
      # A simulated device has no such figures, but programs divide by them.
      CLOCK_RATE: 1009
      MEMORY_BUS_WIDTH: 1010
      CACHE_SIZE: 1011
      RESERVED_SHARED_MEMORY: 1012
      MAX_TEXTURE_WIDTH: 1013
      MAX_VOLUME_WIDTH: 1014
      MAX_TEXTURE_LAYERS: 1015
      MAX_LINEAR_TEXTURE_WIDTH: 1016
      HAS_TEXTURES: 1017
      PCI_DOMAIN: 1018
      PCI_SLOT: 1019

functions:
  # Errors and constants.
  Refuse(const char* advice):
    {needs: nothing}
  RefuseCaller(const void* return_address, const char* advice):
    {needs: nothing}
  RefuseValue(const char* name):
    {needs: nothing}
  RefuseArguments(const char* requirement):
    {needs: nothing}
  ReportAddress(const void** output, const void* address):
    {needs: nothing, not_null: [output]}
  ReportValue(int* output, int value):
    {needs: nothing, not_null: [output]}
  ReportPair(int* first, int* second, int first_value, int second_value):
    {needs: nothing, not_null: [first, second]}
  ReportText(const char** output, const char* text):
    {needs: nothing, not_null: [output]}
  ErrorName(int code, const char** name):
    {needs: nothing, not_null: [name], quiet: true}
  ErrorDescription(int code, const char** description):
    {needs: nothing, not_null: [description], quiet: true}
  ErrorDetail(const char** detail):
    {needs: nothing, quiet: true}
  LastError(int clear):
    {needs: nothing, quiet: true}
  LatestResult(int clear):
    {needs: nothing, quiet: true}
  GetProcAddress:
    takes: >
      const gpurtcEntryPoint* table, int newest, const char* name, void** address,
      int version, uint64_t flags, int* query
    needs: nothing
    not_null: [name, address]
  # A runtime's look-up, through the function `lookup` of the driver library `file` beside it.
  GetDriverProcAddress:
    takes: const char* file, const char* lookup, const char* name, void** address, int version, uint64_t flags, int* query
    needs: driver
    not_null: [name, address]

  # Programs. A call that takes one checks its other arguments itself, since the libraries differ in the order.
  GetArchitectureCount(int* count):
    {needs: nothing, not_null: [count]}
  GetArchitectures(int* numbers):
    {needs: nothing, not_null: [numbers]}
  GetLogSize(gpurtcProgram program, size_t* size):
    {needs: nothing}
  CopyLog(gpurtcProgram program, char* log):
    {needs: nothing}
  GetOutputSize(gpurtcProgram program, gpurtcVendorOutput output, size_t* size):
    {needs: nothing}
  CopyOutput(gpurtcProgram program, gpurtcVendorOutput output, char* data):
    {needs: nothing}
  SetCancelCallback(gpurtcProgram program, gpurtcCancelCallback callback, void* data):
    {needs: nothing}
  GetPchHeapSize(size_t* size):
    {needs: nothing, not_null: [size]}
  SetPchHeapSize(size_t size):
    {needs: nothing}
  GetRequiredPchHeapSize(gpurtcProgram program, size_t* size):
    {needs: nothing}
  GetPchCreation(gpurtcProgram program):
    {needs: nothing}

  # Devices.
  Init(unsigned flags):
    {needs: nothing}
  DeviceGetCount(int* count):
    {needs: driver, not_null: [count]}
  DeviceGet(gpurtcDevice* device, int ordinal):
    {needs: driver, not_null: [device]}
  DeviceGetIntAttribute(int* value, int attribute, gpurtcDevice device):
    {needs: driver, not_null: [value]}
  DeviceGetProperties(void* properties, const gpurtcLayout* layout, gpurtcDevice device):
    {needs: driver, not_null: [properties]}
  DeviceComputeCapability(int* major, int* minor, gpurtcDevice device):
    {needs: driver, not_null: [major, minor]}
  DeviceGetUuid(void* uuid, gpurtcDevice device):
    {needs: driver, not_null: [uuid]}
  DeviceGetBusId(char* bus_id, int size, gpurtcDevice device):
    {needs: driver, not_null: [bus_id]}
  DeviceGetByBusId(gpurtcDevice* device, const char* bus_id):
    {needs: driver, not_null: [device, bus_id]}
  DeviceChoose(gpurtcDevice* device, const void* wanted):
    {needs: driver, not_null: [device, wanted]}

  # Peers.
  DeviceCanAccessPeer(int* can_access, gpurtcDevice device, gpurtcDevice peer):
    {needs: driver, not_null: [can_access]}
  DeviceGetPeerAttribute(gpurtcDevice device, gpurtcDevice peer):
    {needs: driver}
  DeviceSetPeerAccess(gpurtcDevice peer, int enable, unsigned flags):
    {needs: context}
  CtxSetPeerAccess(gpurtcContext peer, int enable, unsigned flags):
    {needs: context}
  CopyBetweenDevices:
    takes: >
      void* to, gpurtcDevice to_device, const void* from, gpurtcDevice from_device, size_t size,
      gpurtcStream stream, gpurtcCompletion completion
    needs: driver
  CopyBetweenContexts:
    takes: >
      void* to, gpurtcContext to_context, const void* from, gpurtcContext from_context, size_t
      size, gpurtcStream stream, gpurtcCompletion completion
    needs: driver
  CopyVolumeBetweenDevices:
    takes: >
      const gpurtcVolumeCopy* copy, gpurtcDevice to_device, gpurtcDevice from_device, gpurtcStream stream,
      gpurtcCompletion completion
    needs: driver
    not_null: [copy]

  # Contexts. A null one, where that is allowed, is the current one.
  CtxCreate(gpurtcContext* context, unsigned flags, gpurtcDevice device, int is_restricted):
    {needs: driver, not_null: [context]}
  CtxDestroy(gpurtcContext context):
    {needs: driver, not_null: [context]}
  CtxAttach(gpurtcContext* context, unsigned flags):
    {needs: context, not_null: [context]}
  CtxDetach(gpurtcContext context):
    {needs: driver, not_null: [context]}
  CtxGetCurrent(gpurtcContext* context):
    {needs: driver, not_null: [context]}
  CtxSetCurrent(gpurtcContext context):
    {needs: driver}
  CtxPushCurrent(gpurtcContext context):
    {needs: driver, not_null: [context]}
  CtxPopCurrent(gpurtcContext* context):
    {needs: driver}
  CtxGetDevice(gpurtcDevice* device, gpurtcContext context):
    {needs: driver, not_null: [device]}
  CtxSynchronize(gpurtcContext context):
    {needs: driver}
  CtxCheck():
    {needs: context}
  CtxGetApiVersion(gpurtcContext context, unsigned* version, unsigned value):
    {needs: driver, not_null: [version]}
  CtxGetId(gpurtcContext context, uint64_t* id):
    {needs: driver, not_null: [id]}
  CtxGetFlags(unsigned* flags, unsigned always_set):
    {needs: driver, not_null: [flags]}
  CtxSetFlags(unsigned flags):
    {needs: context}
  CtxGetLimit(size_t* value, int limit):
    {needs: context, not_null: [value]}
  CtxSetLimit(int limit, size_t value):
    {needs: context}
  CtxGetCacheConfig(int* preference):
    {needs: context, not_null: [preference]}
  CtxSetCacheConfig(int preference):
    {needs: context}
  CtxGetBankSize(int* size):
    {needs: context, not_null: [size]}
  CtxSetBankSize(int size):
    {needs: context}
  CtxGetPriorityRange(int* least, int* greatest):
    {needs: context}
  PrimaryRetain(gpurtcContext* context, gpurtcDevice device):
    {needs: driver, not_null: [context]}
  PrimaryRelease(gpurtcDevice device):
    {needs: driver}
  PrimaryReset(gpurtcDevice device):
    {needs: driver}
  PrimaryGetState(gpurtcDevice device, unsigned* flags, int* active):
    {needs: driver, not_null: [flags, active]}
  PrimarySetFlags(gpurtcDevice device, unsigned flags):
    {needs: driver}
  PrimaryInitialize(gpurtcDevice device, unsigned flags, int sets_flags):
    {needs: driver}
  PrimaryEnter(gpurtcContext* context, gpurtcDevice device):
    {needs: driver, not_null: [context]}
  PrimaryLeave(gpurtcContext context):
    {needs: driver, not_null: [context]}

  # Memory.
  MemAllocPinned(void** address, size_t size, unsigned flags):
    {needs: context, not_null: [address]}
  MemAllocManaged(void** address, size_t size, unsigned flags):
    {needs: context, not_null: [address]}
  MemAllocPitch(void** address, size_t* pitch, size_t width, size_t height, unsigned element_size):
    {needs: context, not_null: [address, pitch]}
  MemAllocAsync(void** address, size_t size, gpurtcStream stream):
    {needs: driver, not_null: [address]}
  MemFreeAsync(void* address, gpurtcStream stream):
    {needs: driver}
  MemHostRegister(void* address, size_t size, unsigned flags):
    {needs: context, not_null: [address]}
  MemHostUnregister(void* address):
    {needs: context, not_null: [address]}
  MemHostGetDevicePointer(void** device_address, void* address, unsigned flags):
    {needs: context, not_null: [device_address]}
  MemAllocPinnedWithGrain(void** address, size_t size, unsigned flags, int is_coarse):
    {needs: context, not_null: [address]}
  MemHostGetFlags(unsigned* flags, void* address):
    {needs: context, not_null: [flags]}
  MemGetAddressRange(void** base, size_t* size, const void* address):
    {needs: driver}
  MemAllocBox(gpurtcPitched* box, size_t width, size_t height, size_t depth):
    {needs: context, not_null: [box]}
  MemPrefetch:
    takes: >
      const void* address, size_t size, const gpurtcLocation* location, unsigned flags,
      gpurtcStream stream
    needs: driver
  MemAdvise(const void* address, size_t size, int advice, const gpurtcLocation* location):
    {needs: driver}
  MemAttach(gpurtcStream stream, const void* address, size_t size, unsigned flags):
    {needs: driver}
  PointerSetAttribute(const void* value, int attribute, const void* address):
    {needs: driver, not_null: [value]}
  PointerGetAttribute(void* value, int attribute, const void* address):
    {needs: driver, not_null: [value]}
  PointerGetAttributes(unsigned count, const int* attributes, void** values, const void* address):
    {needs: driver, not_null: [attributes, values]}
  PointerDescribe(gpurtcPointerInfo* info, const void* address, int* is_managed, unsigned* flags):
    {needs: driver, not_null: [info]}
  Copy:
    takes: >
      void* to, const void* from, size_t size, int direction, gpurtcStream stream,
      gpurtcCompletion completion
    needs: driver
  CopyRows:
    takes: >
      void* to, size_t to_pitch, const void* from, size_t from_pitch, size_t width,
      size_t height, int direction, gpurtcStream stream, gpurtcCompletion completion
    needs: driver
  CopyBatch:
    takes: >
      void* const* to, const void* const* from, const size_t* sizes, size_t count, const gpurtcCopyAttributes*
      attributes, const size_t* first_copies, size_t attribute_count, size_t* failed, gpurtcStream stream
    needs: driver
    not_null: [to, from, sizes]
  CopyRectangle(const gpurtcRectangleCopy* copy, gpurtcStream stream, gpurtcCompletion completion):
    {needs: driver, not_null: [copy]}
  CopyBox(const gpurtcBoxCopy* copy, gpurtcStream stream, gpurtcCompletion completion):
    {needs: driver, not_null: [copy]}
  CopyVolume(const gpurtcVolumeCopy* copy, gpurtcStream stream, gpurtcCompletion completion):
    {needs: driver, not_null: [copy]}
  # In these three, `natural_direction` is the direction when `other` is on the host.
  CopySymbol:
    takes: >
      const void* symbol, size_t offset, void* other, size_t size, int natural_direction, int
      direction, gpurtcStream stream, gpurtcCompletion completion
    needs: context
  CopyArrayBytes:
    takes: >
      const void* array, size_t x, size_t y, void* other, size_t size, int natural_direction, int
      direction, gpurtcStream stream, gpurtcCompletion completion
    needs: driver
  CopyArrayRows:
    takes: >
      const void* array, size_t x, size_t y, void* other, size_t pitch, size_t width, size_t
      height, int natural_direction, int direction, gpurtcStream stream, gpurtcCompletion
      completion
    needs: driver
  CopyBetweenArrays:
    takes: >
      const void* to, size_t to_x, size_t to_y, const void* from, size_t from_x, size_t from_y, size_t width, size_t
      height, int direction, gpurtcStream stream
    needs: driver
  FillBox:
    takes: >
      const gpurtcPitched* to, unsigned value, const size_t* extent, gpurtcStream stream,
      gpurtcCompletion completion
    needs: driver
  Fill:
    takes: >
      void* to, unsigned value, size_t element_size, size_t count, gpurtcStream stream,
      gpurtcCompletion completion
    needs: driver
  FillRows:
    takes: >
      void* to, size_t pitch, unsigned value, size_t element_size, size_t width,
      size_t height, gpurtcStream stream, gpurtcCompletion completion
    needs: driver

  # Modules and libraries.
  ModuleLoadWithOptions:
    takes: >
      gpurtcModule* module, const void* image, unsigned option_count, const int* options,
      void** values
    needs: context
    not_null: [module, image]
  ModuleGetFunctionCount(unsigned* count, gpurtcModule module):
    {needs: driver, not_null: [count]}
  ModuleListFunctions(gpurtcFunction* functions, unsigned count, gpurtcModule module):
    {needs: driver, not_null: [functions]}
  LibraryLoadData:
    takes: >
      gpurtcLibrary* library, const void* image, unsigned option_count,
      const int* options, void** values
    needs: driver
    not_null: [library, image]
  LibraryLoadFile:
    takes: >
      gpurtcLibrary* library, const char* path, unsigned option_count, const int* options,
      void** values
    needs: driver
    not_null: [library, path]
  LibraryUnload(gpurtcLibrary library):
    {needs: driver}
  LibraryGetKernel(gpurtcFunction* kernel, gpurtcLibrary library, const char* name):
    {needs: driver, not_null: [kernel, name]}
  LibraryGetKernelCount(unsigned* count, gpurtcLibrary library):
    {needs: driver, not_null: [count]}
  LibraryListKernels(gpurtcFunction* kernels, unsigned count, gpurtcLibrary library):
    {needs: driver, not_null: [kernels]}
  LibraryGetModule(gpurtcModule* module, gpurtcLibrary library):
    {needs: context, not_null: [module]}
  LibraryGetGlobal(void** address, size_t* size, gpurtcLibrary library, const char* name):
    {needs: context, not_null: [name]}
  KernelGetLibrary(gpurtcLibrary* library, gpurtcFunction kernel):
    {needs: driver, not_null: [library]}
  KernelGetAttribute:
    takes: >
      int* value, gpurtcFunctionAttribute attribute, gpurtcFunction kernel, gpurtcDevice device
    needs: driver
    not_null: [value]
  KernelSetAttribute:
    takes: >
      gpurtcFunctionAttribute attribute, int value, gpurtcFunction kernel, gpurtcDevice device
    needs: driver
  KernelSetCacheConfig(gpurtcFunction kernel, int preference, gpurtcDevice device):
    {needs: driver}
  KernelGetFunction(gpurtcFunction* function, gpurtcFunction kernel):
    {needs: context, not_null: [function]}

  # Functions. A library's kernel, or a program's, may stand for its function in the current context.
  FuncGetName(const char** name, gpurtcFunction function):
    {needs: driver, not_null: [name]}
  FuncGetModule(gpurtcModule* module, gpurtcFunction function):
    {needs: driver, not_null: [module]}
  FuncGetParamInfo(gpurtcFunction function, size_t index, size_t* offset, size_t* size):
    {needs: driver, not_null: [offset]}
  KernelGetParamInfo(gpurtcFunction kernel, size_t index, size_t* offset, size_t* size):
    {needs: context, not_null: [offset]}
  FuncSetCacheConfig(gpurtcFunction function, int preference):
    {needs: driver}
  FuncSetBlockShape(gpurtcFunction function, int x, int y, int z):
    {needs: driver}
  FuncGetAttributes(void* attributes, const gpurtcLayout* layout, gpurtcFunction function):
    {needs: driver, not_null: [attributes]}
  FuncLoad(gpurtcFunction function, int* is_loaded):
    {needs: driver, not_null: [is_loaded]}
  FuncSetBankSize(gpurtcFunction function, int size):
    {needs: driver}
  OccupancySharedSize(size_t* size, gpurtcFunction function, int blocks, int threads):
    {needs: driver, not_null: [size]}
  OccupancyBlocks:
    takes: >
      int* blocks, gpurtcFunction function, int threads, size_t shared_size,
      unsigned flags
    needs: driver
    not_null: [blocks]
  OccupancyBlockSize:
    takes: >
      int* blocks, int* threads, gpurtcFunction function,
      gpurtcSharedSizeCallback shared_size_for, size_t shared_size, int max_threads,
      unsigned flags
    needs: driver
    not_null: [blocks, threads]
  Launch:
    takes: >
      gpurtcFunction function, unsigned grid_x, unsigned grid_y, unsigned grid_z,
      unsigned block_x, unsigned block_y, unsigned block_z, unsigned shared_size,
      gpurtcStream stream, void** arguments, void** extra, void* extra_end
    needs: driver
  LaunchGrid:
    takes: >
      gpurtcFunction function, const unsigned* grid, const unsigned* block, size_t shared_size,
      gpurtcStream stream, void** arguments, int cooperative
    needs: driver
  # Either event may be null. With `counts_threads`, the grid is in threads and not in blocks.
  LaunchBetweenEvents:
    takes: >
      gpurtcFunction function, const unsigned* grid, const unsigned* block, int counts_threads, size_t shared_size,
      gpurtcStream stream, void** arguments, void** extra, void* extra_end, gpurtcEvent start, gpurtcEvent stop
    needs: driver
  LaunchConfigured:
    takes: >
      const gpurtcLaunchConfig* config, gpurtcFunction function, gpurtcStream stream,
      void** arguments, void** extra, void* extra_end
    needs: driver
    not_null: [config]

  # Streams and events.
  StreamCreateWithPriority(gpurtcStream* stream, unsigned flags, int priority):
    {needs: context, not_null: [stream]}
  StreamWaitEventWithFlags(gpurtcStream stream, gpurtcEvent event, unsigned flags):
    {needs: driver}
  StreamAddCallback:
    takes: >
      gpurtcStream stream, gpurtcStreamCallback callback, void* data, unsigned flags
    needs: driver
    not_null: [callback]
  StreamGetFlags(gpurtcStream stream, unsigned* flags):
    {needs: driver, not_null: [flags]}
  StreamGetPriority(gpurtcStream stream, int* priority):
    {needs: driver, not_null: [priority]}
  StreamGetContext(gpurtcStream stream, gpurtcContext* context, void** green_context):
    {needs: driver, not_null: [context]}
  StreamGetId(gpurtcStream stream, uint64_t* id):
    {needs: driver, not_null: [id]}
  StreamGetAttribute(gpurtcStream stream, int attribute, void* value):
    {needs: driver, not_null: [value]}
  StreamSetAttribute(gpurtcStream stream, int attribute, const void* value):
    {needs: driver, not_null: [value]}
  StreamCopyAttributes(gpurtcStream to, gpurtcStream from):
    {needs: driver}
  StreamGetDevice(gpurtcStream stream, gpurtcDevice* device):
    {needs: driver, not_null: [device]}
  EventCreateWithFlags(gpurtcEvent* event, unsigned flags):
    {needs: context, not_null: [event]}
  EventRecordWithFlags(gpurtcEvent event, gpurtcStream stream, unsigned flags):
    {needs: driver}
