// The text of nvtx3/nvToolsExt.h. Its functions do nothing, as NVTX's do when
// no profiler is attached. The vendor's header needs no library, so a copy that
// is later on the search path is used instead.

#pragma GCC system_header
#if __has_include_next(<nvtx3/nvToolsExt.h>)
#include_next <nvtx3/nvToolsExt.h>
#endif

#ifndef NVTX_VERSION
#include <stddef.h>
#include <stdint.h>

#define NVTX_VERSION 3
#define NVTX_API
#define NVTX_DECLSPEC static inline
#define NVTX_SUCCESS 0
#define NVTX_FAIL 1
#define NVTX_NO_PUSH_POP_TRACKING (-2)
#define NVTX_EVENT_ATTRIB_STRUCT_SIZE ((uint16_t)sizeof(nvtxEventAttributes_t))
#define NVTX_RESOURCE_ATTRIB_STRUCT_SIZE \
  ((uint16_t)sizeof(nvtxResourceAttributes_t))
#define NVTX_RESOURCE_CLASS_GENERIC 1
#define NVTX_RESOURCE_MAKE_TYPE(kind, index) \
  (NVTX_RESOURCE_CLASS_##kind << 16 | (index))

/* In C, a nested tag is global, and another vendor's header has these too. */
#ifdef __cplusplus
#define __NVTX_TAG(name) name
#else
#define __NVTX_TAG(name)
#endif

typedef uint64_t nvtxRangeId_t;
typedef struct nvtxDomainRegistration_st nvtxDomainRegistration,
    *nvtxDomainHandle_t;
typedef struct nvtxStringRegistration_st nvtxStringRegistration,
    *nvtxStringHandle_t;
typedef struct nvtxResourceHandle* nvtxResourceHandle_t;

typedef enum nvtxColorType_t {
  NVTX_COLOR_UNKNOWN,
  NVTX_COLOR_ARGB
} nvtxColorType_t;
typedef enum nvtxMessageType_t {
  NVTX_MESSAGE_UNKNOWN,
  NVTX_MESSAGE_TYPE_ASCII,
  NVTX_MESSAGE_TYPE_UNICODE,
  NVTX_MESSAGE_TYPE_REGISTERED
} nvtxMessageType_t;
typedef enum nvtxPayloadType_t {
  NVTX_PAYLOAD_UNKNOWN,
  NVTX_PAYLOAD_TYPE_UNSIGNED_INT64,
  NVTX_PAYLOAD_TYPE_INT64,
  NVTX_PAYLOAD_TYPE_DOUBLE,
  NVTX_PAYLOAD_TYPE_UNSIGNED_INT32,
  NVTX_PAYLOAD_TYPE_INT32,
  NVTX_PAYLOAD_TYPE_FLOAT
} nvtxPayloadType_t;
typedef enum nvtxResourceGenericType_t {
  NVTX_RESOURCE_TYPE_UNKNOWN,
  NVTX_RESOURCE_TYPE_GENERIC_POINTER = 0x10001,
  NVTX_RESOURCE_TYPE_GENERIC_HANDLE,
  NVTX_RESOURCE_TYPE_GENERIC_THREAD_NATIVE,
  NVTX_RESOURCE_TYPE_GENERIC_THREAD_POSIX
} nvtxResourceGenericType_t;

typedef union nvtxMessageValue_t {
  const char* ascii;
  const wchar_t* unicode;
  nvtxStringHandle_t registered;
} nvtxMessageValue_t;

typedef struct nvtxEventAttributes_v2 {
  uint16_t version, size;
  uint32_t category;
  int32_t colorType;
  uint32_t color;
  int32_t payloadType, reserved0;
  union __NVTX_TAG(payload_t) {
    uint64_t ullValue;
    int64_t llValue;
    double dValue;
    uint32_t uiValue;
    int32_t iValue;
    float fValue;
  } payload;
  int32_t messageType;
  nvtxMessageValue_t message;
} nvtxEventAttributes_v2, nvtxEventAttributes_t;

typedef struct nvtxResourceAttributes_v0 {
  uint16_t version, size;
  int32_t identifierType;
  union __NVTX_TAG(identifier_t) {
    const void* pValue;
    uint64_t ullValue;
  } identifier;
  int32_t messageType;
  nvtxMessageValue_t message;
} nvtxResourceAttributes_v0, nvtxResourceAttributes_t;

static inline void nvtxInitialize(const void* reserved) {}
static inline void nvtxMarkA(const char* text) {}
static inline void nvtxMarkW(const wchar_t* text) {}
static inline void nvtxMarkEx(const nvtxEventAttributes_t* event) {}
static inline nvtxRangeId_t nvtxRangeStartA(const char* text) { return 0; }
static inline nvtxRangeId_t nvtxRangeStartW(const wchar_t* text) { return 0; }
static inline nvtxRangeId_t nvtxRangeStartEx(
    const nvtxEventAttributes_t* event) {
  return 0;
}
static inline void nvtxRangeEnd(nvtxRangeId_t range) {}
static inline int nvtxRangePushA(const char* text) {
  return NVTX_NO_PUSH_POP_TRACKING;
}
static inline int nvtxRangePushW(const wchar_t* text) {
  return NVTX_NO_PUSH_POP_TRACKING;
}
static inline int nvtxRangePushEx(const nvtxEventAttributes_t* event) {
  return NVTX_NO_PUSH_POP_TRACKING;
}
static inline int nvtxRangePop(void) { return NVTX_NO_PUSH_POP_TRACKING; }
static inline void nvtxNameCategoryA(uint32_t category, const char* text) {}
static inline void nvtxNameCategoryW(uint32_t category, const wchar_t* text) {}
static inline void nvtxNameOsThreadA(uint32_t thread, const char* text) {}
static inline void nvtxNameOsThreadW(uint32_t thread, const wchar_t* text) {}

static inline nvtxDomainHandle_t nvtxDomainCreateA(const char* text) {
  return NULL;
}
static inline nvtxDomainHandle_t nvtxDomainCreateW(const wchar_t* text) {
  return NULL;
}
static inline void nvtxDomainDestroy(nvtxDomainHandle_t domain) {}
static inline void nvtxDomainMarkEx(nvtxDomainHandle_t domain,
                                    const nvtxEventAttributes_t* event) {}
static inline nvtxRangeId_t nvtxDomainRangeStartEx(
    nvtxDomainHandle_t domain, const nvtxEventAttributes_t* event) {
  return 0;
}
static inline void nvtxDomainRangeEnd(nvtxDomainHandle_t domain,
                                      nvtxRangeId_t range) {}
static inline int nvtxDomainRangePushEx(nvtxDomainHandle_t domain,
                                        const nvtxEventAttributes_t* event) {
  return NVTX_NO_PUSH_POP_TRACKING;
}
static inline int nvtxDomainRangePop(nvtxDomainHandle_t domain) {
  return NVTX_NO_PUSH_POP_TRACKING;
}
static inline void nvtxDomainNameCategoryA(nvtxDomainHandle_t domain,
                                           uint32_t category,
                                           const char* text) {}
static inline void nvtxDomainNameCategoryW(nvtxDomainHandle_t domain,
                                           uint32_t category,
                                           const wchar_t* text) {}
static inline nvtxStringHandle_t nvtxDomainRegisterStringA(
    nvtxDomainHandle_t domain, const char* text) {
  return NULL;
}
static inline nvtxStringHandle_t nvtxDomainRegisterStringW(
    nvtxDomainHandle_t domain, const wchar_t* text) {
  return NULL;
}
static inline nvtxResourceHandle_t nvtxDomainResourceCreate(
    nvtxDomainHandle_t domain, nvtxResourceAttributes_t* resource) {
  return NULL;
}
static inline void nvtxDomainResourceDestroy(nvtxResourceHandle_t resource) {}

#ifdef UNICODE
#define nvtxMark nvtxMarkW
#define nvtxRangeStart nvtxRangeStartW
#define nvtxRangePush nvtxRangePushW
#define nvtxNameCategory nvtxNameCategoryW
#define nvtxNameOsThread nvtxNameOsThreadW
#define nvtxDomainCreate nvtxDomainCreateW
#define nvtxDomainRegisterString nvtxDomainRegisterStringW
#define nvtxDomainNameCategory nvtxDomainNameCategoryW
#else
#define nvtxMark nvtxMarkA
#define nvtxRangeStart nvtxRangeStartA
#define nvtxRangePush nvtxRangePushA
#define nvtxNameCategory nvtxNameCategoryA
#define nvtxNameOsThread nvtxNameOsThreadA
#define nvtxDomainCreate nvtxDomainCreateA
#define nvtxDomainRegisterString nvtxDomainRegisterStringA
#define nvtxDomainNameCategory nvtxDomainNameCategoryA
#endif
#endif
