# The structs that the vendors' libraries pass to the core. See private.yaml.
#
# A vendor's struct reaches the core in one of two ways. If it `mirrors` one of
# these, its address is passed on, and the build asserts the offset and size of
# each field. Otherwise one of its library's `views` copies it field by field.
# A struct that is passed `in_arrays` must have the same size too.
--- !documented
format: 1

private_structs:
  # How a library's C functions differ from the others'. Its `quirks` key sets these.
  gpurtcQuirks:
    fields:
      - bool implicit_context  # Any call initialises the driver and makes a primary context current.
      - bool allows_empty_allocation  # Allocating no bytes of device memory gives a null pointer, not an error.
      - bool remembers_errors  # For GetLastError.
      - bool remembers_successes  # For a GetLastError that gives the latest call's result.
      - bool absent_symbol_is_error  # In GetProcAddress, which otherwise gives a null address.
      - bool batch_has_defaults  # A batch of copies needs neither attributes nor a stream of its own.
      - bool takes_host_symbols  # A kernel may be named by its host address.
      - bool fault_outlives_reset
      - bool advises_grain  # Advice can make managed memory coarse-grained.
      - bool exact_argument_buffer  # A packed argument buffer may not even be padded.
      # It compiles and loads any dialect, and knows each device by its own architecture, which is the compiler's default.
      - bool speaks_every_dialect
      - bool log_lacks_terminator
      - bool destroy_keeps_handle  # Destroying a program does not clear its handle, which may be null.
      - bool absent_ir_is_error  # Otherwise its size is 0.
      - bool checks_program_first  # Otherwise a null argument is reported before an invalid program.
  gpurtcNamedCode:
    fields: [int code, const char* name, const char* description, gpurtcError meaning]
  # Each library describes itself, so the core works with one that it was not built with.
  gpurtcApiLibrary:
    fields:
      - const char* name  # "nvrtc"
      - const char* api  # "cuda". The libraries of one API share a driver.
      - const char* dialect  # Its SDK: "cuda-12".
      - const char* default_profile
      - gpurtcQuirks quirks
      - const gpurtcNamedCode* codes
      - size_t code_count
      - const gpurtcErrorCode* errors
      - size_t error_count
      - void** driver  # Where the core caches the API's driver.

  gpurtcPointerInfo:
    fields: [int type, int device, void* device_pointer, void* host_pointer]
  gpurtcInterprocessHandle:
    fields: ["char bytes[64]"]

  # In rectangles and boxes, x and width are in bytes.
  gpurtcRectangle:
    fields: [size_t x, size_t y, int memory_type, void* host, void* device, void* array, size_t pitch]
  gpurtcRectangleCopy:
    fields: [gpurtcRectangle from, gpurtcRectangle to, size_t width, size_t height]
  gpurtcBox:
    fields:
      [size_t x, size_t y, size_t z, size_t level, int memory_type, void* host, void* device, void* array,
       void* reserved, size_t pitch, size_t height]
  gpurtcBoxCopy:
    fields: [gpurtcBox from, gpurtcBox to, size_t width, size_t height, size_t depth]
  gpurtcCopyAttributes:
    in_arrays: true
    fields: [int source_order, "int hints[4]", unsigned flags]
  gpurtcPitched:
    fields: [void* address, size_t pitch, size_t width, size_t height]
  # Along x, a volume's position and extent count an array's texels, or else bytes.
  gpurtcVolume:
    fields: [void* array, "size_t position[3]", gpurtcPitched memory]
  gpurtcVolumeCopy:
    fields: [gpurtcVolume from, gpurtcVolume to, "size_t extent[3]", int direction]
  gpurtcSymbolCopy:
    fields: [const void* symbol, size_t offset, void* other, size_t size, int natural_direction, int direction]

  gpurtcChannels:
    fields: ["int bits[4]", int kind]
  # An array has only `type` and `data`. A linear resource's width is in bytes.
  gpurtcResource:
    fields: [int type, void* data, gpurtcChannels channels, size_t width, size_t height, size_t pitch]
  # The driver APIs give a format as a gpurtcArrayFormat and a count.
  gpurtcCodedResource:
    fields: [int type, void* data, int format, unsigned channel_count, size_t width, size_t height, size_t pitch]
  gpurtcCodedArray:
    fields: [size_t width, size_t height, size_t depth, int format, unsigned channel_count, unsigned flags]
  gpurtcSampling:
    fields:
      ["unsigned addressing[3]", unsigned filter, int normalizes_integers, int srgb, "float border[4]",
       int normalized_coordinates, unsigned max_anisotropy, unsigned mipmap_filter, float mipmap_bias,
       float min_mipmap_level, float max_mipmap_level]

  gpurtcLocation:
    fields: [int type, int id]
  gpurtcAccess:
    in_arrays: true
    fields: [gpurtcLocation location, int flags]
  gpurtcPoolProperties:
    fields:
      [int allocation_type, int handle_types, gpurtcLocation location, void* security, size_t max_size,
       unsigned short usage, "unsigned char reserved[54]"]
  gpurtcMemoryProperties:
    fields:
      [int type, int handle_types, gpurtcLocation location, void* security, unsigned char compression,
       unsigned char is_rdma_capable, unsigned short usage]

  gpurtcLaunchAttribute:
    in_arrays: true
    fields: [int id, "union { int number; uint64_t words[8]; } value"]
  gpurtcLaunchConfig:
    fields:
      ["unsigned grid[3]", "unsigned block[3]", size_t shared_size, const gpurtcLaunchAttribute* attributes,
       unsigned attribute_count]

  gpurtcKernelNode:
    fields:
      [gpurtcFunction function, "unsigned grid[3]", "unsigned block[3]", unsigned shared_size, void** arguments,
       void** extra, void* extra_end]
  gpurtcFillNode:
    fields: [void* to, size_t pitch, unsigned value, unsigned element_size, size_t width, size_t height]
  gpurtcHostNode:
    fields: [gpurtcHostFunction function, void* data]
  gpurtcAllocationNode:
    fields: [gpurtcPoolProperties pool, const gpurtcAccess* accesses, size_t access_count, size_t size, void* address]
  gpurtcConditionalNode:
    fields: [uint64_t handle, unsigned type, unsigned body_count, gpurtcGraph* bodies, gpurtcContext context]
  # A vendor's union of every node's parameters. `others` is the union's address.
  gpurtcAnyNode:
    fields:
      [int type, const gpurtcKernelNode* kernel, const gpurtcFillNode* fill, int copy_layout, const void* copy,
       int child_ownership, const void* others]
  # Where a vendor's struct has each parameter of a node. The last two of a kernel's may be null.
  gpurtcKernelFields:
    fields:
      [gpurtcFunction* function, unsigned* grid, unsigned* block, unsigned* shared_size, void*** arguments,
       void*** extra, gpurtcFunction* library_kernel, gpurtcContext* context]
  gpurtcFillFields:
    fields: [void** to, size_t* pitch, unsigned* value, unsigned* element_size, size_t* width, size_t* height]
  gpurtcInstantiation:
    fields: [uint64_t flags, gpurtcStream upload_stream, gpurtcNode failed_node, int result]
