// What a library's generated C functions pass to the core, beside the types in
// gpurtc.h. Both sides are built together, so all of it may change.
#ifndef GPURTC_TRANSLATE_CALL_SITE_H_
#define GPURTC_TRANSLATE_CALL_SITE_H_

#include <gpurtc.h>

typedef struct gpurtcErrorCode {
  gpurtcError error;
  int code;
} gpurtcErrorCode;

// The exported function that was called.
typedef struct gpurtcCallSite {
  int library;  // An index into AllLibraries().
  const char* function;
  int per_thread_stream;  // The null stream is the thread's own.
  // Codes that differ from the library's, up to GPURTC_SUCCESS; or null.
  const gpurtcErrorCode* overrides;
} gpurtcCallSite;

// A row of GetProcAddress's table, which ends with a null name.
typedef struct gpurtcEntryPoint {
  const char* name;
  int since;
  int per_thread_stream;
  void* address;
} gpurtcEntryPoint;

// A row of a linker library's options, which end with a null glob.
typedef struct gpurtcLinkOption {
  const char* glob;
  int meaning;  // A gpurtcLinkSetting.
} gpurtcLinkOption;

// How nvcc and its kin want device code built. Each but the last is 0 or 1.
typedef struct gpurtcDeviceSettings {
  unsigned flush_denormals;
  unsigned precise_division;
  unsigned precise_sqrt;
  unsigned fast_math;
  unsigned contract;
  unsigned relocatable;
  unsigned line_info;
  unsigned launch_bound;
} gpurtcDeviceSettings;

// What Clang made of a source file for one architecture.
typedef struct gpurtcDevicePass {
  const char* bitcode_path;
  const char* architecture;
  int is_portable;
  int warp_size_is_constant;
} gpurtcDevicePass;

// Where a vendor's struct of device properties holds each attribute.
typedef struct gpurtcField {
  size_t offset;
  size_t size;
  int attribute;  // If 0, the field holds `constant`.
  int constant;
} gpurtcField;

typedef struct gpurtcLayout {
  size_t size;
  const gpurtcField* fields;
  size_t field_count;
} gpurtcLayout;

typedef struct gpurtcContext_st* gpurtcContext;
typedef struct gpurtcLibrary_st* gpurtcLibrary;
typedef struct gpurtcLink_st* gpurtcLink;
typedef struct gpurtcPool_st* gpurtcPool;
typedef struct gpurtcGraph_st* gpurtcGraph;
typedef struct gpurtcNode_st* gpurtcNode;
typedef struct gpurtcExecutable_st* gpurtcExecutable;
typedef struct gpurtcUserObject_st* gpurtcUserObject;

typedef int (*gpurtcCancelCallback)(void* data, void* reserved);
typedef void (*gpurtcKernelVisitor)(void* state, const char* name,
                                    uint64_t shared_size, uint64_t local_size,
                                    uint64_t parameter_size);
typedef size_t (*gpurtcSharedSizeCallback)(int threads);
typedef void (*gpurtcStreamCallback)(gpurtcStream stream, int code, void* data);

// A vendor's struct, or its start, is either laid out as one of the following,
// or turned into one by a view in its library's YAML file.

typedef struct gpurtcPointerInfo {
  int type;
  int device;
  void* device_pointer;
  void* host_pointer;
} gpurtcPointerInfo;

typedef struct gpurtcRectangle {
  size_t x;  // In bytes.
  size_t y;
  int memory_type;
  void* host;
  void* device;
  void* array;
  size_t pitch;
} gpurtcRectangle;

typedef struct gpurtcRectangleCopy {
  gpurtcRectangle from;
  gpurtcRectangle to;
  size_t width;  // In bytes.
  size_t height;
} gpurtcRectangleCopy;

typedef struct gpurtcBox {
  size_t x;  // In bytes.
  size_t y;
  size_t z;
  size_t level;
  int memory_type;
  void* host;
  void* device;
  void* array;
  void* reserved;
  size_t pitch;
  size_t height;
} gpurtcBox;

typedef struct gpurtcBoxCopy {
  gpurtcBox from;
  gpurtcBox to;
  size_t width;  // In bytes.
  size_t height;
  size_t depth;
} gpurtcBoxCopy;

typedef struct gpurtcPitched {
  void* address;
  size_t pitch;
  size_t width;
  size_t height;
} gpurtcPitched;

// Along x, positions and extents count an array's texels, or else bytes.
typedef struct gpurtcVolume {
  void* array;
  size_t position[3];
  gpurtcPitched memory;
} gpurtcVolume;

