// What a library's generated C functions pass to the core, beside the types in
// gpurtc.h and those that are generated from
// mappings/apis/unified/private*.yaml. Both sides ship together, so all of it
// may change.
#ifndef GPURTC_TRANSLATE_CALL_SITE_H_
#define GPURTC_TRANSLATE_CALL_SITE_H_

#include <gpurtc.h>

typedef struct gpurtcErrorCode {
  gpurtcError error;
  int code;
} gpurtcErrorCode;

// As a call site's library: the unified API, which the core itself describes.
#define GPURTC_LIBRARY_GPURTC NULL

// The exported function that was called.
typedef struct gpurtcCallSite {
  const struct gpurtcApiLibrary* library;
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

// Where a vendor's struct of device properties holds each attribute.
typedef struct gpurtcField {
  size_t offset;
  size_t size;
  int attribute;  // If 0, the field holds `constant`.
  int constant;
} gpurtcField;

typedef struct gpurtcLayout {
  size_t size;  // Fields that start past it are left out.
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

// The gpurtcLocation of a device number, which may be the CPU's.
#define GPURTC_LOCATION_OF(device)                                            \
  (&(gpurtcLocation){(device) == GPURTC_ORDINAL_CPU ? GPURTC_LOCATION_HOST    \
                                                    : GPURTC_LOCATION_DEVICE, \
                     (device)})

// The gpurtcLayout of the part of a struct that comes before `field`.
#define GPURTC_LAYOUT_BEFORE(type, field)                \
  (&(gpurtcLayout){offsetof(type, field), type##_fields, \
                   type##_layout.field_count})

// The gpurtcLinkInput of a gpurtcDriverInput.
#define GPURTC_INPUT_OF(kind)                                            \
  ((int)(kind) == GPURTC_DRIVER_INPUT_MACHINE_CODE ? GPURTC_INPUT_BINARY \
   : (int)(kind) == GPURTC_DRIVER_INPUT_OBJECT ||                        \
           (int)(kind) == GPURTC_DRIVER_INPUT_LIBRARY                    \
       ? GPURTC_INPUT_HOST_FILE                                          \
   : (unsigned)(kind) <= GPURTC_DRIVER_INPUT_NVVM ? GPURTC_INPUT_ANY     \
                                                  : GPURTC_INPUT_UNKNOWN)

#endif  // GPURTC_TRANSLATE_CALL_SITE_H_
