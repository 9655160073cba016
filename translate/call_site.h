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
typedef size_t (*gpurtcSharedSizeCallback)(int threads);
typedef void (*gpurtcStreamCallback)(gpurtcStream stream, int code, void* data);

// Every vendor lays out the following structs, or their start, in this way.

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

typedef struct gpurtcPoolProperties {
  int allocation_type;
  int handle_types;
  int location_type;
  int device;
  void* security;
  size_t max_size;
} gpurtcPoolProperties;

typedef struct gpurtcKernelNode {
  gpurtcFunction function;
  unsigned grid[3];
  unsigned block[3];
  unsigned shared_size;
  void** arguments;
  void** extra;
} gpurtcKernelNode;

typedef struct gpurtcLibraryKernelNode {
  gpurtcKernelNode node;
  gpurtcFunction kernel;  // Used if the node's function is null.
} gpurtcLibraryKernelNode;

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
  unsigned shared_size;
  gpurtcStream stream;
  const gpurtcLaunchAttribute* attributes;
  unsigned attribute_count;
} gpurtcLaunchConfig;

#endif  // GPURTC_TRANSLATE_CALL_SITE_H_