typedef struct gpurtcVolumeCopy {
  gpurtcVolume from;
  gpurtcVolume to;
  size_t extent[3];
  int direction;
} gpurtcVolumeCopy;

typedef struct gpurtcChannels {
  int bits[4];
  int kind;
} gpurtcChannels;

// Only `type` and `data` are meaningful for an array. A linear resource's
// width is in bytes.
typedef struct gpurtcResource {
  int type;
  void* data;
  gpurtcChannels channels;
  size_t width;
  size_t height;
  size_t pitch;
} gpurtcResource;

// The drivers name a format with a code and a count.
typedef struct gpurtcCodedResource {
  int type;
  void* data;
  int format;
  unsigned channel_count;
  size_t width;
  size_t height;
  size_t pitch;
} gpurtcCodedResource;

typedef struct gpurtcCodedArray {
  size_t width;
  size_t height;
  size_t depth;
  int format;
  unsigned channel_count;
  unsigned flags;
} gpurtcCodedArray;

typedef struct gpurtcSampling {
  unsigned addressing[3];
  unsigned filter;
  int normalizes_integers;
  int srgb;
  float border[4];
  int normalized_coordinates;
} gpurtcSampling;

typedef struct gpurtcLocation {
  int type;
  int id;
} gpurtcLocation;

typedef struct gpurtcAccess {
  gpurtcLocation location;
  int flags;
} gpurtcAccess;

typedef struct gpurtcPoolProperties {
  int allocation_type;
  int handle_types;
  int location_type;
  int device;
  void* security;
  size_t max_size;
} gpurtcPoolProperties;

typedef struct gpurtcMemoryProperties {
  int type;
  int handle_types;
  gpurtcLocation location;
  void* security;
  uint32_t flags;
} gpurtcMemoryProperties;

typedef struct gpurtcKernelNode {
  gpurtcFunction function;
  unsigned grid[3];
  unsigned block[3];
  unsigned shared_size;
  void** arguments;
  void** extra;
  void* extra_end;
} gpurtcKernelNode;

typedef struct gpurtcFillNode {
  void* to;
  size_t pitch;
  unsigned value;
  unsigned element_size;
  size_t width;
  size_t height;
} gpurtcFillNode;

typedef struct gpurtcHostNode {
  gpurtcHostFunction function;
  void* data;
} gpurtcHostNode;

typedef struct gpurtcAllocationNode {
  gpurtcPoolProperties pool;
  unsigned char rest_of_pool[56];
  const gpurtcAccess* accesses;
  size_t access_count;
  size_t size;
  void* address;
} gpurtcAllocationNode;

// A runtime's has no context.
typedef struct gpurtcConditionalNode {
  uint64_t handle;
  unsigned use;
  unsigned body_count;
  gpurtcGraph* bodies;
  gpurtcContext context;
} gpurtcConditionalNode;

typedef struct gpurtcSymbolCopy {
  const void* symbol;
  size_t offset;
  void* other;
  size_t size;
  int natural_direction;
  int direction;
} gpurtcSymbolCopy;

// A vendor's union of every node's parameters.
typedef struct gpurtcAnyNode {
  int type;
  const gpurtcKernelNode* kernel;
  const gpurtcFillNode* fill;
  int copy_layout;
  const void* copy;
  int moves_child;
  const void* others;
} gpurtcAnyNode;

// Where a vendor's struct has each parameter of a node. The last two of a
// kernel's may be null.
typedef struct gpurtcKernelFields {
  gpurtcFunction* function;
  unsigned* grid;
  unsigned* block;
  unsigned* shared_size;
  void*** arguments;
  void*** extra;
  gpurtcFunction* library_kernel;
  gpurtcContext* context;
} gpurtcKernelFields;

typedef struct gpurtcFillFields {
  void** to;
  size_t* pitch;
  unsigned* value;
  unsigned* element_size;
  size_t* width;
  size_t* height;
} gpurtcFillFields;

typedef struct gpurtcInstantiation {
  uint64_t flags;
  gpurtcStream upload_stream;
  gpurtcNode failed_node;
  int result;
} gpurtcInstantiation;

typedef struct gpurtcLaunchAttribute {
  int id;
  union {
    int number;
    uint64_t words[8];
  } value;
} gpurtcLaunchAttribute;

typedef struct gpurtcLaunchConfig {
  unsigned grid[3];
  unsigned block[3];
  size_t shared_size;
  const gpurtcLaunchAttribute* attributes;
  unsigned attribute_count;
} gpurtcLaunchConfig;

#endif  // GPURTC_TRANSLATE_CALL_SITE_H_
